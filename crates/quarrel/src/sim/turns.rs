//! Where the last tick's paths were not straight, for drawing shots between ticks.
//!
//! A shot is drawn back along its velocity. That needs no memory, and is right for all but the few
//! that set off, bounced or were changed since the tick began, which are listed here.

use super::state::State;
use crate::defs::{Event, EventType, Response, ShotId};
use crate::math::{Lanes, V3};
use crate::shots::{COARSE, Cells, Group, ScalarShot, VELOCITY};

/// The end of a straight piece of a shot's path.
#[derive(Clone, Copy, Debug)]
struct Turn {
    shot: ShotId,
    /// Of the tick.
    fraction: f32,
    /// `None` for where the shot is now.
    position: Option<V3<f32>>,
    /// The move that a whole tick on the piece would be.
    step: V3<f32>,
}

/// It never affects a result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turns {
    /// Each shot's are in their order.
    last: Vec<Turn>,
    /// Of shots that set off part-way through the next tick.
    births: Vec<Turn>,
}

impl Turns {
    pub(super) fn with_capacity(events: usize) -> Self {
        Self { last: Vec::with_capacity(events), births: Vec::with_capacity(events) }
    }

    pub(super) fn forget(&mut self) {
        self.last.clear();
        self.births.clear();
    }

    #[inline]
    pub(super) fn note_birth(&mut self, shot: ShotId, state: &ScalarShot) {
        if state.delay > 0.0 {
            let position = Some(state.body.position.coarse);
            self.births.push(Turn { shot, fraction: state.delay, position, step: V3::default() });
        }
    }

    /// For a new shot that is about to get a row among those that have flown.
    pub(super) fn note_unflown(&mut self, shot: ShotId) {
        self.last.push(Turn { shot, fraction: 1.0, position: None, step: V3::default() });
    }

    /// For a shot that is about to get a row among the new ones.
    pub(super) fn note_change(&mut self, shot: ShotId, group: &Group, row: usize) {
        if row < group.flown {
            self.last.push(Turn {
                shot,
                fraction: 1.0,
                position: None,
                step: group.last_step(row),
            });
        }
    }

    /// Comes once the tick's shots have their rows, and before it releases any.
    #[inline]
    pub(super) fn end_tick(&mut self, groups: &mut [Group], events: &[Event]) {
        self.last.clear();
        self.last.append(&mut self.births);
        let mut may_turn = false;
        for group in groups.iter_mut() {
            group.flown = group.awake;
            let kind = &group.rules.def;
            may_turn |= group.len() > 0
                && (kind.bounce.is_some()
                    || kind.chain.is_some()
                    || kind.responses.has(Response::Stick));
        }
        let turns = events.iter().take_while(|_| may_turn);
        let turns = turns.filter(|it| match it.event_type {
            EventType::Hit => !it.ended && groups[usize::from(it.kind)].rules.def.chain.is_some(),
            other => matches!(other, EventType::Bounce | EventType::Stick),
        });
        self.last.extend(turns.map(|event| Turn {
            shot: event.shot,
            fraction: event.fraction,
            position: Some(event.position.narrow()),
            step: event.velocity.scaled(groups[usize::from(event.kind)].rules.law.tick.dt),
        }));
    }

    /// Those of a kind's live shots, by row.
    fn of(&self, group: &Group, state: &State) -> Vec<(usize, Turn)> {
        let places =
            self.last.iter().filter_map(|turn| Some((state.slots.find(turn.shot).ok()?, *turn)));
        let own = places.filter(|(place, _)| place.kind == group.rules.id.index());
        let mut turns: Vec<_> = own.map(|(place, turn)| (place.row, turn)).collect();
        turns.sort_by_key(|&(row, _)| row);
        turns
    }

    /// The paths of a kind's shots through the last tick.
    pub(crate) fn paths<'a>(&self, group: &'a Group, state: &State) -> Paths<'a> {
        Paths { group, turns: self.of(group, state), next: 0 }
    }
}

impl Group {
    /// The move of a whole tick that ends where a shot is.
    #[inline(always)]
    fn last_step(&self, row: usize) -> V3<f32> {
        let cells = self.table.row(row);
        if row < self.awake {
            return self.flown_step(&cells);
        }
        // A stuck shot moves with its host, in the time of the world.
        cells.get3(VELOCITY).scaled(self.rules.law.dt as f32)
    }

    /// The same, for shots that are awake.
    #[inline(always)]
    pub(super) fn flown_step<L: Lanes>(&self, cells: &impl Cells<L>) -> V3<L> {
        match self.layout.previous {
            Some(previous) => cells.get3(COARSE) - cells.get3(previous),
            None => cells.get3(VELOCITY).scaled(self.rules.law.tick.dt),
        }
    }
}

/// See [`Turns::paths`]. Its rows must be asked for in rising order.
pub(crate) struct Paths<'a> {
    group: &'a Group,
    turns: Vec<(usize, Turn)>,
    /// The first of those that is of no earlier row than the latest.
    next: usize,
}

impl Paths<'_> {
    #[inline(always)]
    fn turns_of(&mut self, row: usize) -> impl Iterator<Item = &Turn> {
        while self.turns.get(self.next).is_some_and(|it| it.0 < row) {
            self.next += 1;
        }
        self.turns[self.next..].iter().take_while(move |it| it.0 == row).map(|it| &it.1)
    }

    /// The first row from this one on that may not have flown straight through the whole tick.
    #[inline]
    pub(super) fn next_bent(&mut self, row: usize) -> usize {
        _ = self.turns_of(row);
        let turned = self.turns.get(self.next).map_or(usize::MAX, |it| it.0);
        turned.min(self.group.flown.min(self.group.awake).max(row))
    }

    /// Where a shot was at a fraction of the tick.
    #[inline(always)]
    pub(crate) fn at(&mut self, row: usize, fraction: f32) -> V3<f32> {
        let group = self.group;
        let position = group.table.row(row).get3(COARSE);
        if group.previous(row).is_none() {
            if let Some(turn) = self.turns_of(row).find(|turn| turn.fraction > fraction) {
                return turn.position.unwrap_or(position) - turn.step * (turn.fraction - fraction);
            } else if (group.flown..group.awake).contains(&row) {
                return position;
            }
        }
        position - group.last_step(row) * (1.0 - fraction)
    }

    /// The corners of a shot's path, from the start of the tick to its end.
    pub(crate) fn corners(&mut self, row: usize) -> impl Iterator<Item = V3<f32>> {
        let ends = [0.0, 1.0].map(|fraction| self.at(row, fraction));
        let turns = self.turns_of(row).filter_map(|turn| turn.position);
        [ends[0]].into_iter().chain(turns).chain([ends[1]])
    }
}
