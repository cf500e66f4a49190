//! A set of colliders' slots.

use std::ops::Range;

/// A bit for each slot.
#[derive(Debug, Default)]
pub(crate) struct SlotSet(Vec<u64>);

impl Clone for SlotSet {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }
}

impl SlotSet {
    /// Returns whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, slot: u32) -> bool {
        self.insert_word(slot as usize / 64, 1 << (slot % 64))
    }

    #[inline(always)]
    pub(super) fn insert_word(&mut self, word: usize, bits: u64) -> bool {
        let Some(held) = self.0.get_mut(word) else { return self.grow_for(word, bits) };
        std::mem::replace(held, *held | bits) & bits == 0
    }

    #[cold]
    fn grow_for(&mut self, word: usize, bits: u64) -> bool {
        self.0.resize((word + 1).next_multiple_of(16), 0);
        self.insert_word(word, bits)
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        if let Some(word) = self.0.get_mut(slot as usize / 64) {
            *word &= !(1 << (slot % 64));
        }
    }

    #[inline(always)]
    pub(crate) fn has(&self, slot: u32) -> bool {
        self.0.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes out all that `other` has.
    pub(crate) fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, theirs)| *word &= !theirs);
    }

    /// Visits its slots: with true, runs of those that `other` has too; with false, each of the rest.
    #[inline(always)]
    pub(super) fn split_by(&self, other: Option<&Self>, mut visit: impl FnMut(Range<u32>, bool)) {
        for (word, &bits) in (0..).zip(&self.0).filter(|it| *it.1 != 0) {
            let shared = other.and_then(|it| it.0.get(word as usize)).map_or(0, |it| it & bits);
            let mut rest = bits;
            while rest != 0 {
                let first = rest.trailing_zeros();
                let run = (shared >> first).trailing_ones();
                let end = first + run.max(1);
                visit(64 * word + first..64 * word + end, run > 0);
                rest &= u64::MAX.unbounded_shl(end);
            }
        }
    }

    /// In rising order.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        let (mut next, mut rest) = (0, 0u64);
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = *self.0.get(next)?;
                next += 1;
            }
            let slot = 64 * (next as u32 - 1) + rest.trailing_zeros();
            rest &= rest - 1;
            Some(slot)
        })
    }
}

/// Gathers slots into words of a set, since a crowd mostly comes in order.
pub(super) struct Marks<F> {
    /// Is given each word's number and its bits.
    take: F,
    word: u32,
    bits: u64,
}

impl<F: FnMut(usize, u64)> Marks<F> {
    #[inline(always)]
    pub(super) fn new(take: F) -> Self {
        Self { take, word: 0, bits: 0 }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, slot: u32) {
        if slot / 64 != self.word {
            self.flush();
            self.word = slot / 64;
        }
        self.bits |= 1 << (slot % 64);
    }

    /// Must come last.
    #[inline(always)]
    pub(super) fn flush(&mut self) {
        let bits = std::mem::take(&mut self.bits);
        if bits != 0 {
            (self.take)(self.word as usize, bits);
        }
    }
}
