//! BulletML: reading a script, compiling it, and running it with the timing of libbulletml.
//!
//! A [`Thread`] runs one list of actions, frame by frame. A bullet's [`Runner`] is looked at only in
//! the ticks in which its thread has something to do. Between those, the changes that it has begun
//! are ramps, which lanes work out.

mod compile;
mod formula;
mod library;
mod program;
mod runner;
mod screen;
mod thread;
mod xml;

pub(crate) use library::{Birth, Births, Lineage, Scripts};
pub(crate) use runner::{Cue, Runner, Stint};
pub(crate) use screen::{Screen, velocity_on};
pub(crate) use thread::{Frame, Motion, Surroundings, Thread};

/// A script's frames in a second.
pub(crate) const FRAME_RATE: f64 = 60.0;
