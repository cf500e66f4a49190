//! Solid outlines in a 2D world.

use std::fmt;
use std::sync::Arc;

use super::hull::{bounds_of, read_points};
use super::mesh::known_by_hash;
use super::sweep::{Gap, Sweep, Touch, nearest_on_edge};
use super::triangle::Triangle;
use super::{Aabb, ItemTree};
use crate::error::{Error, Result};
use crate::math::{IntoVector, Vector, greater, lesser};
use crate::tolerances::STRAYING;
use crate::{check, limits};

/// Up to so many sides are quicker to test one by one than to find in a tree.
const FEW_SIDES: usize = 24;

/// All that is inside an outline, which may be concave. It cannot change, and clones share its memory.
///
/// ```
/// # use quarrel::*;
/// let dart = Polygon::new([[0.0, 0.0], [4.0, 1.0], [0.0, 2.0], [1.0, 1.0]])?;
/// let bumper = Obstacle::polygon(dart).position([3.0, 5.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Polygon(Arc<Outline>);

struct Outline {
    given: Vec<[f64; 3]>,
    /// Anticlockwise, and none of no length.
    sides: Vec<[Vector; 2]>,
    /// The reciprocal of each one's length.
    scales: Vec<f64>,
    tree: ItemTree,
    bounds: [Vector; 2],
    hash: u64,
}

impl Polygon {
    /// From its corners, in either winding; z plays no part. The last may repeat the first. An outline
    /// that crosses itself is refused.
    pub fn new(points: impl IntoIterator<Item = impl IntoVector>) -> Result<Self> {
        let (mut points, given, hash) = read_points(points, limits::POLYGON_POINTS)?;
        points.iter_mut().for_each(|point| *point = point.flat());
        let ends = points.iter().zip(points.iter().cycle().skip(1));
        let mut sides: Vec<_> =
            ends.map(|(&a, &b)| [a, b]).filter(|[a, b]| (*b - *a).unit().is_some()).collect();
        check::holds("points", sides.len() >= 3, "must have at least 3 corners")?;
        let area: f64 = sides.iter().map(|&side| side_of(side, points[0])).sum();
        if area < 0.0 {
            sides.iter_mut().for_each(|side| side.reverse());
        }
        let mut tree = ItemTree::default();
        tree.rebuild(
            sides.iter().map(|&[a, b]| Aabb::between(a, b, Vector::ZERO)),
            super::Care::ByArea,
        );
        let scales = sides.iter().map(|&[a, b]| 1.0 / (b - a).length()).collect();
        let polygon = Self(Arc::new(Outline {
            given,
            sides,
            scales,
            tree,
            bounds: bounds_of(&points),
            hash,
        }));
        if let Some(Vector { x, y, .. }) = polygon.crossing() {
            let cause = format_args!("make an outline that crosses itself at [{x:.3}, {y:.3}]");
            return Err(Error::invalid("points", cause));
        }
        check::holds("points", area != 0.0, "enclose no area").map(|()| polygon)
    }

    /// The corners that it was made from.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.0.given
    }

    pub(super) fn bounds(&self) -> [Vector; 2] {
        self.0.bounds
    }

    pub(super) fn side_count(&self) -> usize {
        self.0.sides.len()
    }

    fn crossing(&self) -> Option<Vector> {
        self.0.sides.iter().find_map(|&side @ [a, b]| {
            let mut found = None;
            self.sides_near(&Sweep::ray(a, b - a), |other| {
                let other @ [c, d] = self.0.sides[other as usize];
                let (first, last) = (side_of(other, a), side_of(other, b));
                if first * last < 0.0 && side_of(side, c) * side_of(side, d) < 0.0 {
                    found = Some(a.lerp(b, first / (first - last)));
                }
            });
            found
        })
    }

    /// Visits, once, the number of each side that a sweep may touch.
    pub(super) fn sides_near(&self, sweep: &Sweep, mut visit: impl FnMut(u32)) {
        self.search(sweep, |side| {
            visit(side);
            1.0
        });
    }

    /// `visit` returns the fraction of the sweep up to which more are wanted.
    #[inline(always)]
    fn search(&self, sweep: &Sweep, mut visit: impl FnMut(u32) -> f64) {
        let Outline { sides, scales, tree, bounds: [low, high], .. } = &*self.0;
        if sides.len() > FEW_SIDES {
            return tree.parts().search(sweep, 1.0, &mut |side, _| visit(side));
        }
        let (start, end) = (sweep.start, sweep.at(1.0));
        let size = start.largest() + end.largest() + low.largest() + high.largest();
        let reach = sweep.radius + STRAYING * size;
        let (least, most) = (start.zip(end, lesser), start.zip(end, greater));
        let mut near = 0_u32;
        for (index, (&side @ [a, b], scale)) in sides.iter().zip(scales).enumerate() {
            let heights = [start, end].map(|it| side_of(side, it) * scale);
            let gaps = (a.zip(b, lesser) - most).zip(least - a.zip(b, greater), greater);
            let off_line =
                greater(lesser(heights[0], heights[1]), -greater(heights[0], heights[1]));
            near |= u32::from(greater(off_line, greater(gaps.x, gaps.y)) <= reach) << index;
        }
        while near != 0 {
            visit(near.trailing_zeros());
            near &= near - 1;
        }
    }

    /// An upright triangle that the xy-plane cuts in one side, and which is nearest to that plane's
    /// points there.
    pub(super) fn wall(&self, side: u32) -> Option<Triangle> {
        let [a, b] = *self.0.sides.get(side as usize)?;
        let up = Vector::Z * (b - a).length();
        Some(Triangle([a + up, a - up, b]))
    }

    /// By whether an odd number of sides are to its right.
    fn holds(&self, point: Vector) -> bool {
        let ([low, high], mut is_inside) = (self.0.bounds, false);
        if !(point - low).zip(high - point, lesser).flat().all(|it| it >= 0.0) {
            return false;
        }
        let mut cross = |side: u32| {
            let side @ [a, b] = self.0.sides[side as usize];
            let spans = (a.y > point.y) != (b.y > point.y);
            is_inside ^= spans & ((side_of(side, point) > 0.0) == (b.y > a.y));
        };
        match self.side_count() {
            few @ ..=FEW_SIDES => (0..few as u32).for_each(&mut cross),
            _ => self.sides_near(&Sweep::ray(point, Vector::X * (high.x - point.x)), &mut cross),
        }
        is_inside
    }

    /// Where a point is from the outline, and the side that is nearest.
    pub(super) fn gap(&self, point: Vector) -> Option<(Gap, u32)> {
        let offsets = self.0.sides.iter().map(|&[a, b]| point - nearest_on_edge(point, a, b));
        let (offset, side) = offsets
            .zip(0..)
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()))?;
        let ([a, b], sign) =
            (self.0.sides[side as usize], if self.holds(point) { -1.0 } else { 1.0 });
        let is_on_it = offset.largest() <= 1e-12 * (1.0 + point.largest());
        let normal = if is_on_it { (b - a).cross(Vector::Z) } else { offset * sign };
        Some((Gap::to_face(offset.length() * sign, normal.unit()?), side))
    }

    /// The same, for a point that is inside.
    pub(super) fn way_out(&self, point: Vector) -> Option<(Gap, u32)> {
        self.holds(point).then(|| self.gap(point))?
    }

    /// The first touch that `counts`.
    pub(super) fn sweep(&self, sweep: &Sweep, counts: &dyn Fn(&Touch) -> bool) -> Option<Touch> {
        let buried =
            self.way_out(sweep.start).and_then(|(gap, side)| Some(sweep.overlap(gap)?.on(side)));
        buried.filter(counts).or_else(|| {
            let mut best = None;
            self.search(sweep, |side| {
                let [a, b] = self.0.sides[side as usize];
                let is_outside =
                    |touch: &Touch| (b - a).cross(touch.normal).z <= 1e-9 * (b - a).largest();
                let touch = self.wall(side).and_then(|wall| wall.sweep(sweep)).filter(is_outside);
                Touch::keep_first(&mut best, touch.map(|it| it.on(side)).filter(counts), 0);
                Touch::limit(&best)
            });
            best.map(|(touch, _)| touch)
        })
    }
}

known_by_hash!(Polygon, 0.hash);

/// Above 0 if a point is to the left of a side: twice the area of the triangle that they make.
fn side_of([a, b]: [Vector; 2], point: Vector) -> f64 {
    (b - a).cross(point - a).z
}
