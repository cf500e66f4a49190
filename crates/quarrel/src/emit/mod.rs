//! Patterns of shots, and emitters that fire them on a schedule.

mod emitter;
mod pattern;
mod play;

pub(crate) use emitter::{ROUNDING, Running};
pub(crate) use pattern::{Muzzle, heading_to};
