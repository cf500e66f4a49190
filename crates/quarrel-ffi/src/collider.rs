//! What targets and obstacles are made from, and what can be read of one.

use quarrel::{ColliderState, Obstacle, Role, Shape, Target};

use crate::geometry::{Geometry, QuarrelGeometry};
use crate::handles::{Id, Object, QuarrelColliderId};
use crate::memory::{Growable, growable, init};
use crate::status::{Outcome, QuarrelStatus, Refusal};
use crate::values::*;

/// One of `QUARREL_SHAPE_*`. Each names the fields of a definition that it reads.
pub type QuarrelShape = u32;
/// `position` and `radius`. A circle in 2D.
pub const QUARREL_SHAPE_SPHERE: QuarrelShape = 0;
/// All within `radius` of the line between `from` and `to`.
pub const QUARREL_SHAPE_CAPSULE: QuarrelShape = 1;
/// `position` and `size`. A rectangle in 2D. Not for a target.
pub const QUARREL_SHAPE_BOX: QuarrelShape = 2;
/// Through `position`, and solid behind `normal`. Not for a target.
pub const QUARREL_SHAPE_PLANE: QuarrelShape = 3;
/// `geometry`, with its origin at `position`. Only for an obstacle.
pub const QUARREL_SHAPE_GEOMETRY: QuarrelShape = 4;
/// All of space. Only for a region.
pub const QUARREL_SHAPE_EVERYWHERE: QuarrelShape = 5;

/// What a collider is to a shot whose kind has no rule for its layers: one of `QUARREL_ROLE_*`.
pub type QuarrelRole = u32;
/// Shots bounce off it if their kind bounces, and otherwise end.
pub const QUARREL_ROLE_OBSTACLE: QuarrelRole = 0;
/// Shots end on it unless they pierce.
pub const QUARREL_ROLE_TARGET: QuarrelRole = 1;
/// It reports each shot once, and stops none.
pub const QUARREL_ROLE_SENSOR: QuarrelRole = 2;

pub(crate) const ROLES: [Role; 3] = [Role::Obstacle, Role::Target, Role::Sensor];

/// A target or an obstacle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelColliderDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_SHAPE_SPHERE` by default.
    pub shape: QuarrelShape,
    /// The collision layers that it is on, a bit each; the lowest by default.
    pub layers: u32,
    /// Flag: it reports each shot once, and stops none.
    pub sensor: u32,
    /// Of a sphere's or a box's centre, a point of a plane, or a geometry's origin.
    pub position: QuarrelVec3,
    /// Of a sphere or a capsule.
    pub radius: f64,
    /// A box's full edges.
    pub size: QuarrelVec3,
    /// Out of a plane's solid side.
    pub normal: QuarrelVec3,
    /// One end of a capsule.
    pub from: QuarrelVec3,
    /// Its other end.
    pub to: QuarrelVec3,
    /// A heightfield, a mesh or a tile grid.
    pub geometry: QuarrelGeometry,
    /// Turns the shape about its position.
    pub rotation: QuarrelQuat,
    /// Metres a second. It keeps moving until the game says otherwise.
    pub velocity: QuarrelVec3,
    /// Metres a second squared. Gravity does not act on it.
    pub acceleration: QuarrelVec3,
    /// Multiplies the restitution of what bounces off it; 1 by default.
    pub restitution_scale: f64,
    /// Multiplies the friction of what bounces or slides on it; 1 by default.
    pub friction_scale: f64,
    /// The game's own number for it, which events carry.
    pub tag: u64,
    /// Makes a target one hitbox of the body with this number; `QUARREL_NO_NUMBER` by default.
    pub body: u64,
}

/// Where a collider is now, and how it moves from here on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPose {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of the shape's origin.
    pub position: QuarrelVec3,
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Metres a second squared.
    pub acceleration: QuarrelVec3,
    /// Unset, the rotation stays as it is.
    pub rotation: QuarrelQuat,
}

/// A target or an obstacle, as of the end of the last tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelColliderState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Its shape.
    pub shape: QuarrelShape,
    /// What it is to shots.
    pub role: QuarrelRole,
    /// The collision layers that it is on.
    pub layers: u32,
    /// Its id.
    pub id: QuarrelColliderId,
    /// The game's own number for it.
    pub tag: u64,
    /// Of the shape's origin.
    pub position: QuarrelVec3,
    /// About that origin.
    pub rotation: QuarrelQuat,
    /// Metres a second.
    pub velocity: QuarrelVec3,
    /// Of a sphere or a capsule.
    pub radius: f64,
    /// Before it is turned: a box's full edges, a plane's normal, or half of a capsule's axis.
    pub extent: QuarrelVec3,
    /// Metres to go to its last waypoint; `QUARREL_UNSET` if it has none, or repeats them.
    pub route_left: f64,
}

growable!(QuarrelColliderDef.body, QuarrelPose.rotation, QuarrelColliderState.route_left);

impl Default for QuarrelColliderDef {
    fn default() -> Self {
        Self {
            layers: 1,
            restitution_scale: 1.0,
            friction_scale: 1.0,
            body: QUARREL_NO_NUMBER,
            ..Self::zeroed()
        }
    }
}

impl Default for QuarrelPose {
    fn default() -> Self {
        Self::zeroed()
    }
}

pub(crate) fn unfit_shape(shape: QuarrelShape, whose: &str) -> Refusal {
    Refusal::invalid("shape", format_args!("is {shape}, which is no shape of {whose}"))
}

/// Refuses the measures of other shapes than that of a collider or a region.
macro_rules! check_measures {
    ($def:ident) => {{
        let is = |shape| $def.shape == shape;
        let has_position = !is(QUARREL_SHAPE_CAPSULE) && !is(QUARREL_SHAPE_EVERYWHERE);
        let is_round = is(QUARREL_SHAPE_SPHERE) || is(QUARREL_SHAPE_CAPSULE);
        only_with!($def: Self, {
            position if has_position => "a `shape` other than capsule or everywhere";
            radius if is_round => "a `shape` of sphere or capsule";
            size if is(QUARREL_SHAPE_BOX) => "a `shape` of box";
            normal if is(QUARREL_SHAPE_PLANE) => "a `shape` of plane";
            from, to if is(QUARREL_SHAPE_CAPSULE) => "a `shape` of capsule";
        });
    }};
}
pub(crate) use check_measures;

/// Targets and obstacles have these setters in common, but no trait.
macro_rules! finish {
    ($collider:ident, $def:ident) => {
        check_measures!($def);
        only_with!($def: Self, {
            geometry if $def.shape == QUARREL_SHAPE_GEOMETRY => "a `shape` of geometry";
        });
        set!($collider, $def, {
            numbers: restitution_scale, friction_scale;
            integers: layers, tag;
            flags: sensor;
            vectors: velocity, acceleration;
            orientations: rotation;
        });
    };
}

impl QuarrelColliderDef {
    pub(crate) fn target(self) -> Outcome<Target> {
        let mut target = match self.shape {
            QUARREL_SHAPE_SPHERE => Target::sphere(self.position.get(), self.radius),
            QUARREL_SHAPE_CAPSULE => Target::capsule(self.from.get(), self.to.get(), self.radius),
            other => return Err(unfit_shape(other, "a target")),
        };
        finish!(target, self);
        set!(target, self, { optional_integers: body; });
        Ok(target)
    }

    pub(crate) fn obstacle(self) -> Outcome<Obstacle> {
        let position = self.position.get();
        let mut obstacle = match self.shape {
            QUARREL_SHAPE_SPHERE => Obstacle::sphere(position, self.radius),
            QUARREL_SHAPE_CAPSULE => Obstacle::capsule(self.from.get(), self.to.get(), self.radius),
            QUARREL_SHAPE_BOX => Obstacle::cuboid(position, self.size.get()),
            QUARREL_SHAPE_PLANE => Obstacle::plane(position, self.normal.get()),
            QUARREL_SHAPE_GEOMETRY => {
                Geometry::read(self.geometry, |it| Ok(it.obstacle().position(position)))?
            }
            other => return Err(unfit_shape(other, "an obstacle")),
        };
        finish!(obstacle, self);
        only_with!(self: Self, { body if false => "a target"; });
        Ok(obstacle)
    }
}

impl From<ColliderState<'_>> for QuarrelColliderState {
    fn from(state: ColliderState) -> Self {
        let (shape, radius, [x, y, z]) = match *state.shape {
            Shape::Sphere { radius, .. } => (QUARREL_SHAPE_SPHERE, radius, [0.0; 3]),
            Shape::Capsule { half_axis, radius, .. } => (QUARREL_SHAPE_CAPSULE, radius, half_axis),
            Shape::Box { size, .. } => (QUARREL_SHAPE_BOX, 0.0, size),
            Shape::Plane { normal, .. } => (QUARREL_SHAPE_PLANE, 0.0, normal),
            _ => (QUARREL_SHAPE_GEOMETRY, 0.0, [0.0; 3]),
        };
        Self {
            struct_size: 0,
            shape,
            role: number_of(state.role, &ROLES),
            layers: state.layers,
            id: state.id.to_c(),
            tag: state.tag,
            position: state.position.into(),
            rotation: state.rotation.into(),
            velocity: state.velocity.into(),
            radius,
            extent: QuarrelVec3 { x, y, z },
            route_left: or_unset(state.route_left),
        }
    }
}

/// Fills a `QuarrelColliderDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_collider_def(
    def: *mut QuarrelColliderDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelPose` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_pose(
    def: *mut QuarrelPose,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}
