//! The definitions of targets and obstacles.

use super::bounce::Material;
use super::pose::{Pose, Waypoints};
use crate::check;
use crate::error::Result;
use crate::geometry::{Heightfield, Hull, Mesh, Polygon, Shape, Tiles};
use crate::math::{IntoVector, Vector};
use crate::options::{Declared, Layers};

type FieldName = &'static str;

options! {
    /// What targets and obstacles have in common.
    #[derive(Clone, Debug)]
    pub(crate) struct ColliderDef: Record {
        @own shape: Shape = Shape::Sphere { radius: 0.0 };
        @flatten pose: Pose;
        /// What the constructor called the position, for errors.
        @derived position_field: FieldName;
        /// The collision layers that it is on. A shot touches it if its kind [hits](crate::Kind::hits) one of
        /// them. On none, it can only be aimed at.
        layers: Layers = 1, or "the first" => layers();
        /// The game's own number for it, which events carry.
        tag: u64;
        /// Sends it along a route, from where it starts.
        @other waypoints: Option<Waypoints>;
        /// Makes it report each shot once, with a sense event, and stop none.
        sensor: bool;
        @own body: Option<u64>;
        @flatten material: Material;
        /// Makes a sensor report a shot each time that it comes in, and not only the first.
        each_entry: bool;
        /// After so many hits it lets shots pass, also later ones of the same tick. Bounces and bursts do not
        /// count.
        absorbs: Option<u32>, or "no limit";
        /// Only shots that come from this side touch it. The direction turns with it.
        one_way: Option<Vector> => direction();
    }
    set on Target[def], Obstacle[def];
}

impl ColliderDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.material.check_ranges()?;
        check::holds("each_entry", self.sensor || !self.each_entry, "is only for a sensor")?;
        check::holds("absorbs", !self.sensor || self.absorbs.is_none(), "is not for a sensor")
    }

    pub(crate) fn new(shape: Shape, pose: Pose, position_field: &'static str) -> Self {
        Self { shape, pose, position_field, ..Self::blank() }
    }

    pub(crate) fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        let (from, to) = (Vector::of(from), Vector::of(to));
        let half_axis = ((to - from) * 0.5).to_array();
        Self::new(
            Shape::Capsule { half_axis, radius },
            Pose::at(((from + to) * 0.5).to_array()),
            "ends",
        )
    }
}

options! {
    /// Something that shots aim at, chase and hit. A hit ends the shot unless it pierces.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let deer = world.add_target(Target::sphere([40.0, 0.0, 0.0], 0.5).velocity([0.0, 0.0, 3.0]))?;
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Target: Inline {
        @flatten def: ColliderDef;
    }
}

impl Target {
    /// A sphere, or a circle in 2D. A radius of 0 is a point, which a point shot cannot hit.
    pub fn sphere(position: impl IntoVector, radius: f64) -> Self {
        Self { def: ColliderDef::new(Shape::Sphere { radius }, Pose::at(position), "position") }
    }

    /// All within `radius` of the line between two ends. Its position is their middle.
    pub fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        Self { def: ColliderDef::capsule(from, to, radius) }
    }

    /// A box with these full edges, or a rectangle in 2D.
    #[doc(alias = "box")]
    pub fn cuboid(center: impl IntoVector, size: impl IntoVector) -> Self {
        Self { def: Obstacle::cuboid(center, size).def }
    }

    /// A convex solid, whose points are from the origin until it is given a [`position`](Self::position).
    pub fn convex(hull: Hull) -> Self {
        Self { def: ColliderDef::new(Shape::Convex(hull), Pose::at([0.0; 3]), "position") }
    }

    /// A solid outline, whose points are from the origin until it is given a [`position`](Self::position).
    /// For 2D worlds.
    pub fn polygon(polygon: Polygon) -> Self {
        Self { def: ColliderDef::new(Shape::Polygon(polygon), Pose::at([0.0; 3]), "position") }
    }

    /// Puts the origin of the shape here.
    #[must_use]
    pub fn position(self, position: impl IntoVector) -> Self {
        Self { def: Obstacle { def: self.def }.position(position).def }
    }

    /// Makes it one hitbox of the body with this number. A shot pierces a body once, and cannot
    /// hit any part of its owner's body until it has been clear of the box round them all.
    #[must_use]
    pub fn body(mut self, body: u64) -> Self {
        self.def.body = Some(body);
        self
    }

    /// What its surface is made of.
    #[must_use]
    pub fn material(mut self, material: Material) -> Self {
        self.def.material = material;
        self
    }
}

options! {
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
    pub struct Obstacle: Inline {
        @flatten def: ColliderDef;
    }
}

impl Obstacle {
    /// The same options, with the shape and the position of `other`.
    #[doc(hidden)]
    #[must_use]
    pub fn shaped_as(mut self, other: Self) -> Self {
        (self.def.shape, self.def.pose.position, self.def.position_field) =
            (other.def.shape, other.def.pose.position, other.def.position_field);
        self
    }

    /// An endless plane through `point`, solid behind its `normal`.
    pub fn plane(point: impl IntoVector, normal: impl IntoVector) -> Self {
        let normal = normal.into_vector().to_array();
        Self { def: ColliderDef::new(Shape::Plane { normal }, Pose::at(point), "point") }
    }

    /// A solid sphere, or a circle in 2D.
    pub fn sphere(center: impl IntoVector, radius: f64) -> Self {
        Self { def: ColliderDef::new(Shape::Sphere { radius }, Pose::at(center), "center") }
    }

    /// A solid box with these full edges, or a rectangle in 2D.
    #[doc(alias = "box")]
    pub fn cuboid(center: impl IntoVector, size: impl IntoVector) -> Self {
        let size = size.into_vector().to_array();
        Self { def: ColliderDef::new(Shape::Box { size }, Pose::at(center), "center") }
    }

    /// All within `radius` of the line between two ends. Its position is their middle.
    pub fn capsule(from: impl IntoVector, to: impl IntoVector, radius: f64) -> Self {
        Self { def: ColliderDef::capsule(from, to, radius) }
    }

    /// A convex solid, whose points are from the origin until it is given a [`position`](Self::position).
    pub fn convex(hull: Hull) -> Self {
        Self { def: ColliderDef::new(Shape::Convex(hull), Pose::at([0.0; 3]), "position") }
    }

    /// A solid outline, whose points are from the origin until it is given a [`position`](Self::position).
    /// For 2D worlds.
    pub fn polygon(polygon: Polygon) -> Self {
        Self { def: ColliderDef::new(Shape::Polygon(polygon), Pose::at([0.0; 3]), "position") }
    }

    /// Terrain, at the origin until given a [`position`](Self::position).
    pub fn heightfield(heightfield: Heightfield) -> Self {
        Self {
            def: ColliderDef::new(Shape::Heightfield(heightfield), Pose::at([0.0; 3]), "position"),
        }
    }

    /// Triangles, at the origin until given a [`position`](Self::position). Not for 2D worlds.
    pub fn mesh(mesh: Mesh) -> Self {
        Self { def: ColliderDef::new(Shape::Mesh(mesh), Pose::at([0.0; 3]), "position") }
    }

    /// A tile grid, at the origin until given a [`position`](Self::position). For 2D worlds.
    pub fn tiles(tiles: Tiles) -> Self {
        Self { def: ColliderDef::new(Shape::Tiles(tiles), Pose::at([0.0; 3]), "position") }
    }

    /// Puts the origin of the shape here.
    #[must_use]
    pub fn position(mut self, position: impl IntoVector) -> Self {
        self.def.pose.position = Vector::of(position);
        self.def.position_field = "position";
        self
    }

    /// What its surface is made of.
    #[must_use]
    pub fn material(mut self, material: Material) -> Self {
        self.def.material = material;
        self
    }
}
