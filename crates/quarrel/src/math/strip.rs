//! A strip is a run of rows that is short enough for its columns to stay in the first cache.

use super::{Lanes, MOST_LANES};

/// A multiple of 64 and of every lane width.
pub(crate) const STRIP_ROWS: usize = 256;

/// One number for each row of a strip. The spare line keeps the same row of different columns in
/// different sets of the cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct StripColumn<T = f32>(pub Packed<T>);

impl<T: Copy + Default> Default for StripColumn<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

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

    /// The bits of a register that starts at `first`.
    #[inline(always)]
    pub(crate) fn register<L: Lanes>(&self, first: usize) -> u32 {
        (self.0[first % STRIP_ROWS / 64] >> (first % 64)) as u32 & L::ALL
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

    /// Its rows in order, in the memory of `list`.
    #[inline(always)]
    pub(crate) fn list(self, list: &mut [u8]) -> &[u8] {
        let mut count = 0;
        self.for_each(|row| {
            list[count] = row as u8;
            count += 1;
        });
        &list[..count]
    }

    /// Keeps rows without branching on whether it does.
    #[inline(always)]
    pub(crate) fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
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

/// Some rows of a strip's columns, one after another. There is room for a register past the last.
pub(crate) type Packed<T = f32> = [T; STRIP_ROWS + MOST_LANES];

/// Where a register of a block starts in its strip, in a way that shows the compiler that it fits.
#[inline(always)]
pub(crate) fn in_strip<L: Lanes>(first: usize) -> usize {
    first % STRIP_ROWS / L::WIDTH * L::WIDTH
}

/// The first `count` of [`Packed`] rows and a few more, so that a loop over them in registers of four
/// `f64` needs no second loop for the rest. In this form the compiler sees that none is out of bounds.
#[inline(always)]
pub(crate) fn in_fours(count: usize) -> std::ops::Range<usize> {
    0..count.div_ceil(4).min(STRIP_ROWS / 4) * 4
}

impl RowSet {
    /// Copies these rows of each column to the same of `packed`, from `first` on.
    #[inline(always)]
    pub(crate) fn pack<L: Lanes, const N: usize>(
        self,
        lanes: L,
        columns: &[StripColumn; N],
        packed: &mut [Packed; N],
        mut first: usize,
    ) {
        // A register costs as much as three single rows, however few of its own are wanted.
        if L::WIDTH < 8 || self.len() < 3 * STRIP_ROWS / 8 {
            return self.for_each(
                #[inline(always)]
                |row| {
                    for (column, packed) in columns.iter().zip(packed.iter_mut()) {
                        packed[first % STRIP_ROWS] = column.0[row];
                    }
                    first += 1;
                },
            );
        }
        for row in (0..STRIP_ROWS / L::WIDTH).map(|register| register * L::WIDTH) {
            let bits = self.register::<L>(row);
            let at = first.min(STRIP_ROWS);
            for (column, packed) in columns.iter().zip(packed.iter_mut()) {
                lanes.compress(
                    bits,
                    bytemuck::cast_slice(&column.0[row..]),
                    bytemuck::cast_slice_mut(&mut packed[at..]),
                );
            }
            first += bits.count_ones() as usize;
        }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|bits| bits.count_ones()).sum::<u32>() as usize
    }

    #[inline(always)]
    pub(crate) fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}
