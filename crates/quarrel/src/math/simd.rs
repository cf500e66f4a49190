//! [`Lanes`] on SIMD registers, and the choice among them at run time.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::str::FromStr;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd as Token};

use super::lanes::{FLUSH_BELOW, Lanes, MOST_LANES, compress_by_lane};
use crate::error::{Error, Result};

/// An instruction set for the tick. All give the same bits, so the choice only changes speed.
///
/// ```
/// # use quarrel::Simd;
/// assert_eq!(Simd::available().next(), Some(Simd::Scalar));
/// assert_eq!("avx2".parse(), Ok(Simd::Avx2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// One shot at a time.
    Scalar,
    /// x86, four lanes.
    Sse2,
    /// x86, eight lanes.
    Avx2,
    /// x86 from Ice Lake and Zen 4 on, sixteen lanes.
    Avx512,
    /// AArch64, four lanes.
    Neon,
    /// WebAssembly built with `-C target-feature=+simd128`, four lanes.
    Wasm,
}

/// Work written once for any lane width. Mark `run` and all that it calls `#[inline(always)]`,
/// so that it is compiled with the instruction set that it is run on. A test of the width goes in a
/// `const` block, or else both of its sides are compiled for each.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Returns from the caller with the kernel's output if the CPU has that token.
#[cfg_attr(all(target_arch = "wasm32", not(target_feature = "simd128")), expect(unused_macros))]
macro_rules! run_with {
    ($token:expr, $kernel:ident) => {
        if let Some(token) = $token {
            return token.vectorize(
                #[inline(always)]
                || $kernel.run(Wide::zero(token)),
            );
        }
    };
}

impl Simd {
    const NAMES: [(Self, &str); 6] = [
        (Self::Scalar, "scalar"),
        (Self::Sse2, "sse2"),
        (Self::Avx2, "avx2"),
        (Self::Avx512, "avx512"),
        (Self::Neon, "neon"),
        (Self::Wasm, "wasm"),
    ];

    /// Those that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(simd, _)| simd).filter(|simd| simd.is_available())
    }

    /// The fastest that this CPU has, which a new world uses.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2 => Level::new().as_sse2().is_some(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().is_some(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().is_some(),
            Self::Neon => cfg!(target_arch = "aarch64") && !Level::new().is_fallback(),
            Self::Wasm => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            other => other == Self::Scalar,
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // Unoptimised, a wide kernel's inlined temporaries take megabytes and overflow the stack.
        // Behind a constant, it is not even compiled, which halves such a build's code.
        if cfg!(unoptimised) {
            return run_scalar(kernel);
        }
        match self {
            Self::Scalar => return run_scalar(kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => run_with!(Level::new().as_avx2(), kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => run_with!(Level::new().as_avx512(), kernel),
            _ => {}
        }
        run_at_baseline(kernel)
    }

    /// As [`Simd::run`] on at most eight lanes, which is the width of a tree's nodes.
    #[inline]
    pub(crate) fn run_up_to_eight<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Avx2 | Self::Avx512 => run_up_to_eight(kernel),
            _ => run_narrow(kernel),
        }
    }
}

/// Runs on eight lanes if the CPU has them. Only for caches and single shots, since a game cannot choose.
#[inline(always)]
pub(crate) fn run_up_to_eight<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), not(unoptimised)))]
    run_with!(Level::new().as_avx2(), kernel);
    run_narrow(kernel)
}

/// Runs on one lane. Out of line, so that a kernel that has two callers is compiled once.
#[inline(never)]
pub(crate) fn run_scalar<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(0.0)
}

/// Out of line, for the same reason.
#[inline(never)]
fn run_narrow<K: Kernel>(kernel: K) -> K::Output {
    if cfg!(unoptimised) { run_scalar(kernel) } else { run_at_baseline(kernel) }
}

/// Runs on the four lanes that every CPU of the target has, or on one, with no dispatch.
#[inline(always)]
fn run_at_baseline<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    run_with!(Level::baseline().as_sse2(), kernel);
    #[cfg(target_arch = "aarch64")]
    run_with!(Level::baseline().as_neon(), kernel);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    run_with!(Level::baseline().as_wasm_simd128(), kernel);
    if cfg!(target_feature = "sse2") {
        unreachable!("the target has those lanes")
    } else {
        run_scalar(kernel)
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Simd {
    type Err = Error;

    /// Reads the name that `Display` prints, or `auto` for [`Simd::best`].
    fn from_str(text: &str) -> Result<Self, Error> {
        let names = Self::NAMES.into_iter().chain([(Self::best(), "auto")]);
        let found = names.clone().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|(simd, _)| simd).ok_or_else(|| {
            let names: Vec<&str> = names.map(|(_, name)| name).collect();
            Error::invalid("simd", format_args!("must be one of {}", names.join(", ")))
        })
    }
}

/// A full register. It hides the library's `min`, `mul_add` and the like, which differ by CPU.
#[derive(Clone, Copy)]
struct Wide<S: Token>(S::f32s);

impl<S: Token> Wide<S> {
    #[inline(always)]
    #[cfg_attr(all(target_arch = "wasm32", not(target_feature = "simd128")), expect(dead_code))]
    fn zero(token: S) -> Self {
        Self(S::f32s::splat(token, 0.0))
    }

    #[inline(always)]
    fn words(self, words: &[u32]) -> S::u32s {
        S::u32s::from_slice(self.0.token(), &words[..S::u32s::LEN])
    }

    #[inline(always)]
    fn integers(self) -> S::u32s {
        self.0.to_int::<S::i32s>().bitcast()
    }
}

macro_rules! operator {
    ($($Op:ident $op:ident),*) => {$(
        impl<S: Token> $Op for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }

        impl<S: Token> $Op<f32> for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: f32) -> Self {
                self.$op(self.splat(other))
            }
        }
    )*};
}

operator!(Add add, Sub sub, Mul mul, Div div);

impl<S: Token> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Token> Lanes for Wide<S> {
    type Mask = S::mask32s;
    const WIDTH: usize = S::f32s::LEN;

    #[inline(always)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        // From a caller that has the token's instructions, `vectorize` alone would be inlined.
        #[inline(never)]
        fn run<S: Token, T>(token: S, work: impl FnOnce() -> T) -> T {
            token.vectorize(work)
        }
        run(self.0.token(), work)
    }

    /// One load for each lane and a transposition beat four gathers.
    #[inline(always)]
    fn transpose(self, of_lane: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        let mut parts = [[[0.0; 4]; MOST_LANES / 4]; 4];
        for block in 0..Self::WIDTH / 4 {
            let mut fours = [0.0; 16];
            for (lane, four) in fours.as_chunks_mut().0.iter_mut().enumerate() {
                *four = of_lane(4 * block + lane);
            }
            let turned = self.0.token().load_four_interleaved_f32x4(&fours);
            for (part, turned) in parts.iter_mut().zip(turned) {
                part[block] = turned.to_array();
            }
        }
        let [a, b, c, d] = &parts;
        let (a, b) = (self.load(a.as_flattened()), self.load(b.as_flattened()));
        [a, b, self.load(c.as_flattened()), self.load(d.as_flattened())]
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        Self(S::f32s::from_slice(self.0.token(), &values[..Self::WIDTH]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        self.0.store_slice(&mut values[..Self::WIDTH]);
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Self::Mask {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn le(self, other: Self) -> Self::Mask {
        self.0.simd_le(other.0)
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u32 {
        mask.to_bitmask() as u32
    }

    #[inline(always)]
    fn store_whole(self, values: &mut [u32]) {
        self.integers().store_slice(&mut values[..Self::WIDTH]);
    }

    #[inline(always)]
    fn store_bits_up_to(self, last: Self, words: &mut [u32]) {
        let ones = S::u32s::splat(self.0.token(), u32::MAX);
        ((ones << self.integers()) & (ones >> (last.integers() ^ 31)))
            .store_slice(&mut words[..Self::WIDTH]);
    }

    #[inline(always)]
    fn nonzero(self, words: &[u32]) -> Self::Mask {
        !self.words(words).simd_eq(0)
    }

    #[inline(always)]
    fn store_tagged(self, words: &[u32], kept: u32, tag: u32, out: &mut [u32]) {
        (self.words(words) & kept | tag).store_slice(&mut out[..Self::WIDTH]);
    }

    #[inline(always)]
    fn top_bits(self, words: &[u32]) -> Self::Mask {
        self.words(words).bitcast::<S::i32s>().simd_lt(0)
    }

    #[inline(always)]
    fn compress(self, bits: u32, words: &[u32], out: &mut [u32]) -> usize {
        let out = &mut out[..Self::WIDTH];
        #[cfg(target_arch = "x86_64")]
        if const { Self::WIDTH == 8 }
            && let Some(avx2) = self.0.token().level().as_avx2()
        {
            return super::packing::compress(avx2, bits, &words[..Self::WIDTH], out);
        }
        compress_by_lane(bits, &words[..Self::WIDTH], out)
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0.mul_add(factor.0, term.0))
    }

    /// Clearing the bits takes one instruction less than choosing a zero.
    #[inline(always)]
    fn flushed(self) -> Self {
        let is_tiny = self.abs().below(FLUSH_BELOW).to_vector();
        Self((self.0.bitcast::<S::i32s>() & !is_tiny).bitcast())
    }

    #[inline(always)]
    fn whole(self) -> Self {
        Self(self.0.to_int::<S::i32s>().to_float())
    }

    /// SSE2 has no such instruction.
    #[inline(always)]
    fn rough_min(self, other: Self) -> Self {
        let (a, b) = (self.0.bitcast::<S::i32s>(), other.0.bitcast::<S::i32s>());
        if const { Self::WIDTH < 8 } { self.quick_min(other) } else { Self(a.min(b).bitcast()) }
    }

    #[inline(always)]
    fn rough_max(self, other: Self) -> Self {
        let (a, b) = (self.0.bitcast::<S::i32s>(), other.0.bitcast::<S::i32s>());
        if const { Self::WIDTH < 8 } { self.quick_max(other) } else { Self(a.max(b).bitcast()) }
    }

    #[inline(always)]
    fn quick_min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn quick_max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}
