//! What surfaces do to a shot that touches them.
//!
//! A [`Manifold`] gathers all of them, and says how to get clear. Those that the shot then stays on
//! are its [`Supports`], against which its velocity and its moves are solved together.

mod bounce;
mod manifold;
mod planes;
mod support;
mod surface;

pub(crate) use manifold::Manifold;
pub(crate) use support::Supports;
pub(crate) use surface::{Surface, Twist, within_speed_limit};
