//! How the colliders and the wind stood in the last few ticks.
//!
//! A pose is a closed form of time until the game changes it, so only the changes are kept.

use std::collections::VecDeque;

use super::simulation::Simulation;
use crate::codec::{Reader, Stored, Writer, stored};
use crate::colliders::{Collider, Colliders};
use crate::error::Result;
use crate::math::Vector;
use crate::{check, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// How many ticks back it reaches.
    pub ticks: u64,
    /// Oldest first, each with the tick before which it was made. A thing has one in a tick.
    changes: VecDeque<(u64, Change)>,
    /// For the wind and then each collider's slot, one more than the tick of its latest change.
    noted: Vec<u64>,
}

/// What a change replaced. Exchanging it with the world undoes the change, and a second time redoes
/// it.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for nearly every change")]
pub(crate) enum Change {
    Wind { wind: Vector, changed_in: u64 },
    Collider { slot: u32, collider: Option<Collider>, obstacles_changed_in: u64 },
}

stored! {
    enum Change { 0 Wind { wind, changed_in }, 1 Collider { slot, collider, obstacles_changed_in } }
}

impl History {
    pub(crate) fn new(ticks: u64) -> Self {
        Self { ticks, ..Self::default() }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.ticks = other.ticks;
        self.changes.clone_from(&other.changes);
        self.noted.clone_from(&other.noted);
    }

    /// Keeps `change` if it is the first to its thing before `tick`.
    pub(crate) fn keep(&mut self, tick: u64, change: Change) {
        if self.ticks == 0 {
            return;
        }
        let thing = match change {
            Change::Wind { .. } => 0,
            Change::Collider { slot, .. } => slot as usize + 1,
        };
        self.noted.resize(self.noted.len().max(thing + 1), 0);
        if std::mem::replace(&mut self.noted[thing], tick + 1) == tick + 1 {
            return;
        }
        while self.changes.pop_front_if(|(made, _)| *made + self.ticks <= tick).is_some() {}
        self.changes.push_back((tick, change));
    }

    pub(crate) fn put(&self, to: &mut Writer) {
        self.ticks.put(to);
        to.list_with(self.changes.len(), |index, to| self.changes[index].put(to));
    }

    /// Reads the history of a world that has these colliders before the tick `now`.
    pub(crate) fn take(from: &mut Reader, colliders: &Colliders, now: u64) -> Result<Self> {
        let mut history = Self::new(u64::take(from)?);
        check::not_after("history_ticks", history.ticks, limits::HISTORY_TICKS as u64)?;
        for _ in 0..from.count()? {
            let (tick, change) = Stored::take(from)?;
            check::not_after("history", tick, now)?;
            check::not_after("history", history.changes.back().map_or(0, |it| it.0), tick)?;
            match &change {
                Change::Wind { wind, .. } => check::rate("wind", *wind)?,
                Change::Collider { slot, collider, .. } => {
                    let is_its_own =
                        |it: &Collider| it.id.handle().is_some_and(|id| id.slot() == *slot);
                    let fits = (*slot as usize) < colliders.slot_count()
                        && collider.iter().all(is_its_own);
                    check::holds("history", fits, "must keep each collider in its own slot")?;
                    collider.iter().try_for_each(|it| it.check_stored(tick, colliders.is_flat))?;
                }
            }
            history.keep(tick, change);
        }
        Ok(history)
    }

    fn first_after(&self, tick: u64) -> usize {
        self.changes.partition_point(|(made, _)| *made <= tick)
    }
}

impl Simulation {
    /// What to give [`History::keep`] once the collider in `slot` has been changed.
    #[inline]
    pub(crate) fn before_changing(&self, slot: u32) -> Option<Change> {
        (self.state.history.ticks > 0).then(|| {
            let (collider, obstacles_changed_in) = self.state.colliders.copy_of(slot);
            Change::Collider { slot, collider, obstacles_changed_in }
        })
    }

    /// Sets the clock, the colliders and the wind to a tick between the history's reach and the
    /// present. Shots stay as they are, so the caller must come back before anything steps.
    pub(crate) fn travel_to(&mut self, tick: u64) {
        let history = &self.state.history;
        let (here, there) = (history.first_after(self.state.tick), history.first_after(tick));
        (there..here).rev().chain(here..there).for_each(|index| self.exchange(index));
        self.state.tick = tick;
    }

    fn exchange(&mut self, index: usize) {
        let state = &mut self.state;
        match &mut state.history.changes[index].1 {
            Change::Wind { wind, changed_in } => {
                let wind = std::mem::replace(wind, state.environment.wind);
                let changed_in = std::mem::replace(changed_in, state.wind_changed_in);
                state.set_wind(wind, changed_in);
            }
            Change::Collider { slot, collider, obstacles_changed_in } => {
                state.colliders.exchange(*slot, collider, obstacles_changed_in);
                self.lookaheads.note_change(*slot);
            }
        }
    }
}
