//! A second machine, which plays the same game in the present though its inputs come late.

use std::collections::VecDeque;

use quarrel::Result;

use crate::rules::{Game, Input, Saved};

pub(crate) struct Follower {
    pub(crate) game: Game,
    pub(crate) rollbacks: u32,
    /// The latest input that has arrived. The guess for each later tick is that it is still held.
    guess: Input,
    /// The game before each tick that was played on that guess, oldest first.
    unconfirmed: VecDeque<Saved>,
}

impl Follower {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, rollbacks: 0, guess: Input::default(), unconfirmed: VecDeque::new() }
    }

    /// Plays the next tick on a guess.
    pub(crate) fn tick(&mut self) -> Result<()> {
        self.unconfirmed.push_back(self.game.save());
        self.game.tick(self.guess)
    }

    /// Takes the true input of the oldest tick that was guessed.
    pub(crate) fn confirm(&mut self, input: Input) -> Result<()> {
        let before = self.unconfirmed.pop_front().expect("a tick is played before it is confirmed");
        if input != self.guess {
            (self.guess, self.rollbacks) = (input, self.rollbacks + 1);
            self.game.load(&before);
            self.game.tick(input)?;
            for _ in std::mem::take(&mut self.unconfirmed) {
                self.tick()?;
            }
        }
        Ok(())
    }
}

/// The player's machine, the follower, and the slow wire between them.
pub(crate) struct Session {
    pub(crate) player: Game,
    pub(crate) follower: Follower,
    wire: VecDeque<Input>,
}

impl Session {
    /// How many ticks an input takes to arrive.
    pub(crate) const LAG: usize = 8;

    pub(crate) fn new() -> Result<Self> {
        let follower = Follower::new(Game::new()?);
        Ok(Self { player: Game::new()?, follower, wire: VecDeque::new() })
    }

    pub(crate) fn tick(&mut self, input: Input) -> Result<()> {
        self.player.tick(input)?;
        self.follower.tick()?;
        self.wire.push_back(input);
        self.deliver_all_but(Self::LAG)
    }

    pub(crate) fn deliver_all_but(&mut self, latest: usize) -> Result<()> {
        let due = self.wire.len().saturating_sub(latest);
        self.wire.drain(..due).try_for_each(|input| self.follower.confirm(input))
    }
}
