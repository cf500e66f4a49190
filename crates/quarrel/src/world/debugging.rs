//! The calls that show what the engine sees and does.

use super::World;
use crate::colliders::{Collider, Placed, SlotSet, When};
use crate::defs::{Counters, DebugLine, LineSort, Role};
use crate::error::Result;
use crate::geometry::Aabb;
use crate::math::{IntoVector, Vector};
use crate::sim::State;
use crate::{check, limits};

/// The length of a contact's normal, over the radius that is shown.
const NORMAL: f64 = 0.02;

impl World {
    /// The work of the latest tick.
    pub fn counters(&self) -> Counters {
        self.sim.output.counters
    }

    /// Lists lines that show what is within `radius` of a point: the outlines of the colliders, the fields, the
    /// shots' paths in the last tick, and the contacts among the latest events.
    ///
    /// With `ticks` above 0 it lists only the colliders, as a [late shot](World::fire_late) of so many
    /// ticks ago first sees them.
    pub fn debug_lines(
        &self,
        center: impl IntoVector,
        radius: f64,
        ticks: u64,
        lines: &mut Vec<DebugLine>,
    ) -> Result<()> {
        let (center, State { colliders, history, tick, .. }) =
            (Vector::of(center), &self.sim.state);
        check::position("center", center)?;
        check::within("radius", radius, 0.0, limits::COORDINATE)?;
        history.check_reach("ticks", ticks, *tick)?;
        lines.clear();

        let when = if ticks == 0 { When::Latest(*tick) } else { When::In(tick - ticks, 0.0) };
        let mut draw = |collider: &Collider| {
            outline(
                collider,
                &colliders.placed(collider, when),
                (center, radius),
                colliders.is_flat,
                lines,
            );
        };
        let mut changed = SlotSet::default();
        history.colliders_at(tick - ticks, &mut changed, &mut |_, it| {
            it.into_iter().for_each(&mut draw)
        });
        let unchanged = (0..colliders.slot_count() as u32).filter(|&slot| !changed.has(slot));
        unchanged.filter_map(|slot| colliders.at(slot)).for_each(draw);
        if ticks == 0 {
            self.sketch_fields(center, radius, lines);
            self.shot_lines(center, radius, lines);
        }
        Ok(())
    }

    fn shot_lines(&self, center: Vector, radius: f64, lines: &mut Vec<DebugLine>) {
        let (state, shown) =
            (&self.sim.state, Aabb::between(center, center, Vector::splat(radius)));
        let mut line = |sort, from: Vector, to: Vector| {
            if from != to && Aabb::between(from, to, Vector::ZERO).overlaps(&shown) {
                lines.push(DebugLine { sort, from: from.public(), to: to.public() });
            }
        };
        for group in &state.groups {
            let mut paths = self.sim.turns.paths(group, state);
            for row in 0..group.len() {
                paths.corners(row).map(|it| it.widen()).reduce(|from, to| {
                    line(LineSort::Path, from, to);
                    to
                });
            }
        }
        for event in self.events().iter().filter(|event| event.tick + 1 == state.tick) {
            let point = Vector::of(event.contact_point());
            line(LineSort::Contact, point, point + event.normal.widen() * (NORMAL * radius));
            if let Some(group) = state.groups.get(event.kind().index()).filter(|_| event.ended) {
                let flown = event.velocity.scaled(group.rules.law.tick.dt * event.fraction);
                line(LineSort::Path, event.position - flown.widen(), event.position);
            }
        }
    }
}

fn outline(
    collider: &Collider,
    placed: &Placed,
    (center, radius): (Vector, f64),
    is_flat: bool,
    lines: &mut Vec<DebugLine>,
) {
    let sort = match collider.role {
        Role::Obstacle => LineSort::Obstacle,
        Role::Target => LineSort::Target,
        Role::Sensor => LineSort::Sensor,
    };
    collider.shape.outline((placed.local_point(center, is_flat), radius), is_flat, &mut |ends| {
        let [from, to] = ends.map(|end| (placed.position + placed.turn_out(end)).public());
        lines.push(DebugLine { sort, from, to });
    });
}
