//! A leaf of a mesh: eight triangles side by side, each as its plane and those of its edges.

use super::FAN;
use crate::geometry::ray::{Interval, Ray};
use crate::geometry::triangle::Triangle;
use crate::math::{Lanes, V3, Vector, prefetch};

/// Metres, and far less than a ray's margin.
const CREEP: f32 = 1e-9;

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

/// A ray against planes.
#[derive(Clone, Copy)]
pub(super) struct Passage<L> {
    /// Where it is within its radius of them.
    pub near: Interval<L>,
    /// The height of its origin over them, and what its step adds to that.
    pub above: L,
    pub climb: L,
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

    /// How a ray passes the planes of the triangles from lane `at` on.
    #[inline(always)]
    pub(super) fn near_planes<L: Lanes>(&self, lanes: L, at: usize, ray: &Ray) -> Passage<L> {
        let (origin, step, radius) =
            (ray.origin.spread(lanes), ray.step.spread(lanes), lanes.splat(ray.radius));
        let (normal, height) = plane(lanes, &self.plane, at);
        let (above, climb) = (normal.quick_dot_less(origin, height), normal.quick_dot(step));
        // As in `Interval::clipped`, a ray that runs along the plane has infinite fractions.
        let inverse = climb.recip();
        let near =
            Interval::whole(lanes).between((radius - above) * inverse, (-radius - above) * inverse);
        Passage { near, above, climb }
    }

    /// Narrows that to where it may touch them. Where it first is near a plane, it may still be
    /// outside an edge, and then has at least that far to go. See [`Ray::per_metre`].
    #[inline(always)]
    pub(super) fn near_thin<L: Lanes>(
        &self,
        Interval { entry, exit }: Interval<L>,
        at: usize,
        ray: &Ray,
        per_metre: f32,
    ) -> Interval<L> {
        let (point, mut outside) = (ray.at(entry), entry.splat(ray.radius));
        for edge in &self.edges {
            let (normal, height) = plane(entry, edge, at);
            outside = outside.rough_max(normal.quick_dot_less(point, height));
        }
        Interval {
            entry: (outside - ray.radius).quick_mul_add(entry.splat(per_metre), entry),
            exit,
        }
    }

    /// The same with more work, which leaves a wide ray far fewer. To get to a triangle from outside
    /// an edge, its centre must come into the cylinder of its radius round the line of that edge.
    #[inline(always)]
    pub(super) fn near_wide<L: Lanes>(
        &self,
        Passage { near: Interval { entry, exit }, above, climb }: Passage<L>,
        at: usize,
        ray: &Ray,
    ) -> Interval<L> {
        let (point, step, zero) = (ray.at(entry), ray.step.spread(entry), entry.splat(0.0));
        // Across the edge that it is farthest outside: the centre's place, and its step.
        let (mut outside, mut outward) = (zero, zero);
        for edge in &self.edges {
            let (normal, height) = plane(entry, edge, at);
            let beyond = normal.quick_dot_less(point, height);
            outward = L::select(outside.lt(beyond), normal.quick_dot(step), outward);
            outside = outside.rough_max(beyond);
        }
        // So one that stands still, or runs along the edge, arrives very late and not at 0 ÷ 0.
        outward = outward - CREEP;
        let (above, radius) = (climb.quick_mul_add(entry, above), entry.splat(ray.radius));
        let pace = outward.quick_mul_add(outward, climb * climb) + 1e-30;
        let (aside, closing) = (
            outside.quick_mul_add(climb, -(above * outward)),
            -outside.quick_mul_add(outward, above * climb),
        );
        // Its root is NaN for a centre that passes the cylinder by, and that is less than nothing.
        let half = (radius * radius).quick_mul_add(pace, -(aside * aside)).sqrt();
        let (is_over, arrives) = (outside.le(zero), (-half).le(closing));
        // The inverse need not wait for the root.
        let later = (closing - half).quick_mul_add(pace.recip(), entry).rough_max(entry);
        let later = L::select(arrives, later, entry.splat(2.0));
        Interval { entry: L::select(is_over, entry, later), exit }
    }

    /// Asks for what [`Faces::near_thin`] reads.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::geometry::Sweep;

    fn entry(triangle: Triangle, ray: Ray) -> Option<f32> {
        let (faces, ray) = (Faces::new([(0, triangle)].into_iter()), ray.padded());
        let inside = faces.near_wide(faces.near_planes(0.0, 0, &ray), 0, &ray);
        inside.is_some().then_some(inside.entry)
    }

    #[test]
    fn a_wide_ray_enters_no_later_than_its_sphere_touches() {
        let mut on_edges = 0;
        for seed in 0..60_000 {
            let dice = &mut Dice(seed);
            let (size, speed) =
                (dice.pick(&[0.1, 1.0, 300.0]), dice.pick(&[0.0, 0.3, 15.0, 900.0]));
            let corners = [(); 3].map(|()| Vector::of(dice.vector(size)));
            let (radius, along) = (dice.pick(&[0.01, 0.05, 2.0]), corners[1] - corners[0]);
            let near =
                corners[0] + along * dice.between(-0.1, 1.1) + Vector::of(dice.vector(radius));
            let step = Vector::of(dice.vector(speed)) * dice.pick(&[1.0, 1.0, 1e-4])
                + along * dice.pick(&[0.0, 0.0, 1.0]);
            let origin = (near - step * dice.between(0.0, 1.0)).narrow();
            let ray = Ray { origin, step: step.narrow(), radius: radius as f32 };
            let sweep = Sweep { radius, ..Sweep::ray(origin.widen(), ray.step.widen()) };
            if let Some(touch) = Triangle(corners).sweep(&sweep) {
                let entry = entry(Triangle(corners), ray);
                assert!(entry.is_some_and(|it| f64::from(it) <= touch.fraction), "seed {seed}");
                on_edges += usize::from(touch.is_edge);
            }
        }
        assert!(on_edges > 10_000, "{on_edges}");
    }

    #[test]
    fn a_wide_ray_beside_an_edge_enters_where_it_touches_that() {
        let triangle = Triangle([Vector::Z * -9.0, Vector::Z * 9.0, Vector::X * -9.0]);
        let beside =
            |x, step| entry(triangle, Ray { origin: V3::new(x, 1.0, 0.0), step, radius: 0.5 });
        let down = V3::new(0.0, -2.0, 0.0);
        // 0.3² + 0.4² = 0.5², so it touches after falling 0.6.
        assert!(beside(0.3, down).is_some_and(|entry| (entry - 0.3).abs() < 1e-4));
        assert_eq!(beside(0.51, down), None);
        let standing = Ray { origin: V3::new(0.45, 0.3, 0.0), step: V3::default(), radius: 0.5 };
        assert_eq!(entry(triangle, standing), None);
    }
}
