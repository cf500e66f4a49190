//! A bounding-volume tree with eight boxes to a node, tested side by side.

use std::cmp::Ordering;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::aabb::Aabb;
use super::sweep::{Sweep, Touch};
use crate::math::{Kernel, Lanes, V3, run_at_baseline};

pub(crate) const FAN: usize = 8;
/// Marks a child that is an item, not a node.
const ITEM: u32 = 1 << 31;
/// Every level but the last is full, so eight levels hold 16 million items.
const MOST_PENDING: usize = FAN * 9;

/// Boxes that are tested side by side. Those that are not set overlap nothing.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(crate) struct Boxes {
    low: [[f32; FAN]; 3],
    high: [[f32; FAN]; 3],
}

impl Default for Boxes {
    fn default() -> Self {
        Self { low: [[f32::MAX; FAN]; 3], high: [[f32::MIN; FAN]; 3] }
    }
}

impl Boxes {
    #[inline]
    fn get(&self, lane: usize) -> Aabb {
        let corner = |axes: &[[f32; FAN]; 3]| V3::new(axes[0][lane], axes[1][lane], axes[2][lane]);
        Aabb { low: corner(&self.low), high: corner(&self.high) }
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, extent: Aabb) {
        for axis in 0..3 {
            self.low[axis][lane] = extent.low.axis(axis);
            self.high[axis][lane] = extent.high.axis(axis);
        }
    }

    /// A bit for each that overlaps `extent`.
    #[inline(always)]
    pub(crate) fn overlapping(&self, extent: &Aabb) -> u32 {
        run_at_baseline(Overlap(self, extent))
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    boxes: Boxes,
    children: [u32; FAN],
}

struct Overlap<'a>(&'a Boxes, &'a Aabb);

impl Kernel for Overlap<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u32 {
        let Self(Boxes { low, high }, query) = self;
        let mut found = 0;
        for at in (0..FAN / L::WIDTH).map(|register| register * L::WIDTH) {
            let low = V3::new(
                lanes.load(&low[0][at..]),
                lanes.load(&low[1][at..]),
                lanes.load(&low[2][at..]),
            );
            let high = V3::new(
                lanes.load(&high[0][at..]),
                lanes.load(&high[1][at..]),
                lanes.load(&high[2][at..]),
            );
            found |= L::bits(Aabb { low, high }.overlaps(query)) << at;
        }
        found
    }
}

/// A node's index times [`FAN`], plus a lane in it.
type Place = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    node_places: Vec<Place>,
    item_places: Vec<Place>,
    /// The mean of the items' longest edges.
    item_size: f64,
    /// Working memory of a build: twice each item's centre, and the item.
    order: Vec<([f32; 3], u32)>,
}

impl Tree {
    /// Builds the tree over so many items, reusing its memory.
    pub(crate) fn rebuild(&mut self, items: usize, extent_of: &impl Fn(u32) -> Aabb) {
        self.item_places.resize(items, 0);
        self.build(items, extent_of);
    }

    /// A tree whose items never move.
    pub(crate) fn fixed(items: usize, extent_of: &impl Fn(u32) -> Aabb) -> Self {
        let mut tree = Self::default();
        tree.build(items, extent_of);
        Self { nodes: tree.nodes, item_size: tree.item_size, ..Self::default() }
    }

    fn build(&mut self, items: usize, extent_of: &impl Fn(u32) -> Aabb) {
        self.nodes.clear();
        self.node_places.clear();
        self.nodes.reserve_exact(items / (FAN - 1) + FAN);
        self.order.clear();
        let mut sizes = 0.0;
        self.order.extend((0..items as u32).map(|item| {
            let extent = extent_of(item);
            sizes += extent.size().widen().largest();
            ((extent.low + extent.high).to_array(), item)
        }));
        if items > 0 {
            self.item_size = sizes / items as f64;
            self.build_node(extent_of, 0..items, 0);
        }
    }

    pub(crate) fn item_size(&self) -> f64 {
        self.item_size
    }

    /// How many items can be moved.
    pub(crate) fn len(&self) -> usize {
        self.item_places.len()
    }

    fn build_node(
        &mut self,
        extent_of: &impl Fn(u32) -> Aabb,
        items: Range<usize>,
        place: Place,
    ) -> Aabb {
        let node = self.nodes.len();
        self.nodes.push(Node::default());
        self.node_places.push(place);
        let mut per_child = 1;
        while per_child * FAN < items.len() {
            per_child *= FAN;
        }
        if per_child > 1 {
            split(&mut self.order[items.clone()], per_child);
        }
        let mut whole = Aabb::EMPTY;
        for (lane, start) in items.clone().step_by(per_child).enumerate() {
            let (end, place) = (items.end.min(start + per_child), (node * FAN + lane) as Place);
            let (child, extent) = if end - start == 1 {
                let item = self.order[start].1;
                if let Some(held) = self.item_places.get_mut(item as usize) {
                    *held = place;
                }
                (item | ITEM, extent_of(item))
            } else {
                (self.nodes.len() as u32, self.build_node(extent_of, start..end, place))
            };
            self.nodes[node].children[lane] = child;
            self.nodes[node].boxes.set(lane, extent);
            whole = whole.joined(extent);
        }
        whole
    }

    /// Gives an item a new box, and widens the boxes above it.
    pub(crate) fn move_item(&mut self, item: usize, extent: Aabb) {
        let mut place = self.item_places[item] as usize;
        self.nodes[place / FAN].boxes.set(place % FAN, extent);
        while place >= FAN {
            place = self.node_places[place / FAN] as usize;
            let boxes = &mut self.nodes[place / FAN].boxes;
            boxes.set(place % FAN, boxes.get(place % FAN).joined(extent));
        }
    }

    /// Whether `holds` is true of every item whose box overlaps `extent`. It is given that box.
    pub(crate) fn all_in(&self, extent: &Aabb, mut holds: impl FnMut(u32, Aabb) -> bool) -> bool {
        let mut pending = ArrayVec::<u32, MOST_PENDING>::new();
        let mut next = self.nodes.first();
        while let Some(Node { boxes, children }) = next {
            let mut lanes = boxes.overlapping(extent);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % FAN;
                lanes &= lanes - 1;
                match children[lane] {
                    child if child & ITEM == 0 => pending.push(child),
                    child if holds(child & !ITEM, boxes.get(lane)) => {}
                    _ => return false,
                }
            }
            next = pending.pop().map(|node| &self.nodes[node as usize]);
        }
        true
    }

    /// Calls `try_item` for every item that the sweep may touch no later than `best`.
    #[inline]
    pub(crate) fn search(
        &self,
        sweep: &Sweep,
        extent: &Aabb,
        best: &mut Option<(Touch, u32)>,
        mut try_item: impl FnMut(u32, &mut Option<(Touch, u32)>),
    ) {
        // A long step crosses so much empty box that a ray test pays.
        let is_long = sweep.step.length_squared() > 4.0 * self.item_size * self.item_size;
        let mut pending = ArrayVec::<u32, MOST_PENDING>::new();
        let mut next = self.nodes.first();
        while let Some(node) = next {
            let mut lanes = node.boxes.overlapping(extent);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % FAN;
                lanes &= lanes - 1;
                if is_long && !may_reach(sweep, &node.boxes.get(lane), best) {
                    continue;
                }
                match node.children[lane] {
                    child if child & ITEM != 0 => try_item(child & !ITEM, best),
                    child => pending.push(child),
                }
            }
            next = pending.pop().map(|node| &self.nodes[node as usize]);
        }
    }
}

fn may_reach(sweep: &Sweep, extent: &Aabb, best: &Option<(Touch, u32)>) -> bool {
    let entry = sweep.enter_box(extent.low.widen(), extent.high.widen());
    entry.is_some_and(|(entry, _)| best.is_none_or(|(touch, _)| entry <= touch.share))
}

/// Orders `items` so that each run of `per_child` lies close together.
fn split(items: &mut [([f32; 3], u32)], per_child: usize) {
    let children = items.len().div_ceil(per_child);
    if children < 2 {
        return;
    }
    // A sample shows the longest axis well enough. Its odd stride avoids the rhythm of a grid.
    let centers =
        items.iter().step_by((items.len() / 32) | 1).map(|&(center, _)| V3::from_array(center));
    let spread = centers.fold(Aabb::EMPTY, |all, at| all.joined(Aabb { low: at, high: at })).size();
    let axis = spread.widen().greatest_axis();
    let middle = children / 2 * per_child;
    // Boxes are finite, and this comparison is one instruction.
    items.select_nth_unstable_by(middle, |a, b| {
        a.0[axis].partial_cmp(&b.0[axis]).unwrap_or(Ordering::Equal)
    });
    let (before, after) = items.split_at_mut(middle);
    split(before, per_child);
    split(after, per_child);
}
