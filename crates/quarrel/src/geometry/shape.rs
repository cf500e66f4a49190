//! The shapes of targets and obstacles.

use std::ops::ControlFlow;

use super::ray::{Interval, Ray};
use super::sweep::{Sweep, Touch};
use super::tree::Parts;
use super::{Heightfield, Hull, Mesh, Polygon, Tiles};
use crate::codec::stored;
use crate::error::{Error, Result};
use crate::math::{V3, Vector};
use crate::{check, limits};

/// Some parts of a shape, among which are all that a query may touch.
pub(crate) trait Listed: Copy {
    /// `visit` returns the fraction of the query up to which more are wanted.
    fn search(self, visit: impl FnMut(u32) -> f64);
}

/// A single part.
impl Listed for u32 {
    #[inline(always)]
    fn search(self, mut visit: impl FnMut(u32) -> f64) {
        visit(self);
    }
}

/// The shape of a target or an obstacle, in its own frame. Read it to draw a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Through the origin, and solid behind.
    #[non_exhaustive]
    Plane {
        /// Of unit length, pointing out of the solid.
        normal: [f64; 3],
    },
    /// Round the origin.
    #[non_exhaustive]
    Sphere {
        /// Metres.
        radius: f64,
    },
    /// All within `radius` of the line from `−half_axis` to `half_axis`.
    #[non_exhaustive]
    Capsule {
        /// From the origin to the centre of one cap.
        half_axis: [f64; 3],
        /// Metres.
        radius: f64,
    },
    /// Centred on the origin.
    #[non_exhaustive]
    Box {
        /// The full edges, in metres.
        size: [f64; 3],
    },
    /// Terrain.
    Heightfield(Heightfield),
    /// Triangles.
    Mesh(Mesh),
    /// A 2D grid of squares.
    Tiles(Tiles),
    /// The hull of some points.
    Convex(Hull),
    /// A solid outline in 2D.
    Polygon(Polygon),
}

stored! {
    enum Shape {
        0 Plane { normal }, 1 Sphere { radius }, 2 Capsule { half_axis, radius }, 3 Box { size },
        4 Heightfield(value), 5 Mesh(value), 6 Tiles(value), 7 Convex(value), 8 Polygon(value),
    }
}

impl Shape {
    /// Checks the shape and puts it in its standard form. `is_flat` says that the world is 2D.
    pub(crate) fn checked(mut self, is_flat: bool) -> Result<Self> {
        let level = |vector: [f64; 3]| {
            if is_flat { V3::from_array(vector).flat() } else { V3::from_array(vector) }
        };
        match &mut self {
            Self::Plane { normal } => {
                check::position("normal", V3::from_array(*normal))?;
                *normal = check::direction("normal", level(*normal))?.to_array();
            }
            Self::Sphere { radius } => check::within("radius", *radius, 0.0, limits::COORDINATE)?,
            Self::Capsule { half_axis, radius } => {
                check::within("radius", *radius, 0.0, limits::COORDINATE)?;
                check::position("ends", V3::from_array(*half_axis))?;
                *half_axis = level(*half_axis).to_array();
            }
            Self::Box { size } => {
                size.iter()
                    .try_for_each(|&edge| check::within("size", edge, 0.0, limits::COORDINATE))?;
                if is_flat {
                    // Deep enough that the way out of the box never leads along z.
                    size[2] = size[0] + size[1] + 1.0;
                }
            }
            Self::Heightfield(ground) if is_flat && !ground.is_profile() => {
                return Err(Error::invalid(
                    "shape",
                    "must be a heightfield of one row in a 2D world",
                ));
            }
            Self::Mesh(_) if is_flat => {
                return Err(Error::invalid("shape", "cannot be a mesh in a 2D world"));
            }
            Self::Tiles(_) if !is_flat => {
                return Err(Error::invalid("shape", "cannot be tiles unless `dimensions` is 2"));
            }
            Self::Convex(hull) => match (hull.outline(), is_flat) {
                (Some(outline), true) => return Ok(Self::Polygon(outline.clone())),
                (Some(_), false) => {
                    return Err(Error::invalid(
                        "points",
                        "enclose no volume: they all lie in one plane",
                    ));
                }
                (None, _) => check::holds("points", !is_flat, "must have z = 0 in a 2D world")?,
            },
            Self::Polygon(_) => {
                check::holds("shape", is_flat, "cannot be a polygon unless `dimensions` is 2")?
            }
            Self::Heightfield(_) | Self::Mesh(_) | Self::Tiles(_) => {}
        }
        Ok(self)
    }

    /// The first touch of a sweep.
    #[inline(always)]
    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        self.sweep_until(sweep, 1.0)
    }

    /// The same, but it may miss a touch that comes after the fraction `limit`.
    #[inline(always)]
    pub(crate) fn sweep_until(&self, sweep: &Sweep, limit: f64) -> Option<Touch> {
        match *self {
            Self::Sphere { radius } if radius > 0.0 => sweep.sphere(radius),
            _ => self.sweep_parts(sweep, limit),
        }
    }

    fn sweep_parts(&self, sweep: &Sweep, limit: f64) -> Option<Touch> {
        let Some(parts) = self.parts() else { return self.sweep_surface(sweep, 0, limit) };
        if let ControlFlow::Break(touch) = self.start_inside(sweep) {
            return touch;
        }
        let mut best = None;
        parts.search(sweep, limit, &mut |part, _| {
            let touch = self.sweep_surface(sweep, part, Touch::limit(&best));
            Touch::keep_first(&mut best, touch, 0);
            Touch::limit(&best).min(limit)
        });
        best.map(|(touch, _)| touch)
    }

    /// Whether a sphere that stands still touches it.
    #[inline(always)]
    pub(crate) fn overlaps(&self, start: Vector, radius: f64) -> bool {
        let sweep = Sweep { start, step: Vector::ZERO, radius, any_overlap: true };
        match *self {
            Self::Sphere { radius } if radius > 0.0 => sweep.starts_in_sphere(radius),
            _ => self.sweep_parts(&sweep, 1.0).is_some(),
        }
    }

    /// The first touch that `counts`, of the first with each convex piece.
    #[inline(never)]
    pub(crate) fn sweep_where(
        &self,
        sweep: &Sweep,
        counts: &dyn Fn(&Touch) -> bool,
    ) -> Option<Touch> {
        if let Self::Polygon(polygon) = self {
            return polygon.sweep(sweep, counts);
        }
        let Some(parts) = self.parts() else {
            return self.sweep_surface(sweep, 0, 1.0).filter(counts);
        };
        let mut best = None;
        parts.search(sweep, 1.0, &mut |part, _| {
            Touch::keep_first(&mut best, self.sweep_surface(sweep, part, 1.0).filter(counts), 0);
            Touch::limit(&best)
        });
        best.map(|(touch, _)| touch)
    }

    /// The first of these over all parts that a sweep is near is [`Shape::sweep_until`].
    #[inline(always)]
    pub(crate) fn sweep_part(&self, sweep: &Sweep, part: u32, limit: f64) -> Option<Touch> {
        if let Self::Mesh(mesh) = self {
            return Some(mesh.triangle(part).sweep_until(sweep, limit)?.on(part));
        }
        self.start_inside(sweep)
            .break_value()
            .unwrap_or_else(|| self.sweep_surface(sweep, part, limit))
    }

    /// Calls `visit` for each part that the sweep may touch by the fraction `limit`, with a fraction
    /// before which it does not. `visit` returns the new limit.
    pub(crate) fn search(&self, sweep: &Sweep, limit: f64, visit: &mut dyn FnMut(u32, f64) -> f64) {
        if let Some(parts) = self.parts() {
            return parts.search(sweep, limit, visit);
        }
        let ray = Ray {
            origin: sweep.start.narrow(),
            step: sweep.step.narrow(),
            radius: sweep.radius as f32,
        };
        let inside = self.solid_box().map_or(Interval::whole(0.0), |solid| ray.in_box(solid));
        if inside.is_some() && f64::from(inside.entry) <= limit {
            visit(0, inside.entry.into());
        }
    }

    /// The centre and the half edges of a box round a bounded shape that is a single part.
    #[inline]
    pub(crate) fn solid_box(&self) -> Option<[V3<f32>; 2]> {
        let (center, half) = self.enclosure().filter(|_| self.parts().is_none())?;
        // The wider box is for the rounding of a centre that is far off.
        Some([center, half + center.abs() * 1e-6].map(Vector::narrow))
    }

    /// `None` for a convex shape or a polygon, which is a single part.
    #[inline(always)]
    pub(crate) fn parts(&self) -> Option<Parts<'_>> {
        match self {
            Self::Mesh(mesh) => Some(mesh.parts()),
            Self::Heightfield(ground) => Some(ground.parts()),
            Self::Tiles(tiles) => Some(tiles.parts()),
            _ => None,
        }
    }

    /// Breaks with the answer for a sweep that starts deep in a solid of many parts.
    #[inline]
    fn start_inside(&self, sweep: &Sweep) -> ControlFlow<Option<Touch>> {
        match self {
            Self::Heightfield(ground) => ground.start_inside(sweep),
            Self::Tiles(tiles) => tiles.start_inside(sweep),
            _ => ControlFlow::Continue(()),
        }
    }

    fn sweep_surface(&self, sweep: &Sweep, part: u32, limit: f64) -> Option<Touch> {
        match *self {
            Self::Plane { normal } => sweep.plane(V3::from_array(normal)),
            // Two points never meet.
            Self::Sphere { radius } | Self::Capsule { radius, .. }
                if radius + sweep.radius == 0.0 =>
            {
                None
            }
            Self::Sphere { radius } => sweep.sphere(radius),
            Self::Capsule { half_axis, radius } => sweep.capsule(V3::from_array(half_axis), radius),
            Self::Box { size } => sweep.cuboid(V3::from_array(size) * 0.5),
            Self::Heightfield(ref ground) => ground.sweep_part(sweep, part),
            Self::Mesh(ref mesh) => Some(mesh.triangle(part).sweep_until(sweep, limit)?.on(part)),
            Self::Tiles(ref tiles) => tiles.sweep_part(sweep, part),
            Self::Convex(ref hull) => hull.sweep(sweep),
            Self::Polygon(ref polygon) => polygon.sweep(sweep, &|_| true),
        }
    }

    /// Whether it is a surface of many parts, which a point could slip between.
    #[inline]
    pub(crate) fn has_parts(&self) -> bool {
        matches!(self, Self::Heightfield(_) | Self::Mesh(_) | Self::Tiles(_) | Self::Polygon(_))
    }

    /// Half of the line, and the radius round it, that a sphere or a capsule is.
    #[inline]
    pub(crate) fn core(&self) -> Option<(Vector, f64)> {
        match *self {
            Self::Sphere { radius } => Some((Vector::ZERO, radius)),
            Self::Capsule { half_axis, radius } => Some((V3::from_array(half_axis), radius)),
            _ => None,
        }
    }

    /// A sphere or a capsule with another radius, and another `length` between its ends.
    pub(crate) fn resized(&self, radius: f64, length: f64) -> Result<Self> {
        check::within("radius", radius, 0.0, limits::COORDINATE)?;
        check::within("length", length, 0.0, limits::COORDINATE)?;
        check::holds("target", self.core().is_some(), "is neither a sphere nor a capsule")?;
        let Self::Capsule { half_axis, .. } = *self else {
            check::holds("length", length == 0.0, "must be 0 for a sphere")?;
            return Ok(Self::Sphere { radius });
        };
        // A capsule with no length keeps a trace of its axis, along which it can grow again.
        let axis = V3::from_array(half_axis).unit().unwrap_or(Vector::Y);
        Ok(Self::Capsule { half_axis: (axis * (length / 2.0).max(1e-30)).to_array(), radius })
    }

    /// The index of the triangle that a feature is, if this is a mesh.
    #[inline]
    pub(crate) fn triangle_of(&self, feature: u32) -> Option<u32> {
        matches!(self, Self::Mesh(_)).then_some(feature)
    }

    /// What a feature is made of, if the shape says.
    #[inline]
    pub(crate) fn material_of(&self, feature: u32) -> Option<u32> {
        let Self::Mesh(mesh) = self else { return None };
        mesh.materials().get(feature as usize).copied()
    }

    /// The centre and half edges of an upright box round the shape; `None` for a plane.
    #[inline(always)]
    pub(crate) fn enclosure(&self) -> Option<(Vector, Vector)> {
        let widened = |aabb: super::Aabb| [aabb.low.widen(), aabb.high.widen()];
        let [low, high] = match *self {
            Self::Plane { .. } => return None,
            Self::Sphere { radius } => return Some((Vector::ZERO, V3::splat(radius))),
            Self::Capsule { half_axis, radius } => {
                return Some((Vector::ZERO, V3::from_array(half_axis).abs() + V3::splat(radius)));
            }
            Self::Box { size } => return Some((Vector::ZERO, V3::from_array(size) * 0.5)),
            Self::Heightfield(ref ground) => widened(ground.aabb()),
            Self::Mesh(ref mesh) => widened(mesh.aabb()),
            Self::Tiles(ref tiles) => widened(tiles.aabb()),
            Self::Convex(ref hull) => hull.bounds(),
            Self::Polygon(ref polygon) => polygon.bounds(),
        };
        Some(((low + high) * 0.5, (high - low) * 0.5))
    }
}
