//! Arithmetic that gives the same bits on every CPU: `+ − × ÷ √` and comparisons, in one order.

mod convert;
mod functions;
mod lanes;
#[cfg(target_arch = "x86_64")]
mod packing;
mod prefetch;
mod random;
mod rotation;
mod simd;
mod strip;
mod threads;
mod v3;

pub use convert::{IntoRotation, IntoVector};
pub(crate) use functions::{angle_between, decay, sine_and_cosine, sine_of_turns};
pub(crate) use lanes::{Lanes, MOST_LANES, filled};
pub(crate) use prefetch::{AHEAD, prefetch, prefetch_whole};
pub(crate) use random::{Random, mix};
pub(crate) use rotation::Rotation;
pub use simd::Simd;
pub(crate) use simd::{Kernel, run_scalar, run_up_to_eight};
pub(crate) use strip::{Column, Packed, RowSet, STRIP_ROWS, StripColumn, in_fours, in_strip};
pub(crate) use threads::{both, pool_size, spread};
pub(crate) use v3::{V3, Vector, greater, lesser};

/// Tells the compiler that the path which calls it is rare.
#[cold]
pub(crate) fn mark_cold() {}

/// The rows of equal columns that pass a test. Runs with none are passed over in SIMD lanes, if the
/// test has no branch.
#[inline(always)]
pub(crate) fn sift<const N: usize>(
    columns: [&[f32]; N],
    test: impl Fn([f32; N]) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    const RUN: usize = 32;
    let rows = columns[0].len();
    let may_pass = move |&first: &usize| {
        let runs = columns.map(|column| column[first..].first_chunk::<RUN>());
        runs.iter().any(Option::is_none) || {
            let runs = runs.map(|run| run.unwrap_or(&[0.0; RUN]));
            (0..RUN).fold(false, |any, row| any | test(runs.map(|run| run[row])))
        }
    };
    let runs =
        (0..rows).step_by(RUN).filter(may_pass).flat_map(move |first| first..rows.min(first + RUN));
    runs.filter(move |&row| test(columns.map(|column| column[row])))
}

/// About the first eighth, the median and the last eighth of so many values. There must be one.
pub(crate) fn quantiles(count: usize, value: impl Fn(usize) -> f32) -> [f32; 3] {
    const SAMPLES: usize = 32;
    let numbers = (0..count).step_by(count.div_ceil(SAMPLES) | 1);
    let mut values: arrayvec::ArrayVec<f32, SAMPLES> = numbers.map(value).collect();
    values.sort_unstable_by(f32::total_cmp);
    [values.len() / 8, values.len() / 2, values.len() - 1 - values.len() / 8].map(|it| values[it])
}
