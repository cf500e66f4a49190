//! The broad phase for planes and what moves, over a strip of shots at once.
//!
//! It is short passes over memory that stays in the first cache: lanes work out which word of the
//! grid each shot must read, and a scalar loop reads the words of those that are near at all.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::Vec3A;

use super::grid_filter::GridFilter;
use super::moving::Index;
use super::moving_tree::{ANY_SLOT, MovingTree};
use super::occupancy::Occupancy;
use super::{Broad, Colliders, ShapeCast};
use crate::geometry::{Aabb, Corners, Touch};
use crate::math::{
    Column, Kernel, Lanes, MOST_LANES, RowSet, STRIP_ROWS, Simd, StripColumn, V3, filled, in_strip,
    prefetch,
};

static ZEROS: [f32; STRIP_ROWS] = [0.0; _];

/// Spheres that move between two points, of which only the coarse parts are given.
#[derive(Clone, Copy)]
pub(crate) struct Paths<'a> {
    pub from: [Column<'a>; 3],
    pub to: [Column<'a>; 3],
    pub rows: usize,
    pub radius: f32,
    pub layers: u32,
    /// Leaves out the planes that never move.
    pub are_resting: bool,
    /// Unless they rest, the rows that leave the box of [`Broad::keep_off_planes`].
    pub near_planes: RowSet,
}

impl Paths<'_> {
    #[inline(always)]
    pub(super) fn aabb<L: Lanes>(&self, lanes: L, first: usize) -> Aabb<L> {
        let [from, to] = self.ends(lanes, first);
        Aabb::of_path(from, to, self.radius)
    }

    /// The same for one row.
    #[inline(always)]
    pub(super) fn corners(&self, row: usize) -> Corners {
        let margin = Aabb::of_path(V3::splat(0.0), V3::splat(0.0), self.radius).corners()[1];
        let point = |[x, y, z]: [Column; 3]| Vec3A::new(x[row], y[row], z[row]);
        let (from, to) = (point(self.from), point(self.to));
        [from.min(to) - margin, from.max(to) + margin]
    }

    /// The same for all rows, in a loop that the compiler turns into lanes.
    #[inline(always)]
    pub(super) fn list_corners(&self, [lows, highs]: &mut [[[f32; 4]; STRIP_ROWS]; 2]) {
        for row in 0..self.rows.next_multiple_of(MOST_LANES).min(STRIP_ROWS) {
            let Aabb { low, high } = self.aabb(0.0, row);
            (lows[row], highs[row]) = ([low.x, low.y, low.z, 0.0], [high.x, high.y, high.z, 0.0]);
        }
    }

    #[inline(always)]
    pub(crate) fn ends<L: Lanes>(&self, lanes: L, first: usize) -> [V3<L>; 2] {
        [point(self.from, lanes, first), point(self.to, lanes, first)]
    }

    /// The first row of each register, and which of its lanes hold a row.
    #[inline(always)]
    pub(crate) fn registers<L: Lanes>(&self) -> impl Iterator<Item = (usize, u32)> + use<L> {
        filled::<L>(self.rows.min(STRIP_ROWS))
    }
}

#[inline(always)]
fn point<L: Lanes>([x, y, z]: [Column; 3], lanes: L, first: usize) -> V3<L> {
    let first = in_strip::<L>(first);
    V3::new(lanes.load(&x[first..]), lanes.load(&y[first..]), lanes.load(&z[first..]))
}

/// For each row that is near what moves, the slots of the one or two colliders that it is near.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours(StripColumn<[u32; 2]>);

impl Neighbours {
    /// Stands for more than two, as the first.
    pub(super) const MANY: u32 = ANY_SLOT;
    const NONE: u32 = ANY_SLOT - 1;

    #[inline(always)]
    pub(super) fn clear(&mut self, rows: Range<usize>) {
        self.0.0[rows].fill([Self::NONE; 2]);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, row: usize, slot: u32) {
        let [first, second] = self.0.0[row];
        self.0.0[row] = [select_unpredictable(second == Self::NONE, slot, Self::MANY), first];
    }
}

/// Which rows of a strip may touch a plane, or something that moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct MovingFilter {
    near_planes: RowSet,
    near_moving: RowSet,
    /// For each row, the word that it reads and the bits that it looks for.
    words: StripColumn<u32>,
    bits: StripColumn<u32>,
    neighbours: Neighbours,
    grid_filter: GridFilter,
}

impl MovingFilter {
    #[inline(always)]
    pub(crate) fn filter(&mut self, broad: &Broad, mut paths: Paths, simd: Simd) {
        if broad.is_flat {
            (paths.from[2], paths.to[2]) = (&ZEROS, &ZEROS);
        }
        self.take_planes(broad, paths.near_planes);
        if paths.are_resting || broad.has_others(paths.layers) {
            simd.run(Sifting { moving_filter: self, broad, paths });
        }
    }

    /// All of that where there is [only a box](Broad::is_only_a_box). See [`Paths::near_planes`].
    #[inline(always)]
    pub(crate) fn take_planes(&mut self, broad: &Broad, near_planes: RowSet) {
        self.near_planes = if broad.planes.is_empty() { RowSet::default() } else { near_planes };
        self.near_moving = RowSet::default();
    }

    /// The rows that may touch either.
    #[inline]
    pub(crate) fn suspects(&self) -> RowSet {
        self.near_planes.joined(self.near_moving)
    }

    #[inline]
    pub(crate) fn near_planes(&self) -> RowSet {
        self.near_planes
    }

    #[inline]
    pub(crate) fn near_moving(&self) -> RowSet {
        self.near_moving
    }

    /// Asks for the colliders that some rows have been found near.
    #[inline]
    pub(crate) fn prefetch(&self, rows: RowSet, colliders: &Colliders) {
        rows.within(self.near_moving).for_each(|row| self.prefetch_row(row, colliders));
    }

    /// For a row that is near nothing, it asks for any.
    #[inline(always)]
    pub(crate) fn prefetch_row(&self, row: usize, colliders: &Colliders) {
        colliders.prefetch(self.neighbours.0.0[row][0]);
    }

    /// Sweeps what a row is near, for its move or a part of that.
    #[inline]
    pub(crate) fn sweep(
        &self,
        row: usize,
        (broad, colliders): (&Broad, &Colliders),
        cast: &ShapeCast,
        best: &mut Option<(Touch, u32)>,
    ) {
        if self.near_planes.has(row) {
            broad.planes.iter().for_each(|plane| colliders.try_slot(plane.slot, cast, best));
        }
        match self.neighbours(row) {
            _ if !self.near_moving.has(row) => {}
            None => broad.sweep_moving(colliders, cast, best),
            Some(slots) => slots.for_each(|slot| colliders.try_slot(slot, cast, best)),
        }
    }

    /// The slots of the one or two moving colliders that a row is near, if it is. `None` if they are more.
    #[inline(always)]
    pub(crate) fn neighbours(&self, row: usize) -> Option<impl Iterator<Item = u32>> {
        let [first, second] = self.neighbours.0.0[row];
        let next =
            move |&slot: &u32| (slot != second && second != Neighbours::NONE).then_some(second);
        (first != Neighbours::MANY).then(|| std::iter::successors(Some(first), next))
    }

    #[inline(always)]
    fn near_tree<L: Lanes>(&mut self, lanes: L, tree: &MovingTree, paths: &Paths) -> RowSet {
        let (near, mut list, mut are_near) =
            (self.probe(lanes, tree.occupancy(), paths), [0; _], [false; _]);
        if near.is_empty() {
            return near;
        }
        let rows = near.list(&mut list).iter().map(|&row| usize::from(row));
        rows.clone().for_each(|row| tree.prefetch(self.words.0[row]));
        for row in rows {
            let (overlaps, slot) = tree.overlap_at(self.words.0[row], paths.corners(row));
            (self.neighbours.0.0[row], are_near[row]) = ([slot, Neighbours::NONE], overlaps);
        }
        RowSet::of(&are_near)
    }

    /// The rows that may overlap something that is marked in the occupancy.
    #[inline(always)]
    fn probe<L: Lanes>(&mut self, lanes: L, grid: &Occupancy, paths: &Paths) -> RowSet {
        let (axes, locator, words) = (grid.axes(), grid.locator(), grid.words());
        let mut near = RowSet::default();
        let reordered = |columns| V3::from_array(columns).reordered(axes).to_array();
        let paths = Paths { from: reordered(paths.from), to: reordered(paths.to), ..*paths };
        for (first, live) in paths.registers::<L>() {
            let aabb = paths.aabb(lanes, first);
            let (places, bits) = (&mut self.words.0[first..], &mut self.bits.0[first..]);
            let inside = locator.locate(&aabb, live, places, bits);
            near.add(first, inside);
            if inside != 0 {
                // The stream of columns has pushed most words out of the second cache. Those of the
                // last register are asked for, since its places are stored by now.
                let last = first.saturating_sub(L::WIDTH);
                for &place in &self.words.0[last..last + L::WIDTH] {
                    prefetch(words.as_ptr().wrapping_add(place as usize));
                }
            }
        }
        if near.len() <= STRIP_ROWS / 2 {
            near.retain(|row| words[self.words.0[row] as usize] & self.bits.0[row] != 0);
            return near;
        }
        // With most rows near, it is cheaper to read for all. The others have stale indices.
        for (bits, &word) in self.bits.0[..STRIP_ROWS].iter_mut().zip(&self.words.0) {
            *bits &= words.get(word as usize).copied().unwrap_or(0);
        }
        let mut found = RowSet::default();
        for (first, _) in paths.registers::<L>() {
            found.add(first, L::bits(lanes.nonzero(&self.bits.0[first..])));
        }
        near.within(found)
    }
}

struct Sifting<'a> {
    moving_filter: &'a mut MovingFilter,
    broad: &'a Broad,
    paths: Paths<'a>,
}

impl Kernel for Sifting<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { moving_filter, broad, paths } = self;
        for plane in &broad.planes {
            if plane.layers & paths.layers != 0
                && if paths.are_resting { plane.moves } else { plane.axis.is_none() }
            {
                for (first, live) in paths.registers::<L>() {
                    moving_filter
                        .near_planes
                        .add(first, plane.test(&paths.aabb(lanes, first)) & live);
                }
            }
        }
        if broad.moving.has(paths.layers) {
            moving_filter.near_moving = match broad.moving.index() {
                Index::Tree(tree) => moving_filter.near_tree(lanes, tree, &paths),
                Index::Grid(grid) => {
                    let MovingFilter { grid_filter, neighbours, .. } = moving_filter;
                    grid_filter.run(lanes, (grid, &paths), neighbours)
                }
            };
        }
    }
}
