//! Shots that choose their way: homing, arriving, and lists of stages such as the rocket's.
//!
//! Steering decides once, at the start of each tick: it turns the velocity or the nose, and sets
//! the acceleration that flight then applies in place of gravity. Every law is generic over lane
//! width. What makes an event is only noted, in [`SteerState::due`], and left to the scalar path.

mod arrive;
mod bearing;
mod craft;
mod goal;
mod homing;
mod pilot;
mod plan;
mod pursuit;
mod rocket;
mod simple;
mod stage;
mod state;
mod text;

pub(crate) use arrive::Approach;
pub use arrive::Arrive;
pub(crate) use bearing::{Bearing, Polar, Turn};
pub use craft::Maneuver;
pub(crate) use craft::{Craft, DEFAULT_GAINS, MOST_GAIN};
pub use goal::{Goal, Lost};
pub(crate) use goal::{GoalView, Track};
pub use homing::Homing;
pub(crate) use pilot::Pilot;
pub(crate) use pursuit::Pursuit;
pub use rocket::Rocket;
pub(crate) use simple::SimpleHoming;
pub use stage::{Stage, Steer, Until};
pub(crate) use state::{Due, Orders, SteerState, Timestep};
pub use text::{Command, Station};
