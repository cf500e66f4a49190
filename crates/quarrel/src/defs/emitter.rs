//! The options of an emitter.

use super::ids::{ScriptId, TargetId};
use super::pattern::Pattern;
use crate::limits;
use crate::math::{IntoVector, Vector};
use crate::options::Declared;

options! {
    /// Fires a [`Pattern`] once, or again and again, each volley at its exact time within a tick.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default().dimensions(2))?;
    /// # let orb = world.add_kind(Kind::new())?;
    /// let boss = world.add_target(Target::sphere([320.0, 80.0], 24.0))?;
    /// let spiral = Pattern::spiral(orb, 5, 0.2).speed(120.0);
    /// world.add_emitter(Emitter::new(spiral, [0.0, 0.0]).rate(20.0).ride(boss))?;
    /// world.step_ticks(60)?;
    /// assert_eq!(world.shot_count(), 100);
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Copy, Debug)]
    pub struct Emitter: Record {
        @own pattern: Pattern = Pattern::blank();
        /// Of the muzzle.
        @required position: Vector, in "m" => position();
        /// Volleys a second, without end unless `volleys` is set.
        rate: Option<f64>, or "one volley only" => within(1e-6, 1e6);
        /// It is done after so many volleys, and its id goes stale.
        volleys: Option<u64>, or "no end" => within(1.0, 1e15);
        /// After every so many volleys, it waits longer than the rate says.
        @paired burst: Option<Burst>;
        /// The time until the first volley.
        delay: f64, in "s" => within(0.0, limits::TICKS as f64).not_in_scenes();
        /// Makes its position and heading relative to a target, which owns its shots. It is done when that
        /// target is removed.
        ride: Option<TargetId>;
        /// Heads each volley at where a target is then, for as long as that exists.
        point_at: Option<TargetId>;
        /// The tag of its shots.
        tag: u64;
        /// Decides its spread and its script's `$rand`, with the world's seed.
        seed: Option<u64>, or "its own";
        /// A BulletML script, which runs in place of each shot of a volley. That shot's heading is then straight
        /// down the screen, its speed is what the script's speed of 1 comes to, and `point_at` is the player.
        script: Option<ScriptId>;
        /// The script's `$rank`.
        rank: Option<f64>, or "0.5" => within(-1e6, 1e6);
    }
    set on Emitter[];
}

options! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Burst: Inline {
        /// How many volleys come between two pauses.
        @required volleys: u64 = 1 => within(1.0, 1e15);
        /// The time that each pause adds.
        @required pause: f64, in "s" => within(0.0, limits::TICKS as f64);
    }
}

impl Emitter {
    /// Fires `pattern` once from `position`, at the start of the next tick.
    pub fn new(pattern: Pattern, position: impl IntoVector) -> Self {
        Self { pattern, ..Self::blank() }.position(position)
    }

    /// After every so many volleys, waits `pause` seconds longer than the rate says.
    #[must_use]
    pub fn burst(mut self, volleys: u64, pause: f64) -> Self {
        self.burst = Some(Burst { volleys, pause });
        self
    }
}
