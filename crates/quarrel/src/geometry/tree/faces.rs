//! A leaf of a mesh: eight triangles side by side, each as its plane and those of its edges.

use super::FAN;
use crate::geometry::ray::{Interval, Ray};
use crate::geometry::triangle::Triangle;
use crate::math::{Lanes, V3, Vector, prefetch};

/// The three parts of a unit normal, and the height of the plane along it.
type Planes = [[f32; FAN]; 4];

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Faces {
    plane: Planes,
    /// Upright on the plane, and facing out.
    edges: [Planes; 3],
    pub(super) triangles: [u32; FAN],
}

impl Faces {
    /// Of up to eight triangles that have an area, each with its number.
    #[inline]
    pub(super) fn new(triangles: impl Iterator<Item = (u32, Triangle)>) -> Self {
        // No ray comes near these.
        let nowhere = [[0.0; FAN], [0.0; FAN], [0.0; FAN], [1e30; FAN]];
        let mut faces = Self { plane: nowhere, edges: [nowhere; 3], triangles: [0; FAN] };
        for (lane, (number, triangle)) in (0..FAN).zip(triangles) {
            // In `f64`, so that a plane is out only by its rounding, however thin the triangle.
            let set = |planes: &mut Planes, normal: Vector, point: Vector| {
                let normal = normal * (1.0 / (normal.length() + 1e-150));
                let parts = [normal.x, normal.y, normal.z, normal.dot(point)];
                planes.iter_mut().zip(parts).for_each(|(lanes, part)| lanes[lane] = part as f32);
            };
            let front = triangle.front();
            set(&mut faces.plane, front, triangle.0[0]);
            for (planes, (from, to)) in faces.edges.iter_mut().zip(triangle.edges()) {
                set(planes, (to - from).cross(front), from);
            }
            faces.triangles[lane] = number;
        }
        faces
    }

    /// Where a ray is near the planes of the triangles from lane `at` on.
    #[inline(always)]
    pub(super) fn near_planes<L: Lanes>(&self, lanes: L, at: usize, ray: &Ray) -> Interval<L> {
        let (origin, step, radius) =
            (ray.origin.spread(lanes), ray.step.spread(lanes), lanes.splat(ray.radius));
        let (normal, height) = plane(lanes, &self.plane, at);
        let (above, inverse) =
            (normal.quick_dot_less(origin, height), normal.quick_dot(step).recip());
        // As in `Interval::clipped`, a ray that runs along the plane has infinite fractions.
        Interval::whole(lanes).between((radius - above) * inverse, (-radius - above) * inverse)
    }

    /// Narrows that to where it may touch them. Where it first is near a plane, it may still be
    /// outside an edge, and then has at least that far to go. See [`Ray::per_metre`].
    #[inline(always)]
    pub(super) fn near_triangles<L: Lanes>(
        &self,
        Interval { entry, exit }: Interval<L>,
        at: usize,
        ray: &Ray,
        per_metre: f32,
    ) -> Interval<L> {
        let (origin, step, radius) =
            (ray.origin.spread(entry), ray.step.spread(entry), entry.splat(ray.radius));
        let point = V3::new(
            step.x.quick_mul_add(entry, origin.x),
            step.y.quick_mul_add(entry, origin.y),
            step.z.quick_mul_add(entry, origin.z),
        );
        let (zero, mut outside) = (entry.splat(0.0), entry.splat(0.0));
        for edge in &self.edges {
            let (normal, height) = plane(entry, edge, at);
            outside = outside.rough_max(normal.quick_dot_less(point, height));
        }
        // Unless it starts near the plane, it is then a radius from that.
        let height = L::select(entry.above(0.0), radius, zero);
        let distance = outside.quick_mul_add(outside, height * height).sqrt();
        let gap = zero.rough_max(distance - radius);
        Interval { entry: gap.quick_mul_add(entry.splat(per_metre), entry), exit }
    }

    /// Asks for what [`Faces::near_triangles`] reads.
    #[inline(always)]
    pub(super) fn prefetch_edges(&self) {
        for line in (0..size_of_val(&self.edges) + 64).step_by(64) {
            prefetch(self.edges.as_ptr().wrapping_byte_add(line));
        }
    }
}

#[inline(always)]
fn plane<L: Lanes>(lanes: L, [x, y, z, height]: &Planes, at: usize) -> (V3<L>, L) {
    (
        V3::new(lanes.load(&x[at..]), lanes.load(&y[at..]), lanes.load(&z[at..])),
        lanes.load(&height[at..]),
    )
}
