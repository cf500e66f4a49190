//! The triangles round one shot, kept from tick to tick: its next move is mostly near its last.

use super::Mesh;
use super::bounds::{Extent, RELATIVE_SLACK};
use super::sweep::{Sweep, Touch};
use super::tree::{Boxes, FAN};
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
    region: Extent,
    /// How many triangles overlap the region; `None` if the batches cannot hold them all.
    count: Option<usize>,
    batches: [Batch; BATCHES],
    /// In the mesh, of each triangle of the batches.
    numbers: [u32; BATCHES * FAN],
    /// Metres: more than the rounding of a height over a plane.
    slack: f32,
}

impl Default for Patch {
    fn default() -> Self {
        let (batches, numbers) = Default::default();
        Self { region: Extent::EMPTY, count: None, batches, numbers, slack: 0.0 }
    }
}

impl Patch {
    /// Whether a sphere may touch the mesh in so many `moves` between two points. `radius` allows
    /// for their rounding.
    #[inline(always)]
    pub(super) fn may_touch(
        &mut self,
        mesh: &Mesh,
        (ends, radius): ([V3<f32>; 2], f32),
        moves: usize,
    ) -> bool {
        match self.candidates(mesh, ends, radius, moves) {
            Some(candidates) => candidates != 0,
            None => mesh.occupancy().find(&Extent::of_path(ends[0], ends[1], radius)).is_some(),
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
        let Some(mut candidates) = self.candidates(mesh, ends, radius, 1) else {
            return mesh.sweep(sweep);
        };
        let mut best = None;
        while candidates != 0 {
            let number = self.numbers[candidates.trailing_zeros() as usize];
            Touch::keep_first(&mut best, mesh.triangle(number).sweep(sweep), number);
            candidates &= candidates - 1;
        }
        best.map(|(touch, _)| touch)
    }

    /// A bit for each triangle that the sphere may touch; `None` where there are too many.
    #[inline(always)]
    fn candidates(
        &mut self,
        mesh: &Mesh,
        [from, to]: [V3<f32>; 2],
        radius: f32,
        moves: usize,
    ) -> Option<u32> {
        let extent = Extent::of_path(from, to, radius);
        if !self.region.contains(&extent) {
            self.gather(mesh, extent, (to - from).scaled(1.0 / moves as f32));
        }
        let (mut found, reach) = (0, radius + self.slack);
        for (index, batch) in self.batches[..self.count?.div_ceil(FAN)].iter().enumerate() {
            let near = batch.boxes.overlapping(&extent);
            if near != 0 {
                let apart = run_at_baseline(Apart { batch, from, to, reach });
                found |= (near & !apart) << (FAN * index);
            }
        }
        Some(found)
    }

    #[cold]
    fn gather(&mut self, mesh: &Mesh, extent: Extent, step: V3<f32>) {
        let (Extent { low, high }, ahead) = (extent, step.scaled(MOVES));
        // The margin lets a shot fall and bounce a little without leaving.
        let margin = step.size() * (MOVES / 4.0) + 0.01;
        self.region =
            extent.joined(Extent { low: low + ahead, high: high + ahead }).widened(margin);
        let (Extent { low, high }, mut count) = (self.region, 0);
        self.batches.iter_mut().for_each(|batch| batch.boxes = Boxes::default());
        let farthest = greater(low.widen().largest(), high.widen().largest());
        self.slack = 1e-4 + 8.0 * RELATIVE_SLACK * farthest as f32;
        let fits = mesh.all_in(&self.region, |number, extent| {
            let (Some(batch), lane) = (self.batches.get_mut(count / FAN), count % FAN) else {
                return false;
            };
            let triangle = mesh.triangle(number);
            let front = triangle.front();
            let normal = front * (1.0 / (front.length() + 1e-100));
            batch.boxes.set(lane, extent);
            (0..3).for_each(|axis| batch.normals[axis][lane] = normal.axis(axis) as f32);
            batch.heights[lane] = -normal.dot(triangle.0[0]) as f32;
            self.numbers[count] = number;
            count += 1;
            true
        });
        self.count = fits.then_some(count);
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
