//! How thick a shape is, straight ahead of a point on its surface.

use super::{Shape, Sweep};
use crate::limits;
use crate::math::{Vector, greater};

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
    /// For a sweep with a radius of mere rounding, which starts on a feature that has this normal
    /// there. `None` if it ends before it is through.
    pub(crate) fn way_through(
        &self,
        line: &Sweep,
        normal: Vector,
        feature: u32,
    ) -> Option<WayThrough> {
        let along = line.step.unit()?;
        let (fraction, normal, feature) = if let Self::Mesh(mesh) = self {
            // A solid is entered by a front, and left by a back.
            let leaves = |triangle| mesh.triangle(triangle).front().dot(along) > 0.0;
            let sheet = Some(WayThrough::sheet(normal, along, feature));
            if leaves(feature) {
                return sheet;
            }
            let whole = self.enclosure()?.1.length() * 2.0;
            let ray = Sweep { step: along * whole, any_overlap: true, ..*line };
            let Some(back) = self.sweep_where(&ray, &|touch| leaves(touch.feature)) else {
                return sheet;
            };
            // The sweep stops short of the triangle by its radius.
            let short = (line.radius - back.depth) / greater(-back.normal.dot(along), 1e-3);
            let length = back.fraction * whole + short;
            if length <= 4.0 * line.radius {
                return sheet;
            }
            (length / line.step.length(), mesh.triangle(back.feature).front().unit()?, back.feature)
        } else {
            let (fraction, mut nearest) = (self.exit(line)?, (f64::MAX, feature, along));
            self.gaps_within(None, line.at(fraction), 4.0 * line.radius, &mut |feature, gap| {
                if (gap.distance, feature) < (nearest.0, nearest.1) {
                    nearest = (gap.distance, feature, gap.normal);
                }
            });
            (fraction, nearest.2, nearest.1)
        };
        let length = fraction * line.step.length();
        (fraction < 1.0).then_some(WayThrough { length, thickness: length, normal, feature })
    }
}
