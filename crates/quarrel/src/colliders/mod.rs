//! Targets and obstacles, their motion, and how the first that a shot touches is found.
//!
//! `broad` and what it is made of are caches: they only propose colliders, and the exact sweeps
//! decide.

mod broad;
#[cfg(test)]
mod brute_force;
mod collider;
mod editions;
mod index;
mod lookout;
mod now;
mod obstacle;
mod patch;
mod plane;
mod pose;
mod region;
mod response;
mod set;
mod sieve;
mod sighting;
mod stored;
mod target;
mod terrain;
mod waypoints;

pub(crate) use broad::Broad;
pub(crate) use collider::{Cast, Collider, Hit, Sphere, nearest_of_each_body};
pub(crate) use lookout::Lookout;
pub(crate) use now::Standing;
pub use obstacle::Obstacle;
pub use pose::Pose;
pub use region::Region;
pub(crate) use response::{Finish, Ignored, Responses};
pub use response::{Response, Role};
pub(crate) use set::Colliders;
pub(crate) use sieve::{Paths, RowSet, STRIP_ROWS, Sieve, StripColumn};
pub(crate) use sighting::{LaneSightings, Sighting, SightingRows, Sightings};
pub use target::Target;
pub use waypoints::{Repeat, Waypoints};
