//! Dividing boxes among the children of a node, by the surface-area heuristic.
//!
//! A ray meets a box about as often as its surface is large, so the best split leaves the least sum
//! of area times count. Candidates are the borders of a few bins (Wald 2007).

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec4, Vec4Swizzles};

use super::{FAN, MOST_DEPTH};
use crate::geometry::Aabb;
use crate::math::V3;

const BINS: usize = 16;
/// Of more boxes, about so many are enough to choose a split by.
const SAMPLE: usize = 512;
/// From this level on, boxes are halved by number, which ends within eight more.
pub(super) const DEEP: usize = MOST_DEPTH - 10;

/// How a tree's splits are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Care {
    ByArea,
    /// In the middle of the longest side, for a tree that is soon built again.
    Quick,
}

/// A box in registers. For one item, the fourth part of `low` is its number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    low: Vec4,
    high: Vec4,
}

impl Item {
    const EMPTY: Self = Self { low: Vec4::MAX, high: Vec4::MIN };

    /// `number` is below 2²⁴.
    #[inline]
    pub(super) fn new(number: usize, Aabb { low, high }: Aabb) -> Self {
        Self {
            low: Vec4::new(low.x, low.y, low.z, number as u32 as f32),
            high: Vec4::new(high.x, high.y, high.z, 0.0),
        }
    }

    #[inline]
    pub(super) fn number(&self) -> u32 {
        self.low.w as u32
    }

    #[inline]
    pub(super) fn aabb(&self) -> Aabb {
        let corner = |corner: Vec4| V3::new(corner.x, corner.y, corner.z);
        Aabb { low: corner(self.low), high: corner(self.high) }
    }

    #[inline(always)]
    fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Twice its centre.
    #[inline(always)]
    fn center(&self) -> Vec4 {
        self.low + self.high
    }

    #[inline(always)]
    pub(super) fn half_area(&self) -> f32 {
        let size = self.high - self.low;
        let faces = size * size.yzxw();
        faces.x + faces.y + faces.z
    }
}

/// A run of items that will be one child.
#[derive(Clone, Debug)]
pub(super) struct Cluster {
    pub items: Range<usize>,
    pub whole: Item,
    centers: Item,
}

impl Cluster {
    pub(super) fn new(all: &[Item], items: Range<usize>) -> Self {
        let (mut whole, mut centers) = (Item::EMPTY, Item::EMPTY);
        for item in &all[items.clone()] {
            whole = whole.joined(*item);
            centers = centers.joined(Item { low: item.center(), high: item.center() });
        }
        Self { items, whole, centers }
    }

    /// Reorders its items into the children of a node at `depth`. A leaf holds `LEAF` items.
    pub(super) fn children<const LEAF: usize>(
        &self,
        all: &mut [Item],
        (depth, care): (usize, Care),
    ) -> ArrayVec<Self, FAN> {
        if LEAF == 1 && self.items.len() <= FAN {
            return self.items.clone().map(|item| Self::new(all, item..item + 1)).collect();
        }
        let mut children = ArrayVec::from_iter([self.clone()]);
        let size =
            |it: &Self| if depth < DEEP { it.whole.half_area() } else { it.items.len() as f32 };
        while !children.is_full() {
            let open = children.iter_mut().filter(|it| it.items.len() > LEAF);
            let Some(largest) = open.max_by(|a, b| size(a).total_cmp(&size(b))) else { break };
            let Range { start, end } = largest.items;
            let before = if depth < DEEP { largest.split(&mut all[start..end], care) } else { 0 };
            let middle = if (1..end - start).contains(&before) {
                start + before
            } else {
                start.midpoint(end)
            };
            *largest = Self::new(all, start..middle);
            children.push(Self::new(all, middle..end));
        }
        children
    }

    /// Puts those on one side of the best plane first, and returns how many they are.
    fn split(&self, items: &mut [Item], care: Care) -> usize {
        let (axis, border) = if care == Care::Quick {
            let axis = (self.centers.high - self.centers.low).truncate().max_position();
            (axis, self.centers.low[axis].midpoint(self.centers.high[axis]))
        } else if items.len() <= 4 * FAN {
            self.best_plane::<{ BINS / 4 }>(items)
        } else {
            self.best_plane::<BINS>(items)
        };
        // Lomuto's partition, which needs no branch.
        let mut before = 0;
        for index in 0..items.len() {
            let is_before = items[index].low[axis] + items[index].high[axis] < border;
            items.swap(before, index);
            before += usize::from(is_before);
        }
        before
    }

    /// An axis, and twice a place on it.
    fn best_plane<const BINS: usize>(&self, items: &[Item]) -> (usize, f32) {
        let Item { low, high } = self.centers;
        let bin_size = ((high - low) / BINS as f32).max(Vec4::splat(1e-30));
        let (scale, last) = (bin_size.recip(), Vec4::splat(BINS as f32 - 1.0));
        let mut bins = [[(Item::EMPTY, 0_u32); BINS]; 3];
        // An odd stride avoids the rhythm of a grid.
        for item in items.iter().step_by((items.len() / SAMPLE) | 1) {
            let places = ((item.center() - low) * scale).min(last);
            // Adding 2²³ leaves the nearest whole number in the low bits.
            let places = (places + (8_388_608.0 - 0.5)).max(Vec4::splat(8_388_608.0));
            for (bins, place) in bins.iter_mut().zip(places.to_array()) {
                let (whole, count) = &mut bins[place.to_bits() as usize % BINS];
                (*whole, *count) = (whole.joined(*item), *count + 1);
            }
        }
        // A sample may miss the few that lie far from the rest. The middle then parts them.
        let mut best = (f32::MAX, (high - low).truncate().max_position(), BINS / 2);
        let work = |(whole, count): (Item, u32)| {
            if count == 0 { f32::MAX } else { whole.half_area() * count as f32 }
        };
        let join = |a: (Item, u32), b: (Item, u32)| (a.0.joined(b.0), a.1 + b.1);
        for (axis, bins) in bins.iter().enumerate() {
            let (mut works, mut after, mut before) =
                ([0.0; BINS], (Item::EMPTY, 0), (Item::EMPTY, 0));
            for border in (1..BINS).rev() {
                after = join(after, bins[border]);
                works[border] = work(after);
            }
            for border in 1..BINS {
                before = join(before, bins[border - 1]);
                let both = work(before) + works[border];
                best = std::hint::select_unpredictable(both < best.0, (both, axis, border), best);
            }
        }
        let (_, axis, border) = best;
        (axis, low[axis] + bin_size[axis] * border as f32)
    }
}
