//! Directing the shots that steer.

use super::history::Change;
use super::state::State;
use crate::colliders::TargetSamples;
use crate::defs::{ShotId, TargetId};
use crate::error::{Error, Result};
use crate::shots::ScalarShot;
use crate::steer::{Pilot, SteerState, Track};

impl State {
    /// Edits a shot that steers. One that must now burst is set free first.
    pub(crate) fn direct<T>(
        &mut self,
        shot: ShotId,
        edit: impl FnOnce(&mut ScalarShot, &Pilot) -> T,
    ) -> Result<T> {
        let place = self.slots.find(shot)?;
        let group = &mut self.groups[place.kind];
        let Some(pilot) = &group.rules.pilot else {
            return Err(Error::invalid("shot", "is of a kind that does not steer"));
        };
        let mut scalar = group.read(place.row);
        let answer = edit(&mut scalar, pilot);
        let wakes = place.row >= group.awake && scalar.comes_free_to_burst();
        group.write(place.row, scalar);
        if wakes {
            group.wake(place.row, &mut self.slots);
        }
        Ok(answer)
    }

    /// Tells the shots that steer for `target`, which is about to be removed.
    pub(crate) fn lose_target(&mut self, target: TargetId) {
        let track = Track::Target(target);
        let Some((place, _)) = track.chord(&self.colliders, self.tick) else { return };
        if !self.history.lacks(self.tick, target.0.slot()) {
            self.history.keep(self.tick, Change::Farewell { target, place });
        }
        let mut chasers = Vec::new();
        for group in &self.groups {
            let Some((first, _)) = group.layout.steering else { continue };
            let goals = group.table.column(first + SteerState::GOAL, 0..group.len());
            let number = track.number();
            let rows = crate::math::sift([goals], |[goal]| goal == number);
            chasers.extend(rows.map(|row| self.slots.id_and_tag(group.slots[row]).0));
        }
        for shot in chasers {
            let told = self.direct(shot, |scalar, pilot| scalar.lose_goal(place, pilot));
            debug_assert!(told.is_ok(), "they are live, and they steer");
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
