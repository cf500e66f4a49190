//! The broad phase of the colliders that move: a tree while few of them change, and a grid while
//! many do.

use std::ops::Range;

use super::moving_grid::MovingGrid;
use super::moving_tree::MovingTree;
use super::{Colliders, SlotSet};
use crate::geometry::{Aabb, Corners, Sweep, Touch};
use crate::math::Vector;

/// With fewer members, a tree is as quick to build.
const FEW: usize = 16;
/// A tree takes about so many times as long to build as a grid. A shot's search of the grid takes about
/// what a member adds to its build.
const TREE_COST: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Moving {
    members: SlotSet,
    count: usize,
    tree: MovingTree,
    grid: MovingGrid,
    /// The tick that the grid is for, while it is in use.
    grid_tick: Option<u64>,
    /// Since it was last prepared.
    changes: usize,
    /// So many changes at a time have been seen to wear a tree out too soon.
    too_many: Option<usize>,
    /// The ticks or the rounds of changes since the tree was built or, for the grid, since there were
    /// many changes.
    age: u32,
    /// The first that it was last prepared for.
    tick: u64,
    is_prepared: bool,
}

impl Moving {
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// With their number.
    pub(super) fn members(&self) -> (&SlotSet, usize) {
        (&self.members, self.count)
    }

    /// Notes a change to a slot that is a member, or has been.
    pub(super) fn set(&mut self, slot: u32, is_member: bool) {
        self.count -= usize::from(self.members.has(slot));
        self.count += usize::from(is_member);
        if is_member {
            self.members.insert(slot);
        } else {
            self.members.remove(slot);
        }
        self.note_changes(1, std::iter::once(slot));
    }

    #[inline(always)]
    pub(super) fn note_changes(&mut self, count: usize, slots: impl Iterator<Item = u32>) {
        self.changes += count;
        if self.grid_tick.is_none() {
            slots.for_each(|slot| self.tree.watch(slot));
        }
    }

    pub(super) fn allow_sharing(&mut self, may_share: bool) {
        self.tree.may_share = may_share;
    }

    pub(super) fn invalidate(&mut self) {
        self.tree.invalidate();
        self.grid_tick = None;
    }

    /// Makes it true for `ticks`, tuned for about so many shots.
    #[inline]
    pub(super) fn prepare(&mut self, colliders: &Colliders, ticks: &Range<u64>, shots: usize) {
        let is_one_tick = ticks.end == ticks.start + 1;
        if self.changes == 0 && is_one_tick && self.grid_tick == Some(ticks.start) {
            return;
        }
        // Building the level says nothing of how it will change.
        let changes = std::mem::take(&mut self.changes) * usize::from(self.is_prepared);
        // For so many ticks the grid costs less than one more tree.
        let patience = (TREE_COST * self.count / (self.count + shots).max(1)) as u32;
        let suits = is_one_tick && self.count >= FEW && patience > 0;
        let is_busy = changes >= self.too_many.unwrap_or(usize::MAX).min(self.count / 8).max(1);
        self.is_prepared = true;
        let has_aged = std::mem::replace(&mut self.tick, ticks.start) != ticks.start || changes > 0;
        if self.grid_tick.is_some() {
            self.age = if is_busy { 0 } else { self.age + 1 };
            if suits && self.age <= patience && self.use_grid(colliders, ticks.start) {
                return;
            }
            self.too_many = None;
        } else if suits && is_busy && self.age <= patience && self.use_grid(colliders, ticks.start)
        {
            return self.age = 0;
        } else if self.tree.patch(colliders, ticks, shots, |slot| self.members.has(slot)) {
            return self.age = self.age.saturating_add(u32::from(has_aged));
        } else if suits
            && changes > 1
            && (1..=patience).contains(&self.age)
            && self.use_grid(colliders, ticks.start)
        {
            return (self.too_many, self.age) = (Some(changes / 2), 0);
        }
        self.tree.rebuild(colliders, self.members.iter(), ticks, shots);
        (self.grid_tick, self.age) = (None, 1);
    }

    fn use_grid(&mut self, colliders: &Colliders, tick: u64) -> bool {
        self.grid_tick =
            self.grid.rebuild(colliders, (&self.members, self.count), tick).then_some(tick);
        self.grid_tick.is_some()
    }

    /// Whichever is in use.
    #[inline(always)]
    pub(super) fn index(&self) -> Index<'_> {
        if self.grid_tick.is_some() { Index::Grid(&self.grid) } else { Index::Tree(&self.tree) }
    }

    /// Whether a member may be on one of `layers`.
    #[inline(always)]
    pub(super) fn has(&self, layers: u32) -> bool {
        layers & if self.grid_tick.is_some() { self.grid.layers } else { self.tree.layers } != 0
    }

    #[inline]
    pub(super) fn may_overlap(&self, aabb: &Aabb, layers: u32) -> bool {
        match self.index() {
            Index::Tree(tree) => tree.may_overlap(aabb),
            Index::Grid(grid) => {
                let mut overlaps = false;
                grid.overlapping(aabb.corners(), layers, |_| overlaps = true);
                overlaps
            }
        }
    }

    /// Calls `try_slot` for every member on `layers` that a sweep, which the box is round, may touch
    /// no later than `best`.
    #[inline]
    pub(super) fn search(
        &self,
        path: (&Sweep, &Aabb),
        layers: u32,
        best: &mut Option<(Touch, u32)>,
        mut try_slot: impl FnMut(u32, &mut Option<(Touch, u32)>),
    ) {
        match self.index() {
            Index::Tree(tree) => tree.search(path, best, try_slot),
            Index::Grid(grid) => grid.search(path, layers, best, &mut try_slot),
        }
    }

    /// Visits each member whose box may be within `reach` of a point, once.
    #[inline]
    pub(super) fn within(&self, center: Vector, reach: f64, mut visit: impl FnMut(u32, Corners)) {
        match self.index() {
            Index::Tree(tree) => {
                tree.within(center, reach, |slot, aabb| visit(slot, aabb.corners()))
            }
            Index::Grid(grid) => {
                let (center, half) = (center.packed(), Vector::splat(reach.min(1e18)).packed());
                grid.around(Aabb::of_move(center, center, half), |entry| {
                    visit(entry.slot(), entry.corners())
                });
            }
        }
    }

    /// A box round all members, and about how far apart they are.
    #[inline]
    pub(super) fn spread(&self) -> (&Aabb, f64) {
        match self.index() {
            Index::Grid(grid) => (&grid.whole, grid.cell()),
            Index::Tree(tree) => (&tree.occupancy().whole, tree.spacing()),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Index<'a> {
    Tree(&'a MovingTree),
    Grid(&'a MovingGrid),
}
