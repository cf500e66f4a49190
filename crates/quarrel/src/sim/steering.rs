//! Directing the shots that steer.

use super::history::Change;
use super::state::State;
use crate::colliders::TargetSamples;
use crate::defs::{ShotId, TargetId};
use crate::error::{Error, Result};
use crate::shots::{Group, ScalarShot, Slots};
use crate::steer::{Pilot, Track};

impl Group {
    /// Changes a shot, unless its kind does not steer.
    fn direct<T>(
        &mut self,
        row: usize,
        slots: &mut Slots,
        edit: impl FnOnce(&mut ScalarShot, &Pilot) -> T,
    ) -> Option<T> {
        let mut scalar = self.read(row);
        let answer = edit(&mut scalar, self.rules.pilot.as_ref()?);
        let wakes = row >= self.awake && scalar.comes_free_to_burst();
        self.write(row, scalar);
        if wakes {
            self.wake(row, slots);
        }
        Some(answer)
    }
}

impl State {
    /// Edits a shot that steers. One that must now burst is set free first.
    pub(crate) fn direct<T>(
        &mut self,
        shot: ShotId,
        edit: impl FnOnce(&mut ScalarShot, &Pilot) -> T,
    ) -> Result<T> {
        let place = self.slots.find(shot)?;
        self.groups[place.kind]
            .direct(place.row, &mut self.slots, edit)
            .ok_or_else(|| Error::invalid("shot", "is of a kind that does not steer"))
    }

    /// Tells the shots that steer for `target`, which is about to be removed.
    pub(crate) fn lose_target(&mut self, target: TargetId) {
        let track = Track::Target(target);
        let Some((place, _)) = track.chord(&self.colliders, self.tick) else { return };
        if !self.history.lacks(self.tick, target.0.slot()) {
            self.history.keep(self.tick, Change::Farewell { target, place });
        }
        let slots = &mut self.slots;
        for group in &mut self.groups {
            let rows = group.rows_after(track.number(), slots);
            // Telling one may change the rows of the others.
            let chasers = Vec::from_iter(rows.into_iter().map(|row| group.slots[row]));
            for slot in chasers {
                group.keeping_lookups(|group| {
                    group.direct(slots.place(slot).row, slots, |it, pilot| {
                        it.lose_goal(place, pilot)
                    });
                });
            }
        }
    }

    /// Fills the table of goals for this tick, or empties it if looking each up is less work.
    pub(crate) fn sample_goals(&self, table: &mut TargetSamples) {
        let steering = self.groups.iter().filter(|group| group.layout.steering.is_some());
        if steering.map(|group| group.awake).sum::<usize>() > self.colliders.slot_count() {
            table.fill(&self.colliders, self.tick);
        } else {
            table.clear();
        }
    }
}
