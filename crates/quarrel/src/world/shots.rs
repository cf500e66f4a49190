//! The calls that read, change and remove shots.

use super::World;
use super::group::Group;
use super::record::Call;
use super::scalar::ScalarShot;
use super::state::State;
use crate::{ColliderId, Error, FlightReport, KindId, Result, Shot, ShotChange, ShotId, ShotState};

impl World {
    pub(super) fn check_room(&self) -> Result<()> {
        if !self.is_full() {
            return Ok(());
        }
        let cause = format!("is reached: the world is full, with {} shots", self.state.max_shots);
        Err(Error::limit("max_shots", cause))
    }

    /// How many more shots fit under [`max_shots`](crate::WorldDef::max_shots).
    pub fn room(&self) -> usize {
        self.state.max_shots.saturating_sub(self.state.slots.live())
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.state.slots.live() >= self.state.max_shots
    }

    #[inline]
    pub(super) fn launch(&self, shot: &Shot) -> Result<ScalarShot> {
        let State { environment, colliders, .. } = &self.state;
        let rules = &self.state.group(shot.kind)?.rules;
        let mut scalar = ScalarShot::launch(shot, rules, environment, colliders)?;
        if rules.pilot.is_some() || shot.has_rocket_settings() {
            scalar.begin_steering(shot, rules, &self.state)?;
        }
        Ok(scalar)
    }

    /// The least tick rate at which this shot starts out accurate in whole steps: one at which drag,
    /// damping and spin change its velocity by no more than 5% in a tick. Below it the default
    /// stepper takes substeps, which cost time; an engine's stepper is as inaccurate as its engine.
    pub fn tick_rate_needed(&self, shot: &Shot) -> Result<f64> {
        Ok(self.state.group(shot.kind)?.rules.law.tick_rate_needed(&self.launch(shot)?.body))
    }

    /// A live shot's state.
    pub fn shot(&self, shot: ShotId) -> Result<ShotState> {
        let place = self.state.slots.find(shot)?;
        Ok(self.shot_state(&self.state.groups[place.kind], place.row))
    }

    pub(super) fn shot_state(&self, group: &Group, row: usize) -> ShotState {
        let (id, tag) = self.state.slots.id_and_tag(group.slots[row]);
        group.read_columns(row).state(id, tag, &group.rules, row >= group.awake, self)
    }

    /// Changes a live shot. A new position, velocity, spin or kind wakes a resting one, and frees a
    /// stuck one.
    pub fn change_shot(&mut self, shot: ShotId, change: ShotChange) -> Result<()> {
        self.record(|| Call::ChangeShot(shot, change));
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
            scalar.change_steering(&group.rules, rules)?;
        }
        let (kind, slot) = (rules.id.index(), shot.0.slot());
        let is_awake = place.row < group.awake || change.moves_the_shot();
        let previous = group.previous(place.row).filter(|_| change.position.is_none());

        let State { groups, slots, .. } = &mut self.state;
        groups[place.kind].remove(place.row, slots);
        slots.set_place(slot, groups[kind].next_place());
        groups[kind].push(scalar, slot, is_awake, slots);
        if let Some(previous) = previous {
            groups[kind].set_previous(slots.place(slot).row, previous);
        }
        if let Some(tag) = change.tag {
            slots.set_tag(slot, tag);
        }
        Ok(())
    }

    /// Frees the shots that rest on, or are stuck in, one of the game's own colliders. Call it when
    /// that collider moves or goes; for the world's own it happens by itself.
    pub fn wake_shots_on(&mut self, collider: u64) {
        self.record(|| Call::WakeShotsOn(collider));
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

    /// Ends a shot at once, with no event.
    pub fn remove_shot(&mut self, shot: ShotId) -> Result<()> {
        self.record(|| Call::RemoveShot(shot));
        let State { groups, slots, .. } = &mut self.state;
        let place = slots.find(shot)?;
        groups[place.kind].remove(place.row, slots);
        slots.free(shot.0.slot());
        Ok(())
    }

    /// How many shots are live, resting ones included.
    pub fn shot_count(&self) -> usize {
        self.state.slots.live()
    }

    /// The live shots of a kind, in the order of [`World::positions`] and [`World::instances`].
    /// That order changes as shots come and go.
    pub fn shots(&self, kind: KindId) -> Result<impl ExactSizeIterator<Item = ShotId>> {
        Ok(self.state.group(kind)?.slots.iter().map(|&slot| self.state.slots.id_and_tag(slot).0))
    }

    /// The report of a shot that was fired with [`Shot::report`], while it lives or if it ended in
    /// the latest call that stepped or advanced.
    pub fn flight_report(&self, shot: ShotId) -> Result<FlightReport> {
        if let Ok(index) = self.output.reports.binary_search_by_key(&shot, |&(id, _)| id) {
            return Ok(self.output.reports[index].1);
        }
        let place = self.state.slots.find(shot)?;
        let report = self.state.groups[place.kind].read(place.row).report;
        report
            .map(|report| *report)
            .ok_or_else(|| Error::invalid("shot", "was not fired with `report`"))
    }
}
