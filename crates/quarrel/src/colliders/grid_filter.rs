//! A strip of shots against the [grid](MovingGrid) of what moves, with no branch that depends on a shot.
//!
//! Lanes find each shot's cells. The entries of those are listed as pairs with the shot, and one loop then
//! tests all pairs. A loop for each shot would lose most of its time to guessing how often it runs.

use glam::Vec3A;

use super::moving_filter::{Neighbours, Paths};
use super::moving_grid::{CHUNK, MovingGrid};
use crate::geometry::Corners;
use crate::math::{Lanes, RowSet, STRIP_ROWS, StripColumn};

/// A pair has its row above the number of its entry.
const ROW_SHIFT: u32 = 24;
const _: () = assert!(crate::limits::COLLIDERS <= 1 << ROW_SHIFT);
/// Each row has two runs of entries, of at most a chunk.
const PAIRS: usize = 2 * CHUNK * STRIP_ROWS;

/// Working memory.
#[derive(Clone, Debug)]
pub(super) struct GridFilter {
    /// For each row: its first cell, how many it has side by side, and how far on those below are.
    cells: [StripColumn<u32>; 3],
    boxes: [Corners; STRIP_ROWS],
    pairs: [u32; PAIRS + CHUNK],
}

impl Default for GridFilter {
    fn default() -> Self {
        Self { cells: Default::default(), boxes: [[Vec3A::ZERO; 2]; _], pairs: [0; _] }
    }
}

impl GridFilter {
    /// Returns the rows that overlap a box of the grid, and names those colliders.
    #[inline(always)]
    pub(super) fn run<L: Lanes>(
        &mut self,
        lanes: L,
        (grid, paths): (&MovingGrid, &Paths),
        neighbours: &mut Neighbours,
    ) -> RowSet {
        let (mut inside, mut tall) = (RowSet::default(), RowSet::default());
        for (first, live) in paths.registers::<L>() {
            let aabb = paths.aabb(lanes, first);
            let (cells, rows) = grid.locate(&aabb);
            for (column, part) in self.cells.iter_mut().zip(cells) {
                part.store_whole(&mut column.0[first..]);
            }
            inside.add(first, L::bits(aabb.overlaps(&grid.whole)) & live);
            tall.add(first, L::bits(rows.above(2.0)));
        }
        lanes.apart(
            #[inline(always)]
            || self.pair([inside, tall], (grid, paths), neighbours),
        )
    }

    /// For the rows that are `inside` the box round all. Those that are `tall` have over two rows of cells.
    #[inline(always)]
    fn pair(
        &mut self,
        [inside, mut tall]: [RowSet; 2],
        (grid, paths): (&MovingGrid, &Paths),
        neighbours: &mut Neighbours,
    ) -> RowSet {
        let Self { cells: [firsts, widths, drops], boxes, pairs } = self;
        let (mut list, mut count) = ([0; _], 0);
        let rows = inside.list(&mut list);
        for row in rows.iter().map(|&row| usize::from(row)) {
            boxes[row] = paths.corners(row);
            neighbours.clear(row);
            let (first, width, drop) = (firsts.0[row], widths.0[row], drops.0[row]);
            for (first, is_wanted) in [(first, true), (first + drop, drop > 0)] {
                let (chunk, len) = grid.chunk(first as usize, width as usize);
                for (pair, entry) in pairs[count % PAIRS..][..CHUNK].iter_mut().zip(chunk) {
                    *pair = entry | (row as u32) << ROW_SHIFT;
                }
                count += len.min(CHUNK) * usize::from(is_wanted);
                if len > CHUNK {
                    tall.add(row, 1);
                }
            }
        }
        let unpack =
            |pair: u32| ((pair >> ROW_SHIFT) as usize, grid.entry(pair % (1 << ROW_SHIFT)));
        let mut met = 0;
        for index in 0..count.min(PAIRS) {
            let (row, entry) = unpack(pairs[index]);
            pairs[met % PAIRS] = pairs[index];
            met += usize::from(entry.meets(boxes[row], paths.layers));
        }
        let mut are_near = [false; STRIP_ROWS];
        for (row, entry) in pairs[..met].iter().map(|&pair| unpack(pair)) {
            neighbours.add(row, entry.slot());
            are_near[row] = true;
        }
        let others = if grid.has_large() { inside } else { inside.within(tall) };
        others.for_each(|row| {
            let (path, is_tall) = (boxes[row], tall.has(row));
            if is_tall {
                neighbours.clear(row);
            }
            let mut add = |slot| {
                neighbours.add(row, slot);
                are_near[row] = true;
            };
            if grid.is_long(path) {
                add(Neighbours::MANY);
            } else if is_tall {
                grid.overlapping(path, paths.layers, |entry| add(entry.slot()));
            } else {
                grid.large()
                    .filter(|it| it.meets(path, paths.layers))
                    .for_each(|it| add(it.slot()));
            }
        });
        RowSet::of(&are_near)
    }
}
