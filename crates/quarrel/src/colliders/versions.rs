//! Tells which colliders a world and a snapshot have in common, without reading them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Numbers are drawn so many at a time, so that worlds on different threads seldom meet.
const BATCH: u64 = 4096;

const NEVER_DRAWN: u64 = u64::MAX;
/// Slots of which one number tells. It is a word of a [`SlotSet`](super::SlotSet).
const RUN: usize = 64;

/// A number for each slot. Within a world and all copies of it, slots with the same number hold the
/// same. The numbers differ from run to run, so they may only ever spare a copy.
#[derive(Debug, Default)]
pub(super) struct Versions {
    of_slots: Vec<u64>,
    /// The latest of each run of slots, which is the same only if all of theirs are.
    of_runs: Vec<u64>,
    /// The first number that none of those has drawn.
    family: Option<Arc<AtomicU64>>,
    unused: Range<u64>,
}

impl Versions {
    /// Must follow every change to a slot. A new slot comes straight after the last.
    #[inline(always)]
    pub(super) fn renew(&mut self, slot: u32) {
        let version = self.fresh();
        for (list, at) in
            [(&mut self.of_slots, slot as usize), (&mut self.of_runs, slot as usize / RUN)]
        {
            match list.get_mut(at) {
                Some(held) => *held = version,
                None => list.push(version),
            }
        }
    }

    /// The same for many slots that are not new, with no copy of the world in between. It gives what renews a
    /// slot, and what must also be called for the run of that.
    #[inline(always)]
    pub(super) fn renewal(&mut self) -> (impl FnMut(u32), impl FnMut(usize)) {
        let (version, of_slots, of_runs) =
            (self.fresh(), &mut self.of_slots[..], &mut self.of_runs);
        (move |slot| of_slots[slot as usize] = version, move |run| of_runs[run] = version)
    }

    #[inline(always)]
    fn fresh(&mut self) -> u64 {
        self.unused.next().unwrap_or_else(|| self.draw())
    }

    #[cold]
    fn draw(&mut self) -> u64 {
        let first = self.family.get_or_insert_default().fetch_add(BATCH, Ordering::Relaxed);
        self.unused = first + 1..first + BATCH;
        first
    }

    /// The slots that may hold something else in `other`, or that only one of the two has.
    pub(super) fn unlike(&self, other: &Self) -> impl Iterator<Item = usize> {
        let (mine, theirs) = (&self.of_slots, &other.of_slots);
        let shared = if self.is_related_to(other) { mine.len().min(theirs.len()) } else { 0 };
        let runs = unlike(&self.of_runs, &other.of_runs).map(|run| run * RUN);
        let slots = runs.flat_map(move |first| first..shared.min(first + RUN));
        let changed = slots.filter(|&slot| mine[slot] != theirs[slot]);
        changed.chain(shared..mine.len().max(theirs.len()))
    }

    fn is_related_to(&self, other: &Self) -> bool {
        self.family.as_ref().map(Arc::as_ptr) == other.family.as_ref().map(Arc::as_ptr)
    }
}

/// The places at which two lists differ. Most of them are alike, and a chunk is quick to compare.
fn unlike(mine: &[u64], theirs: &[u64]) -> impl Iterator<Item = usize> {
    let chunks = mine.chunks(RUN).zip(theirs.chunks(RUN)).enumerate();
    chunks.filter(|(_, (mine, theirs))| mine != theirs).flat_map(|(chunk, (mine, theirs))| {
        let pairs = mine.iter().zip(theirs).zip(chunk * RUN..);
        pairs.filter_map(|((mine, theirs), place)| (mine != theirs).then_some(place))
    })
}

/// A copy never takes the unused numbers, which both would then hand out.
impl Clone for Versions {
    fn clone(&self) -> Self {
        let (of_slots, of_runs) = (self.of_slots.clone(), self.of_runs.clone());
        Self { of_slots, of_runs, family: self.family.clone(), unused: 0..0 }
    }

    fn clone_from(&mut self, other: &Self) {
        if !self.is_related_to(other) {
            (self.family, self.unused) = (other.family.clone(), 0..0);
            self.of_runs.clear();
        }
        self.of_slots.resize(other.of_slots.len(), 0);
        self.of_runs.resize(other.of_runs.len(), NEVER_DRAWN);
        let runs = self.of_runs.chunks_mut(RUN).zip(other.of_runs.chunks(RUN)).enumerate();
        for (chunk, (mine, theirs)) in runs.filter(|(_, (mine, theirs))| mine != theirs) {
            for run in unlike(mine, theirs).map(|run| chunk * RUN + run) {
                let slots = run * RUN..other.of_slots.len().min(run * RUN + RUN);
                self.of_slots[slots.clone()].copy_from_slice(&other.of_slots[slots]);
            }
            mine.copy_from_slice(theirs);
        }
    }
}
