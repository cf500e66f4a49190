//! Advancing the world.

use super::block::Blocks;
use super::buffer::Room;
use super::group::Group;
use super::record::Call;
use super::state::State;
use super::workers::{Tick, Worker};
use super::{StepOutput, World};
use crate::colliders::Broad;
use crate::{Error, Event, Result, Simd, check, limits};

/// Ticks by which a sum of frame times may fall short of a whole tick through rounding.
const ROUNDING: f64 = 1e-6;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.run(1);
    }

    /// Runs so many ticks. [`World::events`] then covers them all.
    pub fn step_ticks(&mut self, ticks: u64) -> Result<()> {
        check_ticks("ticks", ticks)?;
        self.run(ticks);
        Ok(())
    }

    /// Lets a frame's `seconds` pass, and returns how many ticks that came to. What is left of a
    /// tick is carried over, so the frame rate never changes a flight.
    ///
    /// ```
    /// # use quarrel::*;
    /// let mut world = World::new(WorldDef::default().tick_rate(50.0))?;
    /// assert_eq!(world.advance(0.05)?, 2);
    /// assert_eq!(world.interpolation(), 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn advance(&mut self, seconds: f64) -> Result<u64> {
        check::within("seconds", seconds, 0.0, limits::TICKS as f64)?;
        let due = self.state.unspent_ticks + seconds * self.tick_rate();
        let ticks = (due + ROUNDING) as u64;
        check_ticks("seconds", ticks)?;
        self.carry(due - ticks as f64);
        self.run(ticks);
        Ok(ticks)
    }

    pub(super) fn carry(&mut self, ticks: f64) {
        self.record(|| Call::Carry(ticks));
        self.state.unspent_ticks = ticks;
    }

    /// How much of a tick [`World::advance`] has carried over, from 0 to 1. Draw things this far
    /// from their last place to their present one.
    pub fn interpolation(&self) -> f64 {
        self.state.unspent_ticks.max(0.0)
    }

    /// What happened in the latest call that stepped or advanced, by time and then by shot id.
    pub fn events(&self) -> &[Event] {
        &self.output.events
    }

    /// How many events of that call came after the first
    /// [`max_events`](crate::WorldDef::max_events), and were not kept.
    pub fn dropped_events(&self) -> u64 {
        self.output.dropped_events
    }

    fn run(&mut self, ticks: u64) {
        self.output.clear();
        let end = self.state.tick + ticks;
        while self.state.tick < end {
            let first = self.state.tick;
            self.prepare_tick();
            self.fly_shots();
            self.finish_tick();
            if self.is_idle() {
                self.state.tick = end;
            }
            let ticks = self.state.tick - first;
            self.record_arrival(|_| Call::Ticks(ticks));
        }
        self.output.finish();
    }

    /// Replays a tick, and the idle ones that were skipped after it. It never runs more than one, so
    /// a few bytes cannot ask for hours of work.
    pub(super) fn step_and_wait(&mut self, ticks: u64) {
        let end = self.state.tick.saturating_add(ticks).min(limits::STORED_TICK);
        self.unrecorded(Self::step);
        if self.is_at_rest() {
            self.state.tick = self.state.tick.max(end);
        }
        self.record_arrival(|_| Call::Ticks(ticks));
    }

    /// After a tick: whether no later one can do anything until the game makes a call.
    fn is_idle(&self) -> bool {
        (self.shot_count() == 0 || !self.broad.has_movers()) && self.is_at_rest()
    }

    fn is_at_rest(&self) -> bool {
        self.emitter_count() == 0
            && self.state.groups.iter().all(|group| group.rows_to_visit(false) == 0)
    }

    pub(super) fn prepare_tick(&mut self) {
        self.fire_emitters();
        self.state.wake_sleepers();
        let State { groups, colliders, slots, tick, .. } = &mut self.state;
        if slots.live() == 0 {
            return;
        }
        self.broad.prepare(colliders, &(*tick..*tick + 1), slots.live());
        for group in
            groups.iter_mut().filter(|group| group.rules.def.hits & colliders.sensor_layers != 0)
        {
            group.cold.allow_passing(group.slots.len(), &group.rules);
        }
        groups.iter_mut().for_each(|group| group.prepare_sleep(&self.broad));
        self.state.sample_goals(&mut self.broad.target_samples);
    }

    /// The vector pass, and the rounds of segments and hits against our own colliders.
    fn fly_shots(&mut self) {
        let (tick, groups) = self.state.split(&self.broad, self.workers.simd, &self.output);
        let rows = groups.iter().map(|group| group.rows_to_visit(tick.is_restless())).sum();
        self.workers.run(Blocks::new(groups, tick.is_restless()), rows, &tick);
    }

    pub(super) fn finish_tick(&mut self) {
        self.retire();
        let mut releases = std::mem::take(&mut self.workers.first().buffer.releases);
        let mut asked = 0_u64;
        for Worker { buffer, .. } in self.workers.busy() {
            releases.reserve_exact(buffer.releases.len());
            releases.append(&mut buffer.releases);
            asked = asked.saturating_add(buffer.released);
        }
        self.release_shots(&mut releases, asked, self.state.tick + 1);
        self.workers.first().buffer.releases = releases;
        self.workers.ebb();
        self.state.tick += 1;
    }
}

impl State {
    /// Wakes the flying shots whose way a new wind or new still geometry may have changed.
    fn wake_sleepers(&mut self) {
        let edits = std::mem::take(&mut self.edits);
        for group in &mut self.groups {
            if self.wind_changed_in == self.tick && group.rules.law.feels_wind() {
                group.sleep.wake_all();
            }
            if !edits.is_empty() {
                group.wake_near(&edits);
            }
        }
    }

    /// What a tick only reads, and what it writes.
    pub(super) fn split<'a>(
        &'a mut self,
        broad: &'a Broad,
        simd: Simd,
        output: &StepOutput,
    ) -> (Tick<'a>, &'a mut [Group]) {
        let has_new_wind = self.wind_changed_in == self.tick;
        let tick = Tick {
            number: self.tick,
            environment: &self.environment,
            colliders: &self.colliders,
            broad,
            slots: &self.slots,
            simd,
            has_changed: has_new_wind || self.colliders.obstacles_changed_in(self.tick),
            has_new_wind,
            event_room: Room {
                events: self.max_events - output.events.len(),
                releases: self.max_shots,
            },
            saves_all: false,
            kinds: self.groups.len(),
        };
        (tick, &mut self.groups)
    }
}

fn check_ticks(field: &'static str, ticks: u64) -> Result<()> {
    if ticks <= limits::TICKS {
        return Ok(());
    }
    Err(Error::limit(
        field,
        format_args!("comes to {ticks} ticks, past the limit of {}", limits::TICKS),
    ))
}
