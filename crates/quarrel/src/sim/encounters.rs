//! The filter before interception: which shots of two sides come near each other in a tick.
//!
//! The middles of one side's paths are rounded to quanta, packed in a word each, and sorted into the
//! cells of a grid. Each shot of the other side then tests two short runs of those words, with no
//! branch. The loops that only calculate are plain, and the compiler turns them into lanes.

use crate::flight::Bow;
use crate::math::{Kernel, Lanes, Simd, V3, Vector, greater, lesser, quantiles};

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
/// With more tests for each shot the grid does not suit them, and a tree of all is quicker.
const MOST_TESTS: usize = 12;

/// Shots whose paths are nearly lines.
#[derive(Clone, Copy)]
pub(super) struct Tracks<'a> {
    /// Coarse.
    pub starts: V3<&'a [f32]>,
    pub velocities: V3<&'a [f32]>,
    /// Empty if all are 0.
    pub delays: &'a [f32],

    pub slots: &'a [u32],
    pub bow: Bow,
    pub radius: f32,
    /// Whether a shot may be anywhere in the box round its line, at any time.
    pub is_boxed: bool,
}

impl Tracks<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.starts.x.len()
    }

    /// With columns whose lengths the compiler knows, in the order of some axes.
    #[inline(always)]
    fn along(&self, axes: [usize; 3]) -> Self {
        let rows = self.len();
        let [starts, velocities] = [self.starts, self.velocities].map(|it| it.reordered(axes));
        Self {
            starts: starts.map(|it| &it[..rows]),
            velocities: velocities.map(|it| &it[..rows]),
            ..*self
        }
    }

    /// The start of a row's line, its move in the tick, and how far from it the shot may reach.
    #[inline(always)]
    fn line(&self, row: usize) -> (V3<f32>, V3<f32>, f32) {
        let velocity = self.velocities.map(|it| it[row]);
        let reach = self.radius + self.bow.at(velocity.sum_of_sizes());
        (self.starts.map(|it| it[row]), velocity * self.bow.seconds, reach)
    }

    /// The middle and the half edges of a box round a row's path.
    #[inline(always)]
    fn enclosure(&self, row: usize) -> [V3<f32>; 2] {
        let (start, step, reach) = self.line(row);
        [start + step * 0.5, step.sizes() * 0.5 + V3::splat(reach)]
    }

    /// As [`Tracks::line`], for one that the shot is on from the start of the tick.
    #[inline]
    fn timed_line(&self, row: usize) -> (Vector, Vector, f64) {
        let (start, step, reach) = self.line(row);
        let delay = self.delays.get(row).map_or(0.0, |&it| f64::from(it));
        let remainder = 2e-7 * start.sum_of_sizes();
        (start.widen() - step.widen() * delay, step.widen(), (reach + remainder).into())
    }
}

/// A row of one of a side's [`Tracks`].
type Member<'a> = (&'a Tracks<'a>, usize);

/// By its number among all the rows of a side.
#[inline]
fn member<'a>(side: &'a [Tracks], mut row: usize) -> Member<'a> {
    let mut tracks = 0;
    while row >= side[tracks].len() {
        (row, tracks) = (row - side[tracks].len(), tracks + 1);
    }
    (&side[tracks], row)
}

#[inline]
fn may_meet([(one, row), (other, other_row)]: [Member; 2], is_flat: bool) -> bool {
    if one.slots[row] == other.slots[other_row] {
        return false;
    } else if one.is_boxed || other.is_boxed {
        return true;
    }
    let (one, other) = (one.timed_line(row), other.timed_line(other_row));
    let [offset, step] =
        [one.0 - other.0, one.1 - other.1].map(|it| if is_flat { it.flat() } else { it });
    let time = (-offset.dot(step) / greater(step.length_squared(), 1e-200)).clamp(0.0, 1.0);
    let reach = 1.001 * (one.2 + other.2);
    (offset + step * time).length_squared() <= reach * reach
}

/// Where the cells lie. Its vectors are in the order of `axes`, of which the last has no cells.
#[derive(Clone, Copy)]
struct Scale {
    axes: [usize; 3],
    origin: V3<f32>,
    per_metre: V3<f32>,
    columns: i32,
    rows: i32,
}

impl Scale {
    /// About two cells for each shot of the side with the smaller boxes, which it returns too.
    fn of(sides: [&[Tracks]; 2], counts: [usize; 2], is_flat: bool) -> (Self, usize) {
        let range = |side: usize, value: &dyn Fn([V3<f32>; 2]) -> f32| {
            quantiles(counts[side], |number| {
                let (tracks, row) = member(sides[side], number);
                value(tracks.enclosure(row))
            })
        };
        let halves = [0, 1].map(|side| range(side, &|it| it[1].widen().largest() as f32)[2]);
        let held = usize::from(halves[1] < halves[0]);
        let spans = V3::new(0, 1, 2).map(|axis| {
            let [low, _, high] = range(held, &|it| it[0].axis(axis));
            (low - (high - low) / 3.0, (high - low) * (5.0 / 3.0))
        });
        let thin = if is_flat { 2 } else { spans.map(|it| -f64::from(it.1)).greatest_axis() };
        let axes = [(thin + 1) % 3, (thin + 2) % 3, thin];
        let (origin, size) =
            (spans.reordered(axes).map(|it| it.0), spans.reordered(axes).map(|it| it.1));
        let count = counts[held] as f32;
        let by_count = greater(0.7 * (size.x / count * size.y).sqrt(), (size.x + size.y) / count);
        // Far from the world's origin, a quantum must stay larger than the rounding of a position.
        let least = 1e-6 * CELL as f32 * greater(origin.sum_of_sizes(), 1.0);
        let cell = greater(greater(by_count, 2.4 * (halves[0] + halves[1])), least);
        let mut per_metre = V3::splat(CELL as f32 / cell);
        if is_flat {
            per_metre.z = 0.0;
        }
        let [columns, rows] = [size.x, size.y].map(|it| (it / cell) as i32 + 1);
        (Self { axes, origin, per_metre, columns, rows }, held)
    }

    /// Of a point, in quanta.
    #[inline(always)]
    fn place(&self, point: V3<f32>) -> V3<i32> {
        (point - self.origin)
            .zip(self.per_metre, |it, scale| greater(it * scale, -FARTHEST))
            .map(|it| rounded(it, FARTHEST))
    }

    #[inline(always)]
    fn cell(&self, place: V3<i32>) -> [i32; 2] {
        let along = |quanta: i32, cells: i32| (quanta >> CELL.ilog2()).min(cells - 1).max(0);
        [along(place.x, self.columns), along(place.y, self.rows)]
    }

    /// The corners of a box that holds the middle of each path that may meet a row's.
    #[inline(always)]
    fn window(&self, tracks: &Tracks, row: usize, widest: V3<f32>) -> [V3<i32>; 2] {
        let [middle, half] = tracks.enclosure(row);
        let reach = (half + widest).zip(self.per_metre, |it, scale| it * scale + MARGIN);
        let (place, reach) = (self.place(middle), reach.map(|it| rounded(it, 4.0 * FARTHEST)));
        [place - reach, place + reach]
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

    /// 0 for a key that is in it.
    #[inline(always)]
    fn carries(self, key: u32) -> u32 {
        (key.wrapping_add(self.shift) & (FIELD as u32 * ONES)).wrapping_add(self.room) & (ONES << 9)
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
    /// For each row of the side in hand: its cell, and its key or its window.
    cells: Vec<u32>,
    words: [Vec<u32>; 2],
    suspects: Vec<u32>,
}

impl Encounters {
    pub(super) fn find(&mut self, sides: [&[Tracks]; 2], is_flat: bool, simd: Simd) {
        let counts = sides.map(|side| side.iter().map(Tracks::len).sum::<usize>());
        self.near.iter_mut().for_each(Vec::clear);
        if counts.contains(&0) {
            return;
        }
        let (scale, held) = Scale::of(sides, counts, is_flat);
        let ([one, other], most) = ([sides[held], sides[1 - held]], counts[0].max(counts[1]));
        for list in self.words.iter_mut().chain([&mut self.cells, &mut self.suspects]) {
            list.resize(most, 0);
        }
        let sifting = Sifting {
            memory: self,
            scale,
            sides: [one, other],
            counts: [counts[held], counts[1 - held]],
        };
        let (suspects, widest) = simd.run_up_to_eight(sifting);
        let mut tests = MOST_TESTS * (counts[0] + counts[1]);
        let Self { near, keys, numbers, starts, .. } = self;
        for &number in &self.suspects[..suspects] {
            let (tracks, row) = member(other, number as usize);
            let corners = scale.window(&tracks.along(scale.axes), row, widest);
            let (window, [[left, top], [right, bottom]]) =
                (Window::new(corners), corners.map(|it| scale.cell(it)));
            for first in (top..bottom + 1).map(|row| row * scale.columns) {
                let run = starts[(first + left) as usize] as usize
                    ..starts[(first + right + 1) as usize] as usize;
                let Some(left) = tests.checked_sub(1 + run.len()) else {
                    return near.iter_mut().zip(counts).for_each(|(near, count)| {
                        near.clear();
                        near.extend(0..count as u32)
                    });
                };
                tests = left;
                for found in run.filter(|&at| window.carries(keys[at]) == 0).map(|at| numbers[at]) {
                    if may_meet([(tracks, row), member(one, found as usize)], is_flat) {
                        near[held].push(found);
                        near[1 - held].push(number);
                    }
                }
            }
        }
        for near in near {
            near.sort_unstable();
            near.dedup();
        }
    }
}

/// Sorts the first side into the grid, and lists the rows of the second that may be near one of those.
struct Sifting<'a> {
    memory: &'a mut Encounters,
    scale: Scale,
    sides: [&'a [Tracks<'a>]; 2],
    counts: [usize; 2],
}

impl Kernel for Sifting<'_> {
    /// How many it has listed, and the half edges of the first side's largest box.
    type Output = (usize, V3<f32>);

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Self::Output {
        let Self { memory, scale, sides: [held, other], counts } = self;
        let Encounters { cells, words: [keys, _], .. } = memory;
        let (mut first, mut widest) = (0, V3::splat(0));
        for tracks in held {
            let found = place_all(
                &tracks.along(scale.axes),
                scale,
                &mut cells[first..],
                &mut keys[first..],
            );
            (first, widest) = (first + tracks.len(), widest.zip(found, i32::max));
        }
        let widest = widest.map(|it| f32::from_bits(it as u32));

        memory.sort(scale, counts[0]);
        let (Encounters { cells, words: [shifts, rooms], .. }, mut first) = (&mut *memory, 0);
        for tracks in other {
            frame_all(
                &tracks.along(scale.axes),
                (scale, widest),
                &mut cells[first..],
                &mut shifts[first..],
                &mut rooms[first..],
            );
            first += tracks.len();
        }
        (memory.list_suspects(scale, counts[1]), widest)
    }
}

/// Gives each row its cell and its key. Returns the bits of the greatest half edges, which are in their order.
#[inline(always)]
fn place_all(tracks: &Tracks, scale: Scale, cells: &mut [u32], keys: &mut [u32]) -> V3<i32> {
    let (rows, mut widest) = (tracks.len(), V3::splat(0));
    let (cells, keys) = (&mut cells[..rows], &mut keys[..rows]);
    for row in 0..rows {
        let [middle, half] = tracks.enclosure(row);
        let place = scale.place(middle);
        let [across, down] = scale.cell(place);
        (cells[row], keys[row]) = ((across + down * scale.columns) as u32, key(place));
        widest = widest.zip(half.map(|it| it.to_bits() as i32), i32::max);
    }
    widest
}

/// Gives each row its window, and the first of the two by two cells that hold that. One that needs more
/// gets a window that every key is in.
#[inline(always)]
fn frame_all(
    tracks: &Tracks,
    (scale, widest): (Scale, V3<f32>),
    cells: &mut [u32],
    shifts: &mut [u32],
    rooms: &mut [u32],
) {
    let rows = tracks.len();
    let (cells, shifts, rooms) = (&mut cells[..rows], &mut shifts[..rows], &mut rooms[..rows]);
    for row in 0..rows {
        let [low, high] = scale.window(tracks, row, widest);
        let ([across, down], Window { shift, room }) = (scale.cell(low), Window::new([low, high]));
        let is_small = (high.x - low.x).max(high.y - low.y) <= CELL;
        (cells[row], shifts[row], rooms[row]) =
            ((across + down * scale.columns) as u32, shift, if is_small { room } else { 0 });
    }
}

impl Encounters {
    #[inline(always)]
    fn sort(&mut self, scale: Scale, count: usize) {
        let Self { keys, numbers, starts, cells, words: [unsorted, _], .. } = self;
        // Two cells to the right of the last and a row below it may be asked for.
        starts.clear();
        starts.resize((scale.columns * (scale.rows + 1) + 3) as usize, 0);
        let (cells, starts) = (&cells[..count], &mut starts[..]);
        cells.iter().for_each(|&cell| starts[cell as usize] += 1);
        let mut sum = 0;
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
    }

    #[inline(always)]
    fn list_suspects(&mut self, scale: Scale, count: usize) -> usize {
        let Self { keys, starts, cells, words: [shifts, rooms], suspects, .. } = self;
        let (keys, starts, suspects, mut found) = (&keys[..], &starts[..], &mut suspects[..], 0);
        let windows = shifts.iter().zip(&*rooms).map(|(&shift, &room)| Window { shift, room });
        for ((&cell, window), number) in cells[..count].iter().zip(windows).zip(0..) {
            let starts = &starts[cell as usize..][..scale.columns as usize + 3];
            let [upper, lower] = [0, scale.columns as usize].map(|it| [starts[it], starts[it + 2]]);
            let [one, other] = [upper, lower].map(|it| &keys[it[0] as usize..][..CHUNK]);
            // What lies past a run is tested too, which does no harm.
            let mut is_near = (upper[1] - upper[0]).max(lower[1] - lower[0]) > CHUNK as u32;
            let mut any = false;
            for lane in 0..CHUNK {
                any |= window.carries(one[lane]).min(window.carries(other[lane])) == 0;
            }
            is_near |= any;
            suspects[found] = number;
            found += usize::from(is_near);
        }
        found
    }
}
