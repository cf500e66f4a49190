//! A moving sphere against a two-sided triangle.

use super::sweep::{Gap, Sweep, Touch, nearest_on_edge};
use crate::math::{Vector, greater, lesser};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle(pub [Vector; 3]);

/// How a sphere comes to a triangle's plane.
pub(super) struct Approach {
    /// It does not touch the triangle.
    pub misses: bool,
    /// It first touches the inside of the triangle, at `fraction`. With neither, it may touch an
    /// edge, or overlap from the start.
    pub lands: bool,
    pub fraction: f64,
    /// Toward the side that it starts on, and how far from the plane that is.
    pub normal: Vector,
    distance: f64,
}

impl Triangle {
    /// Twice the area, pointing out of the side on which the corners run anticlockwise.
    #[inline(always)]
    pub(crate) fn front(&self) -> Vector {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    /// One that has none is never touched.
    #[inline]
    pub(crate) fn has_area(&self) -> bool {
        self.front() != Vector::ZERO
    }

    #[inline]
    pub(super) fn edges(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    /// Whether `point` is straight above or below the triangle.
    #[inline(always)]
    fn covers(&self, point: Vector, front: Vector) -> bool {
        let ([a, b, c], is_within) =
            (self.0, |from: Vector, to: Vector| (to - from).cross(point - from).dot(front) >= 0.0);
        is_within(a, b) & is_within(b, c) & is_within(c, a)
    }

    /// Whether, between two fractions, the circle in which the sphere cuts the plane stays well outside
    /// one edge. That is so of most neighbours of a triangle that it touches, and takes no root to see.
    #[inline]
    fn is_passed_by(
        &self,
        sweep: &Sweep,
        front: Vector,
        [from, to]: [f64; 2],
        height: f64,
    ) -> bool {
        let reach = sweep.radius * 1.001 + 1e-4;
        let circle_squared = greater(reach * reach - height * height, 0.0);
        let passes = |a: Vector, b: Vector| {
            let outward = (b - a).cross(front);
            let rate = sweep.step.dot(outward);
            let gap = (sweep.start - a).dot(outward) + lesser(rate * from, rate * to);
            gap * gap.abs() > circle_squared * outward.length_squared()
        };
        let [a, b, c] = self.0;
        passes(a, b) | passes(b, c) | passes(c, a)
    }

    /// Whether the sphere stays on one side of the plane, and out of reach; and which side it starts on.
    #[inline(always)]
    fn stays_off(&self, sweep: &Sweep, front: Vector) -> (bool, f64) {
        let height = (sweep.start - self.0[0]).dot(front);
        // A centre that lies in the triangle counts as in front of it.
        let side = if height < 0.0 { -1.0 } else { 1.0 };
        let (height, closing) = (height * side, -sweep.step.dot(front) * side);
        let least = lesser(height, height - closing);
        (
            (least > 0.0) & (least * least > sweep.radius * sweep.radius * front.length_squared()),
            side,
        )
    }

    /// All that the plane tells of a sweep. It has no branch, so a loop over it runs in lanes.
    #[inline(always)]
    pub(super) fn approach(&self, sweep: &Sweep) -> Approach {
        let front = self.front();
        let ((stays_off, side), length) = (self.stays_off(sweep, front), front.length());
        let normal = front.map(|part| part / length) * side;
        let distance = (sweep.start - self.0[0]).dot(normal);
        let fraction = (distance - sweep.radius) / -sweep.step.dot(normal);
        let (starts_clear, arrives) = (distance > sweep.radius, (0.0..=1.0).contains(&fraction));
        let misses = stays_off | (length <= 1e-100) | (starts_clear & !arrives);
        let lands = !misses & starts_clear & self.covers(sweep.at(fraction), front);
        Approach { misses, lands, fraction, normal, distance }
    }

    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        self.sweep_until(sweep, 1.0)
    }

    /// The same, but a touch after the fraction `limit` may be left out.
    #[inline(always)]
    pub(super) fn sweep_until(&self, sweep: &Sweep, limit: f64) -> Option<Touch> {
        // Most that are tried end here, before any root.
        if self.stays_off(sweep, self.front()).0 {
            None
        } else {
            self.sweep_near_plane(sweep, limit)
        }
    }

    #[inline(always)]
    fn sweep_near_plane(&self, sweep: &Sweep, limit: f64) -> Option<Touch> {
        let approach @ Approach { misses, lands, fraction, normal, .. } = self.approach(sweep);
        if misses || lands {
            return lands.then_some(Touch::landing(fraction, normal));
        }
        self.sweep_off_face(sweep, &approach, limit)
    }

    /// For a sphere that neither misses the plane nor lands on the inside.
    #[inline(never)]
    fn sweep_off_face(&self, sweep: &Sweep, approach: &Approach, limit: f64) -> Option<Touch> {
        let (front, &Approach { fraction, normal, distance, .. }) = (self.front(), approach);
        if distance <= sweep.radius && self.covers(sweep.start, front) {
            return sweep.overlap(Gap::to_face(distance, normal));
        }
        let near = [if distance > sweep.radius { lesser(fraction, limit) } else { 0.0 }, limit];
        let least_height = greater(distance + lesser(sweep.step.dot(normal), 0.0) * limit, 0.0);
        if self.is_passed_by(sweep, front, near, least_height) {
            return None;
        }
        self.sweep_edges(sweep, (distance, normal), limit)
    }

    /// For a sphere that starts at `distance` from the plane, and does not touch the inside.
    fn sweep_edges(
        &self,
        sweep: &Sweep,
        (distance, normal): (f64, Vector),
        limit: f64,
    ) -> Option<Touch> {
        if distance <= sweep.radius {
            let gap = self.gap_to_edges(sweep.start, normal);
            if gap.distance <= sweep.radius {
                return sweep.overlap(gap);
            }
            // It starts clear, and so is of no account beside one that it starts in.
            if limit == 0.0 && gap.distance > 1.001 * sweep.radius + 1e-4 {
                return None;
            }
        }
        let mut best = None;
        for (a, b) in self.edges() {
            Touch::keep_first(&mut best, sweep.edge(a, b, sweep.radius), 0);
        }
        best.map(|(touch, _)| Touch { is_edge: true, ..touch })
    }

    /// Where a point is from its closest point; `None` if it has no area.
    #[inline(always)]
    pub(super) fn gap(&self, point: Vector) -> Option<Gap> {
        let front = self.front();
        let length = Some(front.length()).filter(|&length| length > 1e-100)?;
        let side = if (point - self.0[0]).dot(front) < 0.0 { -1.0 } else { 1.0 };
        let normal = front.map(|part| part / length) * side;
        if self.covers(point, front) {
            return Some(Gap::to_face((point - self.0[0]).dot(normal), normal));
        }
        self.gap_to_edges(point, normal).into()
    }

    /// `normal` serves for a point that lies on an edge.
    fn gap_to_edges(&self, point: Vector, normal: Vector) -> Gap {
        let ([a, b, c], offset) = (self.0, |a, b| point - nearest_on_edge(point, a, b));
        let nearer =
            |a: Vector, b: Vector| if b.length_squared() < a.length_squared() { b } else { a };
        let offset = nearer(nearer(offset(a, b), offset(b, c)), offset(c, a));
        Gap { distance: offset.length(), normal: offset.unit().unwrap_or(normal), is_edge: true }
    }
}
