//! A world behind its handle, with the step or the prediction that it is in the middle of.

use std::ptr::NonNull;

use quarrel::{Forecast, GameHit, Step, World};
use quarrel_fx::Player;

use crate::handles::{Object, Type};
use crate::status::*;
use crate::world::QuarrelWorld;

/// A borrow of the world that lasts from one call to a later one.
#[derive(Default)]
pub(crate) enum Rounds {
    #[default]
    None,
    Step(Step<'static>),
    Forecast {
        forecast: Box<Forecast<'static>>,
        shots: usize,
    },
}

pub(crate) struct Session {
    pub rounds: Rounds,
    /// Owned. It is no `Box`, which would claim to be its only pointer while `rounds` has another.
    world: NonNull<World>,
    /// The memory of a reply, kept from one to the next.
    pub hits: Vec<GameHit>,
    /// Those of the scene that the world was made from, at time 0.
    pub effects: Option<Player>,

    /// By the latest text.
    pub added_kinds: Vec<u64>,
}

// SAFETY: the pointer stands for a `Box<World>`, and the bounds say that all else may be shared.
unsafe impl Send for Session
where
    World: Send,
    Rounds: Send,
{
}
unsafe impl Sync for Session
where
    World: Sync,
    Rounds: Sync,
{
}

impl Object for Session {
    const TYPE: Type = Type::World;
    const FIELD: &'static str = "world";
}

#[cold]
pub(crate) fn out_of_turn(cause: &str) -> Refusal {
    Refusal::new(QUARREL_OUT_OF_TURN, "world", cause)
}

impl Session {
    pub(crate) fn new(world: World) -> Self {
        let (rounds, hits, effects, added_kinds) = Default::default();
        Self {
            rounds,
            world: NonNull::from(Box::leak(Box::new(world))),
            hits,
            effects,
            added_kinds,
        }
    }

    pub(crate) fn world(&self) -> Outcome<&World> {
        if matches!(self.rounds, Rounds::Step(_)) {
            return Err(out_of_turn("is in a step: call `quarrel_world_finish_step` first"));
        }
        // SAFETY: only a step borrows it mutably.
        Ok(unsafe { self.world.as_ref() })
    }

    pub(crate) fn world_mut(&mut self) -> Outcome<&mut World> {
        self.unborrowed()
    }

    /// Lends the world to the rounds that `begin` makes of it.
    pub(crate) fn begin(
        &mut self,
        begin: impl FnOnce(&'static mut World) -> Outcome<Rounds>,
    ) -> Outcome {
        self.rounds = begin(self.unborrowed()?)?;
        Ok(())
    }

    /// The reference must end with the caller's borrow of `self`, or be kept in `self.rounds`.
    #[inline]
    fn unborrowed(&mut self) -> Outcome<&'static mut World> {
        self.world()?;
        if matches!(self.rounds, Rounds::Forecast { .. }) {
            return Err(out_of_turn(
                "is in a prediction: call `quarrel_world_finish_prediction` first",
            ));
        }
        // SAFETY: `rounds` holds no borrow, and `&mut self` rules out any other.
        Ok(unsafe { self.world.as_mut() })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.rounds = Rounds::None;
        // SAFETY: `new` leaked this box, and its last borrow has just ended.
        drop(unsafe { Box::from_raw(self.world.as_ptr()) });
    }
}

/// The body of a call that reads a world.
pub(crate) fn reading(world: QuarrelWorld, call: impl FnOnce(&World) -> Outcome) -> QuarrelStatus {
    guard(|| Session::read(world, |session| call(session.world()?)))
}

/// The body of a call that changes a world.
#[inline]
pub(crate) fn changing(
    world: QuarrelWorld,
    call: impl FnOnce(&mut World) -> Outcome,
) -> QuarrelStatus {
    guard(|| Session::write(world, |session| call(session.world_mut()?)))
}
