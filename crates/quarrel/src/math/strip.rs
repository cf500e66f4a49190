//! A strip is a run of rows that is short enough for its columns to stay in the first cache.

use super::{Lanes, MOST_LANES};

/// A multiple of 64 and of every lane width.
pub(crate) const STRIP_ROWS: usize = 256;

/// So many rows are quicker to list one by one.
const FEW: usize = 8;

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

impl StripColumn {
    #[inline(always)]
    pub(crate) fn rows(&self) -> Column<'_> {
        self.0.first_chunk().expect("it is longer")
    }
}

/// The same, wherever it is kept. What lies past the strip's last row may be read, but plays no part.
pub(crate) type Column<'a> = &'a [f32; STRIP_ROWS];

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

    #[inline]
    pub(crate) fn of(has: &[bool; STRIP_ROWS]) -> Self {
        let mut bytes = [0; STRIP_ROWS / 8];
        for (byte, eight) in bytes.iter_mut().zip(has.as_chunks::<8>().0) {
            // The product has the lowest bit of each byte side by side in its highest byte.
            let eight = u64::from_le_bytes(eight.map(u8::from));
            *byte = (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        Self(bytemuck::cast::<_, [u64; STRIP_ROWS / 64]>(bytes).map(u64::from_le))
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
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// A loop for each word would end at four places that the CPU cannot guess.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize)) {
        let mut words = (0..).zip(self.0).fold(0, |all, (at, it)| all | u32::from(it != 0) << at);
        let mut seen = 0;
        while words != 0 {
            let word = words.trailing_zeros() as usize % self.0.len();
            let bits = self.0[word] & !seen;
            let is_last = bits & bits.wrapping_sub(1) == 0;
            words &= words - u32::from(is_last);
            seen = (bits ^ bits.wrapping_sub(1)) & u64::from(is_last).wrapping_sub(1);
            visit(64 * word + bits.trailing_zeros() as usize % 64);
        }
    }

    /// Its rows in order, in the memory of `list`.
    #[inline]
    pub(crate) fn list(self, list: &mut RowList) -> &[u8] {
        let count = self.list_by_bytes(0, list);
        &list[..count]
    }

    /// Writes its rows from the place `end` on, and returns where they end.
    #[inline(always)]
    pub(crate) fn list_from(&self, mut end: usize, list: &mut RowList) -> usize {
        if self.len() > FEW {
            return self.list_by_bytes(end, list);
        }
        self.for_each(|row| (list[end.min(STRIP_ROWS)], end) = (row as u8, end + 1));
        end
    }

    #[inline(never)]
    fn list_by_bytes(&self, mut end: usize, list: &mut RowList) -> usize {
        let words = if self.0[1..] == [0; 3] { 1 } else { self.0.len() };
        for (index, word) in (0..).zip(&self.0[..words]) {
            for (part, byte) in (0..).zip(word.to_le_bytes().map(usize::from)) {
                let rows = BITS.0[byte] + 0x0808_0808_0808_0808 * (8 * index + part);
                list[end.min(STRIP_ROWS)..][..8].copy_from_slice(&rows.to_le_bytes());
                end += usize::from(BITS.1[byte]);
            }
        }
        end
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

/// The numbers of some rows, with room to write eight at once.
pub(crate) type RowList = [u8; STRIP_ROWS + 8];

/// For each byte the places of its bits, a byte each, and how many those are.
static BITS: ([u64; 256], [u8; 256]) = {
    let (mut places, mut counts, mut byte) = ([0; 256], [0; 256], 1_usize);
    while byte < 256 {
        let rest = byte & (byte - 1);
        places[byte] = places[rest] << 8 | byte.trailing_zeros() as u64;
        (counts[byte], byte) = (counts[rest] + 1, byte + 1);
    }
    (places, counts)
};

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
    /// Copies these rows, which `list` names, of each column to the same of `packed`, from `first` on.
    #[inline(always)]
    pub(crate) fn pack<L: Lanes, const N: usize>(
        self,
        (lanes, list): (L, &[u8]),
        columns: &[Column; N],
        packed: &mut [Packed; N],
        mut first: usize,
    ) {
        if list.len() == STRIP_ROWS {
            return columns
                .iter()
                .zip(packed)
                .for_each(|(column, packed)| packed[..STRIP_ROWS].copy_from_slice(*column));
        }
        // A register costs as much as two single rows, however few of its own are wanted.
        if const { L::WIDTH < 8 } || list.len() < STRIP_ROWS / 4 {
            for (at, &row) in (first..STRIP_ROWS).zip(list) {
                for (column, packed) in columns.iter().zip(packed.iter_mut()) {
                    packed[at] = column[usize::from(row)];
                }
            }
            return;
        }
        for row in (0..STRIP_ROWS / L::WIDTH).map(|register| register * L::WIDTH) {
            let bits = self.register::<L>(row);
            let at = first.min(STRIP_ROWS);
            for (column, packed) in columns.iter().zip(packed.iter_mut()) {
                lanes.compress(
                    bits,
                    bytemuck::cast_slice(&column[row..]),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn a_set_visits_and_lists_its_rows_in_order() {
        for seed in 0..300 {
            let dice = &mut Dice(seed);
            let (share, end) = (dice.pick(&[0.0, 0.005, 0.1, 0.9, 1.0]), dice.pick(&[9, 64, 256]));
            let has = std::array::from_fn(|row| row < end && dice.between(0.0, 1.0) < share);
            let (set, mut visited) = (RowSet::of(&has), Vec::new());
            set.for_each(|row| visited.push(row as u8));
            let expected = Vec::from_iter((0..=255).filter(|&row| has[usize::from(row)]));
            assert_eq!((&visited[..], set.list(&mut [0; _])), (&expected[..], &expected[..]));
        }
    }
}
