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
mod convex_target;
mod corridor;
mod cover;
mod filter;
mod grid_filter;
mod ignored;
mod instance;
mod leads;
mod motion;
mod moves;
mod moving;
mod moving_filter;
mod moving_grid;
mod moving_tree;
mod nearby;
mod now;
mod occupancy;
mod path_cache;
mod placed;
mod plane;
mod ray_parts;
mod region;
mod rod;
mod set;
mod slot;
mod slot_set;
mod still;
mod stored;
mod target_sample;
mod track;
mod turning;
mod versions;
mod waypoints;

pub(crate) use broad::{Broad, Downing};
pub(crate) use candidates::{Candidates, Reach};
pub(crate) use collider::{Collider, Hit, ShapeCast, Sphere};
pub(crate) use contacts::WayOut;
pub(crate) use convex_target::ConvexTarget;
pub(crate) use corridor::Corridor;
pub(crate) use filter::StillFilter;
pub(crate) use ignored::Ignored;
pub use leads::SureMoves;
pub(crate) use moves::{FRAME_ROUNDING, Move};
pub(crate) use moving_filter::{MovingFilter, Paths};
pub(crate) use nearby::{Lookup, Near, Nearby};
pub(crate) use now::{CastMemory, LevelView};
pub(crate) use path_cache::PathCache;
pub(crate) use placed::{Placed, When};
pub(crate) use ray_parts::RayParts;
pub(crate) use rod::Rod;
pub(crate) use set::Colliders;
pub(crate) use slot_set::SlotSet;
pub(crate) use stored::SlotHashes;
pub(crate) use target_sample::{LaneSamples, SampleRows, TargetSample, TargetSamples};
pub(crate) use track::Track;
