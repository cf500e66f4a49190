//! Choosing the shots to predict, and their ticks.

use std::ops::Range;

use super::forecast::{Forecast, Subject};
use super::prediction::Prediction;
use crate::colliders::Ignored;
use crate::defs::{Shot, ShotId};
use crate::error::{Error, Result};
use crate::sim::{Fate, Knot, Mover, Simulation};
use crate::{check, limits};

/// Ticks by which a time may pass a whole number of them through rounding.
const ROUNDING: f64 = 1e-6;

impl Simulation {
    pub(crate) fn predict_from(&self, tick: u64, shot: &Shot, seconds: f64) -> Result<Prediction> {
        if !(self.state.tick..=self.state.tick + limits::TICKS).contains(&tick) {
            return Err(Error::invalid(
                "tick",
                format_args!("must be within {} from the world's tick on", limits::TICKS),
            ));
        }
        Ok(self.predict_one(self.unfired(tick, shot, seconds)?, &[]))
    }

    pub(crate) fn forecast(
        &self,
        unfired: &[Shot],
        live: &[ShotId],
        seconds: f64,
    ) -> Result<Forecast<'_>> {
        let ticks = self.ticks_ahead(0, 0.0, seconds)?.end.max(1) as usize;
        check::count(
            "seconds",
            ticks.saturating_mul(unfired.len() + live.len()),
            limits::PREDICTED_TICKS,
        )?;
        let unfired = unfired.iter().map(|shot| self.unfired(self.state.tick, shot, seconds));
        let subjects = unfired.chain(live.iter().map(|&shot| self.live(shot, seconds)));
        Ok(Forecast::new(self, subjects.collect::<Result<_>>()?))
    }

    /// Where it can, it leaps from knot to knot of an `outline` of its free flight.
    pub(crate) fn predict_one(&self, mut subject: Subject, outline: &[Knot]) -> Prediction {
        let mut broad = self.borrow_lookahead();
        while subject.is_due_by(u64::MAX) {
            let ticks = subject.next_run();
            self.prepare_lookahead(&mut broad, &ticks, 1);
            subject.run_along(outline, self, &broad, ticks.end - 1);
        }
        subject.into_prediction(self)
    }

    pub(crate) fn unfired(&self, tick: u64, shot: &Shot, seconds: f64) -> Result<Subject> {
        self.unfired_ignoring(tick, shot, seconds, &[])
    }

    pub(crate) fn unfired_ignoring(
        &self,
        tick: u64,
        shot: &Shot,
        seconds: f64,
        ignored: &[Ignored],
    ) -> Result<Subject> {
        let mut scalar = self.launch(shot)?;
        scalar.passing.ignored.extend_from_slice(ignored);
        let ticks = self.ticks_ahead(tick, scalar.delay, seconds)?;
        let mover = Mover::new(scalar, self.state.slots.next_id(), shot.tag);
        Ok(Subject::new(shot.kind, mover, ticks))
    }

    pub(crate) fn live(&self, shot: ShotId, seconds: f64) -> Result<Subject> {
        let place = self.state.slots.find(shot)?;
        let group = &self.state.groups[place.kind];
        let mut mover =
            Mover::new(group.read(place.row), shot, self.state.slots.id_and_tag(shot.0.slot()).1);
        mover.fate = Some(if place.row < group.awake { Fate::Flying } else { Fate::Resting });
        let ticks = self.ticks_ahead(self.state.tick, mover.shot.delay, seconds)?;
        Ok(Subject::new(group.rules.id, mover, ticks))
    }

    fn ticks_ahead(&self, first: u64, delay: f32, seconds: f64) -> Result<Range<u64>> {
        check::within("seconds", seconds, 0.0, limits::PREDICTED_TICKS as f64 / self.tick_rate())?;
        Ok(first..first + (f64::from(delay) + seconds * self.tick_rate() - ROUNDING).ceil() as u64)
    }
}
