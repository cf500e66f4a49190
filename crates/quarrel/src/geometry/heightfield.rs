//! Terrain as a grid of heights.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Aabb;
use super::mesh::known_by_hash;
use super::ray::{Interval, RELATIVE_MARGIN, Ray};
use super::sweep::{Gap, Sweep, Touch};
use super::tree::{BLOCK, BlockLanes, FAN, GridTree, Leaves, Parts};
use super::triangle::Triangle;
use crate::codec::Digest;
use crate::error::{Error, Result};
use crate::math::{Lanes, V3, Vector, greater, lesser};
use crate::{check, limits};

words! {
    /// Where each cell of a [`Heightfield`] is split into its two triangles.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Diagonal: Stored {
        /// From its corner of least x and z to the opposite one.
        #[default]
        LowToHigh = "low_to_high",
        /// Between its other two corners, as in Godot and Rapier.
        Across = "across",
    }
}

/// Ground whose height along y is given on a grid over x and z, centred on its origin.
///
/// Each cell is two triangles, split along its [`Diagonal`]. The ground is a solid
/// with upright sides; it reaches a quarter of its longer side below its lowest sample. It cannot
/// change, and clones share its memory.
///
/// ```
/// # use quarrel::*;
/// let ramp = Heightfield::new(2, [0.0, 4.0, 0.0, 4.0], [10.0, 10.0])?;
/// assert_eq!(ramp.height_at(0.0, 0.0), Some(2.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Heightfield(Arc<Grid>);

#[derive(Clone)]
pub(crate) struct Grid {
    is_profile: bool,
    hash: u64,
    tree: GridTree,
    diagonal: Diagonal,
    /// Zeros follow the samples, so that the last block has some for all its lanes.
    heights: Vec<f32>,
    /// Samples along x and along z.
    samples: [usize; 2],
    size: [f64; 2],
    cell: [f64; 2],
    cells_per_metre: [f64; 2],
    base: f64,
    /// `cell` and `cells_per_metre` for the filter.
    rough: [[f32; 2]; 2],
}

impl Heightfield {
    /// From `heights` in metres, row by row from the least z, with `columns` samples along x in
    /// each row. `size` is the whole width along x and depth along z.
    ///
    /// A single row is a profile that is the same at every z, which is what a 2D world takes.
    pub fn new(
        columns: usize,
        heights: impl IntoIterator<Item = f32>,
        size: [f64; 2],
    ) -> Result<Self> {
        size.iter().try_for_each(|&edge| check::within("size", edge, 1e-3, limits::COORDINATE))?;
        let mut heights: Vec<f32> =
            heights.into_iter().take(limits::HEIGHTFIELD_SAMPLES + 1).collect();
        check::count("heights", heights.len(), limits::HEIGHTFIELD_SAMPLES)?;
        if columns < 2 || heights.is_empty() || !heights.len().is_multiple_of(columns) {
            let cause = format!(
                "must be whole rows of at least 2 samples, not {} in rows of {columns}",
                heights.len()
            );
            return Err(Error::invalid("heights", cause));
        }
        let most = limits::COORDINATE;
        heights
            .iter()
            .try_for_each(|&height| check::within("heights", height.into(), -most, most))?;
        let is_profile = heights.len() == columns;
        if is_profile {
            heights.extend_from_within(..);
        }
        let samples = [columns, heights.len() / columns];
        check_samples("heights", samples)?;

        let cell = [0, 1].map(|axis| size[axis] / (samples[axis] - 1) as f64);
        let lowest = heights.iter().copied().fold(f32::MAX, lesser);
        let base = f64::from(lowest) - greater(size[0], size[1]) / 4.0;
        let mut digest = Digest::default();
        digest.numbers(&heights);
        digest.value(&((samples, size), is_profile));
        heights.reserve_exact(columns + BLOCK[0]);
        heights.resize(heights.len() + columns + BLOCK[0], 0.0);
        let mut grid = Grid {
            is_profile,
            hash: digest.finish(),
            tree: GridTree::default(),
            diagonal: Diagonal::LowToHigh,
            heights,
            samples,
            size,
            cell,
            cells_per_metre: cell.map(f64::recip),
            base,
            rough: [cell, cell.map(f64::recip)].map(|sizes| sizes.map(|it| it as f32)),
        };
        grid.tree =
            GridTree::new(samples.map(|count| count - 1), |first| grid.aabb_of_block(first));
        Ok(Self(Arc::new(grid)))
    }

    /// Splits its cells along this diagonal. Choose the one that the game's engine draws, or hits
    /// float above the ground or sink into it.
    #[must_use]
    pub fn with_diagonal(mut self, diagonal: Diagonal) -> Self {
        if diagonal != self.diagonal() {
            let geometry = Arc::make_mut(&mut self.0);
            geometry.diagonal = diagonal;
            geometry.hash = !geometry.hash;
        }
        self
    }

    /// Where its cells are split.
    pub fn diagonal(&self) -> Diagonal {
        self.0.diagonal
    }

    /// The height of the surface in its own frame, or `None` beyond its edges.
    pub fn height_at(&self, x: f64, z: f64) -> Option<f64> {
        self.0.surface_at(V3::new(x, 0.0, z)).map(|(height, _)| height)
    }

    /// Samples along x and along z.
    pub fn samples(&self) -> [usize; 2] {
        self.0.samples
    }

    /// The samples, row by row. A profile has its row twice.
    pub fn heights(&self) -> &[f32] {
        &self.0.heights[..self.0.samples[0] * self.0.samples[1]]
    }

    /// Width along x and depth along z, in metres.
    pub fn size(&self) -> [f64; 2] {
        self.0.size
    }

    pub(crate) fn is_profile(&self) -> bool {
        self.0.is_profile
    }

    pub(super) fn aabb(&self) -> Aabb {
        self.0.tree.aabb()
    }

    /// Each cell is a part.
    #[inline(always)]
    pub(super) fn parts(&self) -> Parts<'_> {
        self.0.tree.tree.parts(Leaves::Cells(&self.0))
    }

    /// The top of a part, anticlockwise from above.
    pub(super) fn corners_of(&self, part: u32) -> [Vector; 4] {
        self.0.corners(self.0.tree.cell_of(part as usize))
    }

    /// Breaks with the answer for a sweep whose centre starts under the surface.
    #[inline]
    pub(super) fn start_inside(&self, sweep: &Sweep) -> ControlFlow<Option<Touch>> {
        let (grid, cell) = (&*self.0, self.0.cell_at(sweep.start));
        // Most starts are above the whole cell, which is quicker to see.
        if sweep.start.y < grid.highest(cell).into()
            && let Some((height, front)) = grid.surface_at(sweep.start)
            && (grid.base..height).contains(&sweep.start.y)
        {
            let gap = |normal: Vector| Gap::to_face((sweep.start.y - height) * normal.y, normal);
            let touch = front.unit().and_then(|normal| sweep.overlap(gap(normal)));
            return ControlFlow::Break(touch.map(|touch| touch.on(grid.first_feature(cell))));
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub(super) fn sweep_part(&self, sweep: &Sweep, part: u32) -> Option<Touch> {
        self.sweep_cell(sweep, self.0.tree.cell_of(part as usize))
    }

    /// Sweeps a cell's top, and those of its bottom and sides that are outsides of the ground.
    pub(super) fn sweep_cell(&self, sweep: &Sweep, [column, row]: [usize; 2]) -> Option<Touch> {
        let (grid, mut best) = (&*self.0, None);
        let (top, first) = (grid.corners([column, row]), grid.first_feature([column, row]));
        let mut try_face = |face: u32| {
            for (half, triangle) in (0..).zip(grid.triangles(top, face)) {
                let touch = triangle.sweep(sweep);
                Touch::keep_first(&mut best, touch.map(|it| it.on(first + 2 * face + half)), 0);
            }
        };
        try_face(0);
        if lesser(sweep.start.y, sweep.at(1.0).y) - sweep.radius <= grid.base {
            try_face(1);
        }
        (2..6).filter(|&face| grid.has_face([column, row], face)).for_each(try_face);
        best.map(|(touch, _)| touch)
    }

    /// The triangles of a cell that are outsides of the ground.
    pub(super) fn features_of(&self, part: u32) -> impl Iterator<Item = u32> {
        let cell = self.0.tree.cell_of(part as usize);
        let (first, numbers) = (self.0.first_feature(cell), 0..12);
        numbers.filter(move |number| self.0.has_face(cell, number / 2)).map(move |it| first + it)
    }

    /// The triangle that a feature is.
    #[inline]
    pub(super) fn triangle(&self, feature: u32) -> Option<Triangle> {
        let (grid, sample, face) = (&*self.0, feature as usize / 12, feature % 12 / 2);
        let cell = [sample % grid.samples[0], sample / grid.samples[0]];
        let exists = cell[0] + 1 < grid.samples[0] && cell[1] + 1 < grid.samples[1];
        (exists && grid.has_face(cell, face))
            .then(|| grid.triangles(grid.corners(cell), face)[feature as usize % 2])
    }

    /// At right angles to the ground above it, and straight up, for a point under the surface.
    pub(super) fn ways_out(&self, point: Vector) -> Option<[Gap; 2]> {
        let (height, front) = self.0.surface_at(point)?;
        let ways = [front.unit()?, Vector::Y].map(|it| Gap::to_face((point.y - height) * it.y, it));
        (self.0.base..=height).contains(&point.y).then_some(ways)
    }
}

known_by_hash!(Heightfield, 0.hash);

pub(crate) fn check_samples(field: &'static str, samples: [usize; 2]) -> Result<()> {
    check::count(field, samples[0].saturating_mul(samples[1].max(2)), limits::HEIGHTFIELD_SAMPLES)?;
    check::count(field, samples[0].max(samples[1]), limits::TRIANGLES)
}

impl Grid {
    /// A cell has two triangles for its top, for its bottom and for each side.
    #[inline]
    fn first_feature(&self, [column, row]: [usize; 2]) -> u32 {
        12 * (row * self.samples[0] + column) as u32
    }

    /// Faces are numbered: the top, the bottom, and the four sides. Only a cell at the rim has a side.
    #[inline]
    fn has_face(&self, [column, row]: [usize; 2], face: u32) -> bool {
        let [columns, rows] = self.samples;
        [true, true, column == 0, row + 2 == rows, column + 2 == columns, row == 0][face as usize]
    }

    /// The two halves of a face of the cell that has these corners.
    #[inline(always)]
    fn triangles(&self, top: [Vector; 4], face: u32) -> [Triangle; 2] {
        let ([a, b, c, d], below) = (top, |corner: Vector| V3 { y: self.base, ..corner });
        let [a, b, c, d] = match face as usize {
            0 if self.diagonal == Diagonal::Across => [b, c, d, a],
            0 => top,
            1 => [d, c, b, a].map(below),
            side => {
                let (a, b) = (top[side - 2], top[(side - 1) % 4]);
                [b, a, below(a), below(b)]
            }
        };
        [Triangle([a, b, c]), Triangle([a, c, d])]
    }

    /// The nearest cell.
    #[inline]
    fn cell_at(&self, point: Vector) -> [usize; 2] {
        let along = |axis: usize, part: f64| {
            let cell = (part + self.size[axis] / 2.0) * self.cells_per_metre[axis];
            (cell as u32 as usize).min(self.samples[axis] - 2)
        };
        [along(0, point.x), along(1, point.z)]
    }

    #[inline]
    fn sample(&self, column: usize, row: usize) -> Vector {
        V3::new(
            f64::from(column as u32) * self.cell[0] - self.size[0] / 2.0,
            self.heights[row * self.samples[0] + column].into(),
            f64::from(row as u32) * self.cell[1] - self.size[1] / 2.0,
        )
    }

    /// Anticlockwise seen from above, starting at the low corner.
    #[inline(always)]
    fn corners(&self, [column, row]: [usize; 2]) -> [Vector; 4] {
        let (right, far) = (column + 1, row + 1);
        [
            self.sample(column, row),
            self.sample(column, far),
            self.sample(right, far),
            self.sample(right, row),
        ]
    }

    #[inline]
    fn highest(&self, [column, row]: [usize; 2]) -> f32 {
        let pair = |at: usize| greater(self.heights[at], self.heights[at + 1]);
        let first = row * self.samples[0] + column;
        greater(pair(first), pair(first + self.samples[0]))
    }

    fn aabb_of_block(&self, first: [usize; 2]) -> Aabb {
        let last = [0, 1].map(|axis| (first[axis] + BLOCK[axis]).min(self.samples[axis] - 1));
        let row = |row: usize| &self.heights[row * self.samples[0]..][first[0]..=last[0]];
        let top = (first[1]..=last[1]).flat_map(row).copied().fold(f32::MIN, greater);
        let (low, high) = (self.sample(first[0], first[1]), self.sample(last[0], last[1]));
        Aabb::between(V3 { y: self.base, ..low }, V3 { y: top.into(), ..high }, Vector::ZERO)
    }

    /// The height above or below `point`, and an upward vector at right angles to the ground.
    #[inline]
    fn surface_at(&self, point: Vector) -> Option<(f64, Vector)> {
        if !(point.x.abs() <= self.size[0] / 2.0 && point.z.abs() <= self.size[1] / 2.0) {
            return None;
        }
        let [a, b, c, d] = self.corners(self.cell_at(point));
        let offset = point - a;
        let (along_z, along_x) = (offset.z * self.cell[0], offset.x * self.cell[1]);
        let (corner, rise_x, rise_z) = match self.diagonal {
            Diagonal::LowToHigh if along_z >= along_x => (a, c.y - b.y, b.y - a.y),
            Diagonal::LowToHigh => (a, d.y - a.y, c.y - d.y),
            Diagonal::Across if along_z + along_x <= self.cell[0] * self.cell[1] => {
                (a, d.y - a.y, b.y - a.y)
            }
            Diagonal::Across => (c, c.y - b.y, c.y - d.y),
        };
        let offset = point - corner;
        let slope = [rise_x * self.cells_per_metre[0], rise_z * self.cells_per_metre[1]];
        Some((
            corner.y + slope[0] * offset.x + slope[1] * offset.z,
            V3::new(-slope[0], 1.0, -slope[1]),
        ))
    }

    /// The cells that a ray may touch, and a fraction before which it does not. To touch one, it
    /// must be over the cell, and no higher than the plane of one of its triangles.
    #[inline(always)]
    pub(super) fn test<L: Lanes>(&self, cells: BlockLanes<L>, ray: &Ray) -> (L::Mask, L) {
        let BlockLanes { block, at, column: lanes, .. } = cells;
        let [column, row] = self.tree.cell_of(block * FAN);
        let samples = &self.heights[row * self.samples[0] + column..];
        let along = |row: usize| &samples[row * self.samples[0]..][..=BLOCK[0]];
        let (near, middle, far) = (along(0), along(1), along(2));
        let a = lanes.load(&corners_at(0, [near, middle])[at..]);
        let b = lanes.load(&corners_at(0, [middle, far])[at..]);
        let c = lanes.load(&corners_at(1, [middle, far])[at..]);
        let d = lanes.load(&corners_at(1, [near, middle])[at..]);

        // From here on, x and z count from each cell's low corner.
        let (first, [[width, depth], [per_width, per_depth]]) =
            (self.sample(column, row).narrow(), self.rough);
        let radius = ray.radius + 8.0 * RELATIVE_MARGIN * (width + depth);
        let x =
            cells.column.quick_mul_add(lanes.splat(-width), lanes.splat(ray.origin.x - first.x));
        let z = cells.row.quick_mul_add(lanes.splat(-depth), lanes.splat(ray.origin.z - first.z));
        let (zero, step) = (lanes.splat(0.0), ray.step.spread(lanes));
        let over = Interval::whole(lanes)
            .clipped([zero, lanes.splat(width)], x, step.x, radius)
            .clipped([zero, lanes.splat(depth)], z, step.z, radius);

        // Each plane as its height at the low corner, and its rises along x and z.
        let planes = match self.diagonal {
            Diagonal::LowToHigh => [[a, c - b, b - a], [a, d - a, c - d]],
            Diagonal::Across => [[a, d - a, b - a], [b + d - c, c - b, c - d]],
        };
        let rounding = (a.abs() + b.abs() + c.abs() + d.abs()) * RELATIVE_MARGIN;
        let (foot, mut entry) = (-rounding + (ray.origin.y - radius), lanes.splat(f32::MAX));
        for [height, rise_x, rise_z] in planes {
            let (slope_x, slope_z) = (rise_x * per_width, rise_z * per_depth);
            let top = (slope_x.abs() + slope_z.abs()).quick_mul_add(lanes.splat(radius), height);
            let gap = foot - slope_x.quick_mul_add(x, slope_z.quick_mul_add(z, top));
            let closing = slope_x.quick_mul_add(step.x, slope_z.quick_mul_add(step.z, -step.y));
            let landing = L::select(closing.above(0.0), gap / closing, lanes.splat(f32::MAX));
            let is_under = gap.le(closing * over.entry);
            entry = entry.quick_min(L::select(is_under, over.entry, landing.quick_max(over.entry)));
        }
        let exists = cells.column.below((self.samples[0] - 1 - column) as i32 as f32)
            & cells.row.below((self.samples[1] - 1 - row) as i32 as f32);
        (entry.le(over.exit) & exists, entry)
    }
}

/// One corner of each cell of a block, from the samples along two of its rows.
#[inline(always)]
fn corners_at(right: usize, [near, far]: [&[f32]; 2]) -> [f32; FAN] {
    let mut corners = [0.0; FAN];
    corners[..BLOCK[0]].copy_from_slice(&near[right..][..BLOCK[0]]);
    corners[BLOCK[0]..].copy_from_slice(&far[right..][..BLOCK[0]]);
    corners
}
