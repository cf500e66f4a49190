//! A node whose children are bundles of thin triangles that lie at a slant, where boxes would all
//! overlap. Each is bounded by slabs that lie along one of its triangles.

use super::FAN;
use crate::geometry::ray::{Interval, Ray};
use crate::math::{Lanes, V3};

/// Of the sum of the sizes of a height's terms: more than its three roundings and its corner's.
const ROUNDING: f32 = 4e-7;

/// Four slabs, which for one triangle are its plane, and from each edge to the corner opposite.
#[derive(Clone, Copy)]
pub(super) struct Prism {
    /// No longer than 1. Any direction gives a true bound, so their accuracy is only for speed.
    normals: [V3<f32>; 4],
    heights: [[f32; 2]; 4],
}

impl Prism {
    /// Round a triangle.
    #[inline]
    pub(super) fn new([a, b, c]: [V3<f32>; 3]) -> Self {
        let normal = shortened((b - a).cross(c - a));
        let (ab, bc, ca) = ((b - a).cross(normal), (c - b).cross(normal), (a - c).cross(normal));
        let normals = [normal, shortened(ab), shortened(bc), shortened(ca)];
        let mut prism = Self { normals, heights: [[f32::MAX, f32::MIN]; 4] };
        prism.take_in([a, b, c]);
        prism
    }

    /// Widens its slabs to hold another triangle.
    #[inline]
    pub(super) fn take_in(&mut self, corners: [V3<f32>; 3]) {
        for (normal, [low, high]) in self.normals.iter().zip(&mut self.heights) {
            for corner in corners {
                let (height, slack) =
                    (normal.dot(corner), normal.sizes().dot(corner.sizes()) * ROUNDING);
                (*low, *high) = (low.quick_min(height - slack), high.quick_max(height + slack));
            }
        }
    }

    /// Half the surface of the least box that three of its slabs make.
    pub(super) fn half_area(&self) -> f32 {
        let widths = self.heights.map(|[low, high]| high - low);
        let of_pair = |(a, b): (usize, usize)| {
            let sine = self.normals[a].cross(self.normals[b]).size();
            (widths[a] * widths[b] + widths[0] * (widths[a] + widths[b])) / sine
        };
        [(1, 2), (2, 3), (3, 1)].map(of_pair).into_iter().fold(f32::MAX, f32::min)
    }
}

/// Of unit length, unless it is too short to have a direction.
#[inline]
fn shortened(vector: V3<f32>) -> V3<f32> {
    vector * vector.size().quick_max(1e-18).recip()
}

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Prisms {
    /// For each slab: the three parts of its normal, and its least and greatest heights.
    slabs: [[[f32; FAN]; 5]; 4],
    pub(super) children: [u32; FAN],
}

impl Prisms {
    pub(super) fn new(prisms: &[Prism]) -> Self {
        // No ray comes near the lanes that are left over.
        let mut slabs = [[0.0, 0.0, 0.0, 1e30, 1e30].map(|part| [part; FAN]); 4];
        for (lane, prism) in prisms.iter().enumerate() {
            for (index, slab) in slabs.iter_mut().enumerate() {
                let (V3 { x, y, z }, [low, high]) = (prism.normals[index], prism.heights[index]);
                slab.iter_mut()
                    .zip([x, y, z, low, high])
                    .for_each(|(lanes, part)| lanes[lane] = part);
            }
        }
        Self { slabs, children: [0; FAN] }
    }

    /// Where a ray is in the prisms from lane `at` on.
    #[inline(always)]
    pub(super) fn clip<L: Lanes>(&self, lanes: L, at: usize, ray: &Ray) -> Interval<L> {
        let (origin, step) = (ray.origin.spread(lanes), ray.step.spread(lanes));
        let mut inside = Interval::whole(lanes);
        for [x, y, z, low, high] in &self.slabs {
            let normal = V3::new(lanes.load(&x[at..]), lanes.load(&y[at..]), lanes.load(&z[at..]));
            let heights = [lanes.load(&low[at..]), lanes.load(&high[at..])];
            inside = inside.clipped(
                heights,
                normal.quick_dot(origin),
                normal.quick_dot(step),
                ray.radius,
            );
        }
        inside
    }
}
