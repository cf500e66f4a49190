//! A strip of shots against the [grid](MovingGrid) of what moves, with few branches that depend on a shot.
//!
//! Lanes find each shot's cells. The entries of those are listed as pairs with the shot, and one loop then
//! tests all pairs. A loop for each shot would lose most of its time to guessing how often it runs.

use glam::Vec3A;

use super::moving_filter::{Neighbours, Paths};
use super::moving_grid::{CHUNK, MovingGrid};
use crate::math::{Lanes, RowSet, STRIP_ROWS, StripColumn, mark_cold};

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
    /// The low corners of their boxes, and the high ones.
    boxes: [[[f32; 4]; STRIP_ROWS]; 2],
    /// Where the entries of its two rows of cells start, and how many they are.
    runs: [[[u32; 2]; 2]; STRIP_ROWS],
    pairs: [u32; PAIRS + CHUNK],
}

impl Default for GridFilter {
    fn default() -> Self {
        let (boxes, runs) = ([[[0.0; _]; _]; _], [[[0; _]; _]; _]);
        Self { cells: Default::default(), boxes, runs, pairs: [0; _] }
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
            || {
                let count = self.pair(inside, &mut tall, grid);
                self.test(count, [inside, tall], (grid, paths), neighbours)
            },
        )
    }

    /// Lists the pairs of the rows that are `inside` the box round all, and returns how many they are. Rows
    /// that are `tall` have over two rows of cells, or too many entries in one.
    #[inline(always)]
    fn pair(&mut self, inside: RowSet, tall: &mut RowSet, grid: &MovingGrid) -> usize {
        let Self { cells: [firsts, widths, drops], runs, pairs, .. } = self;
        let (mut list, run) = ([0; _], grid.runs());
        let rows = inside.list(&mut list).iter().map(|&row| usize::from(row));
        for row in rows.clone() {
            let (first, width, drop) = (firsts.0[row], widths.0[row], drops.0[row]);
            let (upper, [start, len]) = (run(first, width), run(first + drop, width));
            runs[row] = [upper, [start, len * u32::from(drop > 0)]];
        }
        // A CPU may hold back each load until it knows where all earlier stores go, so those must not
        // wait for a long chain.
        let (mut count, chunk) = (0, grid.chunks());
        for row in rows {
            for [start, len] in runs[row] {
                for (pair, entry) in pairs[count % PAIRS..][..CHUNK].iter_mut().zip(chunk(start)) {
                    *pair = entry | (row as u32) << ROW_SHIFT;
                }
                if len as usize > CHUNK {
                    mark_cold();
                    tall.add(row, 1);
                } else {
                    count += len as usize;
                }
            }
        }
        count
    }

    #[inline(always)]
    fn test(
        &mut self,
        count: usize,
        [inside, tall]: [RowSet; 2],
        (grid, paths): (&MovingGrid, &Paths),
        neighbours: &mut Neighbours,
    ) -> RowSet {
        paths.list_corners(&mut self.boxes);
        neighbours.clear(0..paths.rows);
        let corners = |row: usize| self.boxes.each_ref().map(|it| Vec3A::from_vec4(it[row].into()));
        let unpack = |pair: u32| ((pair >> ROW_SHIFT) as usize, pair % (1 << ROW_SHIFT));
        let (mut are_near, overlaps) = ([false; STRIP_ROWS], grid.overlap());
        for pairs in self.pairs[..count.min(PAIRS)].chunks(64) {
            let mut met = pairs.iter().rev().fold(0, |met, &pair| {
                let (row, number) = unpack(pair);
                2 * met + u64::from(overlaps(number, corners(row)))
            });
            while met != 0 {
                let (row, number) = unpack(pairs[met.trailing_zeros() as usize]);
                let entry = grid.entry(number);
                if entry.layers() & paths.layers != 0 {
                    neighbours.add(row, entry.slot());
                    are_near[row] = true;
                }
                met &= met - 1;
            }
        }
        let others = if grid.has_large() { inside } else { inside.within(tall) };
        others.for_each(|row| {
            let (path, is_tall) = (corners(row), tall.has(row));
            if is_tall {
                neighbours.clear(row..row + 1);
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
