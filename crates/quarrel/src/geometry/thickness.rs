//! How thick a shape is, straight ahead of a point on its surface.

use super::{Listed, Mesh, Shape, Sweep};
use crate::limits;
use crate::math::{V3, Vector, greater};

/// Where a line comes out of a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WayThrough {
    /// Metres along the line.
    pub length: f64,
    /// The same, but for a sheet, which has no length. Its thickness is in metres, whatever the world's units.
    pub thickness: f64,
    pub normal: Vector,
    pub feature: u32,
}

impl WayThrough {
    /// Through a surface with no inside, whose normal is toward the line's start.
    pub(crate) fn sheet(normal: Vector, along: Vector, feature: u32) -> Self {
        let thickness = limits::SHEET_THICKNESS / greater(-normal.dot(along), 1e-9);
        Self { length: 0.0, thickness, normal: -normal, feature }
    }
}

impl Shape {
    /// For so many steps, each of a metre, of a sweep with a radius of mere rounding. It starts on a feature
    /// that has this normal there. `None` if it is not through by then. The caller may have listed the parts
    /// that are near its first so many metres.
    #[inline]
    pub(crate) fn way_through(
        &self,
        (metre, whole): (&Sweep, f64),
        (normal, feature): (Vector, u32),
        listed: Option<(impl Listed, f64)>,
    ) -> Option<WayThrough> {
        let (along, line) = (metre.step, &Sweep { step: metre.step * whole, ..*metre });
        let (length, normal, feature) = if let Self::Mesh(mesh) = self {
            let Some((length, back)) = self.first_back(mesh, metre, feature, listed) else {
                return Some(WayThrough::sheet(normal, along, feature));
            };
            (Some(length).filter(|&it| it < whole)?, mesh.triangle(back).front().unit()?, back)
        } else if let Self::Box { size } = *self {
            let (length, normal) = way_out_of_box(metre, V3::from_array(size) * 0.5);
            (length, normal, 0)
        } else if self.has_parts() {
            let listed = listed.and_then(|(parts, reach)| (reach >= whole).then_some(parts));
            let (fraction, mut nearest) = (self.exit(line, listed)?, (f64::MAX, feature, along));
            self.gaps_within(None, line.at(fraction), 4.0 * line.radius, &mut |feature, gap| {
                if (gap.distance, feature) < (nearest.0, nearest.1) {
                    nearest = (gap.distance, feature, gap.normal);
                }
            });
            (fraction * whole, nearest.2, nearest.1)
        } else {
            // A line leaves a convex shape where it would first touch it on the way back.
            let back = self.sweep(&Sweep { start: line.at(1.0), step: -line.step, ..*line })?;
            ((1.0 - back.fraction) * whole, back.normal, 0)
        };
        (length < whole).then_some(WayThrough { length, thickness: length, normal, feature })
    }

    /// A mesh is solid from a front to the next back. Returns how far off that is, and its triangle.
    fn first_back(
        &self,
        mesh: &Mesh,
        metre: &Sweep,
        entered: u32,
        listed: Option<(impl Listed, f64)>,
    ) -> Option<(f64, u32)> {
        if mesh.triangle(entered).front().dot(metre.step) > 0.0 {
            return None;
        }
        let mut first = (f64::MAX, u32::MAX);
        let try_part = |part: u32, first: &mut (f64, u32)| {
            let found = mesh.triangle(part).left_by(metre, first.0).map(|it| (it, part));
            *first = found.filter(|it| it < first).unwrap_or(*first);
            first.0
        };
        let reach = listed.map_or(0.0, |(parts, reach)| {
            let per_metre = 1.0 / reach;
            parts.search(|part| try_part(part, &mut first) * per_metre);
            reach
        });
        if first.0 >= reach {
            let whole = self.enclosure()?.1.length() * 2.0;
            let ray = Sweep { step: metre.step * whole, ..*metre };
            mesh.parts().search(&ray, 1.0, &mut |part, _| try_part(part, &mut first) / whole);
        }
        // Nearer than that it is the other side of a sheet.
        Some(first).filter(|it| it.1 != u32::MAX && it.0 > 4.0 * metre.radius)
    }
}

/// The steps to the first face that a line comes to from within, and its normal.
#[inline(always)]
fn way_out_of_box(line: &Sweep, half: Vector) -> (f64, Vector) {
    let signs = line.step.map(|it| 1.0_f64.copysign(it));
    let gaps = half - line.start.zip(signs, |start, sign| start * sign);
    // A line that runs along two faces comes to neither, even if it is rounded to outside them.
    let steps = gaps.zip(line.step, |gap, step| (greater(gap, 0.0) + line.radius) / step.abs());
    let axis = (-steps).greatest_axis();
    (steps.axis(axis), Vector::AXES[axis] * signs.axis(axis))
}
