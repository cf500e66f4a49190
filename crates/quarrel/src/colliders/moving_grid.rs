//! A uniform grid over the colliders that move, true for one tick.
//!
//! It is built anew by a counting sort, in less time than a tree takes to follow a crowd that
//! changes in every tick. Each box is in the cell of its low corner alone, and a search reaches
//! back by the size of the largest.

use glam::Vec3A;

use super::{Colliders, SlotSet};
use crate::geometry::{Aabb, RELATIVE_SLACK, Sweep, Touch};
use crate::math::{V3, Vector, greater, lesser, quantiles};

/// A box of more than so many usual sizes is kept apart, and every search tests it.
const LARGE: f32 = 3.0;
/// With more of those, or more neighbours in the cell of the average box, a tree is better.
const MOST_TESTS: usize = 48;
/// Cells that each piece of a long sweep crosses.
const PIECE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub aabb: Aabb,
    pub slot: u32,
    layers: u32,
}

/// Maps one axis to cells. All that lies outside falls into the first or the last.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    axis: usize,
    origin: f32,
    per_metre: f32,
    last: f32,
    /// No box that is in a cell is longer.
    longest: f32,
}

impl Scale {
    /// It never falls as its input rises, so rounding cannot part two boxes that overlap.
    #[inline(always)]
    fn cell(&self, coordinate: f32) -> usize {
        lesser(greater((coordinate - self.origin) * self.per_metre, 0.0), self.last) as i32 as usize
    }

    /// The first and the last cell of the boxes that may overlap one.
    #[inline(always)]
    fn cells(&self, aabb: &Aabb) -> [usize; 2] {
        let low = aabb.low.to_array()[self.axis];
        let back = self.longest + (self.longest + low.abs()) * RELATIVE_SLACK;
        [self.cell(low - back), self.cell(aabb.high.to_array()[self.axis])]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct MovingGrid {
    columns: Scale,
    rows: Scale,
    stride: usize,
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
        self.unsorted.clear();
        let (mut whole, mut layers) = (Aabb::EMPTY, 0);
        for slot in members.iter() {
            if let Some(collider) = colliders.at(slot).filter(|it| it.layers != 0) {
                let aabb = colliders.moving_aabb(collider, tick, tick + 1);
                (whole, layers) = (whole.joined(aabb), layers | collider.layers);
                self.unsorted.push(Entry { aabb, slot, layers: collider.layers });
            }
        }
        (self.whole, self.layers) = (whole, layers);
        !self.unsorted.is_empty() && {
            let largest = self.choose_cells();
            self.sort(largest)
        }
    }

    /// Covers most boxes with about a cell each, whatever lies far out. Returns the size of the
    /// largest box that belongs in a cell.
    fn choose_cells(&mut self) -> f32 {
        let count = self.unsorted.len();
        let range =
            |value: &dyn Fn(&Aabb) -> f32| quantiles(count, |it| value(&self.unsorted[it].aabb));
        let spans = [0, 1, 2].map(|axis| {
            let [low, _, high] = range(&|it| it.low.axis(axis));
            let first = greater(low - (high - low) / 2.0, self.whole.low.axis(axis));
            (first, lesser(high + (high - low) / 2.0, self.whole.high.axis(axis)) - first)
        });
        let thin = V3::from_array(spans.map(|it| -f64::from(it.1))).greatest_axis();
        let [u, v] = [(thin + 1) % 3, (thin + 2) % 3];
        let [_, usual, _] = range(&|it| greater(it.size().axis(u), it.size().axis(v)));
        let [width, depth] = [spans[u].1, spans[v].1];
        let by_count =
            greater((width / count as f32 * depth).sqrt(), (width + depth) / count as f32);
        let cell = greater(by_count, usual);
        [self.columns, self.rows] = [u, v].map(|axis| {
            let (origin, span) = spans[axis];
            Scale { axis, origin, per_metre: 1.0 / cell, last: (span / cell).floor(), longest: 0.0 }
        });
        self.stride = self.columns.last as usize + 1;
        greater(LARGE * usual, cell)
    }

    fn sort(&mut self, largest: f32) -> bool {
        let Self { columns, rows, stride, entries, starts, unsorted, cells, .. } = self;
        let apart = *stride * (rows.last as usize + 1);
        starts.clear();
        // Room for any shape of grid, so that a rebuild of as many does not allocate.
        starts.reserve(2 * unsorted.len() + 8);
        starts.resize(apart + 3, 0);
        // Each scale along its own axis, and 0 along the third.
        let [across, down] = [columns.axis, rows.axis].map(|axis| Vec3A::AXES[axis]);
        let of_both = |part: fn(&Scale) -> f32| across * part(columns) + down * part(rows);
        let (origin, last, steps) =
            (of_both(|it| it.origin), of_both(|it| it.last), across + down * *stride as f32);
        let (mut longest, mut neighbours) = (Vec3A::ZERO, 0);
        cells.clear();
        cells.extend(unsorted.iter().map(|Entry { aabb, .. }| {
            let [low, high] = [aabb.low, aabb.high].map(|it| Vec3A::from_array(it.to_array()));
            let (size, mut cell) = ((high - low) * (across + down), apart);
            if size.cmple(Vec3A::splat(largest)).all() {
                longest = longest.max(size);
                // As `Scale::cell`. There are fewer than 2²⁴ cells, so the sum is exact.
                let place = ((low - origin) * rows.per_metre).max(Vec3A::ZERO).min(last).trunc();
                cell = place.dot(steps) as i32 as usize;
            }
            neighbours += starts[cell + 2] as usize;
            starts[cell + 2] += 1;
            cell as u32
        }));
        if starts[apart + 2] as usize > MOST_TESTS || 2 * neighbours > MOST_TESTS * unsorted.len() {
            return false;
        }
        (columns.longest, rows.longest) = (longest[columns.axis], longest[rows.axis]);
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        // Each start is one place late until it has been counted up to the next.
        entries.resize(unsorted.len(), Entry::default());
        for (entry, &cell) in unsorted.iter().zip(&*cells) {
            let place = &mut starts[cell as usize + 1];
            entries[*place as usize] = *entry;
            *place += 1;
        }
        self.first_large = self.starts[apart] as usize;
        true
    }

    /// Whether a path in this box is better searched piece by piece.
    #[inline(always)]
    pub(super) fn is_long(&self, aabb: &Aabb) -> bool {
        let size = aabb.size().to_array();
        lesser(size[self.columns.axis], size[self.rows.axis]) * self.rows.per_metre
            > 2.0 * PIECE as f32
    }

    /// The edge of a cell.
    #[inline]
    pub(super) fn cell(&self) -> f64 {
        (1.0 / self.rows.per_metre).into()
    }

    /// Visits runs of entries, among which are all that overlap a box.
    #[inline(always)]
    pub(super) fn runs(&self, aabb: &Aabb, mut visit: impl FnMut(&[Entry])) {
        let ([first, last], [top, bottom]) = (self.columns.cells(aabb), self.rows.cells(aabb));
        for row in (top..bottom + 1).map(|row| row * self.stride) {
            let [from, to] = [row + first, row + last + 1].map(|cell| self.starts[cell] as usize);
            visit(&self.entries[from..to]);
        }
        visit(&self.entries[self.first_large..]);
    }

    /// Visits the entries on one of `layers` that overlap a box.
    #[inline(always)]
    pub(super) fn overlapping(&self, aabb: &Aabb, layers: u32, mut visit: impl FnMut(&Entry)) {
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
        let cells = sweep.step.largest() * f64::from(self.rows.per_metre);
        if cells <= PIECE {
            return self.overlapping(aabb, layers, |entry| try_slot(entry.slot, best));
        }
        // The margin is for the rounding of a sweep that starts far away.
        let radius = sweep.radius + 1e-14 * (sweep.start.largest() + sweep.step.largest());
        let (low, high) = (self.whole.low.widen(), self.whole.high.widen());
        let Some(inside) = Sweep { radius, ..*sweep }.in_box(low, high) else { return };
        let span = inside.exit - inside.entry;
        let pieces =
            (cells * span / PIECE).ceil().clamp(1.0, (self.stride as f32 + self.rows.last).into());
        let mut earlier = Aabb::EMPTY;
        for piece in 0..pieces as u32 {
            let [from, to] =
                [piece, piece + 1].map(|it| inside.entry + span * f64::from(it) / pieces);
            if from > Touch::limit(best) {
                return;
            }
            let aabb = Aabb::between(sweep.at(from), sweep.at(to), Vector::splat(radius));
            self.overlapping(&aabb, layers, |entry| {
                if !entry.aabb.overlaps(&earlier) {
                    try_slot(entry.slot, best);
                }
            });
            earlier = aabb;
        }
    }
}

impl Entry {
    #[inline(always)]
    pub(super) fn meets(&self, aabb: &Aabb, layers: u32) -> bool {
        let [low, high, start, end] = [self.aabb.low, self.aabb.high, aabb.low, aabb.high]
            .map(|it| Vec3A::from_array(it.to_array()));
        (low.cmple(end) & start.cmple(high)).all() & (self.layers & layers != 0)
    }
}
