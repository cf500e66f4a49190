//! Targets and obstacles, their motion, and how the first that a shot touches is found.
//!
//! `broad` and what it is made of are caches: they only propose colliders, and the exact sweeps
//! decide.

mod broad;
#[cfg(test)]
mod brute_force;
mod candidates;
mod collider;
mod contacts;
mod editions;
mod filter;
mod lookout;
mod moving;
mod now;
mod obstacle;
mod occupancy;
mod plane;
mod pose;
mod region;
mod response;
mod set;
mod sieve;
mod sighting;
mod still;
mod stored;
mod target;
mod waypoints;

pub(crate) use broad::Broad;
pub(crate) use candidates::{Candidates, Reach};
pub(crate) use collider::{Cast, Collider, Hit, Sphere, nearest_of_each_body};
pub(crate) use contacts::WayOut;
pub(crate) use filter::Filter;
pub(crate) use lookout::Lookout;
pub(crate) use now::{CastMemory, Standing};
pub use obstacle::Obstacle;
pub use pose::Pose;
pub use region::Region;
pub(crate) use response::{Finish, Ignored, Responses};
pub use response::{Response, Role};
pub(crate) use set::Colliders;
pub(crate) use sieve::{Paths, Sieve};
pub(crate) use sighting::{LaneSightings, Sighting, SightingRows, Sightings};
pub use target::Target;
pub use waypoints::{Repeat, Waypoints};
