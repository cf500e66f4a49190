//! Where a kind's shots are between two ticks and which way they point, worked out in lanes.

use std::ops::Range;

use super::simulation::Simulation;
use super::turns::Paths;
use crate::math::{Kernel, Lanes, Simd, V3};
use crate::shots::{COARSE, Cells, Group, VELOCITY};

/// Rows at a time. A multiple of every lane width.
const BATCH: usize = 64;

/// Each row's position and its unit nose.
pub(crate) struct Poses<'a> {
    group: &'a Group,
    paths: Paths<'a>,
    fraction: f32,
    up: V3<f32>,
    simd: Simd,
    /// Those that are yet to be given.
    rows: Range<usize>,
    positions: [[f32; BATCH]; 3],
    noses: [[f32; BATCH]; 3],
}

impl<'a> Poses<'a> {
    pub(crate) fn new(sim: &'a Simulation, group: &'a Group, fraction: f32) -> Self {
        Self {
            group,
            paths: sim.turns.paths(group, &sim.state),
            fraction,
            up: sim.state.environment.up.narrow(),
            simd: sim.workers.simd,
            rows: 0..group.len(),
            positions: [[0.0; _]; _],
            noses: [[0.0; _]; _],
        }
    }

    #[inline(never)]
    fn fill(&mut self, first: usize) {
        let (group, rows) = (self.group, first..self.rows.end.min(first + BATCH));
        self.simd.run_up_to_eight(Straight { poses: self, rows: rows.clone() });
        let mut row = self.paths.next_bent(first);
        while row < rows.end {
            self.paths.at(row, self.fraction).put(&mut self.positions, row - first);
            if let Some(anchor) = group.cold.anchor(row) {
                unit_or(anchor.nose.narrow(), self.up).put(&mut self.noses, row - first);
            }
            row = self.paths.next_bent(row + 1);
        }
    }

    #[inline(always)]
    fn pose(&self, index: usize) -> [[f32; 3]; 2] {
        [V3::at(&self.positions, index).to_array(), V3::at(&self.noses, index).to_array()]
    }
}

impl Iterator for Poses<'_> {
    type Item = [[f32; 3]; 2];

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let row = self.rows.next()?;
        if row.is_multiple_of(BATCH) {
            self.fill(row);
        }
        Some(self.pose(row % BATCH))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }

    /// The inner loop has no call, so what the caller keeps stays in registers.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut folded: B, mut each: F) -> B {
        let Range { start, end } = self.rows;
        for first in (start / BATCH * BATCH..end).step_by(BATCH) {
            if first >= start {
                self.fill(first);
            }
            for index in start.saturating_sub(first)..BATCH.min(end - first) {
                folded = each(folded, self.pose(index));
            }
        }
        folded
    }
}

impl ExactSizeIterator for Poses<'_> {}

#[inline(always)]
fn unit_or<L: Lanes>(vector: V3<L>, otherwise: V3<L>) -> V3<L> {
    let squared = vector.length_squared();
    V3::select(squared.above(0.0), vector * (squared.splat(1.0) / squared.sqrt()), otherwise)
}

/// Takes every row to have flown straight through the whole tick.
struct Straight<'p, 'a> {
    poses: &'p mut Poses<'a>,
    rows: Range<usize>,
}

impl Kernel for Straight<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Poses { group, fraction, up, positions, noses, .. } = self.poses;
        // A table has room for whole registers.
        for first in self.rows.step_by(L::WIDTH) {
            let cells = group.table.register(first, lanes);
            let position = cells.get3(COARSE) - group.flown_step(&cells).scaled(1.0 - *fraction);
            position.store(positions, first % BATCH);
            let nose = cells.get3(group.layout.nose.unwrap_or(VELOCITY));
            unit_or(nose, up.spread(lanes)).store(noses, first % BATCH);
        }
    }
}
