//! The cells and the keys of the [filter before interception](super::encounters).

use super::tracks::{Tracks, member};
use crate::math::{Lanes, V3, greater, lesser, quantiles};

/// A cell's edge is so many quanta.
const CELL: i32 = 64;
/// A key has the lowest nine bits of each coordinate, and above each a bit that takes its carry.
const FIELD: i32 = 511;
const ONES: u32 = 1 | 1 << 10 | 1 << 20;
/// Keys that are tested at once.
pub(super) const CHUNK: usize = 8;
/// Quanta from the origin, beyond which all places are one.
pub(super) const FARTHEST: f32 = 1e6;
/// Quanta that cover the rounding of two middles and a reach.
pub(super) const MARGIN: f32 = 2.5;
/// With more shots to a cell, the keys of two are often more than a chunk.
const CROWDED: f32 = 2.0;

/// Where the cells lie. Its vectors are in the order of `axes`, of which the last has no cells unless
/// the others would be crowded.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub axes: [usize; 3],
    /// A coarse position among the shots, and the corner of the cells as seen from that.
    pub base: V3<f32>,
    origin: V3<f32>,
    pub per_metre: V3<f32>,
    pub columns: i32,
    rows: i32,
    pub layers: i32,
    /// A layer is two to the power of this many quanta high.
    layer_shift: u32,
    /// A longer half edge would widen the search of every shot, so its own shot searches for it.
    pub longest: f32,
}

impl Scale {
    /// At most four cells for each shot of the side with the smaller boxes, which it returns too.
    pub(super) fn of(sides: [&[Tracks]; 2], counts: [usize; 2], is_flat: bool) -> (Self, usize) {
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
        let crowd = count / (columns as f32 * rows as f32);
        let height = ((size.z / cell / crowd) as u32).min(1 << 16).next_power_of_two();
        let is_layered = crowd > CROWDED && !is_flat;
        let layers = if is_layered { (size.z / cell / height as f32) as i32 + 1 } else { 1 };
        let (base, layer_shift) = (base.reordered(axes), CELL.ilog2() + height.ilog2());
        (Self { axes, base, origin, per_metre, columns, rows, layers, layer_shift, longest }, held)
    }

    /// Cells in a layer. A row below the last may be asked for.
    #[inline(always)]
    pub(super) fn stride(&self) -> i32 {
        self.columns * (self.rows + 1)
    }

    #[inline(always)]
    pub(super) fn number(&self, [column, row, layer]: [i32; 3]) -> u32 {
        (column + row * self.columns + layer * self.stride()) as u32
    }

    /// Of a middle, in quanta.
    #[inline(always)]
    pub(super) fn place(&self, middle: V3<f32>) -> V3<i32> {
        (middle - self.origin)
            .zip(self.per_metre, |it, scale| greater(it * scale, -FARTHEST))
            .map(|it| rounded(it, FARTHEST))
    }

    /// Its column, its row and its layer.
    #[inline(always)]
    pub(super) fn cell(&self, place: V3<i32>) -> [i32; 3] {
        let along = |quanta: i32, cells: i32| (quanta >> CELL.ilog2()).min(cells - 1).max(0);
        let layer = (place.z >> self.layer_shift).min(self.layers - 1).max(0);
        [along(place.x, self.columns), along(place.y, self.rows), layer]
    }
}

/// Adding 1.5 × 2²³ leaves the nearest whole number in the lowest bits. Unlike a cast, that runs in lanes.
#[inline(always)]
pub(super) fn rounded(value: f32, most: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (lesser(value, most) + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

#[inline(always)]
pub(super) fn key(place: V3<i32>) -> u32 {
    (place.x & FIELD | (place.y & FIELD) << 10 | (place.z & FIELD) << 20) as u32
}

/// A box of places, as keys can tell them apart.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// What takes the key of its low corner to 0, and what then takes that of its high one to 511.
    pub shift: u32,
    pub room: u32,
}

impl Window {
    #[inline(always)]
    pub(super) fn new([low, high]: [V3<i32>; 2]) -> Self {
        Self { shift: key(-low), room: key((high - low).map(|it| (FIELD - it).max(0))) }
    }

    /// A bit for each place in a chunk at which one of some chunks has a key that is in it.
    #[inline(always)]
    pub(super) fn holds<L: Lanes, const N: usize>(self, lanes: L, chunks: [&[u32]; N]) -> u32 {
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
