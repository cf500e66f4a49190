//! The calls that aim.

use super::World;
use crate::aim::{Aim, Interception, Runner, Solutions};
use crate::defs::{Shot, Station};
use crate::error::Result;
use crate::predict::Prediction;

impl World {
    /// Finds the launches that pass through a target's centre, on the very ticks that will fly
    /// them. A target that is out of reach is no error: see [`Solutions::closest`].
    ///
    /// ```
    /// # use quarrel::*;
    /// let mut world = World::new(WorldDef::default().wind([0.0, 0.0, -5.0]))?;
    /// let arrow = world.add_kind(Kind::new().radius(0.02).mass(0.03).drag_coefficient(0.4))?;
    /// let deer = world.add_target(Target::sphere([40.0, 0.0, 0.0], 0.1).velocity([0.0, 0.0, 3.0]))?;
    ///
    /// if let Some(solution) = world.aim(Aim::new(arrow, [0.0, 1.5, 0.0], deer).speed(60.0))?.low() {
    ///     world.fire(solution.shot())?;
    /// }
    /// world.step_ticks(60)?;
    /// assert_eq!(world.events()[0].target(), Some(deer));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn aim(&self, aim: Aim) -> Result<Solutions> {
        self.sim.aim(aim)
    }

    /// Answers many aims, in their order, several times as fast as one by one and with the same
    /// bits. If one is refused, all are.
    pub fn aim_all(&self, aims: &[Aim]) -> Result<Vec<Solutions>> {
        self.sim.aim_all(aims)
    }

    /// When and where each runner can first touch a predicted shot, earliest first. Those who
    /// cannot are left out. A shot that is at rest when its prediction ends waits for them.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default().dimensions(2).gravity([0.0, 0.0]))?;
    /// # let ball = world.add_kind(Kind::new())?;
    /// let path = world.predict(&Shot::new(ball, [0.0, 0.0], [4.0, 0.0]), 5.0)?;
    /// let players = [Runner::new([30.0, 0.0], 5.0), Runner::new([0.0, 6.0], 5.0)];
    /// let first = world.intercept(&path, &players)?[0];
    /// assert!(first.runner == 1 && (first.time - 2.0).abs() < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn intercept(&self, path: &Prediction, runners: &[Runner]) -> Result<Vec<Interception>> {
        self.sim.intercept(path, runners)
    }

    /// Each rocket's station, with the wait that makes them all burst together if they are launched
    /// before the next tick. No wait gets shorter, and the last to arrive keeps its own.
    ///
    /// The flights are predicted, for up to `seconds` each; a rocket that does not burst in that
    /// time is refused.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let kind = world.add_kind(Kind::new().mass(4000.0).steer(Rocket::new(345_600.0)))?;
    /// let ship = world.add_target(Target::sphere([2000.0, 0.0, 0.0], 8.0).velocity([0.0, 0.0, 30.0]))?;
    /// let salvo = [0.0, 300.0].map(|x| Shot::new(kind, [x, 0.0], [0.0, 0.0]).goal(ship));
    /// for (shot, station) in salvo.into_iter().zip(world.time_salvo(&salvo, 60.0)?) {
    ///     world.fire(shot.station(station))?;
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn time_salvo(&self, shots: &[Shot], seconds: f64) -> Result<Vec<Station>> {
        self.sim.time_salvo(shots, seconds)
    }
}
