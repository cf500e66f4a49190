//! The vector test that proves most shots touch nothing that moves, with one memory read each.
//!
//! Space is cut into columns along its thinnest axis, and a column is one word with a bit for each
//! of 32 slabs. A word also holds the bits of its neighbours on the high side, so the word at a
//! box's low corner covers any box no wider than a column. Each further level has columns twice as
//! wide, for faster or larger shots.

use std::ops::Range;

use crate::geometry::Aabb;
use crate::math::{Lanes, Vector};

const SLABS: f32 = 32.0;

#[derive(Clone, Copy, Debug)]
struct Level {
    first_word: usize,
    stride: u32,
}

/// Maps one axis to cells. All that lies outside falls into the first or last cell.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    axis: usize,
    origin: f32,
    cells_per_metre: f32,
    last: f32,
}

impl Scale {
    fn new(axis: usize, whole: &Aabb, cell: f32, most_cells: f32) -> Self {
        let last = (whole.size().axis(axis) / cell).floor().min(most_cells - 1.0);
        Self { axis, origin: whole.low.axis(axis), cells_per_metre: 1.0 / cell, last }
    }

    /// Marking and testing both go through this, and it never falls as its input rises, so
    /// rounding cannot part two boxes that overlap.
    #[inline(always)]
    fn span<L: Lanes>(&self, low: L, high: L) -> [L; 2] {
        [self.place(low), self.place(high)]
    }

    #[inline(always)]
    fn place<L: Lanes>(&self, coordinate: L) -> L {
        let place = (coordinate - self.origin) * self.cells_per_metre;
        place.quick_max(place.splat(0.0)).quick_min(place.splat(self.last))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Occupancy {
    /// Round all that is marked.
    pub whole: Aabb,
    rows: Scale,
    columns: Scale,
    slabs: Scale,
    levels: Vec<Level>,
    words: Vec<u32>,
}

impl Default for Occupancy {
    fn default() -> Self {
        let (scale, whole) = (Scale::default(), Aabb::EMPTY);
        Self {
            whole,
            rows: scale,
            columns: scale,
            slabs: scale,
            levels: Vec::new(),
            words: Vec::new(),
        }
    }
}

impl Occupancy {
    /// Chooses about `budget` columns that suit `boxes`, with nothing marked, reusing its memory.
    pub(super) fn clear_for(&mut self, boxes: impl Iterator<Item = Aabb> + Clone, budget: usize) {
        self.whole = boxes.clone().fold(Aabb::EMPTY, Aabb::joined);
        self.levels.clear();
        self.words.clear();
        if self.whole == Aabb::EMPTY {
            return;
        }
        self.choose_cells(boxes, budget, (-self.whole.size().widen()).greatest_axis());
        // Room for the most that any shape of level can need, so that rebuilding never allocates.
        self.words.reserve(4 * budget);
        self.levels.reserve(32);
        let (mut rows, mut stride) = (self.rows.last as u32 + 1, self.columns.last as u32 + 1);
        loop {
            self.levels.push(Level { first_word: self.words.len(), stride });
            self.words.resize(self.words.len() + (rows * stride) as usize, 0);
            if rows <= 2 && stride <= 2 {
                break;
            }
            (rows, stride) = (rows.div_ceil(2), stride.div_ceil(2));
        }
    }

    fn choose_cells(&mut self, boxes: impl Iterator<Item = Aabb>, budget: usize, thin: usize) {
        let size = self.whole.size().widen();
        let (u, v) = ((thin + 1) % 3, (thin + 2) % 3);
        let measure = |size: Vector| (size.axis(u) * size.axis(v), size.axis(u) + size.axis(v));
        let (area, edges) = measure(size);
        let (all_areas, all_edges) = boxes
            .map(|aabb| measure(aabb.size().widen()))
            .fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        // Boxes that overlap heavily get larger cells, which bounds the work of marking them.
        let by_area = (area.max(all_areas / 16.0) / budget as f64).sqrt();
        let by_edges = (2.0 * edges).max(all_edges / 16.0) / budget as f64;
        let cell = by_area.max(by_edges).max(1e-4) as f32;
        self.rows = Scale::new(u, &self.whole, cell, budget as f32);
        self.columns = Scale::new(v, &self.whole, cell, budget as f32);
        self.slabs =
            Scale::new(thin, &self.whole, (size.axis(thin) as f32 / SLABS).max(1e-6), SLABS);
    }

    /// The first and last rows and columns of the finest level that a box is in, and its slabs.
    #[inline]
    fn cells_of(&self, aabb: &Aabb) -> ([usize; 2], [usize; 2], u32) {
        let span = |scale: &Scale| {
            let [low, high] = scale.span(aabb.low.axis(scale.axis), aabb.high.axis(scale.axis));
            [low as i32 as usize, high as i32 as usize]
        };
        let [low, high] = span(&self.slabs);
        (span(&self.rows), span(&self.columns), (u32::MAX << low) & (u32::MAX >> (31 - high)))
    }

    /// Adds a box to so many of the finest levels, and names each run of words that it marks. There must
    /// have been at least one when it was cleared.
    #[inline]
    pub(super) fn mark(
        &mut self,
        aabb: &Aabb,
        levels: usize,
        mut marked: impl FnMut(Range<usize>),
    ) {
        self.whole = self.whole.joined(*aabb);
        if let [only] = &mut self.words[..] {
            *only = u32::MAX;
            return marked(0..1);
        }
        let (rows, columns, bits) = self.cells_of(aabb);
        for (halvings, level) in self.levels.iter().enumerate().take(levels) {
            let cells = |[low, high]: [usize; 2]| {
                (low >> halvings).saturating_sub(1)..(high >> halvings) + 1
            };
            for row in cells(rows) {
                let (first, columns) =
                    (level.first_word + row * level.stride as usize, cells(columns));
                let run = first + columns.start..first + columns.end;
                self.words[run.clone()].iter_mut().for_each(|word| *word |= bits);
                marked(run);
            }
        }
    }

    /// Gives the other levels all that so many of the finest hold. It is quicker than marking each box there.
    pub(super) fn spread_from(&mut self, levels: usize) {
        for pair in self.levels.windows(2).skip(levels - 1) {
            let (finer, coarser) = self.words.split_at_mut(pair[1].first_word);
            let rows = finer[pair[0].first_word..].chunks_exact(pair[0].stride as usize);
            let stride = pair[1].stride as usize;
            // A word holds two cells each way, so every other one is enough.
            for (row, words) in rows.step_by(2).enumerate() {
                for merged in coarser[row.saturating_sub(1) * stride..(row + 1) * stride]
                    .chunks_exact_mut(stride)
                {
                    for (word, column) in merged.iter_mut().zip((0..).step_by(2)) {
                        *word |= words[column] | words.get(column + 2).unwrap_or(&0);
                    }
                }
            }
        }
    }

    /// Those of the finest level first.
    #[inline(always)]
    pub(super) fn words(&self) -> &[u32] {
        &self.words
    }

    /// How many words the finest `levels` have.
    pub(super) fn words_in(&self, levels: usize) -> usize {
        self.levels.get(levels).map_or(self.words.len(), |level| level.first_word)
    }

    /// The axes of its rows, its columns and its slabs.
    #[inline(always)]
    pub(super) fn axes(&self) -> [usize; 3] {
        [self.rows.axis, self.columns.axis, self.slabs.axis]
    }

    #[inline(always)]
    pub(super) fn locator(&self) -> Locator<'_> {
        let Self { rows, columns, slabs, .. } = *self;
        let is_one_word = self.levels.len() < 2;
        Locator {
            whole: self.whole.reordered(self.axes()),
            scales: [rows, columns, slabs],
            levels: &self.levels,
            finest: if is_one_word { (0.0, 0.0) } else { (1.0, self.levels[0].stride as f32) },
        }
    }

    /// The index of the word that answers for a box, if it may overlap a marked one.
    #[inline]
    pub(super) fn find(&self, aabb: &Aabb) -> Option<u32> {
        let (mut word, mut bits, aabb) = ([0], [0], aabb.reordered(self.axes()));
        (self.locator().locate(&aabb, 1, &mut word, &mut bits) != 0
            && self.words[word[0] as usize] & bits[0] != 0)
            .then_some(word[0])
    }
}

/// What a loop over boxes needs of a grid. Those boxes are [reordered](Aabb::reordered) by its
/// [axes](Occupancy::axes).
#[derive(Clone, Copy)]
pub(super) struct Locator<'a> {
    whole: Aabb,
    scales: [Scale; 3],
    levels: &'a [Level],
    /// What the finest level multiplies places by, and its stride.
    finest: (f32, f32),
}

impl Locator<'_> {
    /// Returns those of the `live` lanes whose box is near anything at all. For each it stores the
    /// index of a word, and the bits of which that has one if the box overlaps a marked one.
    #[inline(always)]
    pub(super) fn locate<L: Lanes>(
        &self,
        aabb: &Aabb<L>,
        live: u32,
        words: &mut [u32],
        bits: &mut [u32],
    ) -> u32 {
        let inside = L::bits(aabb.overlaps(&self.whole)) & live;
        if inside == 0 {
            return 0;
        }
        let (Aabb { low, high }, [rows, columns, slabs]) = (*aabb, &self.scales);
        let (rows, columns) = (rows.span(low.x, high.x), columns.span(low.y, high.y));
        let width = (rows[1] - rows[0]).quick_max(columns[1] - columns[0]);
        let ((mut shrink, mut stride), mut first_word, mut level) = (self.finest, 0.0, 0);
        while L::bits((width * shrink).above(0.99)) & inside != 0 {
            level += 1;
            // The last level is two cells wide at most, and its first word covers them all.
            shrink = if level + 1 == self.levels.len() { 0.0 } else { shrink * 0.5 };
            stride = self.levels[level].stride as f32;
            first_word = self.levels[level].first_word as u32 as f32;
        }
        // There are fewer than 2²⁴ words, so this is exact.
        let word = (rows[0] * shrink).whole() * stride + (columns[0] * shrink).whole();
        (word + first_word).store_whole(words);
        let [low, high] = slabs.span(low.z, high.z);
        low.store_bits_up_to(high, bits);
        inside
    }
}
