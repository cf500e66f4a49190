//! Passes of the tick.

mod event_order;
mod look_ahead;

pub(crate) use event_order::EventOrder;
pub(crate) use look_ahead::{LookAhead, Moves};
