//! What the [filter](super::StillFilter) proposes for a batch of rays, and the exact sweeps of that.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{Broad, Colliders, ShapeCast};
use crate::geometry::{BATCH, Batch, Touch};
use crate::math::{greater, lesser};

/// Rays that have more between them are better off alone, where they stop at a hit.
const ROOM: usize = 32 * BATCH;
/// A ray sweeps so many of its candidates nearest first, which spares those behind a hit.
const SORTED: usize = 32;
/// A cast that is much narrower than its ray searches the tree itself, rather than sweep more than these.
const LOOSE: usize = 8;
const NONE: u16 = u16::MAX;

/// A part of a still collider that a ray may touch.
#[derive(Clone, Copy, Debug, Default)]
struct Candidate {
    slot: u32,
    part: u32,
    /// A fraction of the ray before which it does not.
    entry: f32,
    /// The same ray's candidate before this one.
    previous: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidates {
    list: Box<[Candidate; ROOM]>,
    len: usize,
    /// For each ray, its least two entries.
    first: [f32; BATCH],
    second: [f32; BATCH],
    /// For each ray, the candidate that has the least, and the one that was added last.
    nearest: [u16; BATCH],
    last: [u16; BATCH],
    /// There were too many to list, so each ray may touch anything.
    are_too_many: bool,
    /// How many leaves were tested to find them.
    leaves: usize,
}

impl Default for Candidates {
    fn default() -> Self {
        let (entries, none) = ([f32::MAX; BATCH], [NONE; BATCH]);
        let list = vec![Candidate::default(); ROOM].try_into().expect("it has that length");
        Self {
            list,
            len: 0,
            first: entries,
            second: entries,
            nearest: none,
            last: none,
            are_too_many: false,
            leaves: 0,
        }
    }
}

impl Candidates {
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.first, self.second) = ([f32::MAX; _], [f32::MAX; _]);
        (self.nearest, self.last) = ([NONE; _], [NONE; _]);
        (self.len, self.are_too_many, self.leaves) = (0, false, 0);
    }

    pub(super) fn give_up(&mut self) {
        self.clear();
        (self.first, self.are_too_many) = ([0.0; _], true);
    }

    pub(super) fn are_too_many(&self) -> bool {
        self.are_too_many
    }

    /// Adds what a search found, and returns false if there is no room. `owner` gives the ray and the
    /// slot that each of its rays stands for.
    #[inline(always)]
    pub(super) fn take(&mut self, batch: &Batch, owner: impl Fn(usize) -> (usize, u32)) -> bool {
        let indices = self.len..self.len + batch.parts().len();
        (self.len, self.leaves) = (indices.end, self.leaves + batch.leaves().len());
        if self.len <= ROOM {
            for (index, (ray, part, entry)) in indices.zip(batch.parts()) {
                let (ray, slot) = owner(ray);
                self.set(index, ray, [slot, part], entry);
            }
        }
        self.len <= ROOM
    }

    /// The same for a collider that is a single part.
    #[inline(always)]
    pub(super) fn take_convex(&mut self, ray: usize, slot: u32, entry: f32) -> bool {
        self.set(self.len, ray, [slot, 0], entry);
        (self.len, self.leaves) = (self.len + 1, self.leaves + 1);
        self.len <= ROOM
    }

    #[inline(always)]
    fn set(&mut self, index: usize, ray: usize, [slot, part]: [u32; 2], entry: f32) {
        let (ray, first) = (ray % BATCH, self.first[ray % BATCH]);
        self.list[index % ROOM] = Candidate { slot, part, entry, previous: self.last[ray].into() };
        self.first[ray] = lesser(entry, first);
        self.second[ray] = lesser(greater(entry, first), self.second[ray]);
        self.nearest[ray] = select_unpredictable(entry < first, index as u16, self.nearest[ray]);
        self.last[ray] = index as u16;
    }

    /// For each ray, a fraction before which it touches nothing; above 1 if it never does.
    #[inline(always)]
    pub(crate) fn entries(&self) -> &[f32; BATCH] {
        &self.first
    }

    /// The slot and the part that a ray may touch first, and a fraction before which it touches no
    /// other.
    #[inline(always)]
    pub(crate) fn nearest(&self, ray: usize) -> Option<(u32, u32, f32)> {
        let Candidate { slot, part, .. } =
            *self.list.get(usize::from(self.nearest[ray % BATCH]))?;
        Some((slot, part, self.second[ray % BATCH]))
    }

    /// The entry, the slot and the part of each that a ray may touch, in no order, if they have been listed.
    #[inline(always)]
    pub(super) fn of(&self, ray: usize) -> Option<impl Iterator<Item = (f32, u32, u32)>> {
        let last = self.list.get(usize::from(self.last[ray % BATCH]));
        let all = std::iter::successors(last, |it| self.list.get(it.previous as usize));
        (!self.are_too_many).then(|| all.map(|it| (it.entry, it.slot, it.part)))
    }

    /// The same if it has just one.
    #[inline(always)]
    pub(super) fn only(&self, ray: usize) -> Option<(f32, u32, u32)> {
        let (slot, part, second) = self.nearest(ray)?;
        (second == f32::MAX).then_some((self.first[ray % BATCH], slot, part))
    }

    /// Sweeps a cast that stays within a ray: at each of its fractions, within the radius of the ray's
    /// fraction that `on_ray` gives for it. The ray `is_loose` if it was made for more than that cast.
    #[inline(always)]
    pub(crate) fn sweep(
        &self,
        (ray, is_loose, on_ray): (usize, bool, impl Fn(f64) -> f32),
        (broad, colliders): (&Broad, &Colliders),
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        if self.are_too_many {
            return broad.sweep_still(colliders, cast, best);
        }
        let Some((slot, part, second)) = self.nearest(ray) else { return };
        colliders.try_part(slot, part, cast, best);
        if second <= on_ray(Touch::limit(best)) {
            self.sweep_others(
                [self.last[ray % BATCH], self.nearest[ray % BATCH]].map(u32::from),
                (is_loose, on_ray),
                (broad, colliders),
                cast,
                best,
            );
        }
    }

    #[inline(never)]
    fn sweep_others(
        &self,
        [mut index, nearest]: [u32; 2],
        (is_loose, on_ray): (bool, impl Fn(f64) -> f32),
        (broad, colliders): (&Broad, &Colliders),
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        let mut keys = ArrayVec::<u64, SORTED>::new();
        let sweep = |index: u32, best: &mut Option<(Touch, u32)>| {
            let Candidate { slot, part, entry, .. } = self.list[index as usize % ROOM];
            let may_be_first = entry <= on_ray(Touch::limit(best));
            if may_be_first {
                colliders.try_part(slot, part, cast, best);
            }
            may_be_first
        };
        let limit = on_ray(Touch::limit(best));
        while let Some(&Candidate { slot, part, entry, previous }) = self.list.get(index as usize) {
            // An entry is never below 0, so its bits are in its order.
            let key = u64::from(entry.abs().to_bits()) << 32 | u64::from(index);
            if entry <= limit {
                colliders.prefetch_part(slot, part);
            }
            if index != nearest && entry <= limit && keys.try_push(key).is_err() {
                sweep(index, best);
            }
            if is_loose && keys.len() > LOOSE {
                return broad.sweep_still(colliders, cast, best);
            }
            index = previous;
        }
        while let Some((place, &key)) = keys.iter().enumerate().min_by_key(|it| it.1)
            && sweep(key as u32, best)
        {
            keys.swap_remove(place);
        }
    }
}

/// How many metres of a path to filter at once. A longer ray spares later ones, but all that it
/// passes is tested, even behind its first hit; so the length follows the work that rays take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach(pub f32);

impl Default for Reach {
    fn default() -> Self {
        Self(12.0)
    }
}

impl Reach {
    /// For a ray, the leaves whose tests cost about what a further ray would.
    const LEAVES: f32 = 1.2;
    /// Leaves that cost what the exact sweeps do for a ray that is wider than it had to be.
    const WASTE: f32 = 3.0;

    /// Learns from a batch of so many rays, of which some would have done better to look no farther
    /// than their shot's move.
    pub(crate) fn adapt(&mut self, found: &Candidates, rays: usize, wasted: u32) {
        // Some shots always start close to a surface, however well the reach suits the others.
        let wasted = (wasted as usize).saturating_sub(rays / 4);
        let leaves = found.leaves as f32 + Self::WASTE * wasted as f32;
        let load = leaves / (Self::LEAVES * rays as f32);
        // A few rays say little.
        let change = (1.0 - load).max(-1.0) * rays as f32 / (4.0 * BATCH as f32);
        let factor = if found.are_too_many { 0.25 } else { 1.0 + change };
        self.0 = (self.0 * factor).clamp(0.05, 1e4);
    }
}
