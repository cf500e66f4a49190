//! A large mesh, heightfield or tile grid as the broad phase tests it.

use super::Collider;
use crate::geometry::aabb::{Aabb, RELATIVE_SLACK};
use crate::geometry::occupancy::Occupancy;
use crate::geometry::{Mesh, Shape};
use crate::math::{Lanes, V3, Vector};

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub slot: u32,
    pub layers: u32,
    shape: Shape,
    pub origin: V3<f32>,
    pub slack: f32,
    axes: Option<V3<V3<f32>>>,
}

impl Terrain {
    pub(super) fn new(slot: u32, collider: &Collider, is_flat: bool) -> Self {
        let origin =
            if is_flat { collider.motion.position.flat() } else { collider.motion.position };
        Self {
            slot,
            layers: collider.layers,
            shape: collider.shape.clone(),
            origin: origin.narrow(),
            slack: origin.largest() as f32 * RELATIVE_SLACK * 4.0,
            axes: collider.rotation.map(|rotation| rotation.axes.map(Vector::narrow)),
        }
    }

    /// Its occupancy, if it has one and is not turned.
    #[inline(always)]
    pub(super) fn upright_occupancy(&self) -> Option<&Occupancy> {
        self.shape.occupancy().filter(|_| self.axes.is_none())
    }

    /// Its mesh, if it is one and is not turned.
    #[inline(always)]
    pub(super) fn upright_mesh(&self) -> Option<&Mesh> {
        if let (Shape::Mesh(mesh), None) = (&self.shape, &self.axes) { Some(mesh) } else { None }
    }

    pub(super) fn may_overlap(&self, extent: &Aabb) -> bool {
        self.test(extent) != 0
    }

    #[inline(always)]
    pub(super) fn test<L: Lanes>(&self, extent: &Aabb<L>) -> u32 {
        let like = extent.low.x;
        let origin = self.origin.spread(like);
        let mut local = Aabb { low: extent.low - origin, high: extent.high - origin };
        if let Some(axes) = &self.axes {
            let (center, half) = local.center_and_half();
            let (x, y, z) = (axes.x.spread(like), axes.y.spread(like), axes.z.spread(like));
            let size = center.sizes() + half;
            let center = V3::new(x.dot(center), y.dot(center), z.dot(center));
            let half = V3::new(x.sizes().dot(half), y.sizes().dot(half), z.sizes().dot(half));
            local = Aabb { low: center - half, high: center + half }
                .widened((size.x + size.y + size.z) * RELATIVE_SLACK);
        }
        self.shape.test(&local.widened(like.splat(self.slack)))
    }
}
