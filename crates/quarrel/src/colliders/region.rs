//! A part of space that shots are picked by.

use super::collider::ColliderDef;
use super::{Collider, Colliders};
use crate::codec::stored;
use crate::geometry::Aabb;
use crate::math::Vector;
use crate::{ColliderId, IntoRotation, IntoVector, Obstacle, Result};

/// Picks the shots that overlap a shape and are on certain [layers](crate::Kind::layers).
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// const ENEMY_SHOTS: u32 = 0b10;
/// let cancelled = world.end_shots_in(&Region::sphere([0.0, 0.0], 80.0).layers(ENEMY_SHOTS))?.len();
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Region {
    shape: Option<ColliderDef>,
    pub(crate) layers: u32,
}

stored! { struct Region { shape, layers } }

impl Region {
    /// All of space.
    pub fn everywhere() -> Self {
        Self { shape: None, layers: u32::MAX }
    }

    /// A sphere, or a circle in 2D.
    pub fn sphere(center: impl IntoVector, radius: f64) -> Self {
        Self::shaped_as(Obstacle::sphere(center, radius))
    }

    /// A box with these full edges, or a rectangle in 2D.
    pub fn cuboid(center: impl IntoVector, size: impl IntoVector) -> Self {
        Self::shaped_as(Obstacle::cuboid(center, size))
    }

    /// All within `radius` of the line between two ends.
    pub fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        Self::shaped_as(Obstacle::capsule(from, to, radius))
    }

    /// All that is behind a plane.
    pub fn behind(point: impl IntoVector, normal: impl IntoVector) -> Self {
        Self::shaped_as(Obstacle::plane(point, normal))
    }

    fn shaped_as(obstacle: Obstacle) -> Self {
        Self { shape: Some(obstacle.0), ..Self::everywhere() }
    }

    /// Turns the shape about its centre.
    #[must_use]
    pub fn rotation(mut self, rotation: impl IntoRotation) -> Self {
        if let Some(shape) = &mut self.shape {
            shape.pose = shape.pose.rotation(rotation);
        }
        self
    }

    /// Picks only shots whose kind is on one of these layers; by default on any.
    #[must_use]
    pub fn layers(mut self, layers: u32) -> Self {
        self.layers = layers;
        self
    }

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
