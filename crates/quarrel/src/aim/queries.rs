//! Aiming within a simulation.

use crate::{check, limits};
use arrayvec::ArrayVec;

use super::intercept::{Interception, Runner};
use super::problem::{Problem, Setting};
use super::request::{Aim, Mark};
use super::solution::Solutions;
use crate::aim::solve;
use crate::colliders::Ignored;
use crate::defs::{ColliderId, EventType, Search, Shot};
use crate::error::{Error, Result};
use crate::math::Vector;
use crate::options::Declared;
use crate::predict::Prediction;
use crate::sim::{Knot, Simulation};

/// Enough problems to fill registers with flights of like length, and few enough for the cache.
const PROBLEMS_AT_ONCE: usize = 256;

/// Most targets that a search for a pass or a bank shot looks through.
const TARGETS_PASSED: usize = 16;
/// The least time scale of a kind that can be aimed.
const SLOWEST: f64 = 1e-4;

impl Simulation {
    pub(crate) fn aim(&self, aim: Aim) -> Result<Solutions> {
        let setting = self.aim_setting();
        if aim.picks != 0 {
            self.problem(&aim, &setting)?;
            return self.pick(&aim);
        }
        let mut answer = [Solutions::default()];
        solve(&[self.problem(&aim, &setting)?], &mut answer);
        let [answer] = answer;
        Ok(answer)
    }

    pub(crate) fn aim_all(&self, aims: &[Aim]) -> Result<Vec<Solutions>> {
        if aims.iter().any(|aim| aim.picks != 0) {
            return aims.iter().map(|&aim| self.aim(aim)).collect();
        }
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

    /// The clear solutions at the nearest target that has any.
    fn pick(&self, aim: &Aim) -> Result<Solutions> {
        let Aim { shot, picks: layers, range, .. } = *aim;
        let (mut candidates, count) =
            (ArrayVec::<_, { limits::AIM_PICKS }>::new(), Some(limits::AIM_PICKS as u32));
        let search = Search {
            center: shot.position,
            layers,
            range,
            count,
            owner: shot.owner,
            ..Search::blank()
        };
        self.search(&[search], |found| candidates.push(found.target))?;
        for target in candidates {
            let mut answer = self.aim(Aim {
                mark: Mark { target: Some(target), ..aim.mark },
                picks: 0,
                range: None,
                ..*aim
            })?;
            if answer.first_clear().is_some() {
                answer.launches.retain(|launch| !launch.is_blocked);
                return Ok(answer);
            }
        }
        Ok(Solutions::default())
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
        (tick, shot, seconds): (u64, &Shot, f64),
        target: Option<ColliderId>,
        outline: &[Knot],
    ) -> Result<Prediction> {
        let mut passed: Vec<Ignored> = target.map(Ignored::Always).into_iter().collect();
        loop {
            let path =
                self.predict_one(self.unfired_ignoring(tick, shot, seconds, &passed)?, outline);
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
        check::holds(
            "kind",
            rules.law.time_scale >= SLOWEST,
            "cannot be aimed while its time stands still",
        )?;
        check::holds(
            "picks",
            aim.picks == 0 || aim.mark.target.is_none(),
            "cannot be set with a target",
        )?;
        check::holds(
            "range",
            aim.picks != 0 || aim.range.is_none(),
            "is only for an aim that `picks`",
        )?;
        check::holds("spares", aim.spares == 0 || aim.check_obstacles, "needs `check_obstacles`")?;
        Problem::new(aim, rules, setting)
    }
}
