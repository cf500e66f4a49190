//! A uniform grid over the colliders that move, true for one tick.
//!
//! It is built anew by a counting sort, in less time than a tree takes to follow a crowd that
//! changes in every tick. Each box is in the cell of its low corner alone, and a search reaches
//! back by the size of the largest.

use glam::{Vec3A, Vec4};

use super::{Colliders, SlotSet};
use crate::geometry::{Aabb, Corners, RELATIVE_SLACK, Sweep, Touch};
use crate::math::{
    Kernel, Lanes, V3, Vector, greater, lesser, mark_cold, quantiles, run_up_to_eight,
};

/// A box of more than so many usual sizes is kept apart, and every search tests it.
const LARGE: f32 = 3.0;
/// With more of those, or more neighbours in the cell of the average box, a tree is better.
const MOST_TESTS: usize = 48;
/// Cells that each piece of a long sweep crosses.
const PIECE: f64 = 4.0;

/// Entries that [`MovingGrid::chunk`] gives at once.
pub(super) const CHUNK: usize = 8;

/// A box, with a slot and its layers in the spare parts of the corners.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry([Vec4; 2]);

impl Entry {
    #[inline(always)]
    fn new([low, high]: Corners, slot: u32, layers: u32) -> Self {
        // As a number the slot is not subnormal, which would slow the product that finds a cell.
        Self([low.extend(slot as i32 as f32), high.extend(f32::from_bits(layers))])
    }

    #[inline(always)]
    pub(super) fn corners(&self) -> Corners {
        [Vec3A::from_vec4(self.0[0]), Vec3A::from_vec4(self.0[1])]
    }

    #[inline(always)]
    pub(super) fn slot(&self) -> u32 {
        whole(self.0[0].w) as u32
    }

    #[inline(always)]
    fn layers(&self) -> u32 {
        self.0[1].w.to_bits()
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: Corners, layers: u32) -> bool {
        overlap(self.corners(), other) & (self.layers() & layers != 0)
    }
}

/// Adding 2²³ leaves the nearest whole number in the low bits.
const SHIFT: f32 = 8_388_608.0;

/// Of a number that is from 0 to 2²³.
#[inline(always)]
fn whole(number: f32) -> usize {
    (number + SHIFT).to_bits() as usize % (1 << 23)
}

#[inline(always)]
pub(super) fn overlap([low, high]: Corners, [start, end]: Corners) -> bool {
    (low.cmple(end) & start.cmple(high)).all()
}

/// Maps points to cells. All that lies outside falls into the first or the last.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    /// Of the columns and of the rows. The third has a single cell.
    axes: [usize; 2],
    /// The middle of the first cell.
    origin: Vec3A,
    per_metre: Vec3A,
    last: Vec3A,
    /// No box that is in a cell is longer.
    longest: Vec3A,
    /// From a cell to the next along each axis.
    strides: Vec3A,
}

impl Scale {
    /// A point's column and row, on their axes. Neither falls as the point rises, so rounding cannot part
    /// two boxes that overlap.
    #[inline(always)]
    fn place(&self, point: Vec3A) -> Vec3A {
        let place = ((point - self.origin) * self.per_metre).max(Vec3A::ZERO).min(self.last);
        (place + SHIFT) - SHIFT
    }

    /// The same along one axis, in lanes.
    #[inline(always)]
    fn along<L: Lanes>(&self, axis: usize, part: L) -> L {
        let place = (part - self.origin[axis]) * self.per_metre[axis];
        (place.clamped(0.0, self.last[axis]) + SHIFT) - SHIFT
    }

    #[inline(always)]
    fn cell(&self, place: Vec3A) -> usize {
        whole(place.dot(self.strides))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct MovingGrid {
    scale: Scale,
    /// The edge of a cell.
    cell: f32,
    entries: Vec<Entry>,
    /// Their numbers by cell, row after row; then those of the large ones, and a chunk to spare.
    order: Vec<u32>,
    /// Where each cell's entries start, and then the large ones.
    starts: Vec<u32>,
    first_large: usize,
    pub whole: Aabb,
    pub layers: u32,
    /// Working memory of a build: the cell of each entry.
    cells: Vec<u32>,
}

/// Its boxes are one to a register, but the shorter instructions of wider ones help even so.
struct Rebuilding<'a> {
    grid: &'a mut MovingGrid,
    colliders: &'a Colliders,
    members: &'a SlotSet,
    tick: u64,
}

impl Kernel for Rebuilding<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { grid, colliders, members, tick } = self;
        let (entries, mut count) = (&mut grid.entries[..], 0);
        for slot in members.iter() {
            colliders.prefetch_motion_after(slot);
            if let Some(collider) = colliders.at(slot).filter(|it| it.layers != 0) {
                let corners = colliders.box_of_move(collider, tick).unwrap_or_else(
                    #[inline(always)]
                    || {
                        mark_cold();
                        colliders.any_moving_aabb(collider, tick, tick + 1).corners()
                    },
                );
                entries[count] = Entry::new(corners, slot, collider.layers);
                count += 1;
            }
        }
        grid.entries.truncate(count);
        let ([mut low, mut high], mut layers) = (Aabb::EMPTY.corners(), 0);
        for entry in &grid.entries {
            (low, high) = (low.min(entry.corners()[0]), high.max(entry.corners()[1]));
            layers |= entry.layers();
        }
        (grid.whole, grid.layers) = (Aabb::of_corners([low, high]), layers);
        count > 0 && {
            let largest = grid.choose_cells();
            lanes.apart(
                #[inline(always)]
                || grid.sort(largest),
            )
        }
    }
}

impl MovingGrid {
    /// Returns false if a grid does not suit these members.
    pub(super) fn rebuild(
        &mut self,
        colliders: &Colliders,
        (members, count): (&SlotSet, usize),
        tick: u64,
    ) -> bool {
        self.entries.resize(count, Entry::default());
        run_up_to_eight(Rebuilding { grid: self, colliders, members, tick })
    }

    /// Covers most boxes with about a cell each, whatever lies far out. Returns the size of the
    /// largest box that belongs in a cell.
    fn choose_cells(&mut self) -> Vec3A {
        let count = self.entries.len();
        let range = |value: &dyn Fn(Corners) -> f32| {
            quantiles(count, |it| value(self.entries[it].corners()))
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
            axes: [u, v],
            origin: Vec3A::from_array(spans.map(|it| it.0)) + cell / 2.0,
            per_metre: in_plane / cell,
            last,
            longest: Vec3A::ZERO,
            strides: Vec3A::AXES[u] + Vec3A::AXES[v] * (last[u] + 1.0),
        };
        in_plane * greater(LARGE * usual, cell) + Vec3A::AXES[thin] * f32::MAX
    }

    #[inline(always)]
    fn sort(&mut self, largest: Vec3A) -> bool {
        let Self { scale, entries, starts, order, cells, .. } = self;
        let (held, apart) = (*scale, scale.cell(scale.last) + 1);
        starts.clear();
        // Room for any shape of grid, so that a rebuild of as many does not allocate.
        starts.reserve(2 * entries.len() + 8);
        starts.resize(apart + 3, 0);
        cells.resize(entries.len(), 0);
        order.resize(entries.len() + CHUNK, 0);
        let (starts, order, mut longest, mut neighbours) =
            (&mut starts[..], &mut order[..], Vec3A::ZERO, 0);
        for (entry, cell) in entries.iter().zip(cells.iter_mut()) {
            let ([low, high], mut place) = (entry.corners(), apart);
            if (high - low).cmple(largest).all() {
                (longest, place) = (longest.max(high - low), held.cell(held.place(low)));
            }
            neighbours += starts[place + 2] as usize;
            starts[place + 2] += 1;
            *cell = place as u32;
        }
        if starts[apart + 2] as usize > MOST_TESTS || 2 * neighbours > MOST_TESTS * entries.len() {
            return false;
        }
        scale.longest = longest;
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        // Each start is one place late until it has been counted up to the next.
        for (number, &cell) in (0..).zip(&*cells) {
            let place = &mut starts[cell as usize + 1];
            order[*place as usize] = number;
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

    #[inline(always)]
    pub(super) fn entry(&self, number: u32) -> &Entry {
        &self.entries[number as usize]
    }

    #[inline(always)]
    pub(super) fn has_large(&self) -> bool {
        self.first_large < self.entries.len()
    }

    /// The entries that are in no cell.
    #[inline(always)]
    pub(super) fn large(&self) -> impl Iterator<Item = &Entry> {
        self.order[self.first_large..self.entries.len()].iter().map(|&number| self.entry(number))
    }

    /// The cells of all entries that may overlap a box: the first, how many lie side by side, and how far
    /// on the next row of those is, or 0. Then how many rows they are.
    #[inline(always)]
    pub(super) fn locate<L: Lanes>(&self, Aabb { low, high }: &Aabb<L>) -> ([L; 3], L) {
        let (scale, mut ends) = (&self.scale, [[low.x; 2]; 2]);
        for (ends, axis) in ends.iter_mut().zip(scale.axes) {
            let (low, longest) = (low.axis(axis), scale.longest[axis]);
            let back = (low.abs() + longest) * RELATIVE_SLACK + longest;
            *ends = [scale.along(axis, low - back), scale.along(axis, high.axis(axis))];
        }
        let ([[left, right], [top, bottom]], stride) = (ends, scale.strides[scale.axes[1]]);
        let drop = (bottom - top).quick_min(top.splat(1.0)) * stride;
        ([top * stride + left, right - left + 1.0, drop], bottom - top + 1.0)
    }

    /// The numbers of the first entries of some cells side by side, and how many those have. Any further
    /// numbers mean nothing.
    #[inline(always)]
    pub(super) fn chunk(&self, first: usize, cells: usize) -> ([u32; CHUNK], usize) {
        let (start, end) = (self.starts[first] as usize, self.starts[first + cells] as usize);
        (*self.order[start..].first_chunk().expect("there is one to spare"), end - start)
    }

    /// Visits entries, among which are all that overlap a box.
    #[inline(always)]
    pub(super) fn around(&self, [low, high]: Corners, mut visit: impl FnMut(&Entry)) {
        let ([first, width, drop], rows) = self.locate(&Aabb::of_corners([low, high]));
        for first in (0..whole(rows)).map(|row| whole(first) + row * whole(drop)) {
            let run = self.starts[first] as usize..self.starts[first + whole(width)] as usize;
            self.order[run].iter().for_each(|&number| visit(self.entry(number)));
        }
        self.large().for_each(visit);
    }

    /// Visits the entries on one of `layers` that overlap a box.
    #[inline(always)]
    pub(super) fn overlapping(&self, aabb: Corners, layers: u32, mut visit: impl FnMut(&Entry)) {
        self.around(aabb, |entry| {
            if entry.meets(aabb, layers) {
                visit(entry);
            }
        });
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
            return self.overlapping(aabb.corners(), layers, |entry| try_slot(entry.slot(), best));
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
                    try_slot(entry.slot(), best);
                }
            });
            earlier = aabb;
        }
    }
}
