//! What a shot will do, found by running the world's own tick over a copy of it.

mod forecast;
mod prediction;
mod subjects;

pub use forecast::Forecast;
pub(crate) use forecast::Subject;
pub use prediction::{Moment, Prediction};
