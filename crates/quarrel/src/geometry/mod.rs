//! Shapes in their own frames, and the queries that they answer.

pub(crate) mod aabb;
mod heightfield;
mod hills;
mod mesh;
pub(crate) mod occupancy;
mod shape;
pub(crate) mod sweep;
mod tiles;
pub(crate) mod tree;
pub(crate) mod triangle;

pub(crate) use aabb::Aabb;
pub use heightfield::{Diagonal, Heightfield};
pub use hills::Hills;
pub use mesh::Mesh;
pub use shape::Shape;
pub use tiles::Tiles;
