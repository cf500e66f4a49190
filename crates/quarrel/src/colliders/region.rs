//! A region as a collider.

use super::{Collider, Colliders, Placed};
use crate::defs::{ColliderId, Region};
use crate::error::Result;
use crate::geometry::{Aabb, Sweep};
use crate::math::Vector;

impl Collider {
    /// Whether it overlaps a target that is so placed. It stands still, as a region does.
    pub(crate) fn overlaps_target(
        &self,
        target: &Collider,
        placed: &Placed,
        is_flat: bool,
    ) -> bool {
        let own = self.placed_in(0, 0.0, 0.0);
        touches((target, placed), (self, &own), is_flat)
            || (target.shape.core().is_none() && touches((self, &own), (target, placed), is_flat))
    }
}

/// Whether the core of a round shape, or an edge of another, touches a second shape. Two solids
/// overlap only if that is so one way or the other.
fn touches(
    (first, from): (&Collider, &Placed),
    (second, to): (&Collider, &Placed),
    is_flat: bool,
) -> bool {
    let meets = |ends: [Vector; 2], radius: f64| {
        let [start, end] =
            ends.map(|end| to.local_point(from.position + from.turn_out(end), is_flat));
        // The least radius lets a point touch a region.
        second
            .shape
            .sweep(&Sweep { radius: radius.max(1e-12), ..Sweep::ray(start, end - start) })
            .is_some()
    };
    if let Some((half_axis, radius)) = first.shape.core() {
        return meets([-half_axis, half_axis], radius);
    }
    let mut touches = false;
    if let Some((middle, half)) = first.shape.enclosure() {
        first.shape.outline((middle, 2.0 * half.length()), is_flat, &mut |ends| {
            touches = touches || meets(ends, 0.0)
        });
    }
    touches
}

impl Region {
    /// Its shape as a collider that is in no world, and a box round that.
    pub(crate) fn build(&self, colliders: &Colliders) -> Result<(Option<Collider>, Aabb)> {
        let shape = self
            .shape
            .clone()
            .map(|def| def.build(ColliderId::Game(0), 0, colliders.is_flat, colliders.dt));
        let shape = shape.transpose()?;
        let bounded = shape.as_ref().filter(|shape| shape.shape.enclosure().is_some());
        let everywhere = Aabb::between(Vector::ZERO, Vector::ZERO, Vector::splat(1e18));
        let mut aabb =
            bounded.map_or(everywhere, |shape| shape.aabb(0, 0, colliders.dt, colliders.is_flat));
        if colliders.is_flat {
            (aabb.low.z, aabb.high.z) = (everywhere.low.z, everywhere.high.z);
        }
        Ok((shape, aabb))
    }
}
