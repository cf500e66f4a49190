//! A tree and an occupancy grid over the colliders that move, valid for a run of ticks.
//!
//! Each box holds its collider for the whole run, so most ticks cost nothing here. A collider that
//! the game changes is patched in, and enough patches bring on a rebuild.

use std::ops::Range;

use super::occupancy::Occupancy;
use super::{Collider, Colliders};
use crate::geometry::{Aabb, Care, Corners, ItemTree, Sweep, Touch, overlap};
use crate::math::{Vector, both};

const NO_ITEM: u32 = u32::MAX;
/// Stands for any number of slots, which only a search can name.
pub(super) const ANY_SLOT: u32 = u32::MAX;
const LONGEST_RUN: f64 = 128.0;
const NO_TENANT: u16 = u16::MAX;
/// Stands for more items than a cell can name, or one whose number is too high.
const MANY_ITEMS: u16 = u16::MAX - 1;
/// The cells of so many of the finest levels name their items.
const NAMING_LEVELS: usize = 2;
/// Ticks that the box of a patched collider looks ahead, at least.
const PATCH_RUN: u64 = 8;
/// The tree of so many takes longer to build than a thread does to wake.
const WORTH_SHARING: usize = 512;
/// In usual sizes of a box.
const VAST: f64 = 32.0;

#[derive(Clone, Debug, Default)]
pub(super) struct MovingTree {
    tree: ItemTree,
    occupancy: Occupancy,
    /// The items that mark each word of the occupancy, which spares most shots the tree.
    tenants: Vec<[u16; 2]>,
    /// For each item. Those past the tree's length were added since, and are searched one by one.
    slots: Vec<u32>,
    boxes: Vec<Aabb>,
    /// For each slot.
    items: Vec<u32>,
    /// For a watched slot, the ticks in which its box is known to hold it.
    covered: Vec<Option<Range<u64>>>,
    /// Slots that have changed since the rebuild.
    watched: Vec<u32>,
    /// The ticks in which all of those are covered.
    all_covered: Range<u64>,
    patches: usize,
    ticks: Range<u64>,
    /// How many shots the sizes were chosen for.
    shots: usize,
    /// How many ticks a patched box looks ahead.
    patch_run: u64,
    /// The geometric mean of the boxes' longest edges, which a few large ones leave alone.
    usual_size: f64,
    pub layers: u32,
    /// Whether a rebuild may take a second thread.
    pub may_share: bool,
}

impl MovingTree {
    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn invalidate(&mut self) {
        self.ticks = 0..0;
    }

    pub(super) fn watch(&mut self, slot: u32) {
        let slot = slot as usize;
        if slot >= self.items.len() {
            self.items.resize(slot + 1, NO_ITEM);
            self.covered.resize(slot + 1, None);
        }
        self.all_covered = 0..0;
        if self.covered[slot].replace(0..0).is_none() {
            self.watched.push(slot as u32);
        }
    }

    /// Brings the index up to date for `ticks`. Returns false if only a rebuild will do.
    pub(super) fn patch(
        &mut self,
        colliders: &Colliders,
        ticks: &Range<u64>,
        shots: usize,
        is_member: impl Fn(u32) -> bool,
    ) -> bool {
        if !holds(&self.ticks, ticks) || (shots > 4 * self.shots + 64 && !self.is_empty()) {
            return false;
        }
        if holds(&self.all_covered, ticks) {
            return true;
        }
        let mut next = 0;
        while let Some(&slot) = self.watched.get(next) {
            if self.covered[slot as usize].as_ref().is_some_and(|covered| holds(covered, ticks)) {
                next += 1;
                continue;
            }
            let collider = colliders.at(slot).filter(|_| is_member(slot));
            match collider {
                Some(collider) if !self.cover(slot, collider, colliders, ticks) => return false,
                Some(_) => {}
                None => self.patches += 1,
            }
            if collider.is_some_and(|collider| collider.motion.ever_moves()) {
                next += 1;
            } else {
                self.covered[self.watched.swap_remove(next) as usize] = None;
            }
        }
        let covered = self.watched.iter().filter_map(|&slot| self.covered[slot as usize].clone());
        self.all_covered =
            covered.fold(0..u64::MAX, |all, it| all.start.max(it.start)..all.end.min(it.end));
        self.patches <= 2 * self.tree.len() + 16
    }

    fn cover(
        &mut self,
        slot: u32,
        collider: &Collider,
        colliders: &Colliders,
        ticks: &Range<u64>,
    ) -> bool {
        let aabb = |more| colliders.moving_aabb(collider, ticks.start, ticks.end + more);
        let mut item = self.items[slot as usize] as usize;
        self.layers |= collider.layers;
        // A game that moves a collider a tick at a time will change it again, so one tick will do.
        let is_brief = collider.motion.is_over_by(ticks.start);
        let more = if is_brief { 0 } else { self.patch_run };
        self.covered[slot as usize] = Some(ticks.start..ticks.end + more);
        let needed = aabb(more);
        if let Some(held) = self.boxes.get(item).copied() {
            if self.is_vast(&held) && !self.is_vast(&aabb(self.patch_run)) {
                // It has made one long move, whose box would go on slowing every shot.
                return false;
            } else if held.contains(&needed) {
                return true;
            } else if item < self.tree.len() && !held.overlaps(&needed) {
                // It has jumped. Its old place in the tree would stretch every box above that.
                self.tree.move_item(item, Aabb::EMPTY);
                (self.boxes[item], item) = (Aabb::EMPTY, NO_ITEM as usize);
            }
        }
        let mut roomy = aabb(self.patch_run);
        if item < self.boxes.len() {
            roomy = roomy.widened(roomy.size().widen().largest() as f32 / 8.0);
            self.boxes[item] = roomy;
        } else if self.is_empty()
            || self.slots.len() - self.tree.len() >= 8 + self.tree.len().isqrt()
        {
            return false;
        } else {
            self.items[slot as usize] = self.slots.len() as u32;
            self.slots.push(slot);
            self.boxes.push(roomy);
        }
        if item < self.tree.len() {
            self.tree.move_item(item, roomy);
        }
        let item = self.items[slot as usize];
        mark((&mut self.occupancy, &mut self.tenants), (item, &self.boxes), usize::MAX);
        self.patches += 1;
        true
    }

    /// Roughly how far a member is from the next, or less.
    #[inline]
    pub(super) fn spacing(&self) -> f64 {
        self.usual_size
    }

    /// Whether a box is far larger than most.
    fn is_vast(&self, aabb: &Aabb) -> bool {
        aabb.size().widen().largest() > VAST * self.usual_size
    }

    /// Indexes `members` for `ticks` at least, as finely as pays for so many shots.
    pub(super) fn rebuild(
        &mut self,
        colliders: &Colliders,
        members: impl Iterator<Item = u32>,
        ticks: &Range<u64>,
        shots: usize,
    ) {
        self.slots.clear();
        self.slots.extend(members);
        self.watched.clear();
        self.all_covered = 0..0;
        self.covered.fill(None);
        self.items.fill(NO_ITEM);
        let slots = self.slots.last().map_or(0, |&last| last as usize + 1).max(self.items.len());
        self.items.resize(slots, NO_ITEM);
        self.covered.resize(slots, None);
        self.slots.iter().zip(0..).for_each(|(&slot, item)| self.items[slot as usize] = item);

        let slots = self.slots.iter().inspect(|&&slot| colliders.prefetch_motion_after(slot));
        let members = slots.filter_map(|&slot| colliders.at(slot));
        let tick = ticks.start;
        let run = run_length(members.clone(), colliders, tick, shots)
            .map(|run| run + (ticks.end - tick - 1));
        self.ticks = run.map_or(0..u64::MAX, |run| tick..tick + run);
        let last = tick + run.unwrap_or(0);
        self.layers = 0;
        self.boxes.clear();
        self.boxes.extend(members.map(|collider| {
            self.layers |= collider.layers;
            colliders.moving_aabb(collider, tick, last)
        }));
        // A float's bits rise with its logarithm.
        let sizes =
            self.boxes.iter().map(|it| u64::from((it.size().widen().largest() as f32).to_bits()));
        let mean = sizes.sum::<u64>() / self.boxes.len().max(1) as u64;
        self.usual_size = f32::from_bits(mean as u32).into();
        for item in 0..self.boxes.len() {
            if self.is_vast(&self.boxes[item]) {
                let slot = self.slots[item];
                self.watch(slot);
                self.covered[slot as usize] = Some(ticks.clone());
            }
        }
        // A grid that outgrows the second cache costs more than its finer cells save.
        let budget = (64 * self.boxes.len())
            .min((4 * self.boxes.len()).max(1 << 15))
            .min(2 * shots)
            .clamp(256, 1 << 18);
        // Marking would cost more than a few shots' searches of the tree.
        let budget = if shots < self.boxes.len() / 32 { 1 } else { budget };
        let Self { tree, occupancy, tenants, boxes, may_share, .. } = self;
        let mark_all = || {
            occupancy.clear_for(boxes.iter().copied(), budget.next_power_of_two());
            tenants.clear();
            tenants.reserve(if boxes.is_empty() { 0 } else { 3 * budget.next_power_of_two() });
            tenants.resize(occupancy.words_in(NAMING_LEVELS), [NO_TENANT; 2]);
            for item in 0..boxes.len() as u32 {
                mark((occupancy, tenants), (item, boxes), NAMING_LEVELS);
            }
            occupancy.spread_from(NAMING_LEVELS);
        };
        let build = || tree.rebuild(boxes.iter().copied(), Care::Quick);
        both(*may_share && boxes.len() >= WORTH_SHARING, mark_all, build);
        self.patch_run = run.map_or(0, |run| run - (ticks.end - tick - 1)).max(PATCH_RUN);
        (self.patches, self.shots) = (0, shots);
    }

    #[inline(always)]
    pub(super) fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// Visits each member whose box may be within `reach` of a point.
    #[inline]
    pub(super) fn within(&self, center: Vector, reach: f64, mut visit: impl FnMut(u32, &Aabb)) {
        let sphere = Sweep { start: center, step: Vector::ZERO, radius: reach, any_overlap: true };
        let mut visit = |item: usize| visit(self.slots[item], &self.boxes[item]);
        self.tree.parts().search(&sphere, 1.0, &mut |item, _| {
            visit(item as usize);
            1.0
        });
        (self.tree.len()..self.slots.len()).for_each(visit);
    }

    /// Whether a box that has passed this word of the occupancy may overlap a member's box, and
    /// that member's slot if it is the only one.
    #[inline(always)]
    pub(super) fn overlap_at(&self, word: u32, corners: Corners) -> (bool, u32) {
        let Some(&[first, second]) =
            self.tenants.get(word as usize).filter(|it| it[1] != MANY_ITEMS)
        else {
            return (true, ANY_SLOT);
        };
        // An empty place tests the first tenant again, which spares a branch.
        let (first, second) =
            (usize::from(first), usize::from(if second == NO_TENANT { first } else { second }));
        let (has_first, has_second) = (
            overlap(corners, self.boxes[first].corners()),
            overlap(corners, self.boxes[second].corners()),
        );
        let slot = self.slots[if has_first { first } else { second }];
        (
            has_first | has_second,
            if has_first & has_second & (first != second) { ANY_SLOT } else { slot },
        )
    }

    pub(super) fn may_overlap(&self, aabb: &Aabb) -> bool {
        self.occupancy.find(aabb).is_some_and(|word| self.overlap_at(word, aabb.corners()).0)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, word: u32) {
        crate::math::prefetch(self.tenants.as_ptr().wrapping_add(word as usize));
    }

    /// Calls `try_slot` for every member that a sweep, which `aabb` is round, may touch no later
    /// than `best`.
    #[inline]
    pub(super) fn search(
        &self,
        (sweep, aabb): (&Sweep, &Aabb),
        best: &mut Option<(Touch, u32)>,
        mut try_slot: impl FnMut(u32, &mut Option<(Touch, u32)>),
    ) {
        let Some(word) = self.occupancy.find(aabb) else { return };
        if let Some(items) =
            self.tenants.get(word as usize).filter(|[_, second]| *second != MANY_ITEMS)
        {
            for &item in items.iter().filter(|&&item| item != NO_TENANT) {
                if self.boxes.get(item as usize).is_some_and(|held| aabb.overlaps(held)) {
                    try_slot(self.slots[item as usize], best);
                }
            }
            return;
        }
        self.tree.parts().search(sweep, Touch::limit(best), &mut |item, _| {
            try_slot(self.slots[item as usize], best);
            Touch::limit(best)
        });
        for item in self.tree.len()..self.slots.len() {
            if aabb.overlaps(&self.boxes[item]) {
                try_slot(self.slots[item], best);
            }
        }
    }
}

/// Marks an item's box in so many levels of the occupancy.
fn mark(
    (occupancy, tenants): (&mut Occupancy, &mut [[u16; 2]]),
    (item, boxes): (u32, &[Aabb]),
    levels: usize,
) {
    let name = item.min(MANY_ITEMS.into()) as u16;
    occupancy.mark(&boxes[item as usize], levels, |words| {
        for [first, second] in tenants.get_mut(words).unwrap_or_default() {
            let is_first = name != MANY_ITEMS && (*first == NO_TENANT || *first == name);
            let other = if *second == NO_TENANT || *second == name { name } else { MANY_ITEMS };
            (*first, *second) = if is_first { (name, *second) } else { (*first, other) };
        }
    });
}

fn holds(outer: &Range<u64>, inner: &Range<u64>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// For how many ticks boxes should hold; `None` if nothing moves.
fn run_length<'a>(
    members: impl Iterator<Item = &'a Collider>,
    colliders: &Colliders,
    tick: u64,
    shots: usize,
) -> Option<u64> {
    let (mut count, mut sizes_per_tick) = (0.0, None);
    for collider in members {
        count += 1.0;
        if collider.motion.ever_moves() {
            let size = 2.0 * collider.shape.enclosure().unwrap_or_default().1.largest();
            let travel = collider.motion.chord(tick, colliders.dt).1.largest();
            *sizes_per_tick.get_or_insert(0.0) += travel / (size + travel + 1e-9);
        }
    }
    // Boxes may grow by about their own size, and by more where few shots will test them.
    let growth = (8.0 * count / (shots + 1) as f64).max(1.0);
    sizes_per_tick.map(|sizes: f64| (growth * count / sizes).clamp(1.0, LONGEST_RUN) as u64)
}
