//! A cast, its answer, and the answer of the game's own casts.

use glam::DVec3;

use super::bounce::Material;
use super::ids::{ColliderId, ObstacleId, TargetId};
use super::response::Role;
use crate::limits;
use crate::math::{IntoVector, Vector};
use crate::options::{Declared, Layers};

options! {
    /// A question for [`cast`](crate::World::cast): a ray, or a sphere, that goes straight between two points.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Cast {
        /// Where it starts.
        @required from: Vector, in "m" => position();
        /// Where it stops.
        @required to: Vector, in "m" => position();
        /// Makes it a sphere. At 0 it is a ray.
        radius: f64, in "m" => within(0.0, limits::SHOT_SIZE);
        /// The collision layers that it touches.
        hits: Layers = u32::MAX, or "all" => layers();
        /// A target that it passes through, with the rest of its [body](crate::Target::body): the one who
        /// looks or shoots.
        owner: Option<TargetId>;
        /// Casts among the colliders as they stood so many ticks ago, which needs a
        /// [history](crate::WorldDef::history_ticks) of that length.
        ticks_ago: u32;
    }
    set on Cast[];
}

impl Cast {
    /// A ray that starts at `from` and stops at `to`.
    #[inline]
    pub fn new(from: impl IntoVector, to: impl IntoVector) -> Self {
        Self { from: Vector::of(from), to: Vector::of(to), ..Self::blank() }
    }
}

/// The first thing that a [`Cast`] touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What it touches.
    pub collider: ColliderId,
    /// That collider's tag.
    pub tag: u64,
    /// How much of the way it has gone, from 0 to 1.
    pub fraction: f64,
    /// The same in metres.
    pub distance: f64,
    /// Where its centre is then.
    pub position: DVec3,
    /// The point of its surface that touches. For a ray, that is its position.
    pub contact_point: DVec3,
    /// The unit vector out of the collider.
    pub normal: DVec3,
    /// If the collider is a mesh, the index of the triangle.
    pub triangle: Option<u32>,
    /// That triangle's [material](crate::Mesh::with_materials), if the mesh has any.
    pub material: Option<u32>,
}

options! {
    /// The first thing that a [segment](crate::Segment) touches among the game's own colliders.
    ///
    /// See [`World::begin_step`](crate::World::begin_step).
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct GameHit: Record {
        /// The index of the segment in this round.
        @required segment: usize;
        /// The game's own number for the collider.
        @required collider: u64;
        /// How far along the segment it touches.
        @required fraction: f64 => within(0.0, 1.0);
        /// Out of the collider.
        @required normal: Vector => direction();
        /// What the collider is to shots.
        role: Role = Role::Obstacle;
        /// The layers that the collider is on, for the kind's [responses](crate::Kind::on_contact).
        layers: Layers = 1, or "the first" => layers();
        /// Of the surface at the contact.
        surface_velocity: Vector, in "m/s" => rate();
        /// How far inside the shot is at the start. A shot that bounces is pushed out.
        depth: f64, in "m" => within(0.0, limits::SHOT_SIZE);
        @inline material: Material;
    }
    set on GameHit[];
}

impl GameHit {
    /// The segment at this index touches the collider that the game numbers `collider`, after
    /// `fraction` (0 to 1) of its length. `normal` points out of the collider.
    pub fn new(segment: usize, collider: u64, fraction: f64, normal: impl IntoVector) -> Self {
        Self { segment, collider, fraction, ..Self::blank() }.normal(normal)
    }

    /// What the surface is made of.
    #[must_use]
    pub fn material(self, material: Material) -> Self {
        Self { material, ..self }
    }
}

impl CastHit {
    /// What it touches, if that is a target.
    pub fn target(&self) -> Option<TargetId> {
        self.collider.target()
    }

    /// What it touches, if that is an obstacle.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        self.collider.obstacle()
    }
}
