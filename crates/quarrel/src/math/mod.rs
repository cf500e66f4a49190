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
mod v3;

pub use convert::{IntoRotation, IntoVector};
pub(crate) use functions::{angle_between, decay, sine_of_turns};
pub(crate) use lanes::{Lanes, MOST_LANES};
pub(crate) use prefetch::prefetch;
pub(crate) use random::{Random, mix};
pub(crate) use rotation::Rotation;
pub use simd::Simd;
pub(crate) use simd::{Kernel, run_at_baseline, run_up_to_eight};
pub(crate) use strip::{Packed, RowSet, STRIP_ROWS, StripColumn, in_fours};
pub(crate) use v3::{V3, Vector, greater, lesser};
