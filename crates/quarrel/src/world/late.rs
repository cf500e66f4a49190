//! The calls for shots that set off in the past, or in another world.

use super::World;
use crate::check;
use crate::defs::{Pattern, Shot, ShotId};
use crate::error::Result;
use crate::predict::Prediction;
use crate::replay::{Call, LONGEST_SHOT};

impl World {
    /// Fires a shot as if that had been done `ticks` ago, and flies it up to now against the
    /// targets, the obstacles and the wind as they were in each of those ticks. It needs a
    /// [history](crate::WorldDef::history_ticks) of that length. Its owner is not taken back with them.
    ///
    /// The result tells what happened: [`Prediction::end`] has the shot's id, and its events are in
    /// [`Prediction::events`], not in [`World::events`]. Shots that it releases set off now.
    ///
    /// ```
    /// # use quarrel::*;
    /// let mut world = World::new(WorldDef::default().history_ticks(30))?;
    /// let bolt = world.add_kind(Kind::new().gravity_scale(0.0))?;
    /// let rival = world.add_target(Target::sphere([10.0, 0.0], 0.5))?;
    /// world.step_ticks(6)?;
    /// world.place(rival, Pose::at([10.0, 5.0]))?;
    ///
    /// // The shooter saw the world of six ticks ago.
    /// let flight = world.fire_late(Shot::new(bolt, [0.0, 0.0], [200.0, 0.0]), 6)?;
    /// assert_eq!(flight.first_hit().and_then(Event::target), Some(rival));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fire_late(&mut self, shot: Shot, ticks: u64) -> Result<Prediction> {
        self.record(|| Call::FireLate(shot, ticks));
        Ok(self.sim.fire_late(&[shot], ticks)?.swap_remove(0))
    }

    /// As [`World::fire_pattern`], with each shot fired late. It tells what happened to each, and goes
    /// back through the history only once for all.
    pub fn fire_pattern_late(
        &mut self,
        like: Shot,
        pattern: Pattern,
        ticks: u64,
    ) -> Result<Vec<Prediction>> {
        self.record(|| Call::FirePatternLate(like, pattern, ticks));
        let shots = self.sim.lay_out(&like, &pattern, self.tick().saturating_sub(ticks))?;
        self.sim.fire_late(&shots, ticks)
    }

    /// All of a live shot's state, for [`World::import_shot`]. The bytes are versioned and
    /// checksummed. Its tag must be 0, or its alone.
    pub fn export_shot(&self, shot: ShotId) -> Result<Vec<u8>> {
        self.sim.export_shot(shot)
    }

    /// Takes in a shot that was exported `ticks` ago, and flies it up to now as
    /// [`World::fire_late`] does. If a live shot has its tag, this corrects that one, which keeps
    /// its id. Both worlds must have the same kinds, in the same order.
    ///
    /// ```
    /// # use quarrel::*;
    /// let mut server = World::new(WorldDef::default())?;
    /// let arrow = server.add_kind(Kind::new())?;
    /// let mut client = server.clone();
    /// let shot = server.fire(Shot::new(arrow, [0.0, 0.0], [40.0, 9.0]).tag(77))?;
    /// client.import_shot(&server.export_shot(shot)?, 0)?;
    /// assert!(client.shot_with_tag(77).is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn import_shot(&mut self, bytes: &[u8], ticks: u64) -> Result<Prediction> {
        check::count("shot", bytes.len(), LONGEST_SHOT)?;
        self.record(|| Call::ImportShot(bytes.to_vec(), ticks));
        self.sim.import_shot(bytes, ticks)
    }

    /// A live shot with this tag, unless the tag is 0. It looks through all shots.
    pub fn shot_with_tag(&self, tag: u64) -> Option<ShotId> {
        self.sim.state.slots.with_tag(tag).next()
    }
}
