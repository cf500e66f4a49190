//! Finding the launches that reach a target.
//!
//! A search proposes launches from rough flights in a few long strides (`probe`, `gap`, `scan`,
//! `timed`). Each is then corrected on the very ticks that will fly it, many at once (`polish`,
//! `trials`), so the rough flights decide only how soon an answer is found.
//!
//! Launches that touch something on the way (`bank`, `pass`, `stopped`) are searched for through
//! predictions. An `outline` spares those of `stopped` and `blocking` most of their ticks.

mod bank;
mod blocking;
mod closest;
mod faces;
mod facets;
mod fan;
mod gap;
mod intercept;
mod opening;
mod outline;
mod pass;
mod polish;
mod probe;
mod problem;
mod queries;
mod request;
mod roots;
mod salvo;
mod scan;
mod solution;
mod solve;
mod stopped;
mod timed;
mod trials;

pub use intercept::{Interception, Runner};
pub use request::{Aim, Mark};
pub use solution::{Solution, Solutions};
pub(crate) use solve::solve;
