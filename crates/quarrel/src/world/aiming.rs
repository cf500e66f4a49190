//! The calls that aim.

use super::World;
use crate::aim::{Problem, Setting, solve};
use crate::colliders::Ignored;
use crate::math::Vector;
use crate::{Aim, ColliderId, Error, Interception, Prediction, Result, Runner, Shot, Solutions};

/// Enough problems to fill registers with flights of like length, and few enough for the cache.
const PROBLEMS_AT_ONCE: usize = 256;
/// Most targets that a search for a pass or a bank shot looks through.
const TARGETS_PASSED: usize = 16;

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
        let setting = self.aim_setting();
        let mut answer = [Solutions::default()];
        solve(&[self.problem(&aim, &setting)?], &mut answer);
        let [answer] = answer;
        Ok(answer)
    }

    /// Answers many aims, in their order, several times as fast as one by one and with the same
    /// bits. If one is refused, all are.
    pub fn aim_all(&self, aims: &[Aim]) -> Result<Vec<Solutions>> {
        let setting = self.aim_setting();
        let mut answers = vec![Solutions::default(); aims.len()];
        let mut problems = Vec::with_capacity(aims.len().min(PROBLEMS_AT_ONCE));
        for (aims, answers) in
            aims.chunks(PROBLEMS_AT_ONCE).zip(answers.chunks_mut(PROBLEMS_AT_ONCE))
        {
            problems.clear();
            for aim in aims {
                problems.push(self.problem(aim, &setting)?);
            }
            solve(&problems, answers);
        }
        Ok(answers)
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
        runners.iter().try_for_each(Runner::check)?;
        let is_flat = self.state.colliders.is_flat;
        // Seen from above, a 2D world has no heights.
        let is_top_down =
            is_flat && self.state.group(path.end().kind)?.rules.law.gravity() == Vector::ZERO;
        let up = if is_top_down { Vector::ZERO } else { self.state.environment.up };
        let level = |vector: Vector| if is_flat { vector.flat() } else { vector }.across(up);
        let found = runners
            .iter()
            .enumerate()
            .filter_map(|(index, runner)| runner.intercept(index, path, up, level));
        let mut found: Vec<Interception> = found.collect();
        found.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(found)
    }

    /// As [`World::predict_from`], but flying through `target` and any other that is in the way.
    pub(crate) fn predict_past_targets(
        &self,
        tick: u64,
        shot: &Shot,
        seconds: f64,
        target: Option<ColliderId>,
    ) -> Result<Prediction> {
        let mut passed: Vec<Ignored> = target.map(Ignored::Always).into_iter().collect();
        loop {
            let path = self.predict_one(self.unfired_ignoring(tick, shot, seconds, &passed)?);
            let known = passed.len();
            let met =
                path.events().iter().filter(|event| event.event_type() != crate::EventType::Burst);
            passed.extend(
                met.filter_map(|event| event.target()).map(|id| Ignored::Always(id.into())),
            );
            if passed.len() == known || known > TARGETS_PASSED {
                return Ok(path);
            }
        }
    }

    fn aim_setting(&self) -> Setting<'_> {
        let (environment, colliders) = (&self.state.environment, &self.state.colliders);
        Setting { world: self, environment, colliders, tick: self.state.tick, simd: self.simd() }
    }

    fn problem<'a>(&'a self, aim: &'a Aim, setting: &'a Setting) -> Result<Problem<'a>> {
        let rules = &self.state.group(aim.kind())?.rules;
        if rules.pilot.is_some() {
            return Err(Error::invalid(
                "kind",
                "cannot be aimed, because it steers: give the shot a `goal`",
            ));
        }
        if rules.def.traits.course.has_curves() || rules.law.time_scale != 1.0 {
            return Err(Error::invalid(
                "kind",
                "cannot be aimed while it has curves or a time scale",
            ));
        }
        Problem::new(aim, rules, setting)
    }
}
