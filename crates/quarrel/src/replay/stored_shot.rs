//! One stored shot, and what it must be like for a tick to be safe with it.

use crate::codec::{Reader, Stored, Writer, stored};
use crate::colliders::Colliders;
use crate::error::Result;
use crate::flight::{Body, Position};
use crate::math::V3;
use crate::options::Declared;
use crate::script::Scripts;
use crate::shots::{
    Anchor, Cells, CellsMut, Group, KindRules, LIFE, PlainShot, ScalarShot, Slots, VELOCITY,
};
use crate::sim::State;
use crate::{check, limits};

/// Flight can take a shot past the limits on input. These bounds are beyond what it reaches, and
/// within what keeps the products of a step finite.
const FARTHEST: f64 = 4.0 * limits::COORDINATE;
const FASTEST: f64 = 1e11;
const MOST_SPIN: f64 = 1e12;
const MOST_PULL: f64 = 1e14;

/// A shot, and what its world keeps about it.
struct Row {
    slot: u32,
    shot: ScalarShot,
    tag: u64,
    /// The sign of its `life` column.
    needs_attention: bool,
    previous: Option<V3<f32>>,
}

stored! { struct Row { slot, shot, tag, needs_attention, previous } }

/// The same bytes, for a shot of which all else is zero. Most shots are such, and this is several
/// times as quick.
struct PlainRow {
    slot: u32,
    shot: Plain,
    tag: u64,
}

struct Plain {
    body: PlainBody,
    life: f32,
}

struct PlainBody {
    position: Position,
    velocity: V3<f32>,
}

stored! { struct PlainRow { slot, shot, tag } }
stored! { struct Plain { body, life } }
stored! { struct PlainBody { position, velocity } }

impl Group {
    fn is_stored_plainly(&self) -> bool {
        self.has_plain_rows()
            && self.layout.course.is_none()
            && self.cold.present() | self.layout.cold == 0
    }

    pub(super) fn put_rows(&self, slots: &Slots, to: &mut Writer) {
        let is_plain = self.is_stored_plainly();
        to.list_with(self.len(), |row, to| {
            let (slot, cells) = (self.slots[row], self.table.row(row));
            if !is_plain || cells.get(LIFE) < 0.0 {
                return Row::read(self, row, slots).put(to);
            }
            let body = PlainBody { position: cells.position(), velocity: cells.get3(VELOCITY) };
            let shot = Plain { body, life: cells.get(LIFE) };
            PlainRow { slot, shot, tag: slots.id_and_tag(slot).1 }.put(to);
        });
    }

    pub(super) fn take_row(
        &mut self,
        from: &mut Reader,
        is_awake: bool,
        state: &mut State,
    ) -> Result<()> {
        let mut ahead = *from;
        let plain = (is_awake && self.is_stored_plainly()).then(|| PlainRow::take(&mut ahead));
        let Some(Ok(PlainRow { slot, shot: Plain { body, life }, tag })) = plain else {
            return Row::take(from)?.push(self, is_awake, state);
        };
        let body = Body::new(body.position, body.velocity);
        check_motion(&body)?;
        check::positive("lifetime", life.into(), f64::INFINITY)?;
        state.slots.claim(slot, self.next_place(), tag)?;
        self.reserve(1);
        self.push_plain(&PlainShot { body, life, delay: 0.0 }, slot);
        *from = ahead;
        Ok(())
    }
}

impl Row {
    fn read(group: &Group, row: usize, slots: &Slots) -> Self {
        let (slot, cells) = (group.slots[row], group.table.row(row));
        Self {
            slot,
            shot: group.read(row),
            tag: slots.id_and_tag(slot).1,
            needs_attention: cells.get(LIFE) < 0.0,
            previous: group.layout.previous.map(|column| cells.get3(column)),
        }
    }

    fn push(self, group: &mut Group, is_awake: bool, state: &mut State) -> Result<()> {
        let Self { slot, mut shot, tag, needs_attention, previous } = self;
        shot.check_stored(&group.rules, &state.colliders)?;
        let (row, life) = (group.len(), shot.life);
        state.slots.claim(slot, group.next_place(), tag)?;
        group.push(&mut shot, slot, is_awake, &mut state.slots);
        group.table.row_mut(row).set(LIFE, if needs_attention { -life } else { life });
        if let Some(previous) = previous {
            check::bounded("position", previous.widen(), FARTHEST)?;
            group.set_previous(row, previous);
        }
        Ok(())
    }
}

impl ScalarShot {
    /// The rest of [`ScalarShot::check_stored`], once the world's scripts are known.
    pub(crate) fn check_script(&self, scripts: &Scripts) -> Result<()> {
        self.script.as_ref().map_or(Ok(()), |runner| runner.check_stored(scripts))
    }

    /// Checks a shot that was read from bytes, as one of the kind with these rules.
    pub(crate) fn check_stored(&self, rules: &KindRules, colliders: &Colliders) -> Result<()> {
        let Self {
            body,
            life,
            delay,
            passing,
            ground: _,
            anchor,
            report,
            steering,
            orders,
            born: _,
            owner: _,
            upgrades,
            tail,
            script: _,
        } = self;
        check_body(body, rules)?;
        passing.check_stored()?;
        upgrades.check_ranges()?;
        rules.check_upgrades(upgrades)?;
        check::holds(
            "tail",
            tail.is_some() == rules.def.tail_time.is_some(),
            "does not suit the kind",
        )?;
        tail.as_ref().map_or(Ok(()), |tail| tail.check_stored())?;
        check::positive("lifetime", (*life).into(), f64::INFINITY)?;
        check::within("fraction", (*delay).into(), 0.0, 1f32.next_down().into())?;
        if let Some(Anchor { offset, local_nose, nose, .. }) = *anchor {
            check::bounded("anchor", offset, limits::STORED_PLACE)?;
            check::unit("nose", local_nose)?;
            check::unit("nose", nose)?;
        }
        report.as_ref().map_or(Ok(()), |report| report.check_stored())?;
        orders.track.check_stored(colliders)?;
        rules.pilot.as_ref().map_or(Ok(()), |pilot| pilot.check_stored(steering, orders))
    }
}

#[inline]
fn check_motion(Body { position, velocity, .. }: &Body) -> Result<()> {
    check::bounded("position", position.coarse.widen(), FARTHEST)?;
    check::bounded("position", position.remainder.widen(), FARTHEST * f64::from(f32::EPSILON))?;
    check::bounded("velocity", velocity.widen(), FASTEST)
}

fn check_body(body: &Body, rules: &KindRules) -> Result<()> {
    let Body { position: _, velocity: _, spin, nose, tumble, roll, age, range, pull } = *body;
    check_motion(body)?;
    for spin in [spin, tumble, V3::splat(roll)] {
        check::bounded("spin", spin.widen(), MOST_SPIN)?;
    }
    // A kind that only spins has the columns too.
    check::bounded("nose", nose.widen(), 1.01)?;
    if rules.law.has_nose {
        check::unit("nose", nose.widen())?;
    }
    check::within("age", age.into(), 0.0, limits::STORED_TICK as f64)?;
    // A path may be far longer than the world is wide.
    check::within("range", range.into(), -1e30, 1e30)?;
    check::bounded("pull", pull.widen(), MOST_PULL)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::{Kind, Shot, World, WorldDef};

    #[test]
    fn a_plain_row_has_the_bytes_of_a_whole_one() {
        let (mut world, mut dice) = (World::new(WorldDef::default()).unwrap(), Dice(1));
        let kind = world.add_kind(Kind::new()).unwrap();
        for tag in 0..200 {
            let mut vector = || dice.vector(9.0) * dice.pick(&[0.0, 1.0]);
            let shot = Shot::new(kind, vector(), vector()).tag(tag);
            world.fire(dice.pick(&[shot, shot.lifetime(2.0)])).unwrap();
        }
        let snapshot = world.snapshot();
        let State { groups, slots, .. } = &snapshot.0;
        let (mut plain, mut whole) = (Writer::default(), Writer::default());
        assert!(groups[0].is_stored_plainly());
        groups[0].put_rows(slots, &mut plain);
        whole.list_with(200, |row, to| Row::read(&groups[0], row, slots).put(to));
        assert_eq!(plain.bytes, whole.bytes);
    }
}
