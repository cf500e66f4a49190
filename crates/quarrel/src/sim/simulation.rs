//! The state, with the caches and the threads that run it.

use std::ops::Range;
use std::sync::Arc;

use super::history::Change;
use super::mover::TickContext;
use super::output::StepOutput;
use super::pool::Pool;
use super::rounds::Rounds;
use super::state::State;
use super::workers::Workers;
use crate::check;
use crate::colliders::{Broad, CastMemory};
use crate::defs::{Kind, KindId};
use crate::error::Result;
use crate::math::Vector;
use crate::shots::{Group, KindRules};

/// All of a world but its recording.
#[derive(Clone, Debug)]
pub(crate) struct Simulation {
    pub state: State,
    pub output: StepOutput,
    // Caches, which never affect a result.
    pub(super) broad: Broad,
    /// Broad phases for the ticks ahead. Each prediction in progress holds one.
    pub(super) lookaheads: Pool<Broad>,
    pub(super) cast_memories: Pool<CastMemory>,
    pub rounds: Rounds,
    pub workers: Workers,
}

impl Simulation {
    pub(crate) fn new(state: State, event_capacity: usize) -> Self {
        let output =
            StepOutput { events: Vec::with_capacity(event_capacity), ..StepOutput::default() };
        let (broad, lookaheads, cast_memories, rounds) = Default::default();
        let mut sim = Self {
            state,
            output,
            broad,
            lookaheads,
            cast_memories,
            rounds,
            workers: Workers::new(event_capacity),
        };
        (0..sim.state.colliders.slot_count() as u32).for_each(|slot| sim.note_change(slot));
        sim
    }

    pub(crate) fn restore(&mut self, state: &State) {
        self.state.copy_from(state, |slot| {
            self.broad.note_change(slot);
            self.lookaheads.note_change(slot);
        });
        self.output.clear();
    }

    #[inline]
    pub(crate) fn tick_rate(&self) -> f64 {
        self.state.environment.tick_rate
    }

    pub(crate) fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        let State { groups, slots, environment, max_shots, .. } = &mut self.state;
        let id = KindId::at(groups.len());
        groups.push(Group::new(Arc::new(KindRules::new(id, kind, environment)?)));
        slots.reserve(
            groups
                .iter()
                .map(|group| group.rules.def.capacity as u64)
                .sum::<u64>()
                .min(*max_shots as u64) as usize,
        );
        Ok(id)
    }

    pub(crate) fn set_time_scale(&mut self, kind: KindId, time_scale: f64) -> Result<()> {
        let def = self.state.group(kind)?.rules.def.clone().time_scale(time_scale);
        let rules = KindRules::new(kind, def, &self.state.environment)?;
        let was_frozen =
            std::mem::replace(&mut self.state.groups[kind.index()].rules, Arc::new(rules))
                .law
                .time_scale
                == 0.0;
        self.state.groups[kind.index()].sleep.wake_all();
        if was_frozen {
            // Like a new wind, this may move a shot that lost its support while nothing pulled on it.
            self.state.wind_changed_in = self.state.tick;
        }
        Ok(())
    }

    pub(crate) fn set_wind(&mut self, wind: Vector) -> Result<()> {
        let state = &mut self.state;
        check::rate("wind", wind)?;
        if wind != state.environment.wind {
            let before =
                Change::Wind { wind: state.environment.wind, changed_in: state.wind_changed_in };
            state.history.keep(state.tick, before);
            state.set_wind(wind, state.tick);
        }
        Ok(())
    }

    pub(crate) fn note_change(&mut self, slot: u32) {
        self.broad.note_change(slot);
        self.lookaheads.note_change(slot);
    }

    #[inline]
    pub(crate) fn context<'a>(
        &'a self,
        kind: &'a KindRules,
        broad: &'a Broad,
        tick: u64,
    ) -> TickContext<'a> {
        let (environment, colliders) = (&self.state.environment, &self.state.colliders);
        TickContext {
            kind,
            environment,
            colliders,
            broad,
            tick,
            has_new_wind: self.state.wind_changed_in == tick,
        }
    }

    pub(crate) fn borrow_lookahead(&self) -> Box<Broad> {
        self.lookaheads.take().unwrap_or_else(|| Box::new(Broad::of(&self.state.colliders)))
    }

    pub(crate) fn prepare_lookahead(&self, broad: &mut Broad, ticks: &Range<u64>, shots: usize) {
        // Each shot tests the same boxes in every tick of the run.
        broad.prepare(
            &self.state.colliders,
            ticks,
            shots.saturating_mul((ticks.end - ticks.start) as usize),
        );
    }

    pub(crate) fn return_lookahead(&self, broad: Box<Broad>) {
        self.lookaheads.give_back(broad);
    }
}

impl Pool<Broad> {
    #[inline]
    pub(super) fn note_change(&mut self, slot: u32) {
        self.all().iter_mut().for_each(|broad| broad.note_change(slot));
    }
}
