//! A moving sphere against a two-sided triangle.

use super::sweep::{Gap, Sweep, Touch, nearest_on_edge};
use crate::math::{Vector, lesser};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle(pub [Vector; 3]);

/// A triangle that is made ready for many sweeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    triangle: Triangle,
    front: Vector,
    pub normal: Vector,
}

impl Facet {
    /// `None` if it has no area, and so is never touched.
    #[inline]
    pub(crate) fn new(triangle: Triangle) -> Option<Self> {
        let front = triangle.front();
        Some(Self { triangle, front, normal: front.unit()? })
    }

    /// As [`Triangle::sweep`].
    #[inline(always)]
    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        self.triangle.sweep_facing(sweep, self.front, || Some(self.normal))
    }
}

impl Triangle {
    /// Twice the area, pointing out of the side on which the corners run anticlockwise.
    #[inline]
    pub(crate) fn front(&self) -> Vector {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    #[inline]
    fn edges(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    /// Whether `point` is straight above or below the triangle.
    #[inline]
    fn covers(&self, point: Vector, front: Vector) -> bool {
        self.edges()
            .iter()
            .fold(true, |inside, &(a, b)| inside & ((b - a).cross(point - a).dot(front) >= 0.0))
    }

    /// Whether the sphere stays well outside one edge, as it does of most neighbours of a triangle
    /// that it touches. That takes no root to see.
    #[inline]
    fn is_passed_by(&self, sweep: &Sweep, front: Vector) -> bool {
        let reach = sweep.radius * 1.001 + 1e-3;
        self.edges().iter().fold(false, |passes, &(a, b)| {
            let outward = (b - a).cross(front);
            let gap = (sweep.start - a).dot(outward) + lesser(sweep.step.dot(outward), 0.0);
            passes | (gap * gap.abs() > reach * reach * outward.length_squared())
        })
    }

    #[inline]
    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        let front = self.front();
        self.sweep_facing(sweep, front, || front.unit())
    }

    #[inline(always)]
    fn sweep_facing(
        &self,
        sweep: &Sweep,
        front: Vector,
        unit: impl FnOnce() -> Option<Vector>,
    ) -> Option<Touch> {
        let height = (sweep.start - self.0[0]).dot(front);
        // A centre that lies in the triangle counts as in front of it.
        let side = if height < 0.0 { -1.0 } else { 1.0 };
        let (height, closing) = (height * side, -sweep.step.dot(front) * side);
        let least = lesser(height, height - closing);
        if least > 0.0 && least * least > sweep.radius * sweep.radius * front.length_squared() {
            return None;
        }
        self.sweep_near_plane(sweep, front, unit()? * side)
    }

    fn sweep_near_plane(&self, sweep: &Sweep, front: Vector, normal: Vector) -> Option<Touch> {
        let distance = (sweep.start - self.0[0]).dot(normal);
        if distance > sweep.radius {
            let share = (distance - sweep.radius) / -sweep.step.dot(normal);
            if !(0.0..=1.0).contains(&share) {
                return None;
            }
            if self.covers(sweep.at(share), front) {
                return Some(Touch { share, normal, depth: 0.0, feature: 0 });
            }
        } else if self.covers(sweep.start, front) {
            return sweep.overlap(Gap { distance, normal });
        }
        if self.is_passed_by(sweep, front) {
            return None;
        }
        if distance <= sweep.radius {
            let offsets =
                self.edges().map(|(a, b)| sweep.start - nearest_on_edge(sweep.start, a, b));
            let nearer =
                |a: Vector, b: Vector| if b.length_squared() < a.length_squared() { b } else { a };
            let offset = nearer(nearer(offsets[0], offsets[1]), offsets[2]);
            if offset.length() <= sweep.radius {
                let normal = offset.unit().unwrap_or(normal);
                return sweep.overlap(Gap { distance: offset.length(), normal });
            }
        }
        let mut best = None;
        for (a, b) in self.edges() {
            Touch::keep_first(&mut best, sweep.edge(a, b, sweep.radius), 0);
        }
        best.map(|(touch, _)| touch)
    }
}
