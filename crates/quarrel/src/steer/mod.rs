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
mod lead;
mod orbit;
mod pilot;
mod plan;
mod pursuit;
mod simple;
mod state;

pub(crate) use arrive::Approach;
pub(crate) use bearing::{Bearing, Polar, Turn};
pub(crate) use craft::Craft;
pub(crate) use goal::{GoalView, Track};
pub(crate) use lead::meeting_time;
pub(crate) use orbit::Circling;
pub(crate) use pilot::Pilot;
pub(crate) use pursuit::Pursuit;
pub(crate) use simple::SimpleHoming;
pub(crate) use state::{Due, Orders, SteerState, Timestep};
