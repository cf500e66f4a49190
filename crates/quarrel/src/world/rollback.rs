//! A check that a game can be rolled back.

use std::collections::VecDeque;

use super::World;
use crate::error::{Error, Result};
use crate::limits;
use crate::replay::{Divergence, Snapshot};

/// Plays every tick again after rolling back, to find state that a rollback would miss.
///
/// `Game` is whatever else the game saves and restores with the world. This is a tool for testing:
/// each tick costs as much as one more than the check's depth.
///
/// ```
/// # use quarrel::*;
/// # let mut world = World::new(WorldDef::default())?;
/// # let bullet = world.add_kind(Kind::new())?;
/// let (mut check, mut ammunition) = (RollbackCheck::new(8)?, 5);
/// for _ in 0..20 {
///     let divergence = check.play(&mut world, &mut ammunition, |world, ammunition| {
///         if *ammunition > 0 {
///             *ammunition -= 1;
///             world.fire(Shot::new(bullet, [0.0, 0.0], [50.0, 0.0]))?;
///         }
///         world.step_ticks(1)
///     })?;
///     assert_eq!(divergence, None);
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RollbackCheck<Game> {
    depth: usize,
    /// The state before each of the latest ticks, and then the present, each with its hash.
    saved: VecDeque<(Snapshot, Game, u64)>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Done(Option<Divergence>),
    /// The game is playing the new tick.
    Playing,
    /// It is playing again the tick after this saved state.
    Replaying(usize),
}

impl<Game: Clone> RollbackCheck<Game> {
    /// A check that rolls back by `depth` ticks.
    pub fn new(depth: usize) -> Result<Self> {
        if !(1..=limits::ROLLBACK_DEPTH).contains(&depth) {
            let cause = format_args!("must be from 1 to {}, not {depth}", limits::ROLLBACK_DEPTH);
            return Err(Error::invalid("depth", cause));
        }
        Ok(Self { depth, saved: VecDeque::new(), phase: Phase::Done(None) })
    }

    /// Calls `tick` for the next tick, rolls back, and calls it again for each tick since.
    ///
    /// `tick` must make every change to the world and step it. It finds the players' inputs by
    /// [`World::tick`]. Afterwards [`World::events`] has the new tick's events. After a divergence the
    /// world is as it was first played, without its events, and checking starts anew.
    pub fn play<E>(
        &mut self,
        world: &mut World,
        game: &mut Game,
        mut tick: impl FnMut(&mut World, &mut Game) -> std::result::Result<(), E>,
    ) -> std::result::Result<Option<Divergence>, E> {
        self.phase = Phase::Done(None);
        while self.next_tick(world, game) {
            tick(world, game).inspect_err(|_| self.start_anew(None))?;
        }
        Ok(self.divergence())
    }

    /// [`play`](Self::play) as a loop, with no closure: while this gives true, play the tick that the
    /// world is at. Then ask for the [divergence](Self::divergence).
    pub fn next_tick(&mut self, world: &mut World, game: &mut Game) -> bool {
        let present = |world: &World, game: &Game| (world.snapshot(), game.clone(), world.hash());
        match self.phase {
            Phase::Done(_) => {
                // A change made outside the loop could not be played again.
                if self.saved.back().is_none_or(|(.., hash)| *hash != world.hash()) {
                    self.saved = [present(world, game)].into();
                }
                self.phase = Phase::Playing;
            }
            Phase::Playing => {
                if self.saved.len() > self.depth {
                    self.saved.pop_front();
                }
                self.saved.push_back(present(world, game));
                self.load(0, world, game);
                self.phase = Phase::Replaying(0);
            }
            Phase::Replaying(index) => {
                let ((before, ..), (after, _, hash)) = (&self.saved[index], &self.saved[index + 1]);
                if world.hash() != *hash {
                    let (shot, tag) = world.sim.first_difference(&after.0).unzip();
                    let divergence = Divergence {
                        tick: before.tick(),
                        shot,
                        tag: tag.unwrap_or(0),
                        recorded_hash: *hash,
                    };
                    self.load(self.saved.len() - 1, world, game);
                    self.start_anew(Some(divergence));
                } else if index + 2 < self.saved.len() {
                    self.phase = Phase::Replaying(index + 1);
                } else {
                    self.phase = Phase::Done(None);
                }
            }
        }
        !matches!(self.phase, Phase::Done(_))
    }

    /// What the latest loop found.
    pub fn divergence(&self) -> Option<Divergence> {
        if let Phase::Done(found) = self.phase { found } else { None }
    }

    fn load(&self, index: usize, world: &mut World, game: &mut Game) {
        let (snapshot, state, _) = &self.saved[index];
        world.restore(snapshot);
        game.clone_from(state);
    }

    fn start_anew(&mut self, found: Option<Divergence>) {
        self.saved.clear();
        self.phase = Phase::Done(found);
    }
}
