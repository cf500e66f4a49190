//! The operations that the kernel may use: those whose result no CPU is free to choose.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// Smaller values become zero. Its square is still a normal `f32`; subnormals are very slow.
pub(super) const FLUSH_BELOW: f32 = 1e-15;
/// In the widest register.
pub(crate) const MOST_LANES: usize = 16;

/// One or more `f32`s worked on at once.
///
/// Constructors take `self` because a value of a SIMD type is the proof that the CPU has it.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    const WIDTH: usize;
    /// The result of [`Lanes::bits`] when every lane is set.
    const ALL: u32 = u32::MAX >> (32 - Self::WIDTH);

    /// Runs work on these lanes in a function of its own. Mark it `#[inline(always)]`, as a [`Kernel`](super::Kernel).
    #[inline(never)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn splat(self, value: f32) -> Self;
    /// Reads the first `WIDTH` values.
    fn load(self, values: &[f32]) -> Self;
    fn store(self, values: &mut [f32]);
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn lt(self, other: Self) -> Self::Mask;
    fn le(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// One bit for each lane, the first lane lowest.
    fn bits(mask: Self::Mask) -> u32;
    /// The four numbers that `of_lane` gives for each lane. Mark it `#[inline(always)]`.
    fn transpose(self, of_lane: impl Fn(usize) -> [f32; 4]) -> [Self; 4];

    /// The four numbers `table[rows[lane]]`.
    #[inline(always)]
    fn gather(self, table: &[[f32; 4]], rows: &[u32]) -> [Self; 4] {
        let rows = &rows[..Self::WIDTH];
        self.transpose(
            #[inline(always)]
            |lane| table[rows[lane] as usize],
        )
    }

    /// Stores each lane, from 0 to 2³¹, without its fraction.
    fn store_whole(self, values: &mut [u32]);
    /// Stores for each lane a word with the bits from `self` to `last` set. Both are from 0 to 31,
    /// and lose their fractions.
    fn store_bits_up_to(self, last: Self, words: &mut [u32]);

    /// The lanes whose word is not zero.
    fn nonzero(self, words: &[u32]) -> Self::Mask;

    /// The lanes whose word has its highest bit set.
    fn top_bits(self, words: &[u32]) -> Self::Mask;

    /// Stores each word with only the bits of `kept`, and then those of `tag` set.
    fn store_tagged(self, words: &[u32], kept: u32, tag: u32, out: &mut [u32]);

    /// Packs the words of the lanes whose `bits` are set into the start of `out`, and returns how
    /// many they are. It may overwrite `WIDTH` words.
    #[inline(always)]
    fn compress(self, bits: u32, words: &[u32], out: &mut [u32]) -> usize {
        compress_by_lane(bits, &words[..Self::WIDTH], &mut out[..Self::WIDTH])
    }

    /// `self · factor + term`, which some CPUs round once and some twice: only for caches.
    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    /// Drops the fraction of a value from 0 to four million.
    #[inline(always)]
    fn whole(self) -> Self {
        self.floor()
    }

    /// One instruction, but which of two zeros it gives differs by CPU: only for caches.
    #[inline(always)]
    fn quick_min(self, other: Self) -> Self {
        self.min(other)
    }

    /// See [`Lanes::quick_min`].
    #[inline(always)]
    fn quick_max(self, other: Self) -> Self {
        self.max(other)
    }

    /// As [`Lanes::quick_min`], but of two negative numbers it may give either. Compared as whole
    /// numbers, they leave the CPU's multipliers free.
    #[inline(always)]
    fn rough_min(self, other: Self) -> Self {
        self.quick_min(other)
    }

    /// See [`Lanes::rough_min`].
    #[inline(always)]
    fn rough_max(self, other: Self) -> Self {
        self.quick_max(other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.lt(other), self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.lt(self), self, other)
    }

    /// As [`Lanes::clamped`] but quicker, for a value that is a number, and a bound above 0.
    #[inline(always)]
    fn within(self, most: f32) -> Self {
        self.quick_max(self.splat(-most)).quick_min(self.splat(most))
    }

    /// NaN becomes `least`.
    #[inline(always)]
    fn clamped(self, least: f32, most: f32) -> Self {
        self.max(self.splat(least)).min(self.splat(most))
    }

    #[inline(always)]
    fn below(self, bound: f32) -> Self::Mask {
        self.lt(self.splat(bound))
    }

    #[inline(always)]
    fn above(self, bound: f32) -> Self::Mask {
        self.splat(bound).lt(self)
    }

    #[inline(always)]
    fn recip(self) -> Self {
        self.splat(1.0) / self
    }

    #[inline(always)]
    fn flushed(self) -> Self {
        Self::select(self.abs().below(FLUSH_BELOW), self.splat(0.0), self)
    }

    /// The nearest whole number, for sizes below four million: adding 1.5 × 2²³ drops the fraction.
    #[inline(always)]
    fn round(self) -> Self {
        (self + 12_582_912.0) - 12_582_912.0
    }

    /// For sizes below four million.
    #[inline(always)]
    fn floor(self) -> Self {
        let nearest = self.round();
        Self::select(self.lt(nearest), nearest - 1.0, nearest)
    }

    /// Horner's rule, with the constant term first.
    #[inline(always)]
    fn polynomial<const N: usize>(self, terms: [f32; N]) -> Self {
        let mut sum = self.splat(terms[N - 1]);
        for index in (0..N - 1).rev() {
            sum = sum * self + terms[index];
        }
        sum
    }
}

/// For each register that so many values fill: the first of those, and a bit for each lane that holds one.
#[inline(always)]
pub(crate) fn filled<L: Lanes>(count: usize) -> impl Iterator<Item = (usize, u32)> + use<L> {
    let firsts = (0..count.div_ceil(L::WIDTH)).map(|register| register * L::WIDTH);
    firsts.map(move |first| (first, L::ALL >> (first + L::WIDTH).saturating_sub(count)))
}

#[inline(always)]
pub(super) fn compress_by_lane(bits: u32, words: &[u32], out: &mut [u32]) -> usize {
    let mut count = 0;
    for (lane, word) in words.iter().enumerate() {
        out[count] = *word;
        count += (bits >> lane & 1) as usize;
    }
    count
}

impl Lanes for f32 {
    type Mask = bool;
    const WIDTH: usize = 1;

    #[inline(always)]
    fn transpose(self, of_lane: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        of_lane(0)
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        values[0] = self;
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn le(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        u32::from(mask)
    }

    #[inline(always)]
    fn store_whole(self, values: &mut [u32]) {
        values[0] = self as i32 as u32;
    }

    #[inline(always)]
    fn store_bits_up_to(self, last: Self, words: &mut [u32]) {
        words[0] = u32::MAX.wrapping_shl(self as i32 as u32)
            & u32::MAX.wrapping_shr(last as i32 as u32 ^ 31);
    }

    #[inline(always)]
    fn nonzero(self, words: &[u32]) -> bool {
        words[0] != 0
    }

    #[inline(always)]
    fn store_tagged(self, words: &[u32], kept: u32, tag: u32, out: &mut [u32]) {
        out[0] = words[0] & kept | tag;
    }

    #[inline(always)]
    fn top_bits(self, words: &[u32]) -> bool {
        words[0] >> 31 != 0
    }

    #[inline(always)]
    fn whole(self) -> Self {
        self as i32 as f32
    }
}
