//! Which shots have names, and what is known of each.
//!
//! The world holds all that there is to know of a live shot, so a tick costs a name nothing. A
//! shot's record is read only once the world no longer tells of it.

use quarrel::{Event, FlightReport, KindId, ShotId, World};
use serde::{Deserialize, Serialize};

use super::Phase;
use super::state::State;
use crate::plan::Plan;

/// The latest that is known of a named shot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub phase: Phase,
    pub kind: KindId,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub flight: Option<FlightReport>,
}

impl Record {
    fn of_live(id: ShotId, world: &World) -> Option<Self> {
        let shot = world.shot(id).ok()?;
        let (position, velocity) = (shot.position.into(), shot.velocity.into());
        let flight = world.flight_report(id).ok();
        Some(Self { phase: Phase::of(&shot), kind: shot.kind, position, velocity, flight })
    }
}

impl State {
    /// Gives a shot the name of the one at `place` in the plan, which an earlier one then loses.
    pub(super) fn name(&mut self, id: ShotId, place: u32) {
        if let Some(earlier) = self.ids.insert(place, id) {
            self.live.remove(&earlier);
        }
        self.live.insert(id, place);
        self.records.remove(&place);
    }

    /// There is none before the shot is fired.
    pub(super) fn record(&self, place: u32, world: &World) -> Option<Record> {
        let live = self.ids.get(&place).and_then(|&id| Record::of_live(id, world));
        live.or_else(|| self.records.get(&place).copied())
    }

    pub(super) fn has_ended(&self, place: u32) -> bool {
        self.records.get(&place).is_some_and(|it| it.phase == Phase::Ended)
    }

    /// The place in the plan of an event's shot, if that has a name.
    pub(super) fn follow_named(&mut self, event: &Event, world: &World) -> Option<u32> {
        let place = *self.live.get(&event.shot())?;
        if event.ended() {
            let (position, velocity) = (event.position().into(), event.velocity().into());
            let flight = world.flight_report(event.shot()).ok();
            let record =
                Record { phase: Phase::Ended, kind: event.kind(), position, velocity, flight };
            self.records.insert(place, record);
        }
        Some(place)
    }

    /// Forgets the id of a shot that has ended.
    pub(super) fn unname(&mut self, id: ShotId) {
        if let Some(place) = self.live.remove(&id) {
            self.ids.remove(&place);
        }
    }

    /// Before a call that may end shots with no event: notes each as it is now.
    pub(super) fn record_live(&mut self, world: &World) {
        let live = self.live.iter();
        self.records.extend(live.filter_map(|(&id, &at)| Some((at, Record::of_live(id, world)?))));
    }

    /// Ends the shots that an action has ended, or whose last events were dropped.
    pub(super) fn end_missing(&mut self, plan: &Plan, world: &World) {
        for (id, place) in self.live.extract_if(.., |&id, _| world.shot(id).is_err()) {
            let planned = &plan.shots[place as usize];
            let record = self.records.entry(place).or_insert(Record {
                phase: Phase::Ended,
                kind: planned.kind,
                position: planned.position.into(),
                velocity: [0.0; 3],
                flight: None,
            });
            record.phase = Phase::Ended;
            if let Ok(flight) = world.flight_report(id) {
                (record.position, record.flight) = (flight.position().into(), Some(flight));
            }
            self.ids.remove(&place);
        }
    }
}
