//! A uniform grid over the colliders that move, true for one tick.
//!
//! Each box is in the cell of its low corner alone, and a search reaches back by the size of the largest.

mod build;

use glam::{Vec3A, Vec4};

use crate::geometry::{Aabb, Corners, RELATIVE_SLACK, Sweep, Touch, overlap};
use crate::math::{Lanes, Vector};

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

impl MovingGrid {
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
