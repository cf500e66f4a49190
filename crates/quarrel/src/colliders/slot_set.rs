//! A set of colliders' slots.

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
        let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
        let Some(held) = self.0.get_mut(word) else { return self.grow_for(slot) };
        std::mem::replace(held, *held | bit) & bit == 0
    }

    #[cold]
    fn grow_for(&mut self, slot: u32) -> bool {
        self.0.resize(slot as usize / 64 + 1, 0);
        self.insert(slot)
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
