//! The broad phase over a strip of shots at once.
//!
//! Each part of it is a short pass over memory that stays in the first cache: lanes work out which
//! word each shot must read, and a scalar loop reads the words of those that are near at all.

use super::Colliders;
use super::broad::{Broad, MOVING, Nearby, PARTS, PLANES, STILL, TERRAINS};
use crate::geometry::aabb::Aabb;
use crate::geometry::occupancy::Occupancy;
use crate::math::{Kernel, Lanes, Simd, V3, prefetch};

/// A multiple of 64 and of every lane width.
pub(crate) const STRIP_ROWS: usize = 256;

/// One number for each row of a strip.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct StripColumn<T = f32>(pub [T; STRIP_ROWS]);

impl<T: Copy + Default> Default for StripColumn<T> {
    fn default() -> Self {
        Self([T::default(); STRIP_ROWS])
    }
}

static ZEROS: StripColumn = StripColumn([0.0; STRIP_ROWS]);

/// Some of the rows of a strip.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowSet([u64; STRIP_ROWS / 64]);

impl RowSet {
    #[inline]
    pub(crate) fn first(rows: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::MAX.unbounded_shr(64u32.saturating_sub(rows.saturating_sub(64 * word) as u32))
        }))
    }

    /// Adds the rows of a register that starts at `first`, a multiple of its width.
    #[inline(always)]
    pub(crate) fn add(&mut self, first: usize, lanes: u32) {
        self.0[first % STRIP_ROWS / 64] |= u64::from(lanes) << (first % 64);
    }

    #[inline(always)]
    pub(crate) fn has(&self, row: usize) -> bool {
        self.0[row % STRIP_ROWS / 64] >> (row % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn joined(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == [0; _]
    }

    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize % 64);
                bits &= bits - 1;
            }
        }
    }

    /// Keeps rows without branching on whether it does.
    #[inline(always)]
    fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
        for (word, kept) in self.0.iter_mut().enumerate() {
            let mut bits = std::mem::take(kept);
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize % 64;
                *kept |= u64::from(keeps(64 * word + bit)) << bit;
                bits &= bits - 1;
            }
        }
    }
}

/// Spheres that move between two points, of which only the coarse parts are given. What lies past
/// `rows` is read, but plays no part.
#[derive(Clone, Copy)]
pub(crate) struct Paths<'a> {
    pub from: [&'a StripColumn; 3],
    pub to: [&'a StripColumn; 3],
    pub rows: usize,
    pub radius: f32,
    pub layers: u32,
    /// Leaves out the obstacles that never move.
    pub are_resting: bool,
    /// Unless they rest, the rows that leave the box of [`Broad::keep_off_planes`].
    pub near_planes: RowSet,
}

impl Paths<'_> {
    #[inline(always)]
    fn extent<L: Lanes>(&self, lanes: L, first: usize) -> Aabb<L> {
        Aabb::of_path(point(self.from, lanes, first), point(self.to, lanes, first), self.radius)
    }

    /// The first row of each register, and which of its lanes hold a row.
    #[inline(always)]
    fn registers<L: Lanes>(&self) -> impl Iterator<Item = (usize, u32)> + use<L> {
        let rows = self.rows.min(STRIP_ROWS);
        let firsts = (0..rows.div_ceil(L::WIDTH)).map(|register| register * L::WIDTH);
        firsts.map(move |first| (first, L::ALL >> (first + L::WIDTH).saturating_sub(rows)))
    }
}

#[inline(always)]
fn point<L: Lanes>([x, y, z]: [&StripColumn; 3], lanes: L, first: usize) -> V3<L> {
    let first = first % STRIP_ROWS / L::WIDTH * L::WIDTH;
    V3::new(lanes.load(&x.0[first..]), lanes.load(&y.0[first..]), lanes.load(&z.0[first..]))
}

/// Which rows of a strip may touch something, and where.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sieve {
    parts: [RowSet; PARTS],
    /// For each row, the word that it reads and the bits that it looks for.
    words: StripColumn<u32>,
    bits: StripColumn<u32>,
    /// See [`Nearby::slots`].
    slots: [StripColumn<u32>; 2],
}

impl Sieve {
    pub(crate) fn sift(&mut self, broad: &Broad, mut paths: Paths, simd: Simd) {
        if broad.is_flat {
            (paths.from[2], paths.to[2]) = (&ZEROS, &ZEROS);
        }
        self.parts = Default::default();
        self.parts[PLANES] = paths.near_planes;
        if paths.are_resting || !broad.is_only_a_box(paths.layers) {
            simd.run(Sifting { sieve: self, broad, paths });
        }
    }

    /// The rows that may touch anything.
    #[inline]
    pub(crate) fn suspects(&self) -> RowSet {
        self.parts.into_iter().fold(RowSet::default(), RowSet::joined)
    }

    /// Asks for the colliders that the rows have been found near.
    #[inline]
    pub(crate) fn prefetch(&self, colliders: &Colliders) {
        for (rows, slots) in self.parts[STILL..].iter().zip(&self.slots) {
            rows.for_each(|row| colliders.prefetch(slots.0[row]));
        }
    }

    #[inline]
    pub(crate) fn nearby(&self, row: usize) -> Nearby {
        let parts =
            self.parts.iter().rev().fold(0, |parts, rows| parts << 1 | u8::from(rows.has(row)));
        Nearby { parts, slots: self.slots.each_ref().map(|slots| slots.0[row]) }
    }

    /// The rows that may overlap something marked, in a grid whose frame is at `origin`.
    #[inline(always)]
    fn probe<L: Lanes>(
        &mut self,
        lanes: L,
        grid: &Occupancy,
        origin: V3<f32>,
        paths: &Paths,
    ) -> RowSet {
        let (axes, locator, words) = (grid.axes(), grid.locator(), grid.words());
        let (mut near, origin) = (RowSet::default(), origin.reordered(axes).spread(lanes));
        let reordered = |columns| V3::from_array(columns).reordered(axes).to_array();
        let paths = Paths { from: reordered(paths.from), to: reordered(paths.to), ..*paths };
        for (first, live) in paths.registers::<L>() {
            let Aabb { low, high } = paths.extent(lanes, first);
            let extent = Aabb { low: low - origin, high: high - origin };
            let (places, bits) = (&mut self.words.0[first..], &mut self.bits.0[first..]);
            let inside = locator.locate(&extent, live, places, bits);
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
        if near.0.iter().map(|bits| bits.count_ones()).sum::<u32>() as usize <= STRIP_ROWS / 2 {
            near.retain(|row| words[self.words.0[row] as usize] & self.bits.0[row] != 0);
            return near;
        }
        // With most rows near, it is cheaper to read for all. The others have stale indices.
        for (bits, &word) in self.bits.0.iter_mut().zip(&self.words.0) {
            *bits &= words.get(word as usize).copied().unwrap_or(0);
        }
        let mut found = RowSet::default();
        for (first, _) in paths.registers::<L>() {
            found.add(first, lanes.nonzero(&self.bits.0[first..]));
        }
        near.0 = std::array::from_fn(|word| near.0[word] & found.0[word]);
        near
    }
}

struct Sifting<'a> {
    sieve: &'a mut Sieve,
    broad: &'a Broad,
    paths: Paths<'a>,
}

impl Kernel for Sifting<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { sieve, broad, paths } = self;
        for plane in &broad.planes {
            if plane.layers & paths.layers != 0
                && if paths.are_resting { plane.moves } else { plane.axis.is_none() }
            {
                for (first, live) in paths.registers::<L>() {
                    sieve.parts[PLANES].add(first, plane.test(&paths.extent(lanes, first)) & live);
                }
            }
        }
        for part in if paths.are_resting {
            MOVING..MOVING + 1
        } else {
            STILL..PARTS - TERRAINS + broad.terrains.len()
        } {
            let index = [(STILL, &broad.still), (MOVING, &broad.moving)]
                .into_iter()
                .find(|it| it.0 == part)
                .map(|it| it.1);
            let (mut paths, mut origin) = (paths, V3::default());
            let grid = if let Some(index) = index {
                index.occupancy_for(paths.layers)
            } else {
                let terrain = &broad.terrains[part - (PARTS - TERRAINS)];
                let is_wanted = terrain.layers & paths.layers != 0;
                let grid = terrain.upright_occupancy().filter(|_| is_wanted);
                if is_wanted && grid.is_none() {
                    for (first, live) in paths.registers::<L>() {
                        sieve.parts[part]
                            .add(first, terrain.test(&paths.extent(lanes, first)) & live);
                    }
                }
                (origin, paths.radius) = (terrain.origin, paths.radius + terrain.slack);
                grid
            };
            let Some(grid) = grid else { continue };
            let mut near = sieve.probe(lanes, grid, origin, &paths);
            if let Some(index) = index {
                near.for_each(|row| index.prefetch(sieve.words.0[row]));
                near.retain(|row| {
                    let (overlaps, slot) =
                        index.overlap_at(sieve.words.0[row], &paths.extent(0.0, row));
                    sieve.slots[part - STILL].0[row] = slot;
                    overlaps
                });
            }
            sieve.parts[part] = near;
        }
    }
}
