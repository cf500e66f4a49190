//! Cheap bounds on one part of a shape, for a sphere that stays near it for many moves.

use super::triangle::Triangle;
use super::{Aabb, Shape, Sweep};
use crate::math::{Vector, greater, lesser};

/// All between two heights along a unit vector.
#[derive(Clone, Copy, Debug)]
struct Slab {
    normal: Vector,
    low: f64,
    high: f64,
}

impl Slab {
    fn round(points: &[Vector], across: Vector) -> Self {
        let normal = across.unit().unwrap_or(Vector::Y);
        let heights = points.iter().map(|point| point.dot(normal));
        Self {
            normal,
            low: heights.clone().fold(f64::MAX, lesser),
            high: heights.fold(f64::MIN, greater),
        }
    }
}

/// A part lies in all four. The first is the likeliest to keep a sphere off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slabs([Slab; 4]);

impl Slabs {
    pub(crate) fn round(shape: &Shape, part: u32) -> Self {
        match shape {
            Shape::Mesh(mesh) => Self::round_triangle(mesh.triangle(part)),
            Shape::Heightfield(ground) => Self::under(ground.corners_of(part)),
            Shape::Tiles(tiles) => Self::round_box(tiles.aabb_of(part)),
            convex => {
                let (center, half) = convex.enclosure().unwrap_or_default();
                Self::round_box(Aabb::between(center, center, half))
            }
        }
    }

    fn round_triangle(triangle: Triangle) -> Self {
        let (front, [a, b, c]) = (triangle.front(), triangle.0);
        let across = [front, (b - a).cross(front), (c - b).cross(front), (a - c).cross(front)];
        Self(across.map(|across| Slab::round(&triangle.0, across)))
    }

    /// All that is under a cell, whose corners run anticlockwise from above.
    fn under(corners @ [a, b, c, d]: [Vector; 4]) -> Self {
        let top = |up: Vector| Slab { low: f64::MIN, ..Slab::round(&corners, up) };
        Self([
            top((c - a).cross(d - b)),
            Slab::round(&corners, Vector::X),
            Slab::round(&corners, Vector::Z),
            top(Vector::Y),
        ])
    }

    fn round_box(aabb: Aabb) -> Self {
        let corners = [aabb.low.widen(), aabb.high.widen()];
        Self([Vector::Y, Vector::X, Vector::Z, Vector::Z].map(|axis| Slab::round(&corners, axis)))
    }

    /// Whether a sweep surely does not touch the part. Its radius must allow for rounding.
    #[inline(always)]
    pub(crate) fn keep_off(&self, sweep: &Sweep) -> bool {
        self.0.iter().any(|slab| {
            let (start, step) = (sweep.start.dot(slab.normal), sweep.step.dot(slab.normal));
            start + lesser(step, 0.0) - sweep.radius > slab.high
                || start + greater(step, 0.0) + sweep.radius < slab.low
        })
    }
}
