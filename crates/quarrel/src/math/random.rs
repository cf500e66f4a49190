//! Counter-based random numbers: a value depends on its seed and its place alone.

/// The finaliser of SplitMix64.
#[inline]
pub(crate) fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(0).at(seed)
    }

    /// An independent generator for each `place`.
    pub(crate) fn at(self, place: u64) -> Self {
        Self(mix(self.0.wrapping_add(place.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// From −1 up to 1.
    pub(crate) fn signed(self) -> f64 {
        self.fraction() * 2.0 - 1.0
    }

    /// From 0 up to, but without, 1.
    pub(crate) fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }
}
