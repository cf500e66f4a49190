//! The frame in which `f32` holds a mesh's vertices.

use super::shape::Shape;
use crate::error::{Error, Result};
use crate::math::{Rotation, Vector, greater, lesser};

/// Metres of rounding for which a mesh is not given a frame of its own. Meshes that share a frame
/// are rounded alike, and so meet without a crack.
const HARMLESS: f64 = 1e-4;
/// Metres by which rounding may move a vertex,
const MOST_ROUNDING: f64 = 1e-3;
/// or this fraction of its triangle's size, as for a floor that reaches to the horizon.
const MOST_DISTORTION: f64 = 1e-6;

/// The point to measure the vertices from. The triangles' indices must be in range.
pub(super) fn origin_for(vertices: &[Vector], triangles: &[[u32; 3]]) -> Result<Vector> {
    if vertices.iter().all(|&vertex| rounding(vertex) <= HARMLESS) {
        return Ok(Vector::ZERO);
    }
    let used = triangles.as_flattened().iter().map(|&index| vertices[index as usize]);
    let (low, high) = bounds(used);
    let (middle, width) = (((low + high) * 0.5).narrow().widen(), (high - low).largest());
    let distorted = |origin: Vector| {
        triangles.iter().position(|corners| {
            let corners = corners.map(|index| vertices[index as usize] - origin);
            let (low, high) = bounds(corners.into_iter());
            let most = greater(MOST_ROUNDING, MOST_DISTORTION * (high - low).largest());
            corners.into_iter().any(|corner| rounding(corner) > most)
        })
    };
    // Along an axis on which the mesh is near the origin, a shift would gain nothing.
    let nearby = middle.map(|part| if part.abs() > width { part } else { 0.0 });
    match distorted(nearby).map(|_| distorted(middle)) {
        None => Ok(nearby),
        Some(None) => Ok(middle),
        Some(Some(triangle)) => Err(Error::invalid(
            "vertices",
            format_args!(
                "span {width:.0} m, too far to hold triangle {triangle} to 1 mm: split the mesh into smaller ones"
            ),
        )),
    }
}

fn rounding(vertex: Vector) -> f64 {
    (vertex.narrow().widen() - vertex).largest()
}

fn bounds(points: impl Iterator<Item = Vector>) -> (Vector, Vector) {
    let empty = (Vector::splat(f64::MAX), Vector::splat(f64::MIN));
    points.fold(empty, |(low, high), point| (low.zip(point, lesser), high.zip(point, greater)))
}

impl Shape {
    /// From the position that the game gives a collider to where its frame starts, if they differ.
    #[inline(always)]
    pub(crate) fn frame_offset(&self, rotation: Option<Rotation>) -> Option<Vector> {
        let Self::Mesh(mesh) = self else { return None };
        let origin = Some(mesh.shifted().0).filter(|&origin| origin != Vector::ZERO)?;
        Some(rotation.map_or(origin, |rotation| rotation.local_to_world(origin)))
    }
}
