//! Lines that show fields.

use super::set::Fields;
use super::source::Stride;
use crate::colliders::Colliders;
use crate::flight::{Body, Environment, Position};
use crate::math::{V3, Vector};

/// Arrows from the middle of a view to each of its edges.
const ARROWS: i32 = 10;

impl Fields {
    /// The borders within `radius` of a point, and arrows along the pull or else the flow. Those stand in the
    /// upright plane through the point.
    pub(crate) fn sketch(
        &self,
        (center, radius): (Vector, f64),
        tick: u64,
        (colliders, world): (&Colliders, &Environment),
        line: &mut dyn FnMut([Vector; 2]),
    ) {
        let prepared = self.prepared(colliders, world);
        for (place, region) in &prepared.origins {
            let Some((region, (frame, _))) =
                region.as_ref().zip(self.entries[*place].frame(tick, colliders))
            else {
                continue;
            };
            let own = region.placed_in(0, 0.0, 0.0);
            let seen = own.local_point(frame.local_point(center, world.is_flat), world.is_flat);
            region.shape.outline((seen, radius), world.is_flat, &mut |ends| {
                line(
                    ends.map(|end| {
                        frame.position + frame.turn_out(own.position + own.turn_out(end))
                    }),
                );
            });
        }

        let sources: Vec<_> = (0..self.len())
            .filter_map(|place| self.source_in(place, tick, colliders, world))
            .collect();
        let up = if world.is_flat { Vector::Y } else { world.up };
        let (level, gap) =
            (Vector::X.across(up).unit().unwrap_or(Vector::Y), radius / f64::from(ARROWS));
        for (column, row) in
            (-ARROWS..=ARROWS).flat_map(|column| (-ARROWS..=ARROWS).map(move |row| (column, row)))
        {
            let point = center + (level * f64::from(column) + up * f64::from(row)) * gap;
            let body = Body::new(Position::new(point), V3::default());
            let sum = Stride { layers: u32::MAX, ..Stride::default() }.sum(&sources, &body);
            let Some(way) = sum.pull.widen().unit().or(sum.flow.widen().unit()) else { continue };
            let side = way.cross(level.cross(up)).unit().unwrap_or(level);
            let tip = point + way * (0.22 * gap);
            for back in [way * 0.44, way * 0.14 + side * 0.08, way * 0.14 - side * 0.08] {
                line([tip - back * gap, tip]);
            }
        }
    }
}
