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
mod filter;
mod ignored;
mod motion;
mod moving;
mod moving_filter;
mod now;
mod occupancy;
mod path_cache;
mod plane;
mod region;
mod set;
mod still;
mod stored;
mod target_sample;
mod versions;
mod waypoints;

pub(crate) use broad::Broad;
pub(crate) use candidates::{Candidates, Reach};
pub(crate) use collider::{Collider, Hit, ShapeCast, Sphere, nearest_of_each_body};
pub(crate) use contacts::WayOut;
pub(crate) use filter::StillFilter;
pub(crate) use ignored::Ignored;
pub(crate) use moving_filter::{MovingFilter, Paths};
pub(crate) use now::{CastMemory, LevelView};
pub(crate) use path_cache::PathCache;
pub(crate) use set::Colliders;
pub(crate) use target_sample::{LaneSamples, SampleRows, TargetSample, TargetSamples};
