//! Which of many still fields with regions are near a place. It is a cache.

use smallvec::SmallVec;

use crate::geometry::Aabb;
use crate::math::{V3, greater};

/// A box over more cells is near every place, and a look over more tests every box.
const MOST_CELLS: i64 = 128;

/// Cubic cells, hashed into buckets, so that fields far apart cost no more than those close together.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    per_metre: f32,
    /// A bucket has the boxes that come within this of its cells.
    pub margin: f32,
    /// Where each bucket's run of `entries` starts, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// A bit for each cell that has a box, by a longer part of its hash. Most looks end here.
    occupied: Vec<u64>,
    /// By the place of their fields, and widened by the margin.
    boxes: Vec<Option<Aabb>>,
    /// The fields that are in no bucket.
    everywhere: Vec<u32>,
    is_flat: bool,
}

pub(super) type Places = SmallVec<[u32; 16]>;

impl Grid {
    /// For fields with these boxes, of which there must be one.
    pub(super) fn new(mut boxes: Vec<Option<Aabb>>, is_flat: bool) -> Self {
        let width = |aabb: &Aabb| {
            if is_flat { aabb.size().widen().flat() } else { aabb.size().widen() }.largest() as f32
        };
        let mut widths: Vec<f32> = boxes.iter().flatten().map(width).collect();
        widths.sort_unstable_by(f32::total_cmp);
        let cell = greater(2.0 * widths[widths.len() / 2], 1e-3);
        let (margin, buckets) = (cell / 4.0, (8 * widths.len()).next_power_of_two());
        boxes.iter_mut().flatten().for_each(|aabb| *aabb = aabb.widened(1.01 * margin));
        let (starts, entries, everywhere) = (vec![0; buckets + 1], Vec::new(), Vec::new());
        let occupied = vec![0; buckets];
        let mut grid = Self {
            per_metre: 1.0 / cell,
            margin,
            starts,
            entries,
            occupied,
            boxes,
            everywhere,
            is_flat,
        };

        let mut pairs = Vec::new();
        for place in 0..grid.boxes.len() as u32 {
            let aabb = grid.boxes[place as usize];
            if !aabb.is_some_and(|aabb| grid.cells(&aabb, |hash| pairs.push((hash, place)))) {
                grid.everywhere.push(place);
            }
        }
        for (hash, _) in &mut pairs {
            grid.occupied[*hash / 64] |= 1 << (*hash % 64);
            *hash /= 64;
        }
        pairs.sort_unstable();
        pairs.dedup();
        grid.entries = pairs.iter().map(|pair| pair.1).collect();
        pairs.iter().for_each(|pair| grid.starts[pair.0 + 1] += 1);
        (0..buckets).for_each(|bucket| grid.starts[bucket + 1] += grid.starts[bucket]);
        grid
    }

    /// Visits the hashes of a box's cells, or else returns false, if there are too many.
    #[inline(always)]
    fn cells(&self, aabb: &Aabb, mut visit: impl FnMut(usize)) -> bool {
        // The two cells round 0 are one, which does no harm.
        let cell = |corner: V3<f32>| {
            let cell = corner.map(|it| i64::from((it * self.per_metre) as i32));
            V3 { z: if self.is_flat { 0 } else { cell.z }, ..cell }
        };
        let (low, high) = (cell(aabb.low), cell(aabb.high));
        let hash = |V3 { x, y, z }: V3<i64>| {
            (x * 73_856_093 + y * 19_349_663 + z * 83_492_791) as usize
                & (64 * self.occupied.len() - 1)
        };
        if low == high {
            visit(hash(low));
            return true;
        }
        let counts = high.zip(low, |high, low| (high - low + 1).min(MOST_CELLS + 1));
        if counts.x * counts.y * counts.z > MOST_CELLS {
            return false;
        }
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    visit(hash(V3 { x, y, z }));
                }
            }
        }
        true
    }

    /// The places, in order, of the fields that come within the margin of some boxes.
    #[inline]
    pub(super) fn near(&self, looks: &[Aabb], places: &mut Places) {
        places.clear();
        places.extend_from_slice(&self.everywhere);
        for look in looks {
            let mut test = |place: u32| {
                if self.boxes[place as usize].is_some_and(|aabb| aabb.overlaps(look)) {
                    places.push(place);
                }
            };
            let run = |bucket: usize| {
                &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            };
            let visit = |hash: usize| {
                if self.occupied[hash / 64] >> (hash % 64) & 1 != 0 {
                    run(hash / 64).iter().copied().for_each(&mut test);
                }
            };
            if !self.cells(look, visit) {
                (0..self.boxes.len() as u32).for_each(test);
            }
        }
        places.sort_unstable();
        places.dedup();
    }
}
