//! Shots by where they are, for as long as they stay there.

use std::ops::RangeInclusive;

use crate::geometry::Aabb;
use crate::math::{V3, greater, quantiles};

/// Shots to a cell, if they are spread evenly.
const CROWD: f32 = 2.0;

/// A uniform grid across the two axes along which they are spread most. All that lies outside it is in its
/// first or last cells.
#[derive(Debug)]
pub(super) struct ShotGrid {
    axes: [usize; 2],
    origin: [f32; 2],
    per_metre: f32,
    last: [usize; 2],
    /// Where each cell's slots start, and where the last one's end.
    starts: Vec<u32>,
    slots: Vec<u32>,
}

impl ShotGrid {
    /// From the coarse positions of at least one shot.
    pub(super) fn new(centers: [&[f32]; 3], slots: &[u32]) -> Self {
        let spans = centers.map(|parts| {
            // What lies far out must not make the cells large.
            let [low, _, high] = quantiles(slots.len(), |row| parts[row]);
            (low - (high - low) / 2.0, 2.0 * (high - low))
        });
        let thin = V3::from_array(spans.map(|it| -f64::from(it.1))).greatest_axis();
        let axes = [(thin + 1) % 3, (thin + 2) % 3];
        let ([width, depth], cells) = (axes.map(|axis| spans[axis].1), slots.len() as f32 / CROWD);
        let cell = greater(greater((width / cells * depth).sqrt(), (width + depth) / cells), 1e-6);
        let last = [width, depth].map(|size| (size / cell) as usize);
        let mut grid = Self {
            axes,
            origin: axes.map(|axis| spans[axis].0),
            per_metre: 1.0 / cell,
            last,
            starts: vec![0; (last[0] + 1) * (last[1] + 1) + 1],
            slots: vec![0; slots.len()],
        };
        let places = centers[axes[0]].iter().zip(centers[axes[1]]);
        let cells = Vec::from_iter(
            places.map(|(&u, &v)| grid.cell(grid.along(0, u), grid.along(1, v)) as u32),
        );
        cells.iter().for_each(|&cell| grid.starts[cell as usize] += 1);
        let mut sum = 0;
        for start in &mut grid.starts {
            sum += *start;
            *start = sum;
        }
        for (&cell, &slot) in cells.iter().zip(slots) {
            grid.starts[cell as usize] -= 1;
            grid.slots[grid.starts[cell as usize] as usize] = slot;
        }
        grid
    }

    /// A column or a row. It never falls as the point rises.
    #[inline(always)]
    fn along(&self, side: usize, part: f32) -> usize {
        (((part - self.origin[side]) * self.per_metre) as u32 as usize).min(self.last[side])
    }

    #[inline(always)]
    fn cell(&self, column: usize, row: usize) -> usize {
        row * (self.last[0] + 1) + column
    }

    /// Runs of slots, among which are those of all shots whose coarse positions are in a box.
    pub(super) fn around(&self, aabb: &Aabb) -> impl Iterator<Item = &[u32]> {
        let [columns, rows]: [RangeInclusive<usize>; 2] = [0, 1].map(|side| {
            let [low, high] =
                [aabb.low, aabb.high].map(|it| self.along(side, it.axis(self.axes[side])));
            low..=high
        });
        rows.map(move |row| {
            let [start, end] =
                [*columns.start(), columns.end() + 1].map(|it| self.starts[self.cell(it, row)]);
            self.slots.get(start as usize..end as usize).unwrap_or_default()
        })
    }
}
