//! The stored forms: snapshots, recordings, inputs and single shots.

mod call;
mod container;
mod export;
mod inputs;
mod late;
mod recording;
mod sketch;
mod snapshot;
mod stored_shot;
mod stored_state;

pub(crate) use call::Call;
pub use container::SIMULATION_VERSION;
pub(crate) use export::LONGEST_SHOT;
pub use inputs::Inputs;
pub(crate) use recording::{Check, Entry, Recorder, entries};
pub use recording::{Divergence, Recording};
pub use snapshot::Snapshot;
