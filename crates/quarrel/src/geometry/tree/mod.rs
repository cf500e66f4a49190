//! A bounding-volume tree with eight children to a node, which are tested side by side.
//!
//! One kind of tree holds a mesh's triangles, a grid's cells and a world's colliders. It is
//! searched by [one sweep](search), nearest first, or by a [batch] of rays with no branches.

mod batch;
mod faces;
mod grid;
mod items;
mod leaves;
mod prisms;
mod search;
mod split;
mod triangles;

pub(crate) use batch::{BATCH, Batch, Rays};
pub(super) use grid::{BLOCK, BlockLanes, GridTree};
pub(crate) use items::ItemTree;
pub(crate) use leaves::{Leaves, Parts};
pub(crate) use split::Care;
pub(crate) use triangles::TriangleTree;

use super::Aabb;
use super::ray::{Interval, Slopes};
use crate::math::{Lanes, V3, greater};

/// The children of a node, and the parts of a leaf.
pub(crate) const FAN: usize = 8;
/// No tree has more levels.
const MOST_DEPTH: usize = 24;

/// The index of a node or of a leaf, in a word whose low bits are free for the number of a ray.
#[derive(Clone, Copy, Debug, Default)]
struct Child(u32);

impl Child {
    const RAY_BITS: u32 = 7;
    /// The bit that marks a leaf.
    const LEAF: u32 = 31;
    const LAST_LEAF: usize = (1 << (Self::LEAF - Self::RAY_BITS)) - 1;

    fn node(index: usize) -> Self {
        debug_assert!(index <= Self::LAST_LEAF);
        Self((index as u32) << Self::RAY_BITS)
    }

    fn leaf(index: usize) -> Self {
        Self(Self::node(index).0 | 1 << Self::LEAF)
    }

    #[inline(always)]
    fn is_leaf(self) -> bool {
        self.0 >> Self::LEAF != 0
    }

    #[inline(always)]
    fn node_index(self) -> usize {
        (self.0 >> Self::RAY_BITS) as usize
    }

    #[inline(always)]
    fn leaf_index(self) -> usize {
        self.node_index() & Self::LAST_LEAF
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node {
    /// For each axis, the low and the high sides of the children's boxes.
    sides: [[[f32; FAN]; 2]; 3],
    children: [u32; FAN],
}

impl Node {
    /// Where an empty box is kept, out of every ray's reach.
    const NOWHERE: f32 = f32::MAX;
    const EMPTY: Self = Self { sides: [[[Self::NOWHERE; FAN]; 2]; 3], children: [0; FAN] };

    #[inline]
    fn aabb(&self, lane: usize) -> Aabb {
        let corner = |side: usize| V3::from_array(self.sides.each_ref().map(|it| it[side][lane]));
        if corner(0).x == Self::NOWHERE {
            Aabb::EMPTY
        } else {
            Aabb { low: corner(0), high: corner(1) }
        }
    }

    #[inline]
    fn set_aabb(&mut self, lane: usize, aabb: Aabb) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            low[lane] = aabb.low.axis(axis);
            high[lane] = greater(aabb.high.axis(axis), low[lane]);
        }
    }

    /// Round all its children.
    fn whole(&self) -> Aabb {
        (0..FAN).map(|lane| self.aabb(lane)).fold(Aabb::EMPTY, Aabb::joined)
    }

    /// Where a ray is in the boxes from lane `at` on.
    #[inline(always)]
    fn clip<L: Lanes>(&self, lanes: L, at: usize, ray: &Slopes) -> Interval<L> {
        let mut inside = Interval::whole(lanes);
        for (axis, [low, high]) in self.sides.iter().enumerate() {
            let inverse = lanes.splat(ray.inverse.axis(axis));
            inside = inside.between(
                lanes.load(&low[at..]).quick_mul_add(inverse, lanes.splat(ray.to_low.axis(axis))),
                lanes.load(&high[at..]).quick_mul_add(inverse, lanes.splat(ray.to_high.axis(axis))),
            );
        }
        inside
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    root: Child,
    /// Its boxes, and the rays that search it, count from here. That keeps their rounding small for
    /// a mesh that lies far from the origin of its frame.
    origin: V3<f32>,
    /// Round all that it holds.
    aabb: Aabb,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::EMPTY],
            root: Child::node(0),
            origin: V3::default(),
            aabb: Aabb::EMPTY,
        }
    }
}

/// The first lane of each register of a node or a leaf.
#[inline(always)]
fn registers<L: Lanes>() -> impl Iterator<Item = usize> {
    (0..FAN / L::WIDTH).map(|register| register * L::WIDTH)
}
