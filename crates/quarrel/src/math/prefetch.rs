//! Asking for memory before it is needed.

/// For how many items ahead a loop asks. Asked for all at once, a CPU drops most.
pub(crate) const AHEAD: usize = 12;

/// Hints that the cache line at `place` will be read soon. Any address is allowed.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    {
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(_sse2: Sse2, place: *const i8) {
                use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(place);
            }
        );
        if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
            hint(sse2, place.cast());
        }
    }
    // Stable Rust has no such hint for other CPUs.
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

/// The same for each line that a value takes.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(place: *const T) {
    (0..size_of::<T>()).step_by(64).for_each(|offset| prefetch(place.wrapping_byte_add(offset)));
}
