//! How thick a shape is, straight ahead of a point on its surface.

use super::crossings::{Bore, Crossed};
use super::{Listed, Shape, Sweep};
use crate::math::{V3, Vector, greater};

/// Where a line comes out of a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FarSide {
    /// Metres along the line.
    pub length: f64,
    pub normal: Vector,
    pub feature: u32,
}

impl Shape {
    /// For a shape that is not [hollow](Self::is_hollow), and so many steps, each of a metre, of a sweep with a
    /// radius of mere rounding. That starts on the surface. `None` if it is not through by then.
    #[inline]
    pub(crate) fn way_through(
        &self,
        metre: &Sweep,
        whole: f64,
        listed: Option<impl Listed>,
    ) -> Option<FarSide> {
        let line = &Sweep { step: metre.step * whole, ..*metre };
        let (length, normal, feature) = if let Self::Box { size } = *self {
            let (length, normal) = way_out_of_box(metre, V3::from_array(size) * 0.5);
            (length, normal, 0)
        } else if self.has_parts() {
            let (fraction, mut nearest) = (self.exit(line, listed)?, (f64::MAX, 0, metre.step));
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
        (length < whole).then_some(FarSide { length, normal, feature })
    }

    /// For one that is. It also gives the normal of the last triangle, on the side that the line goes on to.
    #[inline]
    pub(crate) fn bored_by(
        &self,
        bore: &Bore<impl Fn(u32) -> f64>,
        listed: Option<(impl Listed, f64)>,
    ) -> Option<(Crossed, Vector)> {
        let Self::Mesh(mesh) = self else { return None };
        let crossed = bore.through(mesh, listed);
        let normal = mesh.triangle(crossed.triangle?).front().unit()?;
        Some((crossed, normal * normal.dot(bore.metre.step).signum()))
    }

    /// The same as [`Shape::way_through`] for a line that starts within a solid of a mesh, and so comes to the
    /// back of a triangle whichever way it goes.
    pub(crate) fn way_from_within(&self, metre: &Sweep, whole: f64) -> Option<FarSide> {
        let Self::Mesh(mesh) = self else { return None };
        let way_out = |step: Vector| {
            let touch = self.sweep(&Sweep { step, any_overlap: false, ..*metre })?;
            let normal = mesh.triangle(touch.feature).front().unit()?;
            let side = FarSide { length: touch.fraction * whole, normal, feature: touch.feature };
            (normal.dot(step) > 0.0).then_some(side)
        };
        way_out(metre.step * -whole).and(way_out(metre.step * whole))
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
