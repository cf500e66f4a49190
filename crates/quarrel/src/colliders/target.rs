//! The definition of a target.

use super::Pose;
use super::collider::ColliderDef;
use crate::IntoVector;
use crate::geometry::Shape;

/// Something that shots aim at, chase and hit. A hit ends the shot unless it pierces.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// let deer = world.add_target(Target::sphere([40.0, 0.0, 0.0], 0.5).velocity([0.0, 0.0, 3.0]))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Target(pub(crate) ColliderDef);

impl Target {
    /// A sphere, or a circle in 2D. A radius of 0 is a point, which a point shot cannot hit.
    pub fn sphere(position: impl IntoVector, radius: f64) -> Self {
        Self(ColliderDef::new(Shape::Sphere { radius }, Pose::at(position), "position"))
    }

    /// All within `radius` of the line between two ends. Its position is their middle.
    pub fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        Self(ColliderDef::capsule(from, to, radius))
    }

    /// Makes it one hitbox of the body with this number. A shot pierces a body once, and cannot
    /// hit any part of its owner's body until it has been clear of the box round them all.
    #[must_use]
    pub fn body(mut self, body: u64) -> Self {
        self.0.body = Some(body);
        self
    }

    super::collider::collider_setters!();
}
