//! The shapes of targets and obstacles.

use serde::Serialize;

use super::aabb::Aabb;
use super::occupancy::Occupancy;
use super::sweep::{Sweep, Touch};
use super::{Heightfield, Mesh, Tiles};
use crate::math::{Lanes, V3, Vector};
use crate::store::stored;
use crate::{Error, Result, check, limits};

/// The shape of a target or an obstacle, in its own frame. Read it to draw a world.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
}

stored! {
    enum Shape {
        0 Plane { normal }, 1 Sphere { radius }, 2 Capsule { half_axis, radius }, 3 Box { size },
        4 Heightfield(value), 5 Mesh(value), 6 Tiles(value),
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
            Self::Heightfield(_) | Self::Mesh(_) | Self::Tiles(_) => {}
        }
        Ok(self)
    }

    #[inline]
    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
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
            Self::Heightfield(ref ground) => ground.sweep(sweep),
            Self::Mesh(ref mesh) => mesh.sweep(sweep),
            Self::Tiles(ref tiles) => tiles.sweep(sweep),
        }
    }

    /// The index of the triangle that a feature is, if this is a mesh.
    pub(crate) fn triangle_of(&self, feature: u32) -> Option<u32> {
        matches!(self, Self::Mesh(_)).then_some(feature)
    }

    /// What a feature is made of, if the shape says.
    pub(crate) fn material_of(&self, feature: u32) -> Option<u32> {
        let Self::Mesh(mesh) = self else { return None };
        mesh.materials().get(feature as usize).copied()
    }

    /// The centre and half edges of an upright box round the shape; `None` for a plane.
    #[inline]
    pub(crate) fn enclosure(&self) -> Option<(Vector, Vector)> {
        let extent = match *self {
            Self::Plane { .. } => return None,
            Self::Sphere { radius } => return Some((Vector::ZERO, V3::splat(radius))),
            Self::Capsule { half_axis, radius } => {
                return Some((Vector::ZERO, V3::from_array(half_axis).abs() + V3::splat(radius)));
            }
            Self::Box { size } => return Some((Vector::ZERO, V3::from_array(size) * 0.5)),
            Self::Heightfield(ref ground) => ground.extent(),
            Self::Mesh(ref mesh) => mesh.extent(),
            Self::Tiles(ref tiles) => tiles.extent(),
        };
        let (low, high) = (extent.low.widen(), extent.high.widen());
        Some(((low + high) * 0.5, (high - low) * 0.5))
    }

    /// Whether it fills so little of its box that it has a [`Shape::test`] of its own.
    pub(crate) fn is_terrain(&self) -> bool {
        matches!(self, Self::Heightfield(_) | Self::Mesh(_) | Self::Tiles(_))
    }

    #[inline(always)]
    pub(crate) fn occupancy(&self) -> Option<&Occupancy> {
        match self {
            Self::Heightfield(ground) => Some(ground.occupancy()),
            Self::Mesh(mesh) => Some(mesh.occupancy()),
            _ => None,
        }
    }

    /// A bit for each lane whose box, in the shape's frame, may overlap it.
    #[inline(always)]
    pub(crate) fn test<L: Lanes>(&self, extent: &Aabb<L>) -> u32 {
        match (self, self.occupancy()) {
            (Self::Tiles(tiles), _) => tiles.test(extent),
            (_, Some(occupancy)) => occupancy.test(extent),
            _ => L::ALL,
        }
    }
}
