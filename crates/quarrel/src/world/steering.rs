//! The calls that direct shots which steer.

use super::World;
use super::kind::KindRules;
use super::record::Call;
use super::scalar::ScalarShot;
use super::state::State;
use crate::colliders::{Ignored, TargetSamples};
use crate::math::{Random, Vector};
use crate::steer::{Orders, Pilot, SteerState, Track};
use crate::{
    Command, Error, Goal, KindId, Lost, Response, Result, Shot, ShotId, Station, TargetId,
};

impl World {
    /// Gives a shot that steers a new goal, from the next tick on. Call it as often as the goal
    /// moves; for many shots with one goal, moving a target on no layers is faster.
    pub fn set_goal(&mut self, shot: ShotId, goal: impl Into<Goal>) -> Result<()> {
        let goal = goal.into();
        self.record(|| Call::SetGoal(shot, goal));
        let track = Track::new(goal, &self.state.colliders, self.state.tick)?;
        self.state.direct(shot, |scalar, pilot| scalar.follow(track, pilot))
    }

    /// Leaves a shot that steers with no goal.
    pub fn clear_goal(&mut self, shot: ShotId) -> Result<()> {
        self.record(|| Call::ClearGoal(shot));
        self.state.direct(shot, |scalar, pilot| scalar.follow(Track::Nothing, pilot))
    }

    /// What a shot steers for now.
    pub fn goal(&self, shot: ShotId) -> Result<Option<Goal>> {
        let State { groups, slots, colliders, tick, .. } = &self.state;
        let place = slots.find(shot)?;
        let track = groups[place.kind].read(place.row).orders.track;
        let velocity = match track {
            Track::Target(target) => return Ok(Some(target.into())),
            Track::Point { velocity, .. } => velocity,
            _ => Default::default(),
        };
        Ok(track
            .chord(colliders, *tick)
            .map(|(at, _)| Goal::moving(at.public(), velocity.public())))
    }

    /// Gives a command to a shot that steers, and returns whether its stage obeys it. It acts at
    /// the start of the next tick.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let kind = world.add_kind(Kind::new().mass(4000.0).steer(Rocket::new(345_600.0)))?;
    /// let rocket = world.fire(Shot::new(kind, [0.0, 0.0], [0.0, 0.0]).held(true))?;
    /// assert!(!world.command(rocket, "Detonate".parse()?)?);
    /// assert!(world.command(rocket, "MissileLaunch".parse()?)?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn command(&mut self, shot: ShotId, command: Command) -> Result<bool> {
        self.record(|| Call::Command(shot, command));
        let track = match command {
            Command::Target { position, velocity } => Track::new(
                Goal::moving(position, velocity),
                &self.state.colliders,
                self.state.tick,
            )?,
            _ => Track::Nothing,
        };
        self.state.direct(shot, |scalar, pilot| {
            let plan = pilot.plan(&scalar.steering);
            match command {
                Command::Launch if plan.awaits_launch() => _ = scalar.next_stage(pilot),
                Command::Target { .. } if !plan.rides() => scalar.follow(track, pilot),
                Command::Detonate if plan.is_detonable() => scalar.orders.must_burst = true,
                _ => return false,
            }
            true
        })
    }

    /// Replaces a live rocket's own settings, for the stages that it has yet to enter. So a salvo
    /// that is held can be [timed](World::time_salvo) at the moment of its launch.
    pub fn set_station(&mut self, shot: ShotId, station: Station) -> Result<()> {
        self.record(|| Call::SetStation(shot, station));
        self.state.direct(shot, |scalar, pilot| {
            (_, scalar.orders.station) = Pilot::start(Some(pilot), false, station)?;
            Ok(())
        })?
    }

    /// The name of a kind's stage, by the number that [`Event::stage`](crate::Event::stage) and
    /// [`ShotState::stage`](crate::ShotState::stage) give.
    pub fn stage_name(&self, kind: KindId, stage: usize) -> Result<&str> {
        let pilot = self.state.group(kind)?.rules.pilot.as_ref();
        let plan = pilot.and_then(|pilot| pilot.plans.get(stage));
        plan.map(|plan| plan.name())
            .ok_or_else(|| Error::invalid("stage", "is not one of the kind's"))
    }
}

impl State {
    /// Edits a shot that steers. One that must now burst is set free first.
    fn direct<T>(
        &mut self,
        shot: ShotId,
        edit: impl FnOnce(&mut ScalarShot, &Pilot) -> T,
    ) -> Result<T> {
        let place = self.slots.find(shot)?;
        let group = &mut self.groups[place.kind];
        let Some(pilot) = &group.rules.pilot else {
            return Err(Error::invalid("shot", "is of a kind that does not steer"));
        };
        let mut scalar = group.read(place.row);
        let answer = edit(&mut scalar, pilot);
        let wakes = place.row >= group.awake && scalar.comes_free_to_burst();
        group.write(place.row, scalar);
        if wakes {
            group.wake(place.row, &mut self.slots);
        }
        Ok(answer)
    }

    /// Tells the shots that steer for `target`, which is about to be removed.
    pub(super) fn lose_target(&mut self, target: TargetId) {
        let track = Track::Target(target);
        let Some((place, _)) = track.chord(&self.colliders, self.tick) else { return };
        let mut chasers = Vec::new();
        for group in &self.groups {
            let Some((first, _)) = group.layout.steering else { continue };
            let goals = group.table.column(first + SteerState::GOAL, 0..group.len());
            let rows = goals.iter().zip(&group.slots).filter(|(goal, _)| **goal == track.number());
            chasers.extend(rows.map(|(_, &slot)| self.slots.id_and_tag(slot).0));
        }
        for shot in chasers {
            let told = self.direct(shot, |scalar, pilot| scalar.lose_goal(place, pilot));
            debug_assert!(told.is_ok(), "they are live, and they steer");
        }
    }

    /// Fills the table of goals for this tick, or empties it if looking each up is less work.
    pub(super) fn sample_goals(&self, table: &mut TargetSamples) {
        let steering = self.groups.iter().filter(|group| group.layout.steering.is_some());
        if steering.map(|group| group.awake).sum::<usize>() > self.colliders.slot_count() {
            table.fill(&self.colliders, self.tick);
        } else {
            table.clear();
        }
    }
}

impl KindRules {
    #[inline]
    pub(super) fn may_stick_with_a_fuse(&self) -> bool {
        self.pilot.is_some() && self.def.responses.has(Response::Stick)
    }
}

impl ScalarShot {
    /// Gives a shot that has just been launched its steering, and checks what `shot` says of that.
    pub(super) fn begin_steering(
        &mut self,
        shot: &Shot,
        rules: &KindRules,
        world: &State,
    ) -> Result<()> {
        let start = Pilot::start(rules.pilot.as_deref(), shot.held, shot.station)?;
        let goal = shot.goal.filter(|_| rules.pilot.is_some());
        let track = goal.map(|goal| Track::new(goal, &world.colliders, world.tick)).transpose()?;
        let phase = Random::new(world.seed).at(shot.seed).fraction() as f32;
        self.start_steering(rules, start, track.unwrap_or_default(), phase);
        Ok(())
    }

    /// For a shot that changes its kind from `old` to `new`. It keeps its goal.
    pub(super) fn change_steering(&mut self, old: &KindRules, new: &KindRules) -> Result<()> {
        let (track, phase) = (self.orders.track, self.steering.phase);
        if let Some(pilot) = &old.pilot {
            self.shun_goal(pilot, false);
        }
        let start = Pilot::start(new.pilot.as_deref(), false, Station::new())?;
        self.start_steering(new, start, track, phase);
        Ok(())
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
    pub(super) fn next_stage(&mut self, pilot: &Pilot) -> bool {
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
    pub(super) fn lose_goal(&mut self, place: Vector, pilot: &Pilot) {
        let is_armed = pilot.plan(&self.steering).armed() != Some(false);
        self.orders.must_burst |= pilot.lost == Lost::Burst && is_armed;
        let goes_there = pilot.lost == Lost::LastPlace;
        self.follow(if goes_there { Track::LastPlace(place) } else { Track::Nothing }, pilot);
    }

    /// Whether a resting shot must wake to burst. If so, it is no longer stuck.
    pub(super) fn comes_free_to_burst(&mut self) -> bool {
        if let Some(anchor) = self.anchor.take_if(|_| self.orders.must_burst) {
            self.passing.ignored.push(Ignored::Always(anchor.host));
        }
        self.orders.must_burst
    }

    pub(super) fn follow(&mut self, track: Track, pilot: &Pilot) {
        self.shun_goal(pilot, false);
        (self.orders.track, self.steering.goal) = (track, track.number());
        self.shun_goal(pilot, true);
    }

    /// Starts or stops passing through the target that the shot arrives at, if it does.
    fn shun_goal(&mut self, pilot: &Pilot, shuns: bool) {
        let goal = self.orders.track.target().filter(|_| pilot.plan(&self.steering).arrives());
        let Some(goal) = goal.map(Into::into) else { return };
        let ignored = &mut self.passing.ignored;
        ignored.retain(|it| *it != Ignored::Always(goal) && *it != Ignored::Collider(goal));
        // A shot that sits in its old goal must be able to leave it.
        ignored.push(if shuns { Ignored::Always(goal) } else { Ignored::Collider(goal) });
    }
}
