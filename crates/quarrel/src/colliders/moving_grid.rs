//! A uniform grid over the colliders that move, true for one tick.
//!
//! It is built anew by a counting sort, in less time than a tree takes to follow a crowd that
//! changes in every tick. Each box is in the cell of its low corner alone, and a search reaches
//! back by the size of the largest.

use glam::{Vec3A, Vec3Swizzles};

use super::{Colliders, SlotSet};
use crate::geometry::{Aabb, Corners, RELATIVE_SLACK, Sweep, Touch};
use crate::math::{V3, Vector, greater, lesser, quantiles};

/// A box of more than so many usual sizes is kept apart, and every search tests it.
const LARGE: f32 = 3.0;
/// With more of those, or more neighbours in the cell of the average box, a tree is better.
const MOST_TESTS: usize = 48;
/// Cells that each piece of a long sweep crosses.
const PIECE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub corners: Corners,
    pub slot: u32,
    layers: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn meets(&self, other: Corners, layers: u32) -> bool {
        overlap(self.corners, other) & (self.layers & layers != 0)
    }
}

#[inline(always)]
pub(super) fn overlap([low, high]: Corners, [start, end]: Corners) -> bool {
    (low.cmple(end) & start.cmple(high)).all()
}

/// Maps points to cells. All that lies outside falls into the first or the last.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    /// Of the columns and of the rows. The third has a single cell.
    axes: [u8; 2],
    /// The middle of the first cell.
    origin: Vec3A,
    per_metre: Vec3A,
    last: Vec3A,
    /// No box that is in a cell is longer.
    longest: Vec3A,
    stride: usize,
}

impl Scale {
    /// A point's column and row. Neither falls as the point rises, so rounding cannot part two boxes
    /// that overlap.
    #[inline(always)]
    fn cell(&self, point: Vec3A) -> [usize; 2] {
        // Adding 2²³ leaves the nearest whole number in the low bits.
        let place = ((point - self.origin) * self.per_metre).max(Vec3A::ZERO).min(self.last);
        self.along_axes(place + 8_388_608.0).map(|it| it.to_bits() as usize % (1 << 23))
    }

    #[inline(always)]
    fn along_axes(&self, vector: Vec3A) -> [f32; 2] {
        let parts = vector.xyzz().to_array();
        self.axes.map(|axis| parts[usize::from(axis) % 4])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct MovingGrid {
    scale: Scale,
    /// The edge of a cell.
    cell: f32,
    /// By cell, row after row, and then the large ones.
    entries: Vec<Entry>,
    /// Where each cell's entries start, and then the large ones.
    starts: Vec<u32>,
    first_large: usize,
    pub whole: Aabb,
    pub layers: u32,
    /// Working memory of a build: the entries by slot, and their cells.
    unsorted: Vec<Entry>,
    cells: Vec<u32>,
}

impl MovingGrid {
    /// Returns false if a grid does not suit these members.
    pub(super) fn rebuild(&mut self, colliders: &Colliders, members: &SlotSet, tick: u64) -> bool {
        // A list of its own keeps its length in a register.
        let mut unsorted = std::mem::take(&mut self.unsorted);
        let ([mut low, mut high], mut layers) = (Aabb::EMPTY.corners(), 0);
        unsorted.clear();
        for slot in members.iter() {
            colliders.prefetch_motion_after(slot);
            if let Some(collider) = colliders.at(slot).filter(|it| it.layers != 0) {
                let any = || colliders.any_moving_aabb(collider, tick, tick + 1).corners();
                let corners = colliders.box_of_move(collider, tick).unwrap_or_else(any);
                (low, high, layers) =
                    (low.min(corners[0]), high.max(corners[1]), layers | collider.layers);
                unsorted.push(Entry { corners, slot, layers: collider.layers });
            }
        }
        (self.whole, self.layers, self.unsorted) =
            (Aabb::of_corners([low, high]), layers, unsorted);
        !self.unsorted.is_empty() && {
            let largest = self.choose_cells();
            self.sort(largest)
        }
    }

    /// Covers most boxes with about a cell each, whatever lies far out. Returns the size of the
    /// largest box that belongs in a cell.
    fn choose_cells(&mut self) -> Vec3A {
        let count = self.unsorted.len();
        let range = |value: &dyn Fn(Corners) -> f32| {
            quantiles(count, |it| value(self.unsorted[it].corners))
        };
        let spans = [0, 1, 2].map(|axis| {
            let [low, _, high] = range(&|it| it[0][axis]);
            let first = greater(low - (high - low) / 2.0, self.whole.low.axis(axis));
            (first, lesser(high + (high - low) / 2.0, self.whole.high.axis(axis)) - first)
        });
        let thin = V3::from_array(spans.map(|it| -f64::from(it.1))).greatest_axis();
        let [u, v] = [(thin + 1) % 3, (thin + 2) % 3];
        let [_, usual, _] = range(&|[low, high]| greater(high[u] - low[u], high[v] - low[v]));
        let [width, depth] = [spans[u].1, spans[v].1];
        let by_count =
            greater((width / count as f32 * depth).sqrt(), (width + depth) / count as f32);
        let (cell, in_plane) = (greater(by_count, usual), Vec3A::AXES[u] + Vec3A::AXES[v]);
        let last = (Vec3A::from_array(spans.map(|it| it.1)) * in_plane / cell).floor();
        self.cell = cell;
        self.scale = Scale {
            axes: [u as u8, v as u8],
            origin: Vec3A::from_array(spans.map(|it| it.0)) + cell / 2.0,
            per_metre: in_plane / cell,
            last,
            longest: Vec3A::ZERO,
            stride: last[u] as usize + 1,
        };
        in_plane * greater(LARGE * usual, cell) + Vec3A::AXES[thin] * f32::MAX
    }

    fn sort(&mut self, largest: Vec3A) -> bool {
        let Self { scale, entries, starts, unsorted, cells, .. } = self;
        let (held, apart) = (*scale, scale.stride * (scale.along_axes(scale.last)[1] as usize + 1));
        starts.clear();
        // Room for any shape of grid, so that a rebuild of as many does not allocate.
        starts.reserve(2 * unsorted.len() + 8);
        starts.resize(apart + 3, 0);
        cells.resize(unsorted.len(), 0);
        entries.resize(unsorted.len(), Entry::default());
        let (starts, entries, mut longest, mut neighbours) =
            (&mut starts[..], &mut entries[..], Vec3A::ZERO, 0);
        for (entry, cell) in unsorted.iter().zip(cells.iter_mut()) {
            let ([low, high], mut place) = (entry.corners, apart);
            if (high - low).cmple(largest).all() {
                let [column, row] = held.cell(low);
                (longest, place) = (longest.max(high - low), row * held.stride + column);
            }
            neighbours += starts[place + 2] as usize;
            starts[place + 2] += 1;
            *cell = place as u32;
        }
        if starts[apart + 2] as usize > MOST_TESTS || 2 * neighbours > MOST_TESTS * unsorted.len() {
            return false;
        }
        scale.longest = longest;
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        // Each start is one place late until it has been counted up to the next.
        for (entry, &cell) in unsorted.iter().zip(&*cells) {
            let place = &mut starts[cell as usize + 1];
            entries[*place as usize] = *entry;
            *place += 1;
        }
        self.first_large = starts[apart] as usize;
        true
    }

    /// Whether a path in this box is better searched piece by piece.
    #[inline(always)]
    pub(super) fn is_long(&self, [low, high]: Corners) -> bool {
        let long =
            ((high - low) * self.scale.per_metre).cmpgt(Vec3A::splat(2.0 * PIECE as f32)).bitmask();
        long & long.wrapping_sub(1) != 0
    }

    /// The edge of a cell.
    #[inline]
    pub(super) fn cell(&self) -> f64 {
        self.cell.into()
    }

    /// Visits runs of entries, among which are all that overlap a box.
    #[inline(always)]
    pub(super) fn runs(&self, [low, high]: Corners, mut visit: impl FnMut(&[Entry])) {
        let (scale @ Scale { longest, .. }, entries) = (&self.scale, &self.entries[..]);
        let back = longest + (longest + low.abs()) * RELATIVE_SLACK;
        let ([first, top], [last, bottom]) = (scale.cell(low - back), scale.cell(high));
        for row in (top..bottom + 1).map(|row| row * scale.stride) {
            visit(
                &entries[self.starts[row + first] as usize..self.starts[row + last + 1] as usize],
            );
        }
        visit(&entries[self.first_large..]);
    }

    /// Visits the entries on one of `layers` that overlap a box.
    #[inline(always)]
    pub(super) fn overlapping(&self, aabb: Corners, layers: u32, mut visit: impl FnMut(&Entry)) {
        self.runs(aabb, |run| run.iter().filter(|it| it.meets(aabb, layers)).for_each(&mut visit));
    }

    /// As [`Moving::search`](super::moving::Moving::search).
    pub(super) fn search(
        &self,
        (sweep, aabb): (&Sweep, &Aabb),
        layers: u32,
        best: &mut Option<(Touch, u32)>,
        try_slot: &mut impl FnMut(u32, &mut Option<(Touch, u32)>),
    ) {
        let cells = sweep.step.largest() / self.cell();
        if cells <= PIECE {
            return self.overlapping(aabb.corners(), layers, |entry| try_slot(entry.slot, best));
        }
        // The margin is for the rounding of a sweep that starts far away.
        let radius = sweep.radius + 1e-14 * (sweep.start.largest() + sweep.step.largest());
        let (low, high) = (self.whole.low.widen(), self.whole.high.widen());
        let Some(inside) = Sweep { radius, ..*sweep }.in_box(low, high) else { return };
        let span = inside.exit - inside.entry;
        let pieces =
            (cells * span / PIECE).ceil().clamp(1.0, (self.scale.last.element_sum() + 1.0).into());
        let mut earlier = Aabb::EMPTY.corners();
        for piece in 0..pieces as u32 {
            let [from, to] =
                [piece, piece + 1].map(|it| inside.entry + span * f64::from(it) / pieces);
            if from > Touch::limit(best) {
                return;
            }
            let aabb = Aabb::between(sweep.at(from), sweep.at(to), Vector::splat(radius)).corners();
            self.overlapping(aabb, layers, |entry| {
                if !entry.meets(earlier, layers) {
                    try_slot(entry.slot, best);
                }
            });
            earlier = aabb;
        }
    }
}
