//! The calls that read, change and remove shots.

use super::World;
use crate::defs::{KindId, Shot, ShotChange, ShotId, ShotState};
use crate::error::{Error, Result};
use crate::flight::FlightReport;
use crate::replay::Call;

impl World {
    /// How many more shots fit under [`max_shots`](crate::WorldDef::max_shots).
    pub fn room(&self) -> usize {
        self.sim.room()
    }

    /// The least tick rate at which this shot starts out accurate in whole steps: one at which drag,
    /// damping and spin change its velocity by no more than 5% in a tick. Below it the default
    /// stepper takes substeps, which cost time; an engine's stepper is as inaccurate as its engine.
    pub fn tick_rate_needed(&self, shot: &Shot) -> Result<f64> {
        Ok(self
            .sim
            .state
            .group(shot.kind)?
            .rules
            .law
            .tick_rate_needed(&self.sim.launch(shot)?.body))
    }

    /// A live shot's state.
    pub fn shot(&self, shot: ShotId) -> Result<ShotState> {
        self.sim.shot(shot)
    }

    /// Changes a live shot. A new position, velocity, spin or kind wakes a resting one, and frees a
    /// stuck one.
    pub fn change_shot(&mut self, shot: ShotId, change: ShotChange) -> Result<()> {
        self.record(|| Call::ChangeShot(shot, change));
        self.sim.change_shot(shot, change)
    }

    /// Frees the shots that rest on, or are stuck in, one of the game's own colliders. Call it when
    /// that collider moves or goes; for the world's own it happens by itself.
    pub fn wake_shots_on(&mut self, collider: u64) {
        self.record(|| Call::WakeShotsOn(collider));
        self.sim.wake_shots_on(collider);
    }

    /// Ends a shot at once, with no event.
    pub fn remove_shot(&mut self, shot: ShotId) -> Result<()> {
        self.record(|| Call::RemoveShot(shot));
        self.sim.remove_shot(shot)
    }

    /// How many shots are live, resting ones included.
    pub fn shot_count(&self) -> usize {
        self.sim.state.slots.live()
    }

    /// The live shots of a kind, in the order of [`World::positions`] and [`World::instances`].
    /// That order changes as shots come and go.
    pub fn shots(&self, kind: KindId) -> Result<impl ExactSizeIterator<Item = ShotId>> {
        Ok(self
            .sim
            .state
            .group(kind)?
            .slots
            .iter()
            .map(|&slot| self.sim.state.slots.id_and_tag(slot).0))
    }

    /// The report of a shot that was fired with [`Shot::report`], while it lives or if it ended in
    /// the latest call that stepped or advanced.
    pub fn flight_report(&self, shot: ShotId) -> Result<FlightReport> {
        if let Ok(index) = self.sim.output.reports.binary_search_by_key(&shot, |&(id, _)| id) {
            return Ok(self.sim.output.reports[index].1);
        }
        let place = self.sim.state.slots.find(shot)?;
        let report = self.sim.state.groups[place.kind].cold.report(place.row);
        report.copied().ok_or_else(|| Error::invalid("shot", "was not fired with `report`"))
    }
}
