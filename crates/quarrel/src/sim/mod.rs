//! The state and its tick: a vector pass flies every shot, and a scalar pass sees to the few that need more.

mod block;
mod buffer;
mod casting;
mod colliders;
mod emitters;
mod event_order;
mod firing;
mod history;
mod kernel;
mod look_ahead;
mod mover;
mod output;
mod plain_ends;
mod pool;
mod regions;
mod release;
mod replies;
mod resolve;
mod retire;
mod rounds;
mod segment;
mod shots;
mod simulation;
mod state;
mod steer_pass;
mod steering;
mod tick;
mod workers;

pub(crate) use buffer::{EventBuffer, Piece, Room};
pub(crate) use emitters::Emitters;
pub(crate) use history::History;
pub(crate) use mover::{Fate, Mover, TickContext};
pub(crate) use replies::Replies;
pub use segment::Segment;
pub(crate) use simulation::Simulation;
pub(crate) use state::State;
