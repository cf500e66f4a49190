//! Tells which colliders a world and a snapshot have in common, without reading them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Numbers are drawn so many at a time, so that worlds on different threads seldom meet.
const BATCH: u64 = 4096;

/// A number for each slot. Within a world and all copies of it, slots with the same number hold the
/// same. The numbers differ from run to run, so they may only ever spare a copy.
#[derive(Debug, Default)]
pub(super) struct Versions {
    of_slots: Vec<u64>,
    /// The first number that none of those has drawn.
    family: Option<Arc<AtomicU64>>,
    unused: Range<u64>,
}

impl Versions {
    /// Must follow every change to a slot. A new slot comes straight after the last.
    #[inline(always)]
    pub(super) fn renew(&mut self, slot: u32) {
        let version = self.fresh();
        match self.of_slots.get_mut(slot as usize) {
            Some(held) => *held = version,
            None => self.of_slots.push(version),
        }
    }

    /// The same for many slots that are not new, with no copy of the world in between.
    #[inline(always)]
    pub(super) fn renewal(&mut self) -> impl FnMut(u32) {
        let (version, of_slots) = (self.fresh(), &mut self.of_slots[..]);
        move |slot| of_slots[slot as usize] = version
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
        let pairs = mine[..shared].iter().zip(theirs).enumerate();
        let changed = pairs.filter_map(|(slot, (mine, theirs))| (mine != theirs).then_some(slot));
        changed.chain(shared..mine.len().max(theirs.len()))
    }

    fn is_related_to(&self, other: &Self) -> bool {
        self.family.as_ref().map(Arc::as_ptr) == other.family.as_ref().map(Arc::as_ptr)
    }
}

/// A copy never takes the unused numbers, which both would then hand out.
impl Clone for Versions {
    fn clone(&self) -> Self {
        Self { of_slots: self.of_slots.clone(), family: self.family.clone(), unused: 0..0 }
    }

    fn clone_from(&mut self, other: &Self) {
        self.of_slots.clone_from(&other.of_slots);
        if !self.is_related_to(other) {
            (self.family, self.unused) = (other.family.clone(), 0..0);
        }
    }
}
