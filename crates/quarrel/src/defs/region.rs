//! A part of space that shots are picked by.

use super::collider::{ColliderDef, Obstacle};
use crate::math::{IntoRotation, IntoVector};
use crate::options::{Declared, Layers};

options! {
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
    pub struct Region: Record {
        @own shape: Option<ColliderDef>;
        /// Picks only shots whose kind is on one of these layers.
        layers: Layers = u32::MAX, or "all" => layers();
    }
    set on Region[];
}

impl Region {
    /// All of space.
    pub fn everywhere() -> Self {
        Self::blank()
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
        Self { shape: Some(obstacle.def), ..Self::everywhere() }
    }

    /// Turns the shape about its centre.
    #[must_use]
    pub fn rotation(mut self, rotation: impl IntoRotation) -> Self {
        if let Some(shape) = &mut self.shape {
            shape.pose = shape.pose.rotation(rotation);
        }
        self
    }
}
