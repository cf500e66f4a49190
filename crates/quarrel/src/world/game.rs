//! Our flight, their level: segments out to the game's own physics, and its hits back in.

use super::World;
use crate::defs::GameHit;
use crate::error::Result;
use crate::replay::Call;
use crate::sim::Segment;

/// A tick that has begun. Dropping it finishes the tick, as if the game had no more hits.
#[derive(Debug)]
#[must_use = "the game's colliders play no part unless it answers the segments"]
pub struct Step<'w> {
    world: &'w mut World,
}

impl World {
    /// Runs one tick against the game's own colliders, as well as the world's.
    ///
    /// Each round hands out one segment for every shot that is still under way. Cast them in your
    /// physics and reply with the hits; a shot that bounces or pierces asks again.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let kind = world.add_kind(Kind::new())?;
    /// world.fire(Shot::new(kind, [0.0, 1.0, 0.0], [0.0, -120.0, 0.0]))?;
    /// let mut step = world.begin_step();
    /// while !step.segments().is_empty() {
    ///     // This game's whole level is a floor, which it numbers 7.
    ///     let crossing = step.segments().iter().enumerate().filter(|(_, it)| it.start.y >= 0.0 && it.end.y < 0.0);
    ///     let hit = |(index, it): (usize, &Segment)| GameHit::new(index, 7, it.start.y / (it.start.y - it.end.y), [0.0, 1.0]);
    ///     let hits: Vec<GameHit> = crossing.map(hit).collect();
    ///     step.reply(&hits)?;
    /// }
    /// step.finish();
    /// assert_eq!(world.events()[0].other(), Some(ColliderId::Game(7)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn begin_step(&mut self) -> Step<'_> {
        self.sim.begin_rounds();
        Step { world: self }
    }
}

impl Step<'_> {
    /// What the game must cast in this round. Empty once every shot has flown the tick.
    pub fn segments(&self) -> &[Segment] {
        &self.world.sim.rounds.segments
    }

    /// Ends the round. Segments without a hit touch nothing of the game's; of several hits on one
    /// segment the earliest counts.
    ///
    /// If any hit is refused, none is taken, and the round can be answered again.
    pub fn reply(&mut self, hits: &[GameHit]) -> Result<()> {
        let is_a_round = !self.segments().is_empty();
        self.world.sim.reply(hits)?;
        if let Some(recorder) = self.world.recorder.as_mut().filter(|_| is_a_round) {
            recorder.replies.push(hits.into());
        }
        Ok(())
    }

    /// Finishes the tick. [`World::events`] then has its events.
    pub fn finish(self) {}
}

impl Drop for Step<'_> {
    fn drop(&mut self) {
        while !self.segments().is_empty() && self.reply(&[]).is_ok() {}
        self.world.sim.finish_rounds();
        self.world.record_arrival(|recorder| Call::GameTick(std::mem::take(&mut recorder.replies)));
    }
}
