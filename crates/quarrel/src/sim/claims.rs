//! Colliders that absorb only so many hits. A shot that comes to one waits until all others have
//! flown, and the earliest get the hits, so the result does not depend on rows or threads.

use super::mover::{Fate, Mover};
use super::resolve::Outcome;
use super::simulation::Simulation;
use super::state::State;
use crate::defs::ColliderId;
use crate::shots::Place;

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
    /// The time, the shot's slot and the index in `open` of each claim.
    queue: Vec<(u64, u32, usize)>,
    /// For each collider's slot, the hits that it has absorbed in this tick.
    absorbed: Vec<u32>,
    struck: Vec<ColliderId>,
}

impl Simulation {
    /// Answers each claim of an open shot, earliest first. Returns whether there were any.
    pub(super) fn judge_claims(&mut self) -> bool {
        let Self { state, output, broad, workers, claims, .. } = self;
        let Claims { open, queue, absorbed, struck } = claims;
        queue.clear();
        queue.extend(open.iter().enumerate().filter_map(|(index, Open { mover, .. })| {
            Some((mover.claim()?.1.to_bits(), mover.id.0.slot(), index))
        }));
        queue.sort_unstable();
        let (tick, groups) = state.split(broad, workers.simd, output);
        for &(.., index) in queue.iter() {
            let Open { place, mover, worker } = &mut open[index];
            let claimed =
                mover.claim().and_then(|(id, _)| Some((tick.colliders.find(id)?, id.handle()?)));
            let Some((collider, handle)) = claimed else { continue };
            absorbed.resize(absorbed.len().max(tick.colliders.slot_count()), 0);
            let count = &mut absorbed[handle.slot() as usize];
            struck.extend((*count == 0).then_some(collider.id));
            let is_granted = Some(*count) < collider.absorbs;
            *count += u32::from(is_granted);
            let buffer = &mut workers.busy()[*worker].buffer;
            mover.settle_claim(is_granted, &tick.context(&groups[place.kind].rules), buffer);
        }
        !queue.is_empty()
    }

    /// Finishes the tick of the shots that the workers have held back.
    #[inline]
    pub(super) fn settle_claims(&mut self) {
        for (worker, held) in self.workers.busy().iter_mut().enumerate() {
            self.claims.open.extend(held.claims.drain(..).map(|open| Open { worker, ..open }));
        }
        if self.claims.open.is_empty() {
            return;
        }
        while self.judge_claims() {
            let Self { state, output, broad, workers, claims, .. } = self;
            let (tick, groups) = state.split(broad, workers.simd, output);
            for Open { place, mover, worker } in &mut claims.open {
                let buffer = &mut workers.busy()[*worker].buffer;
                mover.complete(&tick.context(&groups[place.kind].rules), buffer);
            }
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
