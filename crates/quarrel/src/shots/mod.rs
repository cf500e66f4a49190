//! What is kept for each shot.

mod sleep;

pub(crate) use sleep::{Corridors, Countdown, Edits, Sleep, SleepRows};
