//! A still collider as the filter reads it, and rays in its frame.

use super::Collider;
use crate::flight::Position;
use crate::geometry::Ray;
use crate::math::{Lanes, V3, Vector};

#[derive(Clone, Copy, Debug)]
pub(super) struct Instance {
    /// The two parts of the position of its tree's origin; its three axes; and the centre and the half
    /// edges of a solid's [box](crate::geometry::Shape::solid_box).
    vectors: [[f32; 4]; 7],
    pub slot: u32,
    pub layers: u32,
    /// Whether it is a single part.
    pub is_solid: bool,
}

impl Instance {
    pub(super) fn new(slot: u32, collider: &Collider) -> Self {
        let [x, y, z] = Vector::AXES.map(|axis| collider.turn_out(axis).narrow());
        let origin =
            collider.shape.parts().map_or(Vector::ZERO, |parts| collider.turn_out(parts.origin()));
        let Position { coarse, remainder } = Position::new(collider.motion.position + origin);
        let solid = collider.shape.solid_box();
        let [center, half] = solid.unwrap_or_default();
        let vectors = [coarse, remainder, x, y, z, center, half].map(|it| [it.x, it.y, it.z, 0.0]);
        Self { vectors, slot, layers: collider.layers, is_solid: solid.is_some() }
    }
}

/// An instance for each lane.
#[derive(Clone, Copy)]
pub(super) struct InstanceLanes<'a, L> {
    pub lanes: L,
    pub instances: &'a [&'a Instance],
}

impl<L: Lanes> InstanceLanes<'_, L> {
    #[inline(always)]
    fn vector(&self, index: usize) -> V3<L> {
        let instances = &self.instances[..L::WIDTH];
        let [x, y, z, _] = self.lanes.transpose(
            #[inline(always)]
            |lane| instances[lane].vectors[index],
        );
        V3::new(x, y, z)
    }

    /// A ray from the origin of each one's tree, whose own origin is given from a `coarse` position.
    #[inline(always)]
    pub(super) fn localize(&self, ray: Ray<L>, coarse: V3<L>, is_flat: bool) -> Ray<L> {
        let origin = (coarse - self.vector(0)) + (ray.origin - self.vector(1));
        let (x, y, z, step) = (self.vector(2), self.vector(3), self.vector(4), ray.step);
        let ray = Ray {
            origin: V3::new(x.quick_dot(origin), y.quick_dot(origin), z.quick_dot(origin)),
            step: V3::new(x.quick_dot(step), y.quick_dot(step), z.quick_dot(step)),
            ..ray
        };
        if is_flat { ray.flat() } else { ray }
    }

    /// The centre and the half edges of each solid's box.
    #[inline(always)]
    pub(super) fn solid_box(&self) -> [V3<L>; 2] {
        [self.vector(5), self.vector(6)]
    }
}
