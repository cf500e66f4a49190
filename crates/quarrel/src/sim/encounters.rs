//! The filter before interception: which shots of two sides come near each other in a tick.
//!
//! The middles of one side's paths are rounded to quanta, packed in a word each, and sorted into the
//! cells of a grid. Each shot of the other side then tests two short runs of those words, with no
//! branch. The loops that only calculate are plain, and the compiler turns them into lanes.

use super::tracks::{Tracks, may_meet, member};
use crate::math::{Kernel, Lanes, RowSet, STRIP_ROWS, Simd, V3, greater, lesser, quantiles};

/// A cell's edge is so many quanta.
const CELL: i32 = 64;
/// A key has the lowest nine bits of each coordinate, and above each a bit that takes its carry.
const FIELD: i32 = 511;
const ONES: u32 = 1 | 1 << 10 | 1 << 20;
/// Keys that are tested at once.
const CHUNK: usize = 8;
/// Quanta from the origin, beyond which all places are one.
const FARTHEST: f32 = 1e6;
/// Quanta that cover the rounding of two middles and a reach.
const MARGIN: f32 = 2.5;
/// With more tests of chunks for each shot the grid does not suit them, and a tree of all is quicker. A test
/// of a pair counts as one for each key of a chunk.
const MOST_TESTS: usize = 100;

/// Where the cells lie. Its vectors are in the order of `axes`, of which the last has no cells.
#[derive(Clone, Copy)]
struct Scale {
    axes: [usize; 3],
    /// A coarse position among the shots, and the corner of the cells as seen from that.
    base: V3<f32>,
    origin: V3<f32>,
    per_metre: V3<f32>,
    columns: i32,
    rows: i32,
    /// A longer half edge would widen the search of every shot, so its own shot searches for it.
    longest: f32,
}

impl Scale {
    /// At most four cells for each shot of the side with the smaller boxes, which it returns too.
    fn of(sides: [&[Tracks]; 2], counts: [usize; 2], is_flat: bool) -> (Self, usize) {
        let sample = |side: usize, base: V3<f32>, value: &dyn Fn([V3<f32>; 2]) -> f32| {
            quantiles(counts[side], |number| {
                let (tracks, row) = member(sides[side], number);
                value(tracks.enclosure(row, base))
            })
        };
        let (zero, all_axes) = (V3::default(), V3::new(0, 1, 2));
        let halves = [0, 1].map(|side| sample(side, zero, &|it| it[1].widen().largest() as f32)[2]);
        let held = usize::from(halves[1] < halves[0]);
        let base = all_axes.map(|axis| sample(held, zero, &|it| it[0].axis(axis))[1]);
        let spans = all_axes.map(|axis| {
            let [low, _, high] = sample(held, base, &|it| it[0].axis(axis));
            // What lies outside crowds the last cells, and a sample this small may miss by a sixth.
            (low - (high - low) * 0.6, (high - low) * 2.2)
        });
        let thin = if is_flat { 2 } else { spans.map(|it| -f64::from(it.1)).greatest_axis() };
        let axes = [(thin + 1) % 3, (thin + 2) % 3, thin];
        let (origin, size) =
            (spans.reordered(axes).map(|it| it.0), spans.reordered(axes).map(|it| it.1));
        let count = counts[held] as f32;
        let by_count = greater(0.5 * (size.x / count * size.y).sqrt(), (size.x + size.y) / count);
        // A quantum must be larger than the rounding of a middle.
        let least = CELL as f32 * 1e-6 * (1.0 + origin.sum_of_sizes() + 1e-6 * base.sum_of_sizes());
        let cell = greater(greater(by_count, 2.4 * (halves[0] + halves[1])), least);
        let mut per_metre = V3::splat(CELL as f32 / cell);
        if is_flat {
            per_metre.z = 0.0;
        }
        let [columns, rows] = [size.x, size.y].map(|it| (it / cell) as i32 + 1);
        let longest = greater(1.5 * halves[held], cell / 8.0);
        (Self { axes, base: base.reordered(axes), origin, per_metre, columns, rows, longest }, held)
    }

    /// Of a middle, in quanta.
    #[inline(always)]
    fn place(&self, middle: V3<f32>) -> V3<i32> {
        (middle - self.origin)
            .zip(self.per_metre, |it, scale| greater(it * scale, -FARTHEST))
            .map(|it| rounded(it, FARTHEST))
    }

    /// Its column and its row.
    #[inline(always)]
    fn cell(&self, place: V3<i32>) -> [i32; 2] {
        let along = |quanta: i32, cells: i32| (quanta >> CELL.ilog2()).min(cells - 1).max(0);
        [along(place.x, self.columns), along(place.y, self.rows)]
    }
}

/// Adding 1.5 × 2²³ leaves the nearest whole number in the lowest bits. Unlike a cast, that runs in lanes.
#[inline(always)]
fn rounded(value: f32, most: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (lesser(value, most) + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

#[inline(always)]
fn key(place: V3<i32>) -> u32 {
    (place.x & FIELD | (place.y & FIELD) << 10 | (place.z & FIELD) << 20) as u32
}

/// A box of places, as keys can tell them apart.
#[derive(Clone, Copy)]
struct Window {
    /// What takes the key of its low corner to 0, and what then takes that of its high one to 511.
    shift: u32,
    room: u32,
}

impl Window {
    #[inline(always)]
    fn new([low, high]: [V3<i32>; 2]) -> Self {
        Self { shift: key(-low), room: key((high - low).map(|it| (FIELD - it).max(0))) }
    }

    /// A bit for each place in a chunk at which one of some chunks has a key that is in it.
    #[inline(always)]
    fn holds<L: Lanes, const N: usize>(self, lanes: L, chunks: [&[u32]; N]) -> u32 {
        let (mut carries, mut outside) = ([u32::MAX; CHUNK], 0);
        for chunk in chunks {
            for (least, key) in carries.iter_mut().zip(&chunk[..CHUNK]) {
                let fields = key.wrapping_add(self.shift) & (FIELD as u32 * ONES);
                *least = (fields.wrapping_add(self.room) & (ONES << 9)).min(*least);
            }
        }
        for lane in (0..CHUNK / L::WIDTH).map(|register| register * L::WIDTH) {
            outside |= L::bits(lanes.nonzero(&carries[lane..])) << lane;
        }
        outside ^ ((1 << CHUNK) - 1)
    }
}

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
    /// window, and how many more columns and rows of cells that has.
    words: [Vec<u32>; 5],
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
        // Two cells to the right of the last and a row below it may be asked for.
        starts.clear();
        starts.resize((scale.columns * (scale.rows + 1) + 3) as usize, 0);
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
        let ([cells, shifts, rooms, across, down], mut first) = (&mut self.memory.words, 0);
        for tracks in self.sides[1 - self.held] {
            frame_all(
                &tracks.along(self.scale.axes),
                (self.scale, widest),
                &mut cells[first..],
                &mut shifts[first..],
                &mut rooms[first..],
                &mut across[first..],
                &mut down[first..],
            );
            first += tracks.len();
        }
    }

    /// Rules out the rows that are in two by two cells, with no key of those in their window. Returns how
    /// many are left.
    #[inline(always)]
    fn list_suspects<L: Lanes>(&mut self, lanes: L) -> usize {
        let Encounters { keys, starts, words, suspects, .. } = &mut *self.memory;
        let (count, columns) = (self.counts[1 - self.held], self.scale.columns as usize);
        let [cells, shifts, rooms, across, down] = words.each_ref().map(|it| &it[..count]);
        let flags = &mut suspects[..count];
        let (upper, lower) = (&starts[..starts.len() - columns], &starts[columns..]);
        lanes.apart(
            #[inline(always)]
            || flag_all(lanes, [cells, shifts, rooms], [upper, lower], keys, flags),
        );
        let (mut found, mut flagged) = (0, [false; STRIP_ROWS]);
        for first in (0..count).step_by(STRIP_ROWS) {
            let rows = suspects[first..count].iter().zip(&across[first..]).zip(&down[first..]);
            flagged.fill(false);
            for (is_flagged, ((flag, across), down)) in flagged.iter_mut().zip(rows) {
                *is_flagged = flag | (across | down) >> 1 != 0;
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
            let (row, [cells, shifts, rooms, across, down]) = (number as usize, &*words);
            let window = Window { shift: shifts[row], room: rooms[row] };
            for first in (0..down[row] as usize + 1).map(|it| cells[row] as usize + it * columns) {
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
        *flag = inside | longest.saturating_sub(CHUNK as u32);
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
        let [across, down] = scale.cell(place);
        (cells[row], keys[row]) = ((across + down * scale.columns) as u32, key(place));
        flags[row] = u32::from(!fits);
        widest = widest.zip(half.map(|it| it.to_bits() as i32 & -i32::from(fits)), i32::max);
    }
    widest
}

/// Gives each row the window that holds the middle of each path that it may meet, and the cells of that.
#[inline(always)]
fn frame_all(
    tracks: &Tracks,
    (scale, widest): (Scale, V3<f32>),
    cells: &mut [u32],
    shifts: &mut [u32],
    rooms: &mut [u32],
    across: &mut [u32],
    down: &mut [u32],
) {
    let rows = tracks.len();
    let (cells, shifts, rooms) = (&mut cells[..rows], &mut shifts[..rows], &mut rooms[..rows]);
    let (across, down) = (&mut across[..rows], &mut down[..rows]);
    for row in 0..rows {
        let [middle, half] = tracks.enclosure(row, scale.base);
        let reach = (half + widest).zip(scale.per_metre, |it, scale| it * scale + MARGIN);
        let (place, reach) = (scale.place(middle), reach.map(|it| rounded(it, 4.0 * FARTHEST)));
        let ([left, top], [right, bottom]) = (scale.cell(place - reach), scale.cell(place + reach));
        Window { shift: shifts[row], room: rooms[row] } =
            Window::new([place - reach, place + reach]);
        cells[row] = (left + top * scale.columns) as u32;
        (across[row], down[row]) = ((right - left) as u32, (bottom - top) as u32);
    }
}
