//! A Bevy plugin for [Quarrel](quarrel), which simulates, predicts and aims everything that flies.
//!
// Packaging moves the guide, and says where to.
#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]

mod casting;
mod colliders;
mod emitters;
mod launcher;
mod links;
mod messages;
mod plugin;
mod shots;
mod world;

pub use quarrel;

pub use casting::{CastSegments, Round, predict_with_casts};
pub use colliders::{QuarrelObstacle, QuarrelTarget, Teleported};
pub use emitters::QuarrelEmitter;
pub use launcher::Launcher;
pub use messages::{Fired, Refused, ShotEvent, ShotHit};
pub use plugin::{QuarrelPlugin, QuarrelSystems};
pub use shots::{QuarrelShot, ShotEnded};
pub use world::Quarrel;
