//! Timing rockets so that they arrive together.

use crate::defs::{EventType, Shot, Station};
use crate::error::{Error, Result};
use crate::sim::Simulation;
use crate::{check, limits};

/// Flights that are predicted for one rocket, at most. It usually takes three.
const MOST_TRIALS: usize = 12;

impl Simulation {
    pub(crate) fn time_salvo(&self, shots: &[Shot], seconds: f64) -> Result<Vec<Station>> {
        let ticks = (seconds * self.tick_rate()) as usize;
        check::count("seconds", ticks.saturating_mul(shots.len()), limits::PREDICTED_TICKS)?;
        let first_trial = |(index, shot): (usize, &Shot)| {
            let refusal =
                |cause| Error::invalid("shots", cause).about(format_args!("shot {index}"));
            let (pilot, orders) =
                (&self.state.group(shot.kind)?.rules.pilot, self.launch(shot)?.orders);
            let wait = pilot.as_ref().and_then(|pilot| pilot.wait(&orders));
            let wait = wait.ok_or_else(|| refusal("must all be rockets"))?;
            let time = self.burst_time(shot, wait, seconds)?;
            Ok((wait, time.ok_or_else(|| refusal("must all burst within `seconds`"))?))
        };
        let trials = shots.iter().enumerate().map(first_trial).collect::<Result<Vec<_>>>()?;
        let due = trials.iter().map(|&(_, time)| time).fold(0.0, f64::max);
        let timed = |(shot, first): (&Shot, (f64, f64))| {
            Ok(shot.station.wait_time(self.wait_to_burst_at(due, shot, first, seconds)?))
        };
        shots.iter().zip(trials).map(timed).collect()
    }

    /// The secant method from a wait and its time: the goal moves on while a rocket waits.
    fn wait_to_burst_at(
        &self,
        due: f64,
        shot: &Shot,
        first: (f64, f64),
        seconds: f64,
    ) -> Result<f64> {
        let (mut best, mut last, mut slope) = (first, first, 1.0);
        for _ in 1..MOST_TRIALS {
            if (best.1 - due).abs() <= 1.0 / self.tick_rate() {
                break;
            }
            let wait = (last.0 + (due - last.1) / slope).max(first.0);
            let Some(time) = self.burst_time(shot, wait, seconds)? else {
                slope *= 2.0;
                continue;
            };
            if wait != last.0 {
                slope = ((time - last.1) / (wait - last.0)).clamp(0.2, 5.0);
            }
            last = (wait, time);
            if (time - due).abs() < (best.1 - due).abs() {
                best = last;
            }
        }
        Ok(best.0)
    }

    fn burst_time(&self, shot: &Shot, wait: f64, seconds: f64) -> Result<Option<f64>> {
        let trial = shot.held(false).station(shot.station.wait_time(wait));
        let flight = self.predict_from(self.state.tick, &trial, seconds)?;
        let end = flight.events().iter().find(|event| event.ended());
        Ok(end.filter(|event| event.event_type() == EventType::Burst).map(|event| event.time()))
    }
}
