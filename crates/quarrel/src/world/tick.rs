//! The calls that advance the world.

use super::World;
use crate::defs::Event;
use crate::error::Result;
use crate::replay::Call;
use crate::sim::check_ticks;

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
    /// tick is carried over, so the frame rate never changes a flight. The frame's
    /// [moves](World::move_to) are spread over that time.
    ///
    /// ```
    /// # use quarrel::*;
    /// let mut world = World::new(WorldDef::default().tick_rate(50.0))?;
    /// assert_eq!(world.advance(0.05)?, 2);
    /// assert_eq!(world.interpolation(), 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn advance(&mut self, seconds: f64) -> Result<u64> {
        let ticks = self.begin_frame(seconds)?;
        self.run(ticks);
        Ok(ticks)
    }

    pub(super) fn begin_frame(&mut self, seconds: f64) -> Result<u64> {
        self.record(|| Call::Frame(seconds));
        self.sim.begin_frame(seconds)
    }

    /// How much of a tick [`World::advance`] has carried over, from 0 to 1. Draw things this far
    /// from their last place to their present one.
    pub fn interpolation(&self) -> f64 {
        self.sim.state.unspent_ticks.max(0.0)
    }

    /// What happened in the latest call that stepped or advanced, by time and then by shot id.
    pub fn events(&self) -> &[Event] {
        &self.sim.output.events
    }

    /// How many events of that call came after the first
    /// [`max_events`](crate::WorldDef::max_events), and were not kept.
    pub fn dropped_events(&self) -> u64 {
        self.sim.output.dropped_events
    }

    fn run(&mut self, ticks: u64) {
        self.sim.output.clear();
        let end = self.sim.state.tick + ticks;
        while self.sim.state.tick < end {
            let ticks = self.sim.tick_toward(end);
            self.record_arrival(|_| Call::Ticks(ticks));
        }
        self.sim.output.finish();
    }
}
