//! Aiming within a simulation.

use super::intercept::{Interception, Runner};
use super::problem::{Problem, Setting};
use super::request::Aim;
use super::solution::Solutions;
use crate::aim::solve;
use crate::colliders::Ignored;
use crate::defs::{ColliderId, EventType, Shot};
use crate::error::{Error, Result};
use crate::math::Vector;
use crate::options::Declared;
use crate::predict::Prediction;
use crate::sim::Simulation;

/// Enough problems to fill registers with flights of like length, and few enough for the cache.
const PROBLEMS_AT_ONCE: usize = 256;

/// Most targets that a search for a pass or a bank shot looks through.
const TARGETS_PASSED: usize = 16;

impl Simulation {
    pub(crate) fn aim(&self, aim: Aim) -> Result<Solutions> {
        let setting = self.aim_setting();
        let mut answer = [Solutions::default()];
        solve(&[self.problem(&aim, &setting)?], &mut answer);
        let [answer] = answer;
        Ok(answer)
    }

    pub(crate) fn aim_all(&self, aims: &[Aim]) -> Result<Vec<Solutions>> {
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

    pub(crate) fn intercept(
        &self,
        path: &Prediction,
        runners: &[Runner],
    ) -> Result<Vec<Interception>> {
        runners.iter().try_for_each(Runner::check_ranges)?;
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
            let met = path.events().iter().filter(|event| event.event_type() != EventType::Burst);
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
        Setting {
            sim: self,
            environment,
            colliders,
            tick: self.state.tick,
            simd: self.workers.simd,
        }
    }

    fn problem<'a>(&'a self, aim: &'a Aim, setting: &'a Setting) -> Result<Problem<'a>> {
        let rules = &self.state.group(aim.kind())?.rules;
        if rules.pilot.is_some() {
            return Err(Error::invalid(
                "kind",
                "cannot be aimed, because it steers: give the shot a `goal`",
            ));
        }
        if rules.def.flight.course.has_curves() || rules.law.time_scale != 1.0 {
            return Err(Error::invalid(
                "kind",
                "cannot be aimed while it has curves or a time scale",
            ));
        }
        Problem::new(aim, rules, setting)
    }
}
