//! Terrain as a grid of heights.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::aabb::Aabb;
use super::mesh::{column_budget, known_by_hash};
use super::occupancy::Occupancy;
use super::sweep::{Gap, Sweep, Touch};
use super::triangle::Triangle;
use crate::math::{Digest, V3, Vector, greater, lesser};
use crate::store::stored;
use crate::{Error, Result, check, limits};

/// Where each cell of a [`Heightfield`] is split into its two triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Diagonal {
    /// From its corner of least x and z to the opposite one.
    #[default]
    LowToHigh,
    /// Between its other two corners, as in Godot and Rapier.
    Across,
}

stored! { enum Diagonal { 0 LowToHigh, 1 Across } }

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
pub struct Heightfield(Arc<Geometry>);

#[derive(Clone)]
struct Geometry {
    grid: Grid,
    is_profile: bool,
    hash: u64,
    extent: Aabb,
    occupancy: Occupancy,
}

#[derive(Clone)]
struct Grid {
    diagonal: Diagonal,
    heights: Vec<f32>,
    /// Samples along x and along z.
    samples: [usize; 2],
    size: [f64; 2],
    cell: [f64; 2],
    cells_per_metre: [f64; 2],
    base: f64,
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
        let grid = Grid {
            diagonal: Diagonal::LowToHigh,
            heights,
            samples,
            size,
            cell,
            cells_per_metre: cell.map(f64::recip),
            base,
        };
        let mut digest = Digest::default();
        digest.numbers(&grid.heights);
        digest.value(&(samples, size, is_profile));
        let tops = (0..grid.cells()).map(|cell| grid.top_of(cell));
        let mut occupancy = Occupancy::default();
        occupancy.rebuild_solid(tops.clone(), column_budget(2 * grid.cells()), base as f32);
        let extent = tops
            .fold(Aabb::between(Vector::Y * base, Vector::Y * base, Vector::ZERO), Aabb::joined);
        Ok(Self(Arc::new(Geometry { grid, is_profile, hash: digest.finish(), extent, occupancy })))
    }

    /// Splits its cells along this diagonal. Choose the one that the game's engine draws, or hits
    /// float above the ground or sink into it.
    #[must_use]
    pub fn with_diagonal(mut self, diagonal: Diagonal) -> Self {
        if diagonal != self.diagonal() {
            let geometry = Arc::make_mut(&mut self.0);
            geometry.grid.diagonal = diagonal;
            geometry.hash = !geometry.hash;
        }
        self
    }

    /// Where its cells are split.
    pub fn diagonal(&self) -> Diagonal {
        self.0.grid.diagonal
    }

    /// The height of the surface in its own frame, or `None` beyond its edges.
    pub fn height_at(&self, x: f64, z: f64) -> Option<f64> {
        self.0.grid.surface_at(V3::new(x, 0.0, z)).map(|(height, _)| height)
    }

    /// Samples along x and along z.
    pub fn samples(&self) -> [usize; 2] {
        self.0.grid.samples
    }

    /// The samples, row by row. A profile has its row twice.
    pub fn heights(&self) -> &[f32] {
        &self.0.grid.heights
    }

    /// Width along x and depth along z, in metres.
    pub fn size(&self) -> [f64; 2] {
        self.0.grid.size
    }

    pub(crate) fn is_profile(&self) -> bool {
        self.0.is_profile
    }

    pub(crate) fn extent(&self) -> Aabb {
        self.0.extent
    }

    pub(crate) fn occupancy(&self) -> &Occupancy {
        &self.0.occupancy
    }

    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Touch> {
        let Geometry { grid, occupancy, .. } = &*self.0;
        let (cell, may_touch) = ([grid.cell[0], f64::INFINITY, grid.cell[1]], |extent: &Aabb| {
            occupancy.test(extent) != 0
        });
        self.sweep_by(sweep, |best| {
            sweep.in_pieces(cell, &may_touch, best, &|extent, best| {
                self.sweep_cells(sweep, extent, best)
            });
        })
    }

    /// Tries every cell.
    #[cfg(test)]
    pub(crate) fn sweep_by_brute_force(&self, sweep: &Sweep) -> Option<Touch> {
        let grid = &self.0.grid;
        let across = grid.samples[0] - 1;
        self.sweep_by(sweep, |best| {
            (0..grid.cells())
                .for_each(|cell| grid.sweep_cell(sweep, [cell % across, cell / across], best));
        })
    }

    #[inline]
    fn sweep_by(&self, sweep: &Sweep, search: impl Fn(&mut Option<(Touch, u32)>)) -> Option<Touch> {
        let grid = &self.0.grid;
        // Most starts are above the whole cell, which is quicker to see.
        if sweep.start.y < grid.highest(grid.cell_at(sweep.start)).into()
            && let Some((height, front)) = grid.surface_at(sweep.start)
            && (grid.base..height).contains(&sweep.start.y)
        {
            let normal = front.unit()?;
            return sweep.overlap(Gap { distance: (sweep.start.y - height) * normal.y, normal });
        }
        let mut best = None;
        search(&mut best);
        best.map(|(touch, _)| touch)
    }

    #[inline]
    fn sweep_cells(&self, sweep: &Sweep, extent: &Aabb, best: &mut Option<(Touch, u32)>) {
        let grid = &self.0.grid;
        if !extent.overlaps(&self.0.extent) {
            return;
        }
        let (low, high) = (grid.cell_at(extent.low.widen()), grid.cell_at(extent.high.widen()));
        for row in low[1]..high[1] + 1 {
            for column in low[0]..high[0] + 1 {
                if grid.highest([column, row]) >= extent.low.y {
                    grid.sweep_cell(sweep, [column, row], best);
                }
            }
        }
    }
}

known_by_hash!(Heightfield, 0.hash);

pub(crate) fn check_samples(field: &'static str, samples: [usize; 2]) -> Result<()> {
    check::count(field, samples[0].saturating_mul(samples[1].max(2)), limits::HEIGHTFIELD_SAMPLES)
}

impl Grid {
    fn cells(&self) -> usize {
        (self.samples[0] - 1) * (self.samples[1] - 1)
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

    /// A flat box at the height of a cell's highest corner.
    fn top_of(&self, cell: usize) -> Aabb {
        let cell = [cell % (self.samples[0] - 1), cell / (self.samples[0] - 1)];
        let ([low, _, high, _], y) = (self.corners(cell), self.highest(cell).into());
        Aabb::between(V3 { y, ..low }, V3 { y, ..high }, Vector::ZERO)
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

    /// Sweeps a cell's top, and those of its bottom and sides that are outsides of the ground.
    #[inline]
    fn sweep_cell(
        &self,
        sweep: &Sweep,
        [column, row]: [usize; 2],
        best: &mut Option<(Touch, u32)>,
    ) {
        let top = self.corners([column, row]);
        let first_face = 6 * (row * self.samples[0] + column) as u32;
        let mut try_face = |face: u32, [a, b, c, d]: [Vector; 4]| {
            let number = 2 * (first_face + face);
            Touch::keep_first(best, Triangle([a, b, c]).sweep(sweep), number);
            Touch::keep_first(best, Triangle([a, c, d]).sweep(sweep), number + 1);
        };
        let [a, b, c, d] = top;
        try_face(0, if self.diagonal == Diagonal::Across { [b, c, d, a] } else { top });
        let below = |corner: Vector| V3 { y: self.base, ..corner };
        if lesser(sweep.start.y, sweep.at(1.0).y) - sweep.radius <= self.base {
            try_face(1, [top[3], top[2], top[1], top[0]].map(below));
        }
        let is_outer =
            [column == 0, row + 2 == self.samples[1], column + 2 == self.samples[0], row == 0];
        for side in (0..4).filter(|&side| is_outer[side]) {
            let (a, b) = (top[side], top[(side + 1) % 4]);
            try_face(2 + side as u32, [b, a, below(a), below(b)]);
        }
    }
}
