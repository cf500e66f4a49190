//! A region as a collider.

use super::{Collider, Colliders};
use crate::defs::{ColliderId, Region};
use crate::error::Result;
use crate::geometry::Aabb;
use crate::math::Vector;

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
