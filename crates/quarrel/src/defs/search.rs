//! A search for targets, and what it finds.

use std::f64::consts::TAU;

use glam::DVec3;

use super::ids::TargetId;
use crate::math::{IntoVector, Vector};
use crate::options::{Declared, Layers};

options! {
    /// A question for [`nearest`](crate::World::nearest) and [`search`](crate::World::search): which targets
    /// are round a point.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Search {
        /// Where it looks from.
        @required center: Vector, in "m" => position();
        /// The farthest that a target's surface may be.
        range: Option<f64>, or "any", in "m" => distance();
        /// The collision layers of the targets.
        layers: Layers = u32::MAX, or "all" => layers();
        /// The most targets to list.
        count: Option<u32>, or "all";
        /// The middle of the cone that `view` gives.
        direction: Option<Vector> => direction();
        /// A target's centre must be in a cone that is this wide, from side to side.
        view: Option<f64>, or "all round", in "rad" => positive(TAU);
        /// Leaves out each target whose centre an obstacle on these collision layers hides.
        sight: Layers, or "none" => layers();
        /// A target to leave out, with the rest of its [body](crate::Target::body): the one who looks.
        owner: Option<TargetId>;
    }
    set on Search[];
}

impl Search {
    /// For all targets, from `center`.
    #[inline]
    pub fn new(center: impl IntoVector) -> Self {
        Self { center: Vector::of(center), ..Self::blank() }
    }
}

/// A target that a [`Search`] has found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The index of its search in a batch, and otherwise 0.
    pub search: usize,
    /// Of a body, the nearest hitbox that the search allows.
    pub target: TargetId,
    /// Its tag.
    pub tag: u64,
    /// Of its centre.
    pub position: DVec3,
    /// Metres to its surface; 0 from inside it.
    pub distance: f64,
}
