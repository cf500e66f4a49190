//! When and from where volleys are fired.

use std::ops::Range;

use super::play::Play;
use super::{Muzzle, heading_to};
use crate::check;
use crate::codec::stored;
use crate::colliders::Colliders;
use crate::defs::{Emitter, Pattern, TargetId};
use crate::error::{Error, Result};
use crate::flight::Environment;
use crate::limits;
use crate::math::{Random, Vector, greater};
use crate::options::Declared;
use crate::script::{Lineage, Screen, Scripts, Surroundings, Thread};

/// Ticks by which a volley that is due exactly at the start of a tick may seem early by rounding.
pub(crate) const ROUNDING: f64 = 1e-6;

const USUAL_RANK: f64 = 0.5;

impl Emitter {
    /// Seconds to a volley from the one before it.
    fn gap_to(&self, volley: u64) -> f64 {
        let pause = self.burst.filter(|it| volley.is_multiple_of(it.volleys));
        1.0 / self.rate.unwrap_or(1.0) + pause.map_or(0.0, |it| it.pause)
    }

    /// What it points at.
    fn mark(&self) -> Option<TargetId> {
        self.point_at.or(self.pattern.point_at)
    }

    /// The position and the velocity of its muzzle at a fraction of a tick, and `heading` as its host turns that.
    fn placed(
        &self,
        heading: Vector,
        (tick, fraction): (u64, f64),
        colliders: &Colliders,
    ) -> [Vector; 3] {
        let Some(host) = self.ride.and_then(|host| colliders.find(host.into())) else {
            return [self.position, Vector::ZERO, heading];
        };
        let (placed, dt) = (host.placed_in(tick, fraction, colliders.dt), colliders.dt);
        let position = placed.position + placed.turn_out(self.position);
        let velocity = host.motion.chord(tick, dt).1 * (1.0 / dt)
            + host.turning_velocity(position, tick, fraction, dt);
        [position, velocity, placed.turn_out(heading)]
    }

    fn check(&self, colliders: &Colliders) -> Result<()> {
        check::holds("rank", self.rank.is_none() || self.script.is_some(), "needs a `script`")?;
        self.pattern.check()?;
        self.check_ranges()?;
        if self.rate.is_none()
            && (self.burst.is_some() || self.volleys.is_some_and(|volleys| volleys > 1))
        {
            return Err(Error::invalid("rate", "must be set for more than one volley"));
        }
        for (field, target) in [("ride", self.ride), ("point_at", self.mark())] {
            if target.is_some_and(|target| colliders.find(target.into()).is_none()) {
                return Err(Error::stale(field));
            }
        }
        Ok(())
    }
}

/// An emitter in a world.
#[derive(Clone, Debug)]
pub(crate) struct Running {
    pub def: Emitter,
    since: u64,
    /// Ticks by which changes have put off its schedule.
    shift: f64,
    fired: u64,
    seed: u64,
    /// Kept for when the target that it points at is gone.
    heading: Option<Vector>,
    plays: Vec<Play>,
}

stored! { struct Running { def, since, shift, fired, seed, heading, plays } }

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
        Ok(Self { def, since: tick, shift: 0.0, fired: 0, seed, heading: None, plays: Vec::new() })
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
        let heading = self.heading.filter(|_| def.mark().is_some() && def.script.is_none());
        let (seed, mut plays) = (def.seed.unwrap_or(self.seed), std::mem::take(&mut self.plays));
        if def.script != self.def.script {
            return Self::new(def, tick, seed, colliders).map(|anew| *self = anew);
        }
        for screen in plays.iter_mut().map(Play::screen_mut) {
            (screen.rank, screen.player) = (def.rank.unwrap_or(USUAL_RANK), def.mark());
        }
        let (old, next) = (self.clone(), self.fired);
        *self = Self { def, seed, heading, plays, ..old };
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
        (colliders, scripts): (&Colliders, &Scripts),
    ) -> Result<()> {
        self.def.script.map(|script| scripts.get(script)).transpose()?;
        self.plays.iter().try_for_each(|play| play.check_stored(scripts))?;
        // Its targets may have gone since.
        let pattern = Pattern { point_at: None, ..self.def.pattern };
        Emitter { ride: None, point_at: None, pattern, ..self.def }.check(colliders)?;
        check::not_after("emitter", self.since, tick)?;
        check::within("volleys", self.fired as f64, 0.0, 2e18)?;
        check::within("emitter", self.shift, -1e30, 1e30)?;
        self.heading.map_or(Ok(()), |heading| check::unit("direction", heading))?;
        // One that is behind its schedule would fire all that it has missed at once.
        let is_timely = self.is_done(colliders)
            || self.fired >= self.total()
            || self.wait_for(self.fired, tick, tick_rate) > -1.0;
        check::holds("emitter", is_timely, "is behind its schedule")
    }

    fn total(&self) -> u64 {
        self.def.volleys.unwrap_or(if self.def.rate.is_some() { u64::MAX } else { 1 })
    }

    pub(crate) fn is_done(&self, colliders: &Colliders) -> bool {
        (self.fired >= self.total() && self.plays.is_empty())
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
        (tick, random): (u64, Random),
        colliders: &Colliders,
        world: &Environment,
    ) -> Muzzle {
        let wait = self.wait_for(volley, tick, world.tick_rate);
        let (fraction, has_script) =
            (if wait < ROUNDING { 0.0 } else { wait }, self.def.script.is_some());
        let usual = if has_script && world.is_flat { -world.up } else { Vector::X };
        let heading = self.def.pattern.heading().unwrap_or(usual);
        let [position, velocity, heading] = self.def.placed(heading, (tick, fraction), colliders);
        let mark = self.def.mark().filter(|_| !has_script);
        self.heading = heading_to(mark, position, colliders, (tick, fraction)).or(self.heading);
        Muzzle {
            position,
            velocity,
            heading: self.heading.unwrap_or(heading),
            fraction,
            owner: self.def.ride,
            tag: self.def.tag,
            volley,
            random: random.at(self.seed).at(volley),
        }
    }

    /// Starts its script for each shot of a volley. Returns how many of those there is no room for.
    pub(crate) fn start_plays(
        &mut self,
        muzzle: Muzzle,
        scripts: &Scripts,
        world: &Environment,
    ) -> usize {
        let (def, script) = (&self.def, self.def.script);
        let Some((script, program)) = script.zip(script.and_then(|it| scripts.get(it).ok())) else {
            return 0;
        };
        let room = (limits::SCRIPT_RUNS / program.tops.len()).saturating_sub(self.plays.len());
        for shot in def.pattern.shots(muzzle, world).take(room) {
            let axes = Screen::axes(shot.velocity, def.pattern.axis, world);
            let screen =
                Screen { script, rank: def.rank.unwrap_or(USUAL_RANK), player: def.mark(), axes };
            let threads = program.tops.iter().map(|&top| Thread::new(program, top, &[])).collect();
            self.plays.push(Play::new(
                screen,
                threads,
                shot.position - muzzle.position,
                (muzzle.fraction, shot.seed),
            ));
        }
        def.pattern.count.saturating_sub(room)
    }

    /// Runs those through a tick.
    #[inline]
    pub(crate) fn play(&mut self, world: &mut Surroundings) {
        let (Emitter { pattern, tag, ride, .. }, tick, colliders) =
            (self.def, world.tick, world.colliders);
        let lineage = Lineage { kind: pattern.kind, tag, owner: ride, upgrades: pattern.upgrades };
        let muzzle = |fraction: f64| {
            let [position, velocity, _] =
                self.def.placed(Vector::X, (tick, fraction.max(0.0)), colliders);
            [position, velocity * pattern.inherit_velocity]
        };
        self.plays.retain_mut(|play| play.run(lineage, muzzle, world));
    }
}
