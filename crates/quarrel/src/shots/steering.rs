//! A shot's stages and its goal.

use super::rules::KindRules;
use super::scalar::ScalarShot;
use crate::colliders::{Colliders, Ignored};
use crate::defs::{Goal, Lost, Response, Shot};
use crate::error::Result;
use crate::math::{Random, Vector};
use crate::steer::{Orders, Pilot, SteerState, Track};

impl KindRules {
    #[inline]
    pub(crate) fn keeps_time_at_rest(&self) -> bool {
        let may_stick_with_a_fuse = self.pilot.is_some() && self.def.responses.has(Response::Stick);
        may_stick_with_a_fuse || self.def.rehit_time.is_some()
    }
}

impl ScalarShot {
    /// Gives a shot that has just been launched its steering, and checks what `shot` says of that.
    pub(crate) fn begin_steering(
        &mut self,
        shot: &Shot,
        rules: &KindRules,
        (colliders, tick, seed): (&Colliders, u64, u64),
    ) -> Result<()> {
        let start = Pilot::start(rules.pilot.as_deref(), shot.held, shot.station)?;
        let orbits = rules.pilot.as_ref().is_some_and(|pilot| pilot.plans[start.0].orbits());
        let owner = shot.owner.filter(|_| orbits).map(Goal::Target);
        let goal = shot.goal.filter(|_| rules.pilot.is_some()).or(owner);
        let track = goal.map(|goal| Track::new(goal, colliders, tick)).transpose()?;
        let phase = Random::new(seed).at(shot.seed).fraction() as f32;
        self.start_steering(rules, start, track.unwrap_or_default(), phase);
        Ok(())
    }

    /// For a shot that changes its kind from `old` to `new`. It keeps its goal.
    pub(crate) fn change_steering(&mut self, old: &KindRules, new: &KindRules) {
        let (track, phase) = (self.orders.track, self.steering.phase);
        if let Some(pilot) = &old.pilot {
            self.shun_goal(pilot, false);
        }
        let start = new.pilot.as_ref().map_or((0, [0.0; 5]), |pilot| pilot.usual_start());
        self.start_steering(new, start, track, phase);
    }

    /// For new rules of its own kind. It stays in its stage if those have the same stages.
    pub(super) fn retune_steering(&mut self, old: &KindRules, new: &KindRules) {
        match (&old.pilot, &new.pilot) {
            (Some(was), Some(is))
                if was.has_stages_of(is) && old.law.has_pull == new.law.has_pull =>
            {
                let SteerState { stage, clock, latch, error, .. } = self.steering;
                let is_unannounced = self.orders.is_unannounced;
                self.shun_goal(was, false);
                self.enter(stage as usize, is);
                self.steering = SteerState { clock, latch, error, ..self.steering };
                self.orders.is_unannounced = is_unannounced;
            }
            _ => self.change_steering(old, new),
        }
    }

    fn start_steering(
        &mut self,
        rules: &KindRules,
        (stage, station): (usize, [f32; 5]),
        track: Track,
        phase: f32,
    ) {
        let Orders { owner, pierced, .. } = self.orders;
        (self.steering, self.orders, self.body.pull) = Default::default();
        let Some(pilot) = &rules.pilot else { return };
        (self.steering.phase, self.steering.goal) = (phase, track.number());
        self.orders = Orders { track, station, owner, pierced, ..Orders::default() };
        self.body.pull = rules.law.gravity_in(0.0);
        self.enter(stage, pilot);
    }

    fn enter(&mut self, stage: usize, pilot: &Pilot) {
        pilot.enter(stage, &mut self.steering, &self.orders);
        self.orders.is_unannounced = pilot.announces && !pilot.plans[stage].rides();
        let plan = &pilot.plans[stage];
        self.orders.has_fuse = plan.can_end() || pilot.burst_distance(plan, &self.steering) > 0.0;
        self.shun_goal(pilot, true);
    }

    /// Returns whether there is one. If not, the shot must burst.
    pub(crate) fn next_stage(&mut self, pilot: &Pilot) -> bool {
        let next = self.steering.stage as usize + 1;
        if next < pilot.plans.len() {
            self.shun_goal(pilot, false);
            self.enter(next, pilot);
        } else {
            self.orders.must_burst = true;
        }
        next < pilot.plans.len()
    }

    /// Its target, last seen at `place`, is gone.
    pub(crate) fn lose_goal(&mut self, place: Vector, pilot: &Pilot) {
        let is_armed = pilot.plan(&self.steering).armed() != Some(false);
        self.orders.must_burst |= pilot.lost == Lost::Burst && is_armed;
        let goes_there = pilot.lost == Lost::LastPlace;
        self.follow(if goes_there { Track::LastPlace(place) } else { Track::Nothing }, pilot);
    }

    /// Whether a resting shot must wake to burst. If so, it is no longer stuck.
    pub(crate) fn comes_free_to_burst(&mut self) -> bool {
        if let Some(anchor) = self.anchor.take_if(|_| self.orders.must_burst) {
            self.passing.ignored.push(Ignored::Always(anchor.host));
        }
        self.orders.must_burst
    }

    pub(crate) fn follow(&mut self, track: Track, pilot: &Pilot) {
        self.shun_goal(pilot, false);
        (self.orders.track, self.steering.goal) = (track, track.number());
        self.shun_goal(pilot, true);
    }

    /// Starts or stops passing through the target that the shot arrives at or circles, if it does.
    fn shun_goal(&mut self, pilot: &Pilot, shuns: bool) {
        let goal = self.orders.track.target().filter(|_| pilot.plan(&self.steering).spares_goal());
        let Some(goal) = goal.map(Into::into) else { return };
        let ignored = &mut self.passing.ignored;
        ignored.retain(|it| *it != Ignored::Always(goal) && *it != Ignored::Collider(goal));
        // A shot that sits in its old goal must be able to leave it.
        ignored.push(if shuns { Ignored::Always(goal) } else { Ignored::Collider(goal) });
    }
}
