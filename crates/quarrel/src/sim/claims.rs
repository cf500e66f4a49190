//! Colliders that absorb only so many hits. A shot that comes to one waits until all others have
//! flown, and the earliest get the hits, so the result does not depend on rows or threads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::mover::{Fate, Mover};
use super::resolve::Outcome;
use super::simulation::Simulation;
use super::state::State;
use super::workers::{Tick, Worker};
use crate::defs::ColliderId;
use crate::shots::{Group, Place};

/// A shot whose tick is not over, or has not been written back to its row.
#[derive(Clone, Debug)]
pub(crate) struct Open {
    pub place: Place,
    pub mover: Mover,
    /// Whose buffer has its events so far.
    pub worker: usize,
}

/// The memory of a tick in progress, kept from one to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub open: Vec<Open>,
    /// The time, the shot's slot and the index in `open` of each claim, earliest first.
    queue: BinaryHeap<Reverse<(u64, u32, usize)>>,
    /// The indices of those that go on after their claims.
    pub resumed: Vec<usize>,
    /// For each collider's slot, the hits that it has absorbed in this tick.
    absorbed: Vec<u32>,
    struck: Vec<ColliderId>,
}

impl Claims {
    /// Queues the claims of some open shots, for those that have one.
    pub(super) fn queue(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.queue.extend(indices.into_iter().filter_map(|index| {
            let mover = &self.open[index].mover;
            Some(Reverse((mover.claim()?.1.to_bits(), mover.id.0.slot(), index)))
        }));
    }

    /// Answers the earliest claim, if it comes before a fraction of the tick. Returns its shot's index.
    fn judge(
        &mut self,
        before: f64,
        (tick, groups): (&Tick, &[Group]),
        workers: &mut [Worker],
    ) -> Option<usize> {
        let Reverse((time, _, index)) = *self.queue.peek()?;
        if f64::from_bits(time) >= before {
            return None;
        }
        self.queue.pop();
        let Open { place, mover, worker } = &mut self.open[index];
        let id = mover.claim()?.0;
        self.absorbed.resize(self.absorbed.len().max(tick.colliders.slot_count()), 0);
        let count = &mut self.absorbed[id.handle()?.slot() as usize];
        self.struck.extend((*count == 0).then_some(id));
        let is_granted = Some(*count) < tick.colliders.find(id)?.absorbs;
        *count += u32::from(is_granted);
        let context = tick.context(&groups[place.kind].rules);
        mover.settle_claim(is_granted, &context, &mut workers[*worker].buffer);
        Some(index)
    }
}

impl Simulation {
    /// Between a game's rounds: answers claims, earliest first, for as long as no shot that has gone on from one
    /// could make an earlier. It lists those shots.
    pub(super) fn judge_claims(&mut self) {
        let Self { state, output, broad, workers, claims, .. } = self;
        let (tick, groups) = state.split(broad, workers.simd, output);
        let mut before = f64::MAX;
        while let Some(index) = claims.judge(before, (&tick, groups), workers.busy()) {
            let Open { place, mover, .. } = &claims.open[index];
            if mover.fate.is_none() {
                before = before.min(mover.earliest_claim(&tick.context(&groups[place.kind].rules)));
                claims.resumed.push(index);
            }
        }
    }

    /// Finishes the tick of the shots that the workers have held back.
    #[inline]
    pub(super) fn settle_claims(&mut self) {
        let Self { state, output, broad, workers, claims, .. } = self;
        for (worker, held) in workers.busy().iter_mut().enumerate() {
            let first = claims.open.len();
            claims.open.append(&mut held.claims);
            claims.open[first..].iter_mut().for_each(|open| open.worker = worker);
        }
        if claims.open.is_empty() {
            return;
        }
        let (tick, groups) = state.split(broad, workers.simd, output);
        claims.queue(0..claims.open.len());
        while let Some(index) = claims.judge(f64::MAX, (&tick, groups), workers.busy()) {
            let Open { place, mover, worker } = &mut claims.open[index];
            mover.complete(
                &tick.context(&groups[place.kind].rules),
                &mut workers.busy()[*worker].buffer,
            );
            claims.queue([index]);
        }
        self.close_open();
    }

    /// Writes the open shots back to their rows, once their tick is over.
    pub(super) fn close_open(&mut self) {
        let Self { state: State { groups, .. }, workers, claims, .. } = self;
        for Open { place, mover, worker } in claims.open.drain(..) {
            let (group, fate) = (&mut groups[place.kind], mover.fate.unwrap_or(Fate::Flying));
            if fate != if place.row < group.awake { Fate::Flying } else { Fate::Resting } {
                workers.busy()[worker].outcomes.push(Outcome::new(place, mover.id.0.slot(), fate));
            }
            if fate == Fate::Resting {
                group.set_previous(place.row, mover.shot.body.position.coarse);
            }
            if fate != Fate::Ended {
                group.write(place.row, mover.shot);
            }
        }
        for worker in workers.busy() {
            worker.outcomes.sort_unstable_by_key(|outcome| outcome.order);
            worker.buffer.sort();
        }
    }

    /// After a tick: takes the hits that it granted off their colliders.
    #[inline]
    pub(super) fn spend_claims(&mut self) {
        while let Some(id) = self.claims.struck.pop() {
            let slot = id.handle().map_or(0, |it| it.slot() as usize);
            let hits = std::mem::take(&mut self.claims.absorbed[slot]);
            self.absorb(id, hits);
        }
    }

    /// Takes hits off a collider, if it is there and counts them.
    pub(crate) fn absorb(&mut self, id: ColliderId, hits: u32) {
        if let Some(left) = self.state.colliders.find(id).and_then(|it| it.absorbs) {
            let changed = self.set_absorbs(id, Some(left.saturating_sub(hits)));
            debug_assert!(changed.is_ok(), "it is live, and it is no sensor");
        }
    }
}
