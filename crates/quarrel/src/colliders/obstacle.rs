//! The definition of an obstacle.

use super::Pose;
use super::collider::ColliderDef;
use crate::IntoVector;
use crate::geometry::{Heightfield, Mesh, Shape, Tiles};

/// A part of the level. A shot bounces off it if its kind bounces, and otherwise ends.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// world.add_obstacle(Obstacle::plane([0.0, 0.0, 0.0], [0.0, 1.0, 0.0]))?;
/// let turned = glam::Quat::from_rotation_y(0.5);
/// world.add_obstacle(Obstacle::cuboid([9.0, 1.0, 0.0], [2.0, 2.0, 2.0]).rotation(turned))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Obstacle(pub(crate) ColliderDef);

impl Obstacle {
    /// An endless plane through `point`, solid behind its `normal`.
    pub fn plane(point: impl IntoVector, normal: impl IntoVector) -> Self {
        let normal = normal.into_vector().to_array();
        Self(ColliderDef::new(Shape::Plane { normal }, Pose::at(point), "point"))
    }

    /// A solid sphere, or a circle in 2D.
    pub fn sphere(center: impl IntoVector, radius: f64) -> Self {
        Self(ColliderDef::new(Shape::Sphere { radius }, Pose::at(center), "center"))
    }

    /// A solid box with these full edges, or a rectangle in 2D.
    #[doc(alias = "box")]
    pub fn cuboid(center: impl IntoVector, size: impl IntoVector) -> Self {
        let size = size.into_vector().to_array();
        Self(ColliderDef::new(Shape::Box { size }, Pose::at(center), "center"))
    }

    /// All within `radius` of the line between two ends. Its position is their middle.
    pub fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        Self(ColliderDef::capsule(from, to, radius))
    }

    /// Terrain, at the origin until given a [`position`](Self::position).
    pub fn heightfield(heightfield: Heightfield) -> Self {
        Self(ColliderDef::new(Shape::Heightfield(heightfield), Pose::at([0.0; 3]), "position"))
    }

    /// Triangles, at the origin until given a [`position`](Self::position). Not for 2D worlds.
    pub fn mesh(mesh: Mesh) -> Self {
        Self(ColliderDef::new(Shape::Mesh(mesh), Pose::at([0.0; 3]), "position"))
    }

    /// A tile grid, at the origin until given a [`position`](Self::position). For 2D worlds.
    pub fn tiles(tiles: Tiles) -> Self {
        Self(ColliderDef::new(Shape::Tiles(tiles), Pose::at([0.0; 3]), "position"))
    }

    /// Puts the origin of the shape here.
    #[must_use]
    pub fn position(mut self, position: impl IntoVector) -> Self {
        self.0.pose.position = crate::math::Vector::of(position);
        self.0.position_field = "position";
        self
    }

    super::collider::collider_setters!();
}
