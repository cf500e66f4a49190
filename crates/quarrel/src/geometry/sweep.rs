//! A moving sphere against convex shapes that stand still at the origin, in closed form.

use std::hint::select_unpredictable;

use crate::math::{V3, Vector, greater, lesser};
use crate::tolerances::{HAIR, SINKING};

/// A sphere's straight move, in the frame of what it is swept against.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub start: Vector,
    pub step: Vector,
    pub radius: f64,
    /// Whether an overlap at the start counts even when the sphere is leaving.
    pub any_overlap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    /// How much of the step is made before it.
    pub fraction: f64,
    /// Out of the shape, of unit length.
    pub normal: Vector,
    /// How far the sphere is inside; above 0 only if it starts so.
    pub depth: f64,
    /// Which triangle, face or tile of the shape it is. A convex shape has only feature 0.
    pub feature: u32,
    /// Whether it is on an edge or a corner of that feature, which may be inside a larger surface.
    pub is_edge: bool,
}

impl Touch {
    /// From clear air, on a face.
    #[inline]
    pub(crate) fn landing(fraction: f64, normal: Vector) -> Self {
        Self { fraction, normal, depth: 0.0, feature: 0, is_edge: false }
    }

    /// Of a sphere whose centre starts at this gap.
    #[inline]
    pub(crate) fn at_start(Gap { distance, normal, is_edge }: Gap, radius: f64) -> Self {
        Self { fraction: 0.0, normal, depth: radius - distance, feature: 0, is_edge }
    }

    /// The earlier comes first, then the deeper, then the lesser number, then the lesser feature.
    #[inline(always)]
    pub(crate) fn keep_first(best: &mut Option<(Self, u32)>, found: Option<Self>, number: u32) {
        let Some(found) = found else { return };
        let key = |touch: &Self, number| (touch.fraction, -touch.depth, number, touch.feature);
        if best.is_none_or(|(held, held_number)| key(&found, number) < key(&held, held_number)) {
            *best = Some((found, number));
        }
    }

    /// The fraction after which nothing can come before `best`.
    #[inline]
    pub(crate) fn limit(best: &Option<(Self, u32)>) -> f64 {
        best.map_or(1.0, |(touch, _)| touch.fraction)
    }

    #[inline]
    pub(crate) fn on(self, feature: u32) -> Self {
        Self { feature, ..self }
    }
}

/// The fractions of a step between which it is in a box.
pub(crate) struct InBox {
    pub entry: f64,
    pub exit: f64,
    /// Across which it enters.
    axis: usize,
}

/// Where a point is from a shape's surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative inside.
    pub distance: f64,
    pub normal: Vector,
    /// See [`Touch::is_edge`].
    pub is_edge: bool,
}

impl Gap {
    /// For the ways out of a solid.
    pub(crate) fn sort_shallowest_first(ways: &mut [Self]) {
        ways.sort_by(|a, b| b.distance.total_cmp(&a.distance));
    }

    #[inline]
    pub(super) fn to_face(distance: f64, normal: Vector) -> Self {
        Self { distance, normal, is_edge: false }
    }
}

impl Sweep {
    /// A point's move.
    #[inline]
    pub(crate) fn ray(start: Vector, step: Vector) -> Self {
        Self { start, step, radius: 0.0, any_overlap: true }
    }

    #[inline]
    pub(crate) fn at(&self, fraction: f64) -> Vector {
        self.start + self.step * fraction
    }

    /// A sphere that overlaps a convex shape at the start touches it now or not at all.
    #[inline]
    pub(crate) fn overlap(&self, gap: Gap) -> Option<Touch> {
        let sinks = -gap.normal.dot(self.step) > SINKING * gap.distance.clamp(0.0, HAIR);
        (self.any_overlap || gap.distance < -HAIR || sinks)
            .then(|| Touch::at_start(gap, self.radius))
    }

    #[inline(always)]
    fn touch(fraction: f64, outward: Vector) -> Option<Touch> {
        outward.unit().map(|normal| Touch::landing(fraction, normal))
    }

    /// The gap to a ball of `radius` round a point at `offset` from the start. From the very
    /// centre, the way out is the way back.
    #[inline]
    fn gap_to_ball(&self, offset: Vector, radius: f64) -> Gap {
        let normal = offset.unit().or_else(|| (-self.step).unit()).unwrap_or(Vector::Y);
        Gap::to_face(offset.length() - radius, normal)
    }

    #[inline]
    pub(crate) fn plane(&self, normal: Vector) -> Option<Touch> {
        let distance = self.start.dot(normal);
        if distance <= self.radius {
            return self.overlap(Gap::to_face(distance, normal));
        }
        let (gap, closing) = (distance - self.radius, -self.step.dot(normal));
        (gap <= closing).then(|| Touch::landing(gap / closing, normal))
    }

    #[inline(always)]
    pub(super) fn starts_in_sphere(&self, radius: f64) -> bool {
        self.start.length_squared() <= (self.radius + radius) * (self.radius + radius)
    }

    #[inline(always)]
    pub(crate) fn sphere(&self, radius: f64) -> Option<Touch> {
        if self.starts_in_sphere(radius) {
            return self.overlap(self.gap_to_ball(self.start, radius));
        }
        let fraction = first_within(self.start, self.step, self.radius + radius)?;
        Self::touch(fraction, self.at(fraction))
    }

    pub(crate) fn capsule(&self, half_axis: Vector, radius: f64) -> Option<Touch> {
        let offset = self.start - nearest_on_edge(self.start, -half_axis, half_axis);
        let reach = self.radius + radius;
        if offset.length_squared() <= reach * reach {
            return self.overlap(self.gap_to_ball(offset, radius));
        }
        self.edge(-half_axis, half_axis, reach)
    }

    /// Whether it surely stays out of `reach` of the line through two points, which takes no root to see.
    #[inline(always)]
    fn passes_line(&self, a: Vector, b: Vector, reach: f64) -> bool {
        let (axis, from_a) = (b - a, self.start - a);
        let across = axis.cross(self.step);
        let (gap, size) = (from_a.dot(across), across.length_squared());
        // Unless the two are nearly parallel, `across` is true to 1e-10.
        let reach = 1.001 * reach + 1e-9 * (from_a.largest() + self.step.largest());
        (size > 1e-12 * axis.length_squared() * self.step.length_squared())
            & (gap * gap > reach * reach * size)
    }

    /// When the centre first comes within `reach` of the edge from `a` to `b`. It starts farther.
    #[inline]
    pub(crate) fn edge(&self, a: Vector, b: Vector, reach: f64) -> Option<Touch> {
        if self.passes_line(a, b, reach) { None } else { self.near_edge(a, b, reach) }
    }

    #[inline(never)]
    fn near_edge(&self, a: Vector, b: Vector, reach: f64) -> Option<Touch> {
        let (axis, from_a) = (b - a, self.start - a);
        let mut corner = a;
        if let Some(along) = axis.unit() {
            let (offset, step) = (from_a.across(along), self.step.across(along));
            // The endless cylinder holds the capsule, so the capsule is met there or later.
            let within = offset.length_squared() <= reach * reach;
            let fraction = if within { 0.0 } else { first_within(offset, step, reach)? };
            let place = (from_a + self.step * fraction).dot(axis);
            if place > axis.length_squared() {
                corner = b;
            } else if place >= 0.0 {
                let outward = offset + step * fraction;
                return Self::touch(fraction, outward).filter(|_| outward.dot(step) < 0.0);
            }
        }
        let fraction = first_within(self.start - corner, self.step, reach)?;
        Self::touch(fraction, self.at(fraction) - corner)
    }

    pub(crate) fn cuboid(&self, half: Vector) -> Option<Touch> {
        // Most near misses stay beyond one face, which takes no division to see.
        let (end, reach) = (self.start + self.step, half + V3::splat(self.radius));
        let nearest =
            self.start.zip(end, |start, end| greater(lesser(start, end), -greater(start, end)));
        if !(nearest.x <= reach.x && nearest.y <= reach.y && nearest.z <= reach.z) {
            return None;
        }
        let InBox { entry, axis, .. } = self.in_box(-half, half)?;
        if entry <= 0.0 {
            let gap = gap_to_cuboid(self.start, half);
            if gap.distance <= 0.0 && gap.normal.dot(self.step) == 0.0 {
                // Moving in the plane of a face, it could be slipping down a seam between two boxes.
                return Some(Touch::at_start(gap, self.radius));
            }
            // Over a face, the widened box has the last word, however the distance is rounded.
            if gap.distance <= self.radius || !gap.is_edge {
                return self.overlap(Gap { distance: lesser(gap.distance, self.radius), ..gap });
            }
        } else {
            let V3 { x, y, z } = self.at(entry).abs() - half;
            if ((axis == 0) | (x <= 0.0)) & ((axis == 1) | (y <= 0.0)) & ((axis == 2) | (z <= 0.0))
            {
                let normal = Vector::AXES[axis] * -self.step.axis(axis).signum();
                return Some(Touch::landing(entry, normal));
            }
        }
        self.cuboid_edges(half)
    }

    /// The widened box has square edges where the true one is round.
    fn cuboid_edges(&self, half: Vector) -> Option<Touch> {
        let mut best = None;
        for axis in 0..3 {
            let [along, u, v] =
                [0, 1, 2].map(|turn| (axis + turn) % 3).map(|i| Vector::AXES[i] * half.axis(i));
            for middle in [u + v, u - v, v - u, -u - v] {
                Touch::keep_first(
                    &mut best,
                    self.edge(middle - along, middle + along, self.radius),
                    0,
                );
            }
        }
        best.map(|(touch, _)| Touch { is_edge: true, ..touch })
    }

    /// When the centre is in a box that is widened by the radius.
    #[inline]
    pub(crate) fn in_box(&self, low: Vector, high: Vector) -> Option<InBox> {
        let (mut entry, mut exit, mut entry_axis) = (0.0, 1.0, 0);
        let (to_low, to_high) =
            (low - V3::splat(self.radius) - self.start, high + V3::splat(self.radius) - self.start);
        let mut clip = |axis: usize, step: f64, to_low: f64, to_high: f64| {
            if step == 0.0 {
                return (to_low <= 0.0 && to_high >= 0.0).then_some(());
            }
            let (a, b) = (to_low / step, to_high / step);
            entry_axis = select_unpredictable(lesser(a, b) > entry, axis, entry_axis);
            (entry, exit) = (greater(lesser(a, b), entry), lesser(exit, greater(a, b)));
            Some(())
        };
        clip(0, self.step.x, to_low.x, to_high.x)?;
        clip(1, self.step.y, to_low.y, to_high.y)?;
        clip(2, self.step.z, to_low.z, to_high.z)?;
        (entry <= exit).then_some(InBox { entry, exit, axis: entry_axis })
    }
}

/// The least fraction of `step` at which `offset` has shrunk to `reach`.
#[inline(always)]
fn first_within(offset: Vector, step: Vector, reach: f64) -> Option<f64> {
    let (closing, step_squared) = (-offset.dot(step), step.length_squared());
    if closing <= 0.0 || step_squared < 1e-200 {
        return None;
    }
    // Going by the nearest point avoids the cancellation in the textbook discriminant.
    let nearest = closing / step_squared;
    let inside = reach * reach - (offset + step * nearest).length_squared();
    if inside < 0.0 {
        return None;
    }
    let fraction = nearest - (inside / step_squared).sqrt();
    (fraction <= 1.0).then_some(greater(fraction, 0.0))
}

#[inline]
pub(crate) fn nearest_on_edge(point: Vector, a: Vector, b: Vector) -> Vector {
    let axis = b - a;
    a + axis * ((point - a).dot(axis) / greater(axis.length_squared(), 1e-200)).clamp(0.0, 1.0)
}

pub(crate) fn gap_to_cuboid(point: Vector, half: Vector) -> Gap {
    let outside = point - point.zip(half, |part, half| part.clamp(-half, half));
    if let Some(normal) = outside.unit() {
        let is_edge = outside.to_array().iter().filter(|&&part| part != 0.0).count() > 1;
        return Gap { distance: outside.length(), normal, is_edge };
    }
    let beyond = point.abs() - half;
    let axis = beyond.greatest_axis();
    let side = if point.axis(axis) < 0.0 { -1.0 } else { 1.0 };
    Gap::to_face(beyond.axis(axis), Vector::AXES[axis] * side)
}

/// Where a point is from the plane of each face of a box.
pub(super) fn cuboid_faces(point: Vector, half: Vector) -> [Gap; 6] {
    [(1, 1.0), (0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0), (1, -1.0)].map(|(axis, side)| {
        Gap::to_face(point.axis(axis) * side - half.axis(axis), Vector::AXES[axis] * side)
    })
}
