//! Reading, changing and removing live shots.

use super::simulation::Simulation;
use super::state::State;
use crate::defs::{ColliderId, KindId, ShotChange, ShotId, ShotState};
use crate::error::Result;
use crate::shots::{Group, Place, ScalarShot};
use crate::steer::Track;

impl Simulation {
    pub(crate) fn shot(&self, shot: ShotId) -> Result<ShotState> {
        let place = self.state.slots.find(shot)?;
        Ok(self.shot_state(&self.state.groups[place.kind], place.row))
    }

    pub(crate) fn shot_state(&self, group: &Group, row: usize) -> ShotState {
        let (id, tag) = self.state.slots.id_and_tag(group.slots[row]);
        group.read_columns(row).state(
            id,
            tag,
            &group.rules,
            row >= group.awake,
            &self.state.environment,
        )
    }

    pub(crate) fn change_shot(&mut self, shot: ShotId, change: ShotChange) -> Result<()> {
        let place = self.state.slots.find(shot)?;
        let rules = &self.state.group(change.kind.unwrap_or(KindId::at(place.kind)))?.rules;
        let group = &self.state.groups[place.kind];
        let mut scalar = group.read(place.row).changed(
            &change,
            rules,
            &self.state.environment,
            &self.state.colliders,
        )?;
        if change.kind.is_some() {
            scalar.change_steering(&group.rules, rules);
            scalar.note_birth(rules, self.state.tick);
        }
        if let Some((goal, pilot)) = change.goal.zip(rules.pilot.as_ref()) {
            scalar.follow(Track::Target(goal), pilot);
        }
        let (kind, slot) = (rules.id.index(), shot.0.slot());
        let is_awake = place.row < group.awake || change.moves_the_shot();
        let previous = group.previous(place.row).filter(|_| change.position.is_none());

        if change.position.is_none() {
            self.turns.note_change(shot, group, place.row);
        }
        self.take_out(place);
        let State { groups, slots, .. } = &mut self.state;
        slots.set_place(slot, groups[kind].next_place());
        groups[kind].push(&mut scalar, slot, is_awake, slots);
        if let Some(previous) = previous {
            groups[kind].set_previous(slots.place(slot).row, previous);
        }
        if let Some(tag) = change.tag {
            slots.set_tag(slot, tag);
        }
        Ok(())
    }

    pub(crate) fn wake_shots_on(&mut self, collider: u64) {
        let (id, State { groups, slots, .. }) = (Some(ColliderId::Game(collider)), &mut self.state);
        for group in groups {
            for row in group.awake..group.len() {
                let shot = group.read(row);
                if shot.anchor.map(|anchor| anchor.host) == id || shot.ground.supports.contains(&id)
                {
                    group.write(row, ScalarShot { anchor: None, ..shot });
                    group.wake(row, slots);
                }
            }
        }
    }

    pub(crate) fn remove_shot(&mut self, shot: ShotId) -> Result<()> {
        self.take_out(self.state.slots.find(shot)?);
        self.state.slots.free(shot.0.slot());
        Ok(())
    }

    /// Drops a row between ticks, and leaves its slot to the caller.
    pub(crate) fn take_out(&mut self, Place { kind, row }: Place) {
        let (group, slots) = (&mut self.state.groups[kind], &mut self.state.slots);
        if row < group.flown && group.flown < group.awake {
            self.turns.note_unflown(slots.id_and_tag(group.slots[group.awake - 1]).0);
        }
        group.remove(row, slots);
        group.flown = group.flown.min(group.awake);
    }

    /// The id and tag of the first shot that is not the same here as in `other`.
    pub(crate) fn first_difference(&self, other: &State) -> Option<(ShotId, u64)> {
        let other = Self::new(other.clone(), 0);
        let ids = |world: &Self| -> Vec<ShotId> {
            let slots = world.state.groups.iter().flat_map(|group| &group.slots);
            slots.map(|&slot| world.state.slots.id_and_tag(slot).0).collect()
        };
        let all = ids(self).into_iter().chain(ids(&other));
        let first = all.filter(|&id| self.shot(id) != other.shot(id)).min()?;
        Some((first, self.shot(first).or(other.shot(first)).ok()?.tag))
    }
}
