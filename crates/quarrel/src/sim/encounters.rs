//! The filter before interception: which shots of two sides come near each other in a tick.
//!
//! The middles of one side's paths are rounded to quanta, packed in a word each, and sorted into the
//! cells of a grid. Each shot of the other side then tests two short runs of those words, with no
//! branch. The loops that only calculate are plain, and the compiler turns them into lanes.

use super::quanta::{CHUNK, FARTHEST, MARGIN, Scale, Window, key, rounded};
use super::tracks::{Tracks, may_meet, member};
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
    /// For each row of the side in hand: its cell and its key; or else its first cell, the parts of its
    /// window, and how many more columns, rows and layers of cells that has.
    words: [Vec<u32>; 6],
    /// The rows that search the grid, and those that are too long for it.
    suspects: Vec<u32>,
    long: Vec<u32>,
}

impl Encounters {
    pub(super) fn find(&mut self, sides: [&[Tracks]; 2], is_flat: bool, simd: Simd) {
        let counts = sides.map(|side| side.iter().map(Tracks::len).sum::<usize>());
        self.near.iter_mut().for_each(Vec::clear);
        if counts.contains(&0) {
            return;
        }
        for list in self.words.iter_mut().chain([&mut self.suspects]) {
            list.resize(counts[0].max(counts[1]), 0);
        }
        let (scale, held) = Scale::of(sides, counts, is_flat);
        let tests = MOST_TESTS * (counts[0] + counts[1]);
        let is_done = simd.run_up_to_eight(Sifting {
            memory: self,
            scale,
            sides,
            counts,
            held,
            is_flat,
            tests,
        });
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
    counts: [usize; 2],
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
        loop {
            let is_first = self.memory.long.is_empty();
            let widest = self.fill_grid();
            self.frame_others(widest);
            let count = if is_first { self.list_suspects(lanes) } else { self.memory.long.len() };
            if !is_first {
                self.memory.suspects[..count].copy_from_slice(&self.memory.long);
            }
            let is_done = self.search(lanes, count).is_some();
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
            Encounters { keys, numbers, starts, words: [cells, unsorted, flags, ..], long, .. },
            scale,
        ) = (&mut *self.memory, self.scale);
        let (mut count, mut widest) = (0, V3::splat(0));
        for tracks in self.sides[self.held] {
            let found = place_all(
                &tracks.along(scale.axes),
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

    #[inline(always)]
    fn frame_others(&mut self, widest: V3<f32>) {
        let ([cells, shifts, rooms, across, down, deep], mut first) = (&mut self.memory.words, 0);
        for tracks in self.sides[1 - self.held] {
            frame_all(
                &tracks.along(self.scale.axes),
                (self.scale, widest),
                &mut cells[first..],
                &mut shifts[first..],
                &mut rooms[first..],
                &mut across[first..],
                &mut down[first..],
                &mut deep[first..],
            );
            first += tracks.len();
        }
    }

    /// Rules out the rows that are in two cells each way, with no key of those in their window. Returns how
    /// many are left.
    #[inline(always)]
    fn list_suspects<L: Lanes>(&mut self, lanes: L) -> usize {
        let Encounters { keys, starts, words, suspects, .. } = &mut *self.memory;
        let (count, columns) = (self.counts[1 - self.held], self.scale.columns as usize);
        let [cells, shifts, rooms, across, down, deep] =
            words.each_mut().map(|it| &mut it[..count]);
        let flags = &mut suspects[..count];
        let (upper, lower) = (&starts[..starts.len() - columns], &starts[columns..]);
        flags.fill(0);
        let (stride, layers) = (self.scale.stride(), self.scale.layers as usize);
        // A row that reaches into the next layer looks there too, and is then put back.
        for lift in [stride, -stride].into_iter().take(layers) {
            lanes.apart(
                #[inline(always)]
                || flag_all(lanes, [cells, shifts, rooms], [upper, lower], keys, flags),
            );
            for (cell, &deep) in cells.iter_mut().zip(&*deep).filter(|_| layers > 1) {
                *cell = cell.wrapping_add_signed(lift * i32::from(deep > 0));
            }
        }
        let (mut found, mut flagged) = (0, [false; STRIP_ROWS]);
        for first in (0..count).step_by(STRIP_ROWS) {
            let rows = suspects[first..count]
                .iter()
                .zip(&across[first..])
                .zip(&down[first..])
                .zip(&deep[first..]);
            flagged.fill(false);
            for (is_flagged, (((flag, across), down), deep)) in flagged.iter_mut().zip(rows) {
                *is_flagged = flag | (across | down | deep) >> 1 != 0;
            }
            RowSet::of(&flagged).for_each(|row| {
                suspects[found] = (first + row) as u32;
                found += 1;
            });
        }
        found
    }

    /// Finds what so many suspects may meet. `None` if that takes too many tests.
    #[inline(always)]
    fn search<L: Lanes>(&mut self, lanes: L, count: usize) -> Option<()> {
        let Encounters { near, keys, numbers, starts, words, suspects, .. } = &mut *self.memory;
        let (held, columns) = (self.held, self.scale.columns as usize);
        for &number in &suspects[..count] {
            let (row, [cells, shifts, rooms, across, down, deep]) = (number as usize, &*words);
            let window = Window { shift: shifts[row], room: rooms[row] };
            let layers = (0..deep[row] + 1)
                .map(|it| (cells[row] + it * self.scale.stride() as u32) as usize);
            let rows =
                move |first: usize| (0..down[row] as usize + 1).map(move |it| first + it * columns);
            for first in layers.flat_map(rows) {
                let (start, end) =
                    (starts[first] as usize, starts[first + across[row] as usize + 1] as usize);
                self.tests = self.tests.checked_sub(1 + (end - start) / CHUNK)?;
                for at in (0..(end - start).div_ceil(CHUNK)).map(|chunk| start + chunk * CHUNK) {
                    let inside = window.holds(lanes, [&keys[at..][..CHUNK]]);
                    let mut inside = inside & !(!0 << CHUNK.min(end - at));
                    while inside != 0 {
                        let found = numbers[at + inside.trailing_zeros() as usize];
                        (inside, self.tests) =
                            (inside & (inside - 1), self.tests.checked_sub(CHUNK)?);
                        let pair = [
                            member(self.sides[held], found as usize),
                            member(self.sides[1 - held], row),
                        ];
                        if may_meet(pair, self.is_flat) {
                            near[held].push(found);
                            near[1 - held].push(number);
                        }
                    }
                }
            }
        }
        Some(())
    }
}

/// Flags each row that has a key in its window, or more than a chunk, in two cells of either row of cells.
#[inline(always)]
fn flag_all<L: Lanes>(
    lanes: L,
    [cells, shifts, rooms]: [&[u32]; 3],
    [upper, lower]: [&[u32]; 2],
    keys: &[u32],
    flags: &mut [u32],
) {
    // In this form one comparison shows the compiler that each read is in bounds.
    let (lower, last_cell, last_key) = (&lower[..upper.len()], upper.len() - 3, keys.len() - CHUNK);
    assert!(upper.len() >= 3 && keys.len() >= CHUNK);
    for (flag, ((&cell, &shift), &room)) in
        flags.iter_mut().zip(cells.iter().zip(shifts).zip(rooms))
    {
        let (window, cell) = (Window { shift, room }, last_cell.min(cell as usize));
        let chunk = |start: u32| &keys[last_key.min(start as usize)..][..CHUNK];
        // What lies past a run is tested too, which does no harm.
        let inside = window.holds(lanes, [chunk(upper[cell]), chunk(lower[cell])]);
        let longest = (upper[cell + 2] - upper[cell]).max(lower[cell + 2] - lower[cell]);
        *flag |= inside | longest.saturating_sub(CHUNK as u32);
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

/// Gives each row the window that holds the middle of each path that it may meet, and the cells of that.
#[inline(always)]
#[expect(
    clippy::too_many_arguments,
    reason = "as arguments, the compiler knows that they do not overlap"
)]
fn frame_all(
    tracks: &Tracks,
    (scale, widest): (Scale, V3<f32>),
    cells: &mut [u32],
    shifts: &mut [u32],
    rooms: &mut [u32],
    across: &mut [u32],
    down: &mut [u32],
    deep: &mut [u32],
) {
    let rows = tracks.len();
    let (cells, shifts, rooms) = (&mut cells[..rows], &mut shifts[..rows], &mut rooms[..rows]);
    let (across, down, deep) = (&mut across[..rows], &mut down[..rows], &mut deep[..rows]);
    for row in 0..rows {
        let [middle, half] = tracks.enclosure(row, scale.base);
        let reach = (half + widest).zip(scale.per_metre, |it, scale| it * scale + MARGIN);
        let (place, reach) = (scale.place(middle), reach.map(|it| rounded(it, 4.0 * FARTHEST)));
        let (first, last) = (scale.cell(place - reach), scale.cell(place + reach));
        Window { shift: shifts[row], room: rooms[row] } =
            Window::new([place - reach, place + reach]);
        cells[row] = scale.number(first);
        let more = |axis: usize| (last[axis] - first[axis]) as u32;
        (across[row], down[row], deep[row]) = (more(0), more(1), more(2));
    }
}
