//! Shapes in their own frames, and the queries that they answer.
//!
//! The exact sweeps are closed forms in `f64`, and decide every result. A shape of many parts has a
//! [tree], which only proposes the parts to sweep.

mod aabb;
mod convex;
mod crossings;
mod heightfield;
mod hills;
mod hull;
mod landings;
mod mesh;
mod outline;
mod polygon;
mod precision;
mod ray;
mod shape;
mod slabs;
mod stored;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod thickness;
mod tiles;
mod tree;
mod triangle;
mod wrapping;

pub(crate) use aabb::{Aabb, Corners, RELATIVE_SLACK, overlap};
pub(crate) use crossings::{Bore, Crossed};
pub use heightfield::{Diagonal, Heightfield};
pub use hills::Hills;
pub use hull::Hull;
pub(crate) use landings::Landings;
pub use mesh::Mesh;
pub use polygon::Polygon;
pub(crate) use ray::{RELATIVE_MARGIN, Ray, RayColumns};
pub(crate) use shape::Listed;
pub use shape::Shape;
pub(crate) use slabs::{SlabLanes, Slabs};
pub(crate) use stored::take_geometry;
pub(crate) use sweep::{Gap, Sweep, Touch, nearest_on_edge};
pub(crate) use thickness::FarSide;
pub use tiles::Tiles;
pub(crate) use tree::{BATCH, Batch, Care, FAN, ItemTree, Parts, Rays};
