//! Cheap bounds on one part of a shape, for a sphere that stays near it for many moves.

use super::triangle::Triangle;
use super::{Aabb, Shape};
use crate::math::{Kernel, Lanes, V3, Vector, greater, lesser, run_up_to_eight};

/// More than the error of a height in `f32`, relative to the largest coordinate: five roundings of
/// 2⁻²⁴, in a sum of three terms that is at most √3 times that.
const ROUNDING: f64 = 7e-7;

/// All between two heights along a unit vector.
#[derive(Clone, Copy, Debug, Default)]
struct Slab {
    normal: Vector,
    low: f64,
    high: f64,
}

impl Slab {
    #[inline(always)]
    fn round(points: &[Vector], across: Vector) -> Self {
        let length = across.length();
        let normal = if length > 1e-100 { across * (1.0 / length) } else { Vector::Y };
        let heights = points.iter().map(|point| point.dot(normal));
        Self {
            normal,
            low: heights.clone().fold(f64::MAX, lesser),
            high: heights.fold(f64::MIN, greater),
        }
    }
}

/// A part lies in all four.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slabs([Slab; 4]);

impl Slabs {
    #[inline]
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

    #[inline]
    fn round_triangle(triangle: Triangle) -> Self {
        let (front, [a, b, c], mut slabs) = (triangle.front(), triangle.0, Self::default());
        let ways = [front, (b - a).cross(front), (c - b).cross(front), (a - c).cross(front)];
        slabs
            .0
            .iter_mut()
            .zip(ways)
            .for_each(|(slab, across)| *slab = Slab::round(&triangle.0, across));
        slabs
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

    /// Turns them about the origin, and then moves them.
    #[inline]
    pub(crate) fn place(&mut self, turn: impl Fn(Vector) -> Vector, position: Vector) {
        for Slab { normal, low, high } in &mut self.0 {
            *normal = turn(*normal);
            let height = normal.dot(position);
            (*low, *high) = (*low + height, *high + height);
        }
    }
}

/// The slabs of several parts, side by side: for each slab its normal, its low and its high.
#[derive(Debug, Default)]
pub(crate) struct SlabLanes([[[f32; Self::COUNT]; 5]; 4]);

impl SlabLanes {
    pub(crate) const COUNT: usize = 8;

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, slabs: &Slabs) {
        for (columns, Slab { normal, low, high }) in self.0.iter_mut().zip(slabs.0) {
            let (low, high) = (low - ROUNDING * low.abs(), high + ROUNDING * high.abs());
            for (column, value) in columns.iter_mut().zip([normal.x, normal.y, normal.z, low, high])
            {
                column[lane] = value as f32;
            }
        }
    }

    /// For each of the first `count` parts, a bit if a sphere may touch it between two points. If none is
    /// set, the sphere is at least the distance beside them from each.
    #[inline(always)]
    pub(crate) fn near(&self, count: usize, [from, to]: [Vector; 2], radius: f64) -> (u32, f64) {
        let radius = radius + ROUNDING * (radius + greater(from.largest(), to.largest()));
        let (ends, mut gaps) = ([from.narrow(), to.narrow()], [0.0; Self::COUNT]);
        let apart =
            run_up_to_eight(Apart { slabs: self, ends, radius: radius as f32, gaps: &mut gaps });
        match !apart & !(!0 << count) {
            0 => (0, f64::from(gaps[..count].iter().copied().fold(f32::MAX, lesser)) - radius),
            near => (near, 0.0),
        }
    }
}

struct Apart<'a> {
    slabs: &'a SlabLanes,
    ends: [V3<f32>; 2],
    radius: f32,
    gaps: &'a mut [f32; SlabLanes::COUNT],
}

impl Kernel for Apart<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u32 {
        let (from, to, mut apart) = (self.ends[0].spread(lanes), self.ends[1].spread(lanes), 0);
        for at in (0..SlabLanes::COUNT / L::WIDTH).map(|register| register * L::WIDTH) {
            let mut gap = lanes.splat(0.0);
            for [x, y, z, low, high] in &self.slabs.0 {
                let normal =
                    V3::new(lanes.load(&x[at..]), lanes.load(&y[at..]), lanes.load(&z[at..]));
                let (a, b) = (normal.quick_dot(from), normal.quick_dot(to));
                let (above, below) = (
                    a.quick_min(b) - lanes.load(&high[at..]),
                    lanes.load(&low[at..]) - a.quick_max(b),
                );
                gap = gap.quick_max(above.quick_max(below));
            }
            gap.store(&mut self.gaps[at..]);
            apart |= L::bits(gap.above(self.radius)) << at;
        }
        apart
    }
}
