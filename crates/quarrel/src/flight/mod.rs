//! How a shot moves while it touches nothing. Every law here is generic over lane width.

mod air;
mod attitude;
mod body;
mod bounds;
mod course;
mod environment;
mod forces;
mod law;
mod local;
mod report;
mod shell;
mod stepper;
mod substeps;

pub(crate) use body::{Body, Position};
pub(crate) use bounds::Bow;
pub(crate) use environment::Environment;
pub(crate) use law::{Law, Span};
pub(crate) use local::{At, Local};
pub use report::FlightReport;
pub use shell::Shell;
pub(crate) use substeps::MOST_SUBSTEPS;
