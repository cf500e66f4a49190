//! Counts, which cover the shots that have no name too.

use quarrel::glam::DVec3;
use quarrel::{EventType, KindId};
use serde::Serialize;

use super::{Phase, Run};

/// How many shots of a kind are in each phase, named or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Moving, in the air or on a surface.
    pub flying: u64,
    /// At rest.
    pub resting: u64,
    /// Stuck in something.
    pub stuck: u64,
    /// By an event or by an action, while they were of this kind.
    pub ended: u64,
}

/// An `[[action]]` whose time has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TakenAction<'a> {
    /// Its `type` in the scene.
    #[serde(rename = "type")]
    pub name: &'a str,
    /// Seconds since the run began.
    pub time: f64,
    /// How many shots it caught, if it acts on a region.
    pub shots: Option<u64>,
}

impl Run {
    /// Each kind's name and its shots, in the file's order. This visits every live shot.
    pub fn tallies(&self) -> impl Iterator<Item = (&str, Tally)> {
        self.scene.kinds().map(|(kind, name)| {
            let ended = self.state.ended.get(&kind).copied().unwrap_or(0);
            let mut tally = Tally { ended, ..Tally::default() };
            let ids = self.world.shots(kind).into_iter().flatten();
            for shot in ids.filter_map(|id| self.world.shot(id).ok()) {
                match Phase::of(&shot) {
                    Phase::Stuck => tally.stuck += 1,
                    Phase::Resting => tally.resting += 1,
                    _ => tally.flying += 1,
                }
            }
            (name, tally)
        })
    }

    /// How many shots have been fired: by `[[shot]]`, by emitters and by releases.
    pub fn fired_shots(&self) -> u64 {
        self.world.shot_count() as u64 + self.state.ended.values().sum::<u64>()
    }

    /// How many more were due, but found the world full or were past another of its limits.
    pub fn refused_shots(&self) -> u64 {
        self.state.refused_shots
    }

    /// How many events there have been of each type, those past `max_events` included.
    pub fn event_counts(&self) -> impl Iterator<Item = (EventType, u64)> {
        self.state.event_counts.iter().copied()
    }

    /// The actions so far, in order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = TakenAction<'_>> {
        self.scene.0.actions.iter().zip(&self.state.caught).map(|(action, &shots)| TakenAction {
            name: &action.name,
            time: action.tick as f64 / self.world.tick_rate(),
            shots,
        })
    }

    /// Where shots of which kind come from: each emitter as it now stands, and each `[[shot]]` that
    /// was due in the latest call to [`Run::step`] or [`Run::step_up_to`].
    #[doc(hidden)]
    pub fn muzzles(&self) -> impl Iterator<Item = (KindId, DVec3)> {
        let emitters = self.scene.0.emitters.iter().filter_map(|emitter| {
            let Some(host) = emitter.ride else { return Some((emitter.kind, emitter.position)) };
            let host = self.world.collider(host).ok()?;
            Some((emitter.kind, host.position + host.rotation * emitter.position))
        });
        let (plan, launches) = (&self.scene.0, &self.state.launches);
        let muzzle = |place: usize| (plan.shots[place].kind, launches.start(plan, place)[0]);
        emitters.chain(self.latest_places().map(muzzle))
    }
}
