//! A leaf of a mesh: eight triangles side by side, each as its plane and those of its edges.

use super::FAN;
use crate::geometry::ray::{Interval, Ray};
use crate::geometry::triangle::Triangle;
use crate::math::{Lanes, V3, Vector};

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

    /// The fractions between which a ray may touch the triangles from lane `at` on.
    ///
    /// It must be near a triangle's plane. Where it first is, it may still be outside an edge, and
    /// then has at least that far to go. `per_metre` is 1 over its length.
    #[inline(always)]
    pub(super) fn clip<L: Lanes>(
        &self,
        lanes: L,
        at: usize,
        ray: &Ray,
        per_metre: f32,
    ) -> Interval<L> {
        let (origin, step, radius) =
            (ray.origin.spread(lanes), ray.step.spread(lanes), lanes.splat(ray.radius));
        let [x, y, z, height] = &self.plane;
        let normal = V3::new(lanes.load(&x[at..]), lanes.load(&y[at..]), lanes.load(&z[at..]));
        let (above, inverse) = (
            normal.quick_dot_less(origin, lanes.load(&height[at..])),
            normal.quick_dot(step).recip(),
        );
        // As in `Interval::clipped`, a ray that runs along the plane has infinite fractions.
        let Interval { entry, exit } =
            Interval::whole(lanes).between((radius - above) * inverse, (-radius - above) * inverse);
        let point = V3::new(
            step.x.quick_mul_add(entry, origin.x),
            step.y.quick_mul_add(entry, origin.y),
            step.z.quick_mul_add(entry, origin.z),
        );
        let mut outside = radius;
        for [x, y, z, height] in &self.edges {
            let normal = V3::new(lanes.load(&x[at..]), lanes.load(&y[at..]), lanes.load(&z[at..]));
            outside = outside.quick_max(normal.quick_dot_less(point, lanes.load(&height[at..])));
        }
        Interval { entry: (outside - radius).quick_mul_add(lanes.splat(per_metre), entry), exit }
    }
}
