//! The state, with the caches and the threads that run it.

use std::ops::Range;

use super::claims::Claims;
use super::history::Change;
use super::mover::TickContext;
use super::output::StepOutput;
use super::pool::{Loan, Pool};
use super::rewind::OtherTime;
use super::rounds::Rounds;
use super::searching::Present;
use super::state::State;
use super::turns::Turns;
use super::workers::Workers;
use crate::check;
use crate::colliders::{Broad, CastMemory, SlotHashes, SlotSet};
use crate::error::Result;
use crate::math::Vector;
use crate::shots::KindRules;

/// All of a world but its recording.
#[derive(Clone, Debug)]
pub(crate) struct Simulation {
    pub state: State,
    pub output: StepOutput,
    // Caches, which never affect a result.
    pub(super) broad: Broad,
    /// Broad phases for the ticks ahead. Each prediction in progress holds one.
    pub(super) lookaheads: Pool<Broad>,
    pub(super) other_time: OtherTime,
    /// Those for the colliders as they stand. Each query in progress holds one.
    pub(super) presents: Pool<Present>,
    pub(super) cast_memories: Pool<CastMemory>,
    slot_hashes: Pool<SlotHashes>,
    pub(super) slot_sets: Pool<SlotSet>,
    pub(super) claims: Claims,
    /// Those of the drives that a tick makes.
    pub(super) parts: Vec<crate::colliders::Move>,
    pub(super) interceptions: super::interception::Interceptions,
    pub(super) spare_births: [Vec<crate::script::Birth>; 2],
    pub turns: Turns,
    /// Since the last tick.
    pub(super) collider_changes: usize,
    pub rounds: Rounds,
    pub workers: Workers,
}

impl Simulation {
    pub(crate) fn new(state: State, event_capacity: usize) -> Self {
        let output =
            StepOutput { events: Vec::with_capacity(event_capacity), ..StepOutput::default() };
        let (broad, lookaheads, presents, cast_memories, slot_hashes, slot_sets, claims, rounds) =
            Default::default();
        let mut sim = Self {
            state,
            output,
            broad,
            lookaheads,
            other_time: OtherTime::default(),
            presents,
            cast_memories,
            slot_hashes,
            slot_sets,
            claims,
            parts: Vec::new(),
            interceptions: Default::default(),
            spare_births: Default::default(),
            turns: Turns::with_capacity(event_capacity),
            collider_changes: 0,
            rounds,
            workers: Workers::new(event_capacity),
        };
        (0..sim.state.colliders.slot_count() as u32).for_each(|slot| sim.broad.note_change(slot));
        sim
    }

    pub(crate) fn restore(&mut self, state: &State) {
        let changed = &mut |slot| {
            self.broad.note_change(slot);
            self.lookaheads.note_change(slot);
            self.presents.all().iter_mut().for_each(|it| it.broad.note_change(slot));
        };
        self.state.copy_from(state, Some(changed));
        self.output.clear();
        self.turns.forget();
    }

    pub(crate) fn hash(&self) -> u64 {
        self.state.hash(&mut self.slot_hashes.lend(Default::default))
    }

    #[inline]
    pub(crate) fn tick_rate(&self) -> f64 {
        self.state.environment.tick_rate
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

    pub(crate) fn set_gravity(&mut self, gravity: Vector) -> Result<()> {
        let state = &mut self.state;
        check::rate("gravity", gravity)?;
        if gravity != state.environment.gravity {
            let before = Change::Gravity {
                gravity: state.environment.gravity,
                changed_in: state.wind_changed_in,
            };
            state.set_gravity(gravity)?;
            state.history.keep(state.tick, before);
            state.groups.iter_mut().for_each(|group| group.sleep.wake_all());
            state.wind_changed_in = state.tick;
        }
        Ok(())
    }

    /// Tells every broad phase of a change to a slot.
    #[inline(always)]
    pub(super) fn tell_broad_phases(&mut self, tell: impl Fn(&mut Broad)) {
        self.tell_of_changes(1, tell);
    }

    /// The same for so many slots.
    #[inline(always)]
    pub(super) fn tell_of_changes(&mut self, count: usize, tell: impl Fn(&mut Broad)) {
        tell(&mut self.broad);
        self.lookaheads.all().iter_mut().for_each(|broad| tell(broad));
        self.presents.all().iter_mut().for_each(|present| tell(&mut present.broad));
        self.collider_changes += count;
    }

    #[inline]
    pub(crate) fn context<'a>(
        &'a self,
        kind: &'a KindRules,
        broad: &'a Broad,
        tick: u64,
    ) -> TickContext<'a> {
        let (environment, colliders) = (&self.state.environment, &self.state.colliders);
        let has_new_wind = self.state.wind_changed_in == tick;
        TickContext {
            kind,
            fields: &self.state.fields,
            environment,
            colliders,
            broad,
            tick,
            has_new_wind,
            is_shared: false,
            corridor: None,
            ray: None,
        }
    }

    pub(crate) fn borrow_lookahead(&self) -> Loan<'_, Broad> {
        self.lookaheads.lend(|| Broad::of(&self.state.colliders))
    }

    pub(crate) fn prepare_lookahead(&self, broad: &mut Broad, ticks: &Range<u64>, shots: usize) {
        // Each shot tests the same boxes in every tick of the run.
        broad.prepare(
            &self.state.colliders,
            ticks,
            shots.saturating_mul((ticks.end - ticks.start) as usize),
        );
    }
}

impl Pool<Broad> {
    #[inline]
    pub(super) fn note_change(&mut self, slot: u32) {
        self.all().iter_mut().for_each(|broad| broad.note_change(slot));
    }
}
