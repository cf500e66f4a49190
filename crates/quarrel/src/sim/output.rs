//! What the latest call that ran ticks has to tell.

use crate::defs::{Counters, Event, ShotId};
use crate::flight::FlightReport;

#[derive(Clone, Debug, Default)]
pub(crate) struct StepOutput {
    pub events: Vec<Event>,
    pub dropped_events: u64,
    pub refused_shots: u64,
    pub stopped_scripts: u64,
    /// Of the latest tick, in whichever call that ran.
    pub counters: Counters,
    /// Of the shots that ended, ordered by id.
    pub reports: Vec<(ShotId, FlightReport)>,
}

impl StepOutput {
    pub(crate) fn clear(&mut self) {
        self.events.clear();
        (self.dropped_events, self.refused_shots, self.stopped_scripts) = (0, 0, 0);
        self.reports.clear();
    }

    pub(crate) fn refuse(&mut self, shots: u64) {
        self.refused_shots = self.refused_shots.saturating_add(shots);
    }

    pub(crate) fn finish(&mut self) {
        self.reports.sort_unstable_by_key(|&(id, _)| id);
    }
}
