//! Shapes in their own frames, and the queries that they answer.
//!
//! The exact sweeps are closed forms in `f64`, and decide every result. A shape of many parts has a
//! [tree], which only proposes the parts to sweep.

mod aabb;
mod convex;
mod heightfield;
mod hills;
mod landings;
mod mesh;
mod outline;
mod precision;
mod ray;
mod shape;
mod slabs;
mod stored;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod tiles;
mod tree;
mod triangle;

pub(crate) use aabb::{Aabb, RELATIVE_SLACK};
pub use heightfield::{Diagonal, Heightfield};
pub use hills::Hills;
pub(crate) use landings::Landings;
pub use mesh::Mesh;
pub(crate) use ray::{RELATIVE_MARGIN, Ray, RayColumns};
pub use shape::Shape;
pub(crate) use slabs::{SlabLanes, Slabs};
pub(crate) use stored::take_geometry;
pub(crate) use sweep::{Gap, Sweep, Touch};
pub use tiles::Tiles;
pub(crate) use tree::{BATCH, Batch, ItemTree, Parts, Rays};
