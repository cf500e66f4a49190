//! Finding shots by their tags.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Scans that take as long as building the index, and slots that a scan reads in the time of one
/// change to it.
const SCANS_PER_BUILD: usize = 64;
const SLOTS_PER_CHANGE: usize = 128;

/// An index of tags and slots, which exists only while lookups are common enough to pay for it.
#[derive(Debug, Default)]
pub(super) struct Tags {
    index: OnceLock<BTreeSet<(u64, u32)>>,
    /// Since the index was last dropped.
    lookups: AtomicUsize,
    changes: usize,
}

/// A copy starts without.
impl Clone for Tags {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tags {
    /// The lowest slot from `first` on that has a tag other than 0. `tags` are those of all slots.
    pub(super) fn find(
        &self,
        tag: u64,
        first: u32,
        tags: impl Iterator<Item = u64>,
    ) -> Option<u32> {
        let tags = tags.zip(0..);
        if self.lookups.fetch_add(1, Relaxed) < SCANS_PER_BUILD {
            return tags.skip(first as usize).find(|it| it.0 == tag).map(|it| it.1);
        }
        let index = self.index.get_or_init(|| tags.filter(|it| it.0 != 0).collect());
        index.range((tag, first)..=(tag, u32::MAX)).next().map(|it| it.1)
    }

    /// Without one, no change need be noted.
    #[inline(always)]
    pub(super) fn has_index(&mut self) -> bool {
        self.index.get_mut().is_some()
    }

    /// Notes a change to the tag of one of so many slots.
    #[inline(always)]
    pub(super) fn note(&mut self, slot: u32, [old, new]: [u64; 2], slots: usize) {
        if self.has_index() && old != new {
            self.change(slot, [old, new], slots);
        }
    }

    #[cold]
    fn change(&mut self, slot: u32, [old, new]: [u64; 2], slots: usize) {
        self.changes += 1;
        if self.changes * SLOTS_PER_CHANGE / slots > *self.lookups.get_mut() {
            *self = Self::default();
        } else if let Some(index) = self.index.get_mut() {
            index.remove(&(old, slot));
            index.extend((new != 0).then_some((new, slot)));
        }
    }
}
