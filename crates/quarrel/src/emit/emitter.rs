//! When and from where volleys are fired.

use std::ops::Range;

use super::Muzzle;
use crate::check;
use crate::codec::stored;
use crate::colliders::Colliders;
use crate::defs::{ColliderId, Emitter, TargetId};
use crate::error::{Error, Result};
use crate::math::{Random, Vector, greater};
use crate::options::Declared;

/// Ticks by which a volley that is due exactly at the start of a tick may seem early by rounding.
const ROUNDING: f64 = 1e-6;

impl Emitter {
    /// Seconds to a volley from the one before it.
    fn gap_to(&self, volley: u64) -> f64 {
        let pause = self.burst.filter(|it| volley.is_multiple_of(it.volleys));
        1.0 / self.rate.unwrap_or(1.0) + pause.map_or(0.0, |it| it.pause)
    }

    fn check(&self, colliders: &Colliders) -> Result<()> {
        self.pattern.check()?;
        self.check_ranges()?;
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

    /// Keeps the count of volleys, and the fraction of the wait for the next that has passed.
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
        let pauses = self.def.burst.map_or(0.0, |it| (volley / it.volleys) as f64 * it.pause);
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
            let placed = host.placed_in(tick, fraction, colliders.dt);
            position = placed.position + placed.turn_out(position);
            velocity = host.motion.chord(tick, colliders.dt).1 * tick_rate
                + host.turning_velocity(position, tick, fraction, colliders.dt);
            heading = placed.turn_out(heading);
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
