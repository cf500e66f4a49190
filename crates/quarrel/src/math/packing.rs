//! Packing some of eight lanes together on AVX2. The library's own way also clears the lanes that are
//! left over, which costs a third more in loops that do little else.

use core::arch::x86_64::{__m256i, _mm256_permutevar8x32_epi32};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, u32x8};

#[repr(align(32))]
struct Packings([[u32; 8]; 256]);

/// For each set of eight lanes, those lanes in order.
static PACKINGS: Packings = {
    let (mut packings, mut index) = ([[0; 8]; 256], 0_usize);
    while index < 256 * 8 {
        let (set, lane) = (index / 8, index % 8);
        if set >> lane & 1 != 0 {
            packings[set][(set % (1 << lane)).count_ones() as usize] = lane as u32;
        }
        index += 1;
    }
    Packings(packings)
};

fearless_simd::kernel!(
    #[inline(always)]
    fn permute(_avx2: Avx2, words: __m256i, order: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(words, order)
    }
);

/// See [`Lanes::compress`](super::Lanes::compress).
#[inline(always)]
pub(super) fn compress(avx2: Avx2, bits: u32, words: &[u32], out: &mut [u32]) -> usize {
    let order = u32x8::from_slice(avx2, &PACKINGS.0[bits as usize % 256]);
    let packed = permute(avx2, u32x8::from_slice(avx2, words).into(), order.into());
    u32x8::simd_from(avx2, packed).store_slice(out);
    bits.count_ones() as usize
}
