//! The broad phase for one shot over many ticks, as a prediction needs it.

use super::broad::{Broad, TERRAINS};
use super::index::Index;
use super::patch::Patch;
use super::{Cast, Colliders, Hit};
use crate::geometry::aabb::Aabb;
use crate::math::V3;

/// Proves most moves of one shot clear, while the broad phase stays as it is.
pub(crate) struct Lookout<'a> {
    broad: &'a Broad,
    /// A centre that stays in this box is inside the world, and off the planes along an axis.
    clear: Aabb,
    radius: f32,
    layers: u32,
    patches: [Option<Patch>; TERRAINS],
}

impl<'a> Lookout<'a> {
    pub(crate) fn new(broad: &'a Broad, clear: Aabb, radius: f32, layers: u32) -> Self {
        Self { broad, clear, radius, layers, patches: Default::default() }
    }

    /// As [`Broad::cast`].
    #[inline]
    pub(crate) fn cast(&mut self, colliders: &Colliders, cast: &Cast) -> Option<Hit> {
        self.broad.cast_with(&mut self.patches, colliders, cast)
    }

    /// Whether a move between two coarse positions surely touches nothing.
    #[inline(always)]
    pub(crate) fn is_clear(&mut self, mut from: V3<f32>, mut to: V3<f32>) -> bool {
        let Self { broad, radius, layers, .. } = *self;
        if !self.clear.holds_path(from, to) {
            return false;
        }
        if broad.is_flat {
            (from.z, to.z) = (0.0, 0.0);
        }
        let extent = Aabb::of_path(from, to, radius);
        for plane in &broad.planes {
            if plane.layers & layers != 0 && plane.axis.is_none() && plane.test(&extent) != 0 {
                return false;
            }
        }
        for (terrain, patch) in broad.terrains.iter().zip(&mut self.patches) {
            let may_touch = match terrain.upright_mesh() {
                _ if terrain.layers & layers == 0 => false,
                Some(mesh) => {
                    let ends = [from - terrain.origin, to - terrain.origin];
                    patch.get_or_insert_default().may_touch(mesh, ends, radius + terrain.slack)
                }
                None => terrain.may_overlap(&extent),
            };
            if may_touch {
                return false;
            }
        }
        let is_near =
            |index: &Index| index.occupancy_for(layers).is_some() && index.may_overlap(&extent);
        !is_near(&broad.still) && !is_near(&broad.moving)
    }
}
