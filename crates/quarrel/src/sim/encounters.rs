//! The filter before interception: which shots of two sides come near each other in a tick.
//!
//! The middles of one side's paths are rounded to quanta, packed in a word each, and sorted into the
//! cells of a grid. Each shot of the other side then tests two short runs of those words, with no
//! branch. The loops that only calculate are plain, and the compiler turns them into lanes.

use super::quanta::{CHUNK, Scale, key};
use super::tracks::{Member, Tracks, may_meet, member};
use super::windows::Windows;
use crate::math::{Kernel, Lanes, RowSet, STRIP_ROWS, Simd, V3};

/// With more tests of chunks for each shot the grid does not suit them, and a tree of all is quicker. A test
/// of a pair counts as one for each key of a chunk.
const MOST_TESTS: usize = 100;

/// Working memory, and what was found.
#[derive(Clone, Debug, Default)]
pub(super) struct Encounters {
    /// For each side, the numbers of its rows that may meet one of the other, in order.
    pub near: [Vec<u32>; 2],
    /// By cell, and then a chunk to spare.
    keys: Vec<u32>,
    numbers: Vec<u32>,
    /// Where each cell's keys start.
    starts: Vec<u32>,
    /// For each row of the side in the grid: its cell, its key, and whether it is too long.
    words: [Vec<u32>; 3],
    /// The rows that are too long for the grid, in order.
    long: Vec<u32>,
}

impl Encounters {
    pub(super) fn find(&mut self, sides: [&[Tracks]; 2], is_flat: bool, simd: Simd) {
        let counts = sides.map(|side| side.iter().map(Tracks::len).sum::<usize>());
        self.near.iter_mut().for_each(Vec::clear);
        if counts.contains(&0) {
            return;
        }
        for list in &mut self.words {
            list.resize(counts[0].max(counts[1]), 0);
        }
        let (scale, held) = Scale::of(sides, counts, is_flat);
        let tests = MOST_TESTS * (counts[0] + counts[1]);
        let is_done =
            simd.run_up_to_eight(Sifting { memory: self, scale, sides, held, is_flat, tests });
        for (near, count) in self.near.iter_mut().zip(counts) {
            if is_done {
                near.sort_unstable();
                near.dedup();
            } else {
                near.clear();
                near.extend(0..count as u32);
            }
        }
    }
}

struct Sifting<'a> {
    memory: &'a mut Encounters,
    scale: Scale,
    sides: [&'a [Tracks<'a>]; 2],
    /// The side that is in the grid.
    held: usize,
    is_flat: bool,
    /// That are left.
    tests: usize,
}

impl Kernel for Sifting<'_> {
    /// Whether its tests were enough.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) -> bool {
        self.memory.long.clear();
        let windows = &mut Windows::default();
        loop {
            let is_first = self.memory.long.is_empty();
            let widest = self.fill_grid();
            let is_done = self.search((lanes, windows), widest, is_first).is_some();
            if !is_done || !is_first || self.memory.long.is_empty() {
                return is_done;
            }
            // The long ones now search among all of the other side.
            (self.held, self.scale.longest) = (1 - self.held, f32::MAX);
        }
    }
}

impl Sifting<'_> {
    /// Lists the rows that are too long, and returns the greatest half edges of the others.
    #[inline(always)]
    fn fill_grid(&mut self) -> V3<f32> {
        let (
            Encounters { keys, numbers, starts, words: [cells, unsorted, flags], long, .. },
            scale,
        ) = (&mut *self.memory, self.scale);
        let (mut count, mut widest) = (0, V3::splat(0));
        for tracks in self.sides[self.held] {
            let found = place_all(
                &tracks.along(scale.axes, 0..tracks.len()),
                scale,
                &mut cells[count..],
                &mut unsorted[count..],
                &mut flags[count..],
            );
            (count, widest) = (count + tracks.len(), widest.zip(found, i32::max));
        }
        if flags[..count].iter().fold(0, |any, flag| any | flag) != 0 {
            long.extend((0..).zip(&flags[..count]).filter(|it| *it.1 != 0).map(|it| it.0));
        }
        // Two cells to the right of the last may be asked for.
        starts.clear();
        starts.resize((scale.stride() * scale.layers + 3) as usize, 0);
        let (cells, starts, mut sum) = (&cells[..count], &mut starts[..], 0);
        cells.iter().for_each(|&cell| starts[cell as usize] += 1);
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        keys.resize(count + CHUNK, 0);
        numbers.resize(count, 0);
        let (keys, numbers) = (&mut keys[..count], &mut numbers[..count]);
        for ((&cell, &key), number) in cells.iter().zip(&*unsorted).zip(0..) {
            let place = starts[cell as usize] - 1;
            starts[cell as usize] = place;
            (keys[place as usize], numbers[place as usize]) = (key, number);
        }
        widest.map(|it| f32::from_bits(it as u32))
    }

    /// Finds what all rows of the other side may meet, or else its long ones. `None` if that takes too many tests.
    #[inline(always)]
    fn search<L: Lanes>(
        &mut self,
        (lanes, windows): (L, &mut Windows),
        widest: V3<f32>,
        takes_all: bool,
    ) -> Option<()> {
        let mut first = 0;
        for tracks in self.sides[1 - self.held] {
            for start in (0..tracks.len()).step_by(STRIP_ROWS) {
                let Encounters { keys, starts, long, .. } = &*self.memory;
                let (count, mut rows) = (STRIP_ROWS.min(tracks.len() - start), RowSet::default());
                if !takes_all {
                    let later = long[long.partition_point(|&it| (it as usize) < first)..].iter();
                    later
                        .map(|&it| it as usize - first)
                        .take_while(|&it| it < count)
                        .for_each(|it| rows.add(it, 1));
                }
                if takes_all || !rows.is_empty() {
                    windows.frame(
                        &tracks.along(self.scale.axes, start..start + count),
                        self.scale,
                        widest,
                    );
                }
                if takes_all {
                    rows = windows.suspects((lanes, count), &self.scale, [starts, keys]);
                }
                for row in rows.list(&mut [0; _]).iter().map(|&it| usize::from(it)) {
                    self.search_alone(lanes, (windows, row), ((tracks, start + row), first + row))?;
                }
                first += count;
            }
        }
        Some(())
    }

    /// For a row of a strip, which is this member of its side and has this number there.
    #[inline(always)]
    fn search_alone<L: Lanes>(
        &mut self,
        lanes: L,
        (windows, row): (&Windows, usize),
        (own, number): (Member, usize),
    ) -> Option<()> {
        let (Encounters { near, keys, numbers, starts, .. }, held) = (&mut *self.memory, self.held);
        for cells in windows.runs(row, &self.scale) {
            let (start, end) = (starts[cells[0]] as usize, starts[cells[1]] as usize);
            self.tests = self.tests.checked_sub(1 + (end - start) / CHUNK)?;
            for at in (0..(end - start).div_ceil(CHUNK)).map(|chunk| start + chunk * CHUNK) {
                let inside = windows.window(row).holds(lanes, [&keys[at..][..CHUNK]]);
                let mut inside = inside & !(!0 << CHUNK.min(end - at));
                while inside != 0 {
                    let found = numbers[at + inside.trailing_zeros() as usize];
                    (inside, self.tests) = (inside & (inside - 1), self.tests.checked_sub(CHUNK)?);
                    if may_meet([member(self.sides[held], found as usize), own], self.is_flat) {
                        near[held].push(found);
                        near[1 - held].push(number as u32);
                    }
                }
            }
        }
        Some(())
    }
}

/// Gives each row its cell, its key, and a flag if it is too long. Returns the bits of the greatest half
/// edges of the others, which are in their order.
#[inline(always)]
fn place_all(
    tracks: &Tracks,
    scale: Scale,
    cells: &mut [u32],
    keys: &mut [u32],
    flags: &mut [u32],
) -> V3<i32> {
    let (rows, mut widest) = (tracks.len(), V3::splat(0));
    let (cells, keys, flags) = (&mut cells[..rows], &mut keys[..rows], &mut flags[..rows]);
    for row in 0..rows {
        let [middle, half] = tracks.enclosure(row, scale.base);
        let (place, fits) = (scale.place(middle), half.all(|it| it <= scale.longest));
        (cells[row], keys[row]) = (scale.number(scale.cell(place)), key(place));
        flags[row] = u32::from(!fits);
        widest = widest.zip(half.map(|it| it.to_bits() as i32 & -i32::from(fits)), i32::max);
    }
    widest
}
