//! The shapes of targets, obstacles and regions.

use quarrel::{Obstacle, Pose, Region, Shape, Target};

use crate::generated::*;
use crate::geometry::Geometry;
use crate::handles::*;
use crate::status::*;
use crate::values::*;

/// One of `QUARREL_SHAPE_*`. Each names the fields of a definition that it reads.
pub type QuarrelShape = u32;
/// `position` and `radius`. A circle in 2D.
pub const QUARREL_SHAPE_SPHERE: QuarrelShape = 0;
/// All within `radius` of the line between `from` and `to`.
pub const QUARREL_SHAPE_CAPSULE: QuarrelShape = 1;
/// `position` and `size`. A rectangle in 2D.
pub const QUARREL_SHAPE_BOX: QuarrelShape = 2;
/// Through `position`, and solid behind `normal`. Not for a target.
pub const QUARREL_SHAPE_PLANE: QuarrelShape = 3;
/// `geometry`, with its origin at `position`. Not for a region, and for a target only a hull
/// or a polygon.
pub const QUARREL_SHAPE_GEOMETRY: QuarrelShape = 4;
/// All of space. Only for a region.
pub const QUARREL_SHAPE_EVERYWHERE: QuarrelShape = 5;

fn unfit_shape(shape: QuarrelShape, whose: &str) -> Refusal {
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

impl QuarrelColliderDef {
    fn check_measures(&self) -> Outcome {
        check_measures!(self);
        only_with!(self: Self, { geometry if self.shape == QUARREL_SHAPE_GEOMETRY => "a `shape` of geometry"; });
        Ok(())
    }

    pub(crate) fn target(self) -> Outcome<Target> {
        let mut target = match self.shape {
            QUARREL_SHAPE_SPHERE => Target::sphere(self.position.get(), self.radius),
            QUARREL_SHAPE_CAPSULE => Target::capsule(self.from.get(), self.to.get(), self.radius),
            QUARREL_SHAPE_BOX => Target::cuboid(self.position.get(), self.size.get()),
            QUARREL_SHAPE_GEOMETRY => {
                Geometry::read(self.geometry, |it| Ok(it.target()?.position(self.position.get())))?
            }
            other => return Err(unfit_shape(other, "a target")),
        };
        self.check_measures()?;
        set!(target.body(given_number(self.body)));
        self.fill_target(target)
    }

    pub(crate) fn obstacle(self) -> Outcome<Obstacle> {
        let position = self.position.get();
        let obstacle = match self.shape {
            QUARREL_SHAPE_SPHERE => Obstacle::sphere(position, self.radius),
            QUARREL_SHAPE_CAPSULE => Obstacle::capsule(self.from.get(), self.to.get(), self.radius),
            QUARREL_SHAPE_BOX => Obstacle::cuboid(position, self.size.get()),
            QUARREL_SHAPE_PLANE => Obstacle::plane(position, self.normal.get()),
            QUARREL_SHAPE_GEOMETRY => {
                Geometry::read(self.geometry, |it| Ok(it.obstacle().position(position)))?
            }
            other => return Err(unfit_shape(other, "an obstacle")),
        };
        self.check_measures()?;
        only_with!(self: Self, { body if false => "a target"; });
        self.fill_obstacle(obstacle)
    }
}

impl QuarrelRegion {
    pub(crate) fn build(self) -> Outcome<Region> {
        let mut region = match self.shape {
            QUARREL_SHAPE_SPHERE => Region::sphere(self.position.get(), self.radius),
            QUARREL_SHAPE_CAPSULE => Region::capsule(self.from.get(), self.to.get(), self.radius),
            QUARREL_SHAPE_BOX => Region::cuboid(self.position.get(), self.size.get()),
            QUARREL_SHAPE_PLANE => Region::behind(self.position.get(), self.normal.get()),
            QUARREL_SHAPE_EVERYWHERE => Region::everywhere(),
            other => return Err(unfit_shape(other, "a region")),
        };
        check_measures!(self);
        set!(region.rotation(self.rotation.given()));
        self.fill_region(region)
    }
}

impl QuarrelPose {
    pub(crate) fn build(self) -> Outcome<Pose> {
        self.fill_pose(Pose::at(self.position.get()))
    }
}

/// The `shape`, the `radius` and the `extent` of a collider's state.
pub(crate) fn measures(shape: &Shape) -> (QuarrelShape, f64, QuarrelVec3) {
    let (shape, radius, [x, y, z]) = match *shape {
        Shape::Sphere { radius, .. } => (QUARREL_SHAPE_SPHERE, radius, [0.0; 3]),
        Shape::Capsule { half_axis, radius, .. } => (QUARREL_SHAPE_CAPSULE, radius, half_axis),
        Shape::Box { size, .. } => (QUARREL_SHAPE_BOX, 0.0, size),
        Shape::Plane { normal, .. } => (QUARREL_SHAPE_PLANE, 0.0, normal),
        _ => (QUARREL_SHAPE_GEOMETRY, 0.0, [0.0; 3]),
    };
    (shape, radius, QuarrelVec3 { x, y, z })
}
