//! The triangles round one shot, kept from tick to tick: its next move is mostly near its last.

use arrayvec::ArrayVec;

use crate::geometry::Mesh;
use crate::geometry::aabb::{Aabb, RELATIVE_SLACK};
use crate::geometry::sweep::{Sweep, Touch};
use crate::geometry::tree::{Boxes, FAN};
use crate::geometry::triangle::Facet;
use crate::math::{Kernel, Lanes, V3, greater, run_at_baseline};

/// A patch reaches so many moves ahead of the one that it is made for.
const MOVES: f32 = 16.0;
const BATCHES: usize = 3;

/// Triangles that are tested side by side.
#[derive(Clone, Debug, Default)]
struct Batch {
    boxes: Boxes,
    /// Their planes: a unit normal, and the height along it of the mesh's origin.
    normals: [[f32; FAN]; 3],
    heights: [f32; FAN],
}

/// It belongs to one mesh, and is in that mesh's frame.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    region: Aabb,
    /// Those that overlap the region, with their numbers, unless it `is_crowded`.
    facets: ArrayVec<(Facet, u32), { BATCHES * FAN }>,
    batches: [Batch; BATCHES],
    is_crowded: bool,
    /// Metres: more than the rounding of a height over a plane.
    slack: f32,
}

impl Default for Patch {
    fn default() -> Self {
        let (facets, batches) = Default::default();
        Self { region: Aabb::EMPTY, facets, batches, is_crowded: false, slack: 0.0 }
    }
}

impl Patch {
    /// Whether a sphere may touch the mesh between two points. `radius` allows for their rounding.
    #[inline(always)]
    pub(super) fn may_touch(&mut self, mesh: &Mesh, ends: [V3<f32>; 2], radius: f32) -> bool {
        match self.candidates(mesh, ends, radius) {
            Some(candidates) => candidates != 0,
            None => mesh.occupancy().find(&Aabb::of_path(ends[0], ends[1], radius)).is_some(),
        }
    }

    /// Gives just what [`Mesh::sweep`] does, for a sweep that the ends and the radius hold.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        mesh: &Mesh,
        (ends, radius): ([V3<f32>; 2], f32),
        sweep: &Sweep,
    ) -> Option<Touch> {
        let Some(mut candidates) = self.candidates(mesh, ends, radius) else {
            return mesh.sweep(sweep);
        };
        let mut best = None;
        while candidates != 0 {
            let (facet, number) = &self.facets[candidates.trailing_zeros() as usize];
            Touch::keep_first(&mut best, facet.sweep(sweep), *number);
            candidates &= candidates - 1;
        }
        best.map(|(touch, feature)| Touch { feature, ..touch })
    }

    /// A bit for each triangle that the sphere may touch; `None` where there are too many.
    #[inline(always)]
    fn candidates(&mut self, mesh: &Mesh, [from, to]: [V3<f32>; 2], radius: f32) -> Option<u32> {
        let extent = Aabb::of_path(from, to, radius);
        if !self.region.contains(&extent) {
            self.renew(mesh, [from, to], radius);
        }
        if self.is_crowded {
            return None;
        }
        let (mut found, reach) = (0, radius + self.slack);
        for (index, batch) in self.batches[..self.facets.len().div_ceil(FAN)].iter().enumerate() {
            let near = batch.boxes.overlapping(&extent);
            if near != 0 {
                let apart = run_at_baseline(Apart { batch, from, to, reach });
                found |= (near & !apart) << (FAN * index);
            }
        }
        Some(found)
    }

    #[cold]
    fn renew(&mut self, mesh: &Mesh, [from, to]: [V3<f32>; 2], radius: f32) {
        let (step, triangle) = ((to - from).size() + 1e-4, mesh.triangle_size());
        // A slow shot takes a triangle's length at once, unless small ones are near.
        let far = (triangle / step > MOVES && !self.is_crowded).then_some(triangle / step);
        for moves in far.into_iter().chain([MOVES]) {
            // The margin lets a shot fall and bounce a little without leaving.
            let reach = radius + step * moves / 4.0 + 0.01;
            let ahead = Aabb::of_path(from, from.lerp(to, moves), reach);
            self.gather(mesh, ahead.joined(Aabb::of_path(from, to, radius)));
            if !self.is_crowded {
                break;
            }
        }
    }

    fn gather(&mut self, mesh: &Mesh, region: Aabb) {
        let farthest = greater(region.low.widen().largest(), region.high.widen().largest());
        (self.region, self.slack) = (region, 1e-4 + 8.0 * RELATIVE_SLACK * farthest as f32);
        self.facets.clear();
        self.batches.iter_mut().for_each(|batch| batch.boxes = Boxes::default());
        self.is_crowded = !mesh.all_in(&region, |number, extent| {
            let (triangle, place) = (mesh.triangle(number), self.facets.len());
            let Some(facet) = Facet::new(triangle) else { return true };
            let Some(batch) = self.batches.get_mut(place / FAN) else { return false };
            let (normal, lane) = (facet.normal, place % FAN);
            batch.boxes.set(lane, extent);
            (0..3).for_each(|axis| batch.normals[axis][lane] = normal.axis(axis) as f32);
            batch.heights[lane] = -normal.dot(triangle.0[0]) as f32;
            self.facets.push((facet, number));
            true
        });
    }
}

/// Finds the planes that both ends of a move are beyond `reach` of, on one side.
struct Apart<'a> {
    batch: &'a Batch,
    from: V3<f32>,
    to: V3<f32>,
    reach: f32,
}

impl Kernel for Apart<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u32 {
        let Self { batch: Batch { normals: [x, y, z], heights, .. }, from, to, reach } = self;
        let mut found = 0;
        for at in (0..FAN / L::WIDTH).map(|register| register * L::WIDTH) {
            let normal = V3::new(lanes.load(&x[at..]), lanes.load(&y[at..]), lanes.load(&z[at..]));
            let (a, b) = (normal.dot(from.spread(lanes)), normal.dot(to.spread(lanes)));
            let height = lanes.load(&heights[at..]);
            let gap = (a.quick_min(b) + height).quick_max(-(a.quick_max(b) + height));
            found |= L::bits(gap.above(reach)) << at;
        }
        found
    }
}
