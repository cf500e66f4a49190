//! Patterns of shots, and emitters that fire them on a schedule.

mod emitter;
mod pattern;

pub(crate) use emitter::Running;
pub(crate) use pattern::Muzzle;
