//! How a shot moves while it touches nothing. Every law here is generic over lane width.

mod air;
mod attitude;
mod body;
mod bounds;
mod course;
mod drag;
mod environment;
mod forces;
mod law;
mod report;
mod shell;
mod stepper;
mod substeps;
mod traits;

pub(crate) use body::{Body, Position};
pub use drag::DragTable;
pub(crate) use environment::Environment;
pub(crate) use law::{Law, Span};
pub use report::FlightReport;
pub use shell::Shell;
pub use stepper::Stepper;
pub(crate) use traits::Traits;
pub use traits::damping_from_factor;
