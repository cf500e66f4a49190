//! What a surface does to a shot that touches it.

mod bounce;
mod support;

pub use bounce::Bounce;
pub(crate) use bounce::{Surface, within_speed_limit};
pub(crate) use support::Supports;
