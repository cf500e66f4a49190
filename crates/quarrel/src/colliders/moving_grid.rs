//! A uniform grid over the colliders that move, true for one tick.
//!
//! It is built anew by a counting sort, in less time than a tree takes to follow a crowd that
//! changes in every tick. Each box is in the cell of its low corner alone, and a search reaches
//! back by the size of the largest.

use std::ops::Range;

use glam::{Vec3A, Vec4};

use super::{Colliders, SlotSet};
use crate::geometry::{Aabb, Corners, RELATIVE_SLACK, Sweep, Touch};
use crate::math::{Kernel, Lanes, MOST_LANES, Simd, V3, Vector, greater, lesser, quantiles};

/// A box of more than so many usual sizes is kept apart, and every search tests it.
const LARGE: f32 = 3.0;
/// With more of those, or more neighbours in the cell of the average box, a tree is better.
const MOST_TESTS: usize = 48;
/// Builds that one choice of cells serves.
const USES: u32 = 8;
/// Cells that each piece of a long sweep crosses.
const PIECE: f64 = 4.0;

/// Entries that [`MovingGrid::chunks`] gives at once.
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
    pub(super) fn layers(&self) -> u32 {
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
    /// A column or a row. It never falls as the point rises, so rounding cannot part two boxes that overlap.
    #[inline(always)]
    fn index<L: Lanes>(part: L, [origin, per_metre, last]: [L; 3]) -> L {
        (((part - origin) * per_metre).max(part.splat(0.0)).min(last) + SHIFT) - SHIFT
    }

    #[inline(always)]
    fn along<L: Lanes>(&self, axis: usize, part: L) -> L {
        let of = |vector: Vec3A| part.splat(vector[axis]);
        Self::index(part, [of(self.origin), of(self.per_metre), of(self.last)])
    }

    /// The cell after the last, which stands for all that are in none.
    #[inline(always)]
    fn apart(&self) -> usize {
        whole(self.last.dot(self.strides)) + 1
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct MovingGrid {
    scale: Scale,
    /// The edge of a cell.
    cell: f32,
    /// The size of the largest box that belongs in a cell.
    largest: Vec3A,
    /// How many entries the cells were chosen for, and how many more builds they serve.
    chosen_for: usize,
    uses_left: u32,
    /// The two halves of each [`Entry`], and a register's worth to spare.
    lows: Vec<[f32; 4]>,
    highs: Vec<[f32; 4]>,
    count: usize,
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

/// Lanes take the parts of vectors as they lie in memory, so a register holds several boxes.
struct Rebuilding<'a> {
    grid: &'a mut MovingGrid,
    colliders: &'a Colliders,
    members: &'a SlotSet,
    tick: u64,
}

/// The parts of as many vectors as fill the widest register.
type Parts<T = f32> = [T; MOST_LANES];
const VECTORS: usize = MOST_LANES / 4;
/// Entries whose cells are found together.
const RUN: usize = 64;

#[inline(always)]
fn repeated(vector: Vec4) -> Parts {
    std::array::from_fn(|part| vector[part % 4])
}

/// Of so many vectors from `first` on, and a few more.
#[inline(always)]
fn parts(list: &[[f32; 4]], first: usize, count: usize) -> &[Parts] {
    list[first..][..count.next_multiple_of(VECTORS)].as_flattened().as_chunks().0
}

#[inline(always)]
fn parts_mut(list: &mut [[f32; 4]], first: usize, count: usize) -> &mut [Parts] {
    list[first..][..count.next_multiple_of(VECTORS)].as_flattened_mut().as_chunks_mut().0
}

#[inline(always)]
fn fold(parts: Parts, join: fn(Vec3A, Vec3A) -> Vec3A) -> Vec3A {
    let vector = |at: usize| Vec3A::from_slice(&parts[4 * at..]);
    (1..VECTORS).map(vector).fold(vector(0), join)
}

#[inline(always)]
fn registers<L: Lanes>() -> impl Iterator<Item = usize> {
    (0..MOST_LANES / L::WIDTH).map(|register| register * L::WIDTH)
}

impl Kernel for Rebuilding<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { grid, colliders, members, tick } = self;
        let led = colliders.leads.moved_in(tick).filter(|_| colliders.moves.drives.is_empty());
        (grid.count, grid.layers) = (0, 0);
        members.split_by(
            led,
            #[inline(always)]
            |slots, are_led| {
                if are_led {
                    grid.add_leads(lanes, colliders, slots, tick);
                } else {
                    grid.add(colliders, slots.start, tick);
                }
            },
        );
        grid.count > 0 && {
            grid.enclose(lanes);
            // A crowd keeps its shape for many ticks, and any cells give the right answers.
            if grid.uses_left == 0 || grid.count.abs_diff(grid.chosen_for) > grid.count / 16 {
                grid.choose_cells();
            }
            grid.place(lanes);
            let is_sorted = lanes.apart(
                #[inline(always)]
                || grid.sort(),
            );
            grid.uses_left = if is_sorted { grid.uses_left - 1 } else { 0 };
            is_sorted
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
        self.lows.resize(count + VECTORS, [0.0; 4]);
        self.highs.resize(count + VECTORS, [0.0; 4]);
        self.cells.resize(count.next_multiple_of(RUN), 0);
        let had_cells = self.uses_left > 0;
        let mut build = || Simd::best().run(Rebuilding { grid: self, colliders, members, tick });
        build() || (had_cells && build())
    }

    #[inline(always)]
    fn add(&mut self, colliders: &Colliders, slot: u32, tick: u64) {
        colliders.prefetch_motion_after(slot);
        if let Some(collider) = colliders.at(slot).filter(|it| it.layers != 0) {
            let corners = colliders.box_of_move(collider, tick).unwrap_or_else(
                #[inline(always)]
                || colliders.any_moving_aabb(collider, tick, tick + 1).corners(),
            );
            let Entry([low, high]) = Entry::new(corners, slot, collider.layers);
            (self.lows[self.count], self.highs[self.count]) = (low.into(), high.into());
            (self.count, self.layers) = (self.count + 1, self.layers | collider.layers);
        }
    }

    #[inline(always)]
    fn add_leads<L: Lanes>(
        &mut self,
        lanes: L,
        colliders: &Colliders,
        slots: Range<u32>,
        tick: u64,
    ) {
        let (leads, count) = (&colliders.leads, slots.len());
        let [from, to] = leads.ends(tick);
        let given = |list| parts(list, slots.start as usize, count);
        let (ends, shapes) = (given(from).iter().zip(given(to)), given(&leads.centers));
        let shapes = shapes.iter().zip(given(&leads.halves));
        let lows = parts_mut(&mut self.lows, self.count, count);
        let highs = parts_mut(&mut self.highs, self.count, count);
        let seen = repeated(Vec4::new(1.0, 1.0, if colliders.is_flat { 0.0 } else { 1.0 }, -1.0));
        for (((from, to), (center, half)), (lows, highs)) in
            ends.zip(shapes).zip(lows.iter_mut().zip(highs))
        {
            for first in registers::<L>() {
                let load = |parts: &Parts| lanes.load(&parts[first..]);
                let (center, half, seen) = (load(center), load(half), load(&seen));
                let is_spare = seen.below(0.0);
                // As a number the layers may be subnormal, which would slow a product.
                let size = L::select(is_spare, center, half);
                let [low, high] = Aabb::of_moves([load(from), load(to)], center, size);
                L::select(is_spare, center, low * seen).store(&mut lows[first..]);
                L::select(is_spare, half, high * seen).store(&mut highs[first..]);
            }
        }
        (self.count, self.layers) = (self.count + count, self.layers | leads.layers);
    }

    /// Finds the box round all.
    #[inline(always)]
    fn enclose<L: Lanes>(&mut self, lanes: L) {
        let (count, Entry([low, high])) = (self.count, self.entry(0));
        self.lows[count..][..VECTORS].fill(low.into());
        self.highs[count..][..VECTORS].fill(high.into());
        let (mut least, mut most) = (repeated(low), repeated(high));
        for (low, high) in parts(&self.lows, 0, count).iter().zip(parts(&self.highs, 0, count)) {
            for first in registers::<L>() {
                let load = |parts: &Parts| lanes.load(&parts[first..]);
                load(&least).quick_min(load(low)).store(&mut least[first..]);
                load(&most).quick_max(load(high)).store(&mut most[first..]);
            }
        }
        self.whole = Aabb::of_corners([fold(least, Vec3A::min), fold(most, Vec3A::max)]);
    }

    /// Covers most boxes with about a cell each, whatever lies far out.
    fn choose_cells(&mut self) {
        let count = self.count;
        let range = |value: &dyn Fn(Corners) -> f32| {
            quantiles(count, |it| value(self.entry(it as u32).corners()))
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
        self.largest = in_plane * greater(LARGE * usual, cell) + Vec3A::AXES[thin] * f32::MAX;
        (self.chosen_for, self.uses_left) = (count, USES);
    }

    /// Finds the cell of each entry. One that is larger gets that after the last.
    #[inline(always)]
    fn place<L: Lanes>(&mut self, lanes: L) {
        let (Scale { origin, per_metre, last, strides, .. }, count) = (self.scale, self.count);
        let [origin, per_metre, last, strides] =
            [origin, per_metre, last, strides].map(|it| repeated(it.extend(0.0)));
        let (largest, apart) =
            (repeated(self.largest.extend(f32::INFINITY)), self.scale.apart() as u32);
        // What each axis adds to a cell's number.
        let (mut terms, mut longest) = ([[0; MOST_LANES]; RUN / VECTORS], [0.0; MOST_LANES]);
        for (start, cells) in (0..count).step_by(RUN).zip(self.cells.as_chunks_mut::<RUN>().0) {
            let run = |list| parts(list, start, RUN.min(count - start));
            for ((low, high), terms) in run(&self.lows).iter().zip(run(&self.highs)).zip(&mut terms)
            {
                for first in registers::<L>() {
                    let load = |parts: &Parts| lanes.load(&parts[first..]);
                    let size = load(high) - load(low);
                    let place =
                        Scale::index(load(low), [load(&origin), load(&per_metre), load(&last)]);
                    let is_large = load(&largest).lt(size);
                    L::select(is_large, lanes.splat(apart as f32), place * load(&strides))
                        .store_whole(&mut terms[first..]);
                    L::select(is_large, load(&longest), load(&longest).quick_max(size))
                        .store(&mut longest[first..]);
                }
            }
            for (cell, terms) in cells.iter_mut().zip(terms.as_flattened().as_chunks::<4>().0) {
                *cell = apart.min(terms.iter().sum());
            }
        }
        self.scale.longest = fold(longest, Vec3A::max);
    }

    #[inline(always)]
    fn sort(&mut self) -> bool {
        let Self { scale, starts, order, cells, count, .. } = self;
        let (apart, count) = (scale.apart(), *count);
        starts.clear();
        // Room for any shape of grid, so that a rebuild of as many does not allocate.
        starts.reserve(3 * count + 8);
        starts.resize(apart + 3, 0);
        order.resize(count + CHUNK, 0);
        let (cells, order, counts) = (&cells[..count], &mut order[..], &mut starts[2..=apart + 2]);
        cells.iter().for_each(|&cell| counts[cell as usize] += 1);
        // Each pair in a cell counts twice, and each entry once.
        let squares: u64 = counts.iter().map(|&it| u64::from(it) * u64::from(it)).sum();
        if counts[apart] as usize > MOST_TESTS || squares > ((MOST_TESTS + 1) * count) as u64 {
            return false;
        }
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        // Each start is one place late until it has been counted up to the next.
        let places = &mut starts[1..];
        for (number, &cell) in (0..).zip(cells) {
            let place = &mut places[cell as usize];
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
    pub(super) fn entry(&self, number: u32) -> Entry {
        let highs = &self.highs[..self.lows.len()];
        Entry([self.lows[number as usize].into(), highs[number as usize].into()])
    }

    /// Tells whether an entry overlaps a box, whatever its layers.
    #[inline(always)]
    pub(super) fn overlap(&self) -> impl Fn(u32, Corners) -> bool {
        let (lows, highs) = (&self.lows[..], &self.highs[..self.lows.len()]);
        move |number, other| {
            let entry = Entry([lows[number as usize].into(), highs[number as usize].into()]);
            overlap(entry.corners(), other)
        }
    }

    #[inline(always)]
    pub(super) fn has_large(&self) -> bool {
        self.first_large < self.count
    }

    /// The entries that are in no cell.
    #[inline(always)]
    pub(super) fn large(&self) -> impl Iterator<Item = Entry> {
        self.order[self.first_large..self.count].iter().map(|&number| self.entry(number))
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

    /// Gives where the entries of some cells side by side start, and how many they are.
    #[inline(always)]
    pub(super) fn runs(&self) -> impl Fn(u32, u32) -> [u32; 2] {
        let starts = &self.starts[..];
        move |first, cells| {
            let (end, start) = (starts[first as usize + cells as usize], starts[first as usize]);
            [start, end - start]
        }
    }

    /// Gives the numbers of the entries from such a start on. Those past the end of its run mean nothing.
    #[inline(always)]
    pub(super) fn chunks(&self) -> impl Fn(u32) -> [u32; CHUNK] {
        let order = &self.order[..];
        move |start| {
            *order[start as usize..start as usize + CHUNK].first_chunk().expect("it is so long")
        }
    }

    /// Visits entries, among which are all that overlap a box.
    #[inline(always)]
    pub(super) fn around(&self, [low, high]: Corners, mut visit: impl FnMut(&Entry)) {
        let ([first, width, drop], rows) = self.locate(&Aabb::of_corners([low, high]));
        for first in (0..whole(rows)).map(|row| whole(first) + row * whole(drop)) {
            let run = self.starts[first] as usize..self.starts[first + whole(width)] as usize;
            self.order[run].iter().for_each(|&number| visit(&self.entry(number)));
        }
        self.large().for_each(|entry| visit(&entry));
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
