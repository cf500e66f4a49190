//! Building the grid anew by a counting sort, in less time than a tree takes to follow a crowd that changes in
//! every tick.

use std::ops::Range;

use glam::{Vec3A, Vec4};

use super::{CHUNK, Entry, MovingGrid, Scale};
use crate::colliders::{Colliders, SlotSet};
use crate::geometry::{Aabb, Corners};
use crate::math::{Kernel, Lanes, MOST_LANES, Simd, V3, greater, lesser, quantiles};

/// A box of more than so many usual sizes is kept apart, and every search tests it.
const LARGE: f32 = 3.0;
/// With more of those, or more neighbours in the cell of the average box, a tree is better.
const MOST_TESTS: usize = 48;
/// Builds that one choice of cells serves.
const USES: u32 = 8;

/// Lanes take the parts of vectors as they lie in memory, so a register holds several boxes.
struct Rebuilding<'a> {
    grid: &'a mut MovingGrid,
    colliders: &'a Colliders,
    members: &'a SlotSet,
    tick: u64,
}

/// The parts of as many vectors as fill the widest register.
type Parts = [f32; MOST_LANES];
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
        let (led, go_on) = colliders.leads.known_in(tick).unzip();
        (grid.count, grid.layers) = (0, 0);
        members.split_by(
            led,
            #[inline(always)]
            |slots, are_led| {
                if are_led {
                    grid.add_leads(lanes, colliders, slots, (tick, go_on == Some(true)));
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
    pub(in crate::colliders) fn rebuild(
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

    /// If they only `go_on`, they have yet to be given their move in the tick.
    #[inline(always)]
    fn add_leads<L: Lanes>(
        &mut self,
        lanes: L,
        colliders: &Colliders,
        slots: Range<u32>,
        (tick, go_on): (u64, bool),
    ) {
        let (leads, count) = (&colliders.leads, slots.len());
        let [from, to] = leads.ends(tick);
        let goals = if colliders.moves.drives.is_empty() { from } else { &leads.goals };
        let given = |list| parts(list, slots.start as usize, count);
        let (ends, shapes) =
            (given(from).iter().zip(given(to)).zip(given(goals)), given(&leads.centers));
        let shapes = shapes.iter().zip(given(&leads.halves));
        let lows = parts_mut(&mut self.lows, self.count, count);
        let highs = parts_mut(&mut self.highs, self.count, count);
        let seen = repeated(Vec4::new(1.0, 1.0, if colliders.is_flat { 0.0 } else { 1.0 }, -1.0));
        for ((((from, to), goal), (center, half)), (lows, highs)) in
            ends.zip(shapes).zip(lows.iter_mut().zip(highs))
        {
            for first in registers::<L>() {
                let load = |parts: &Parts| lanes.load(&parts[first..]);
                let (center, half, seen) = (load(center), load(half), load(&seen));
                let is_spare = seen.below(0.0);
                // As a number the layers may be subnormal, which would slow a product.
                let size = L::select(is_spare, center, half);
                let (from, to, goal) = (load(from), load(to), load(goal));
                let to = if go_on { from + (from - to) } else { to };
                let ends = [from.quick_min(to).quick_min(goal), from.quick_max(to).quick_max(goal)];
                let [low, high] = Aabb::of_moves(ends, center, size);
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
}
