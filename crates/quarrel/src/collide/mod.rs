//! What shots can touch, how the first touch is found, and what a bounce does.
//!
//! `broad` and what it is made of are caches: they only propose colliders, and the exact sweeps
//! decide.

mod bounce;
mod bounds;
mod broad;
#[cfg(test)]
mod brute_force;
mod collider;
mod colliders;
mod editions;
mod heightfield;
mod hills;
mod index;
mod lookout;
mod mesh;
mod now;
mod obstacle;
mod occupancy;
mod patch;
mod plane;
mod pose;
mod region;
mod response;
mod shape;
mod sieve;
mod sighting;
mod stored;
mod support;
mod sweep;
mod target;
mod terrain;
mod tiles;
mod tree;
mod triangle;
mod waypoints;

pub use bounce::Bounce;
pub(crate) use bounce::{Surface, within_speed_limit};
pub(crate) use bounds::Extent;
pub(crate) use broad::Broad;
pub(crate) use collider::{Cast, Collider, Hit, Sphere, nearest_of_each_body};
pub(crate) use colliders::Colliders;
pub use heightfield::Heightfield;
pub use hills::Hills;
pub(crate) use lookout::Lookout;
pub use mesh::Mesh;
pub(crate) use now::Standing;
pub use obstacle::Obstacle;
pub use pose::Pose;
pub use region::Region;
pub(crate) use response::{Finish, Ignored, Responses};
pub use response::{Response, Role};
pub use shape::Shape;
pub(crate) use sieve::{Paths, RowSet, STRIP_ROWS, Sieve, StripColumn};
pub(crate) use sighting::{LaneSightings, Sighting, SightingRows, Sightings};
pub(crate) use support::Supports;
pub use target::Target;
pub use tiles::Tiles;
pub use waypoints::{Repeat, Waypoints};
