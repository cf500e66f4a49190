//! Cheap bounds on one part of a shape, for a sphere that stays near it for many moves.

use super::triangle::Triangle;
use super::{Aabb, Shape};
use crate::math::{Lanes, V3, Vector};

/// More than the error of a height in `f32`, relative to its point's distance from the origin: that
/// point's own three roundings and four more, of 2⁻²⁴ each.
const ROUNDING: f32 = 5e-7;

/// A part lies between its least and its greatest corner along each of four directions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slabs {
    corners: [Vector; 4],
    directions: [Vector; 4],
    /// Along the first two, it has no least.
    is_bottomless: bool,
}

impl Slabs {
    #[inline(always)]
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

    #[inline(always)]
    fn round_triangle(triangle: Triangle) -> Self {
        let (front, [a, b, c]) = (triangle.front(), triangle.0);
        let directions = [front, (b - a).cross(front), (c - b).cross(front), (a - c).cross(front)];
        Self { corners: [a, b, c, c], directions, is_bottomless: false }
    }

    /// All that is under a cell, whose corners run anticlockwise from above.
    fn under(corners @ [a, b, c, d]: [Vector; 4]) -> Self {
        let directions = [(c - a).cross(d - b), Vector::Y, Vector::X, Vector::Z];
        Self { corners, directions, is_bottomless: true }
    }

    fn round_box(aabb: Aabb) -> Self {
        let (low, high) = (aabb.low.widen(), aabb.high.widen());
        let directions = [Vector::Y, Vector::X, Vector::Z, Vector::Z];
        Self { corners: [low, high, low, high], directions, is_bottomless: false }
    }

    /// Turns them about the origin.
    #[inline(never)]
    pub(crate) fn turn(&mut self, turn: &dyn Fn(Vector) -> Vector) {
        self.corners.iter_mut().chain(&mut self.directions).for_each(|it| *it = turn(*it));
    }
}

type Column = [f32; SlabLanes::COUNT];

/// The slabs of several parts, side by side.
#[derive(Debug, Default)]
pub(crate) struct SlabLanes {
    corners: [[Column; 3]; 4],
    /// No longer than 1, once they are [fitted](Self::fit).
    normals: [[Column; 3]; 4],
    /// For each slab, its low and its high.
    heights: [[Column; 2]; 4],
}

impl SlabLanes {
    pub(crate) const COUNT: usize = 8;

    /// For slabs whose origin is at `position`. [`SlabLanes::fit`] must follow.
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, slabs: &Slabs, position: Vector) {
        for index in 0..4 {
            (slabs.corners[index] + position).narrow().put(&mut self.corners[index], lane);
            slabs.directions[index].narrow().put(&mut self.normals[index], lane);
            self.heights[index][0][lane] =
                if slabs.is_bottomless && index < 2 { f32::MIN } else { f32::MAX };
        }
    }

    #[inline(always)]
    pub(crate) fn fit<L: Lanes>(&mut self, lanes: L) {
        for at in Self::registers::<L>() {
            for (normals, [lows, highs]) in self.normals.iter_mut().zip(&mut self.heights) {
                // One that is too long to measure becomes zero, and so parts nothing.
                let direction = V3::load(lanes, normals, at);
                let normal = direction * (direction.size() * 1.000_001 + 1e-18).recip();
                let (mut low, mut high) = (lanes.load(&lows[at..]), lanes.splat(f32::MIN));
                for corner in &self.corners {
                    let corner = V3::load(lanes, corner, at);
                    let (height, slack) =
                        (normal.quick_dot(corner), corner.sum_of_sizes() * ROUNDING);
                    (low, high) = (low.quick_min(height - slack), high.quick_max(height + slack));
                }
                normal.store(normals, at);
                low.store(&mut lows[at..]);
                high.store(&mut highs[at..]);
            }
        }
    }

    #[inline(always)]
    fn registers<L: Lanes>() -> impl Iterator<Item = usize> {
        (0..Self::COUNT / L::WIDTH).map(|register| register * L::WIDTH)
    }

    /// For each of the first `count` parts, a bit if a sphere may touch it between two points, which are
    /// the same in all lanes.
    #[inline(always)]
    pub(crate) fn near<L: Lanes>(&self, count: usize, ends: [V3<L>; 2], radius: f32) -> u32 {
        let (lanes, mut near) = (ends[0].x, 0);
        for at in Self::registers::<L>() {
            near |= self.test::<L, 4>(
                ends,
                radius,
                #[inline(always)]
                |column| lanes.load(&column[at..]),
            ) << at;
        }
        near & !(!0 << count)
    }

    /// Of the `wanted` lanes, the bit of the first in which a sphere may touch one of the first `count`
    /// parts between two points.
    #[inline(always)]
    pub(crate) fn first_near<L: Lanes>(
        &self,
        count: usize,
        ends: [V3<L>; 2],
        radius: f32,
        wanted: u32,
    ) -> u32 {
        let (lanes, mut near) = (ends[0].x, 0);
        // The first slab alone mostly decides.
        for part in 0..count.min(Self::COUNT) {
            near |= self.test::<L, 1>(
                ends,
                radius,
                #[inline(always)]
                |column| lanes.splat(column[part]),
            );
        }
        near &= wanted;
        while near != 0 {
            let lane = near.trailing_zeros() as usize;
            let ends = [ends[0].lane(lane).spread(lanes), ends[1].lane(lane).spread(lanes)];
            // Or else the compiler would copy all slabs to the stack before the loop.
            if std::hint::black_box(self).near(count, ends, radius) != 0 {
                return 1 << lane;
            }
            near &= near - 1;
        }
        0
    }

    /// `radius` must [allow for rounding](Self::padded).
    #[inline(always)]
    fn test<L: Lanes, const SLABS: usize>(
        &self,
        [from, to]: [V3<L>; 2],
        radius: f32,
        read: impl Fn(&Column) -> L,
    ) -> u32 {
        let mut gap = from.x.splat(0.0);
        for ([x, y, z], [low, high]) in self.normals[..SLABS].iter().zip(&self.heights) {
            let normal = V3::new(read(x), read(y), read(z));
            let (a, b) = (normal.quick_dot(from), normal.quick_dot(to));
            let (above, below) = (a.quick_min(b) - read(high), read(low) - a.quick_max(b));
            gap = gap.quick_max(above.quick_max(below));
        }
        L::bits(!gap.above(radius))
    }

    /// The radius to test a sphere with that comes no farther from the origin than `farthest`.
    #[inline]
    pub(crate) fn padded(radius: f64, farthest: f64) -> f32 {
        (radius + f64::from(ROUNDING) * (radius + farthest)) as f32
    }
}
