//! Shot ids: which kind and row each names, and the shot's tag.

use super::tags::Tags;
use crate::codec::{Digest, Reader, Stored, Writer};
use crate::defs::{Handle, ShotId};
use crate::error::{Error, Result};
use crate::math::prefetch;
use crate::{check, limits};

const ROW_BITS: u32 = 24;
const KIND_BITS: u32 = 12;
const GENERATIONS: u64 = 1 << (64 - ROW_BITS - KIND_BITS);
const ROW_MASK: u64 = (1 << ROW_BITS) - 1;
/// The free slots are a stack, in which each names the one so many below it. Taking one then does not
/// wait for the one before.
const LINKS: usize = 16;
/// The kind of a free slot, whose row is that link.
const FREE: usize = (1 << KIND_BITS) - 1;
const _: () = assert!(limits::KINDS <= FREE && limits::SHOTS as u64 <= ROW_MASK);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub kind: usize,
    pub row: usize,
}

/// Of a slot while a stored form is being read.
const UNCLAIMED: Place = Place { kind: FREE, row: ROW_MASK as usize };

/// Generation, kind and row in one word, then the tag.
type Entry = [u64; 2];

#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    entries: Vec<Entry>,
    /// The highest of the stack, each by its height.
    highest_free: [u32; LINKS],
    live: usize,
    tags: Tags,
}

#[inline]
fn pack(generation: u32, place: Place) -> u64 {
    (u64::from(generation) << KIND_BITS | place.kind as u64) << ROW_BITS | place.row as u64
}

#[inline]
fn unpack(word: u64) -> (u32, Place) {
    let place = Place { kind: (word >> ROW_BITS) as usize & FREE, row: (word & ROW_MASK) as usize };
    ((word >> (ROW_BITS + KIND_BITS)) as u32, place)
}

/// Takes the free slot that is on `top` of the stack, and returns it with its generation.
#[inline(always)]
fn reuse(entries: &mut [Entry], top: &mut u32, place: Place, tag: u64) -> (u32, u32) {
    let (slot, entry) = (*top, &mut entries[*top as usize]);
    let (generation, link) = unpack(entry[0]);
    (*entry, *top) = ([pack(generation, place), tag], link.row as u32);
    prefetch(entries.as_ptr().wrapping_add(link.row));
    (slot, generation)
}

impl Slots {
    #[inline]
    pub(crate) fn live(&self) -> usize {
        self.live
    }

    /// Of all slots, live or free.
    pub(crate) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn reserve(&mut self, shots: usize) {
        self.entries.reserve_exact(shots.saturating_sub(self.entries.len()));
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
        (self.highest_free, self.live) = (other.highest_free, other.live);
        self.tags = Tags::default();
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.numbers(&self.entries);
        digest.numbers(&self.highest_free);
    }

    /// The place in `highest_free` of the top of the stack, if that has any.
    #[inline(always)]
    fn top(&self) -> Option<usize> {
        (self.entries.len() - self.live).checked_sub(1).map(|height| height % LINKS)
    }

    /// The id that the next shot will get.
    pub(crate) fn next_id(&self) -> ShotId {
        match self.top() {
            Some(top) => self.id_and_tag(self.highest_free[top]).0,
            None => ShotId(Handle::new(self.live as u32, 1)),
        }
    }

    #[inline(always)]
    pub(crate) fn occupy(&mut self, place: Place, tag: u64) -> ShotId {
        let (mut slot, mut generation) = (self.live as u32, 1);
        if let Some(top) = self.top() {
            (slot, generation) = reuse(&mut self.entries, &mut self.highest_free[top], place, tag);
        } else {
            self.entries.push([pack(generation, place), tag]);
        }
        self.live += 1;
        self.tags.note(slot, [0, tag], self.entries.len());
        ShotId(Handle::new(slot, generation))
    }

    /// The same for so many rows from `first` on, whose slots it adds to `of_rows`.
    #[inline]
    pub(crate) fn occupy_all(
        &mut self,
        first: Place,
        count: usize,
        tag: impl Fn(usize) -> u64,
        of_rows: &mut Vec<u32>,
    ) {
        let (height, place) =
            (self.entries.len() - self.live, |index| Place { row: first.row + index, ..first });
        let reused = if self.tags.has_index() { 0 } else { count.min(height) };
        let (entries, highest, known) =
            (&mut self.entries[..], &mut self.highest_free, of_rows.len());
        of_rows.resize(known + reused, 0);
        for (index, slot) in of_rows[known..].iter_mut().enumerate() {
            let top = &mut highest[(height - 1 - index) % LINKS];
            *slot = reuse(entries, top, place(index), tag(index)).0;
        }
        self.live += reused;
        of_rows.extend((reused..count).map(|index| self.occupy(place(index), tag(index)).0.slot()));
    }

    #[inline]
    pub(crate) fn free(&mut self, slot: u32) {
        self.tags.note(slot, [self.entries[slot as usize][1], 0], self.entries.len());
        let link = self.stack(slot, self.entries.len() - self.live);
        let entry = &mut self.entries[slot as usize];
        let next = u64::from(unpack(entry[0]).0) + 1;
        let generation = if next == GENERATIONS { 1 } else { next as u32 };
        *entry = [pack(generation, link), 0];
        self.live -= 1;
    }

    /// Puts a slot on top of so many free ones, and returns the place that it must then have.
    #[inline(always)]
    fn stack(&mut self, slot: u32, height: usize) -> Place {
        Place {
            kind: FREE,
            row: std::mem::replace(&mut self.highest_free[height % LINKS], slot) as usize,
        }
    }

    pub(crate) fn find(&self, id: ShotId) -> Result<Place> {
        let entry = self.entries.get(id.0.slot() as usize).map(|entry| unpack(entry[0]));
        match entry {
            Some((generation, place)) if generation == id.0.generation() && place.kind != FREE => {
                Ok(place)
            }
            _ => Err(Error::stale("shot")),
        }
    }

    #[inline]
    pub(crate) fn place(&self, slot: u32) -> Place {
        unpack(self.entries[slot as usize][0]).1
    }

    #[inline]
    pub(crate) fn set_place(&mut self, slot: u32, place: Place) {
        let word = &mut self.entries[slot as usize][0];
        *word = pack(unpack(*word).0, place);
    }

    #[inline]
    pub(crate) fn prefetch(&self, slot: u32) {
        prefetch(self.entries.as_ptr().wrapping_add(slot as usize));
    }

    #[inline]
    pub(crate) fn id_and_tag(&self, slot: u32) -> (ShotId, u64) {
        let [word, tag] = self.entries[slot as usize];
        (ShotId(Handle::new(slot, unpack(word).0)), tag)
    }

    /// The live shots that have a tag other than 0, which is that of free slots too.
    pub(crate) fn with_tag(&self, tag: u64) -> impl Iterator<Item = ShotId> {
        let from =
            move |first| self.tags.find(tag, first, self.entries.iter().map(|entry| entry[1]));
        let mut first = 0;
        std::iter::from_fn(move || {
            let slot = (tag != 0).then(|| from(first))??;
            first = slot + 1;
            Some(self.id_and_tag(slot).0)
        })
    }

    pub(crate) fn set_tag(&mut self, slot: u32, tag: u64) {
        let old = std::mem::replace(&mut self.entries[slot as usize][1], tag);
        self.tags.note(slot, [old, tag], self.entries.len());
    }
}

/// The stored form: each slot's generation, and the free slots in the order of their reuse.
impl Slots {
    pub(crate) fn put(&self, to: &mut Writer) {
        let Self { entries, highest_free, live, .. } = self;
        to.list_with(entries.len(), |slot, to| unpack(entries[slot][0]).0.put(to));
        let (mut highest, height) = (*highest_free, entries.len() - live);
        to.list_with(height, |taken, to| {
            let free = &mut highest[(height - 1 - taken) % LINKS];
            free.put(to);
            *free = self.place(*free).row as u32;
        });
    }

    /// Each slot must then be [claimed](Self::claim), or be in the list and [linked](Self::link).
    pub(crate) fn take(from: &mut Reader) -> Result<(Self, Vec<u32>)> {
        let generations: Vec<u32> = from.list("shots", limits::SHOTS)?;
        let are_valid = generations.iter().all(|&it| (1..GENERATIONS).contains(&it.into()));
        check::holds("shots", are_valid, "have an id that is never handed out")?;
        let entries = generations.iter().map(|&it| [pack(it, UNCLAIMED), 0]).collect();
        Ok((Self { entries, ..Self::default() }, from.list("shots", generations.len())?))
    }

    pub(crate) fn claim(&mut self, slot: u32, place: Place, tag: u64) -> Result<()> {
        let is_open = (slot as usize) < self.entries.len() && self.place(slot) == UNCLAIMED;
        check::holds("shots", is_open, "must use each slot once")?;
        self.set_place(slot, place);
        self.set_tag(slot, tag);
        self.live += usize::from(place.kind != FREE);
        Ok(())
    }

    pub(crate) fn link(&mut self, free: &[u32]) -> Result<()> {
        for (height, &slot) in free.iter().rev().enumerate() {
            let link = self.stack(slot, height);
            self.claim(slot, link, 0)?;
        }
        check::holds("shots", self.live + free.len() == self.entries.len(), "must use every slot")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn the_slot_that_was_freed_last_is_taken_first() {
        let (dice, mut slots) = (&mut Dice(5), Slots::default());
        let (mut live, mut free) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            for _ in 0..dice.between(0.0, 50.0) as usize {
                let (expected, next) = (free.pop().unwrap_or(live.len() as u32), slots.next_id());
                let id = slots.occupy(Place { kind: 0, row: 0 }, 0);
                assert_eq!((id, id.0.slot()), (next, expected));
                live.push(expected);
            }
            for _ in 0..live.len().min(dice.between(0.0, 50.0) as usize) {
                let slot = live.swap_remove(dice.between(0.0, live.len() as f64) as usize);
                slots.free(slot);
                free.push(slot);
            }
        }
    }
}
