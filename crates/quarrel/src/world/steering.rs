//! The calls that direct shots which steer.

use super::World;
use crate::defs::{Command, Goal, KindId, ShotId, Station};
use crate::error::{Error, Result};
use crate::replay::Call;
use crate::sim::State;
use crate::steer::{Pilot, Track};

impl World {
    /// Gives a shot that steers a new goal, from the next tick on. Call it as often as the goal
    /// moves; for many shots with one goal, moving a target on no layers is faster.
    pub fn set_goal(&mut self, shot: ShotId, goal: impl Into<Goal>) -> Result<()> {
        let goal = goal.into();
        self.record(|| Call::SetGoal(shot, goal));
        let track = Track::new(goal, &self.sim.state.colliders, self.sim.state.tick)?;
        self.sim.state.direct(shot, |scalar, pilot| scalar.follow(track, pilot))
    }

    /// Leaves a shot that steers with no goal.
    pub fn clear_goal(&mut self, shot: ShotId) -> Result<()> {
        self.record(|| Call::ClearGoal(shot));
        self.sim.state.direct(shot, |scalar, pilot| scalar.follow(Track::Nothing, pilot))
    }

    /// What a shot steers for now.
    pub fn goal(&self, shot: ShotId) -> Result<Option<Goal>> {
        let State { groups, slots, colliders, tick, .. } = &self.sim.state;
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
                &self.sim.state.colliders,
                self.sim.state.tick,
            )?,
            _ => Track::Nothing,
        };
        self.sim.state.direct(shot, |scalar, pilot| {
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
        self.sim.state.direct(shot, |scalar, pilot| {
            (_, scalar.orders.station) = Pilot::start(Some(pilot), false, station)?;
            Ok(())
        })?
    }

    /// The name of a kind's stage, by the number that an [event](crate::Event::stage) or a shot's
    /// [state](crate::ShotState::stage) gives.
    pub fn stage_name(&self, kind: KindId, stage: usize) -> Result<&str> {
        let pilot = self.sim.state.group(kind)?.rules.pilot.as_ref();
        let plan = pilot.and_then(|pilot| pilot.plans.get(stage));
        plan.map(|plan| plan.name())
            .ok_or_else(|| Error::invalid("stage", "is not one of the kind's"))
    }
}
