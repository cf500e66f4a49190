//! When and from where volleys are fired.

use std::ops::Range;

use super::{Muzzle, Pattern};
use crate::builder::setters;
use crate::codec::stored;
use crate::colliders::Colliders;
use crate::math::{Random, Vector, greater};
use crate::{ColliderId, Error, IntoVector, Result, TargetId, check, limits};

/// Ticks by which a volley that is due exactly at the start of a tick may seem early by rounding.
const ROUNDING: f64 = 1e-6;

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
pub struct Emitter {
    pub(crate) pattern: Pattern,
    position: Vector,
    rate: Option<f64>,
    volleys: Option<u64>,
    burst: Option<(u64, f64)>,
    delay: f64,
    ride: Option<TargetId>,
    point_at: Option<TargetId>,
    tag: u64,
    seed: Option<u64>,
}

stored! {
    struct Emitter {
        pattern, position, rate, volleys, burst, delay, ride, point_at, tag, seed,
    }
}

impl Emitter {
    /// Fires `pattern` once from `position`, at the start of the next tick.
    pub fn new(pattern: Pattern, position: impl IntoVector) -> Self {
        let (rate, volleys, burst, ride, point_at, seed) = Default::default();
        Self {
            pattern,
            position: Vector::of(position),
            rate,
            volleys,
            burst,
            delay: 0.0,
            ride,
            point_at,
            tag: 0,
            seed,
        }
    }

    setters! {
        /// Volleys a second, without end unless [`volleys`](Self::volleys) is set.
        rate: Some(f64),
        /// It is done after so many volleys, and its id goes stale.
        volleys: Some(u64),
        /// Seconds until the first volley.
        delay: f64,
        /// Makes its position and heading relative to a target, which owns its shots. It is done
        /// when that target is removed.
        ride: Some(TargetId),
        /// Heads each volley at where a target is then, for as long as that exists.
        point_at: Some(TargetId),
        /// The tag of its shots.
        tag: u64,
        /// Decides its spread, with the world's seed. By default each emitter has its own.
        seed: Some(u64),
    }

    /// After every so many volleys, waits `pause` seconds longer than the rate says.
    #[must_use]
    pub fn burst(mut self, volleys: u64, pause: f64) -> Self {
        self.burst = Some((volleys, pause));
        self
    }

    /// Seconds to a volley from the one before it.
    fn gap_to(&self, volley: u64) -> f64 {
        let pause = self.burst.filter(|(volleys, _)| volley.is_multiple_of(*volleys));
        1.0 / self.rate.unwrap_or(1.0) + pause.map_or(0.0, |(_, pause)| pause)
    }

    fn check(&self, colliders: &Colliders) -> Result<()> {
        self.pattern.check()?;
        check::position("position", self.position)?;
        check::within("delay", self.delay, 0.0, limits::TICKS as f64)?;
        check::within("rate", self.rate.unwrap_or(1.0), 1e-6, 1e6)?;
        check::within("volleys", self.volleys.unwrap_or(1) as f64, 1.0, 1e15)?;
        let (volleys, pause) = self.burst.unwrap_or((1, 0.0));
        check::within("burst", volleys as f64, 1.0, 1e15)?;
        check::within("pause", pause, 0.0, limits::TICKS as f64)?;
        if self.rate.is_none()
            && (self.burst.is_some() || self.volleys.is_some_and(|volleys| volleys > 1))
        {
            return Err(Error::invalid("rate", "must be set for more than one volley"));
        }
        for (field, target) in [("ride", self.ride), ("point_at", self.point_at)] {
            if target.is_some_and(|target| colliders.find(target.into()).is_none()) {
                return Err(Error::stale(field));
            }
        }
        Ok(())
    }
}

/// An emitter in a world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Running {
    pub def: Emitter,
    since: u64,
    /// Ticks by which changes have put off its schedule.
    shift: f64,
    fired: u64,
    seed: u64,
    /// Kept for when the target that it points at is gone.
    heading: Option<Vector>,
}

stored! { struct Running { def, since, shift, fired, seed, heading } }

impl Running {
    /// `own_seed` serves if the definition has none.
    pub(crate) fn new(
        def: Emitter,
        tick: u64,
        own_seed: u64,
        colliders: &Colliders,
    ) -> Result<Self> {
        def.check(colliders)?;
        let seed = def.seed.unwrap_or(own_seed);
        Ok(Self { def, since: tick, shift: 0.0, fired: 0, seed, heading: None })
    }

    /// Keeps the count of volleys, and the share of the wait for the next that has passed.
    pub(crate) fn change(
        &mut self,
        def: Emitter,
        tick: u64,
        tick_rate: f64,
        colliders: &Colliders,
    ) -> Result<()> {
        def.check(colliders)?;
        let heading = self.heading.filter(|_| def.point_at.is_some());
        let (old, next) = (*self, self.fired);
        *self = Self { def, seed: def.seed.unwrap_or(old.seed), heading, ..old };
        let scheduled = self.wait_for(next, tick, tick_rate);
        let wait = match next {
            0 => greater(scheduled, 0.0),
            _ => old.wait_for(next, tick, tick_rate) * (def.gap_to(next) / old.def.gap_to(next)),
        };
        self.shift += wait - scheduled;
        Ok(())
    }

    pub(crate) fn check_stored(
        &self,
        tick: u64,
        tick_rate: f64,
        colliders: &Colliders,
    ) -> Result<()> {
        // Its targets may have gone since.
        Emitter { ride: None, point_at: None, ..self.def }.check(colliders)?;
        check::not_after("emitter", self.since, tick)?;
        check::within("volleys", self.fired as f64, 0.0, 2e18)?;
        check::within("emitter", self.shift, -1e30, 1e30)?;
        self.heading.map_or(Ok(()), |heading| check::unit("direction", heading))?;
        // One that is behind its schedule would fire all that it has missed at once.
        let is_timely =
            self.is_done(colliders) || self.wait_for(self.fired, tick, tick_rate) > -1.0;
        check::holds("emitter", is_timely, "is behind its schedule")
    }

    fn total(&self) -> u64 {
        self.def.volleys.unwrap_or(if self.def.rate.is_some() { u64::MAX } else { 1 })
    }

    pub(crate) fn is_done(&self, colliders: &Colliders) -> bool {
        self.fired >= self.total()
            || self.def.ride.is_some_and(|host| colliders.find(host.into()).is_none())
    }

    /// Ticks from the start of `tick` until a volley.
    fn wait_for(&self, volley: u64, tick: u64, tick_rate: f64) -> f64 {
        let pauses =
            self.def.burst.map_or(0.0, |(volleys, pause)| (volley / volleys) as f64 * pause);
        (self.def.delay + pauses + volley as f64 / self.def.rate.unwrap_or(1.0)) * tick_rate
            - (tick - self.since) as f64
            + self.shift
    }

    /// The numbers of the volleys that fall in `tick`, which then count as fired.
    pub(crate) fn take_due(&mut self, tick: u64, tick_rate: f64) -> Range<u64> {
        let is_due = |volley: u64| {
            volley < self.total() && self.wait_for(volley, tick, tick_rate) < 1.0 - ROUNDING
        };
        let (mut end, mut stride) = (self.fired, 1);
        while is_due(end) {
            stride = if is_due(end + 2 * stride - 1) { 2 * stride } else { 1 };
            end += stride;
        }
        std::mem::replace(&mut self.fired, end)..end
    }

    pub(crate) fn muzzle(
        &mut self,
        volley: u64,
        tick: u64,
        tick_rate: f64,
        colliders: &Colliders,
        world: Random,
    ) -> Muzzle {
        let wait = self.wait_for(volley, tick, tick_rate);
        let fraction = if wait < ROUNDING { 0.0 } else { wait };
        let find = |target: Option<TargetId>| colliders.find(ColliderId::Target(target?));
        let (mut position, mut velocity) = (self.def.position, Vector::ZERO);
        let mut heading = self.def.pattern.heading().unwrap_or(Vector::X);
        if let Some(host) = find(self.def.ride) {
            position = host.position_in(tick, fraction, colliders.dt) + host.turn_out(position);
            velocity = host.motion.chord(tick, colliders.dt).1 * tick_rate;
            heading = host.turn_out(heading);
        }
        if let Some(target) = find(self.def.point_at) {
            self.heading = (target.position_in(tick, fraction, colliders.dt) - position)
                .unit()
                .or(self.heading);
        }
        let (heading, random) = (self.heading.unwrap_or(heading), world.at(self.seed).at(volley));
        Muzzle {
            position,
            velocity,
            heading,
            fraction,
            owner: self.def.ride,
            tag: self.def.tag,
            volley,
            random,
        }
    }
}
