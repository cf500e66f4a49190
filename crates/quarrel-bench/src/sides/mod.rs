//! The programs that are compared: the engine, and what a game would use in its place.

#[cfg(feature = "bulletml")]
pub(crate) mod bulletml;
mod bvh;
#[cfg(feature = "embree")]
mod embree;
mod engine;
mod engine_guns;
#[cfg(feature = "rapier")]
mod rapier;
mod ray_loop;
pub(crate) mod solver;
mod struct_loop;
#[cfg(not(feature = "embree"))]
mod trimesh;

use quarrel::glam::Vec3;

pub(crate) use bvh::BvhScenery;
#[cfg(feature = "embree")]
pub(crate) use embree::Tracer;
pub(crate) use engine::Engine;
pub(crate) use engine_guns::EngineGuns;
#[cfg(feature = "rapier")]
pub(crate) use rapier::RapierBodies;
pub(crate) use ray_loop::RayLoop;
pub(crate) use struct_loop::{GroundPlane, Scenery, StructLoop};
#[cfg(not(feature = "embree"))]
pub(crate) use trimesh::Tracer;

use crate::Result;
use crate::population::Launch;

/// A shot that hit something, expired or left the bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub tag: u64,
    /// The tag of what it hit.
    pub struck: Option<u64>,
    pub position: Vec3,
    #[expect(dead_code, reason = "a game needs it, so every side pays for it")]
    pub normal: Vec3,
}

/// One way of flying shots.
pub(crate) trait Side {
    fn fire(&mut self, launch: Launch, tag: u64) -> Result<()>;

    /// Moves targets and shots, and lists and retires the shots that end. This is what is timed.
    fn tick(&mut self) -> Result<()>;

    /// Those of the last tick.
    fn endings(&self) -> Vec<Ending>;

    fn live(&self) -> usize;

    /// The tag and position of each live shot.
    fn positions(&self) -> Result<Vec<(u64, Vec3)>>;

    /// Removes the shots at positions that `keep` rejects.
    fn retain(&mut self, keep: impl Fn(Vec3) -> bool) -> Result<()>;
}
