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
        let (half_axis, radius) = target.shape.core().unwrap_or_default();
        let half_axis = placed.turn_out(half_axis);
        // The least radius lets a point touch a region.
        let (start, radius) = (placed.position - half_axis, radius.max(1e-12));
        let sweep = Sweep { start, step: half_axis * 2.0, radius, any_overlap: true };
        self.shape.sweep(&self.localize_still(sweep, is_flat)).is_some()
    }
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
