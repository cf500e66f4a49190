//! What hangs at the foot of a tree, and its test against a ray.

use super::faces::Faces;
use super::prisms::Prisms;
use super::{BlockLanes, Child, FAN, Node, Tree};
use crate::geometry::ray::{Interval, Ray};
use crate::geometry::{heightfield, tiles};
use crate::math::{Lanes, Vector};

/// Something that is made of many parts, and the tree that finds them.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub(super) tree: &'a Tree,
    /// Those of the tree, at hand for the loops.
    pub(super) nodes: &'a [Node],
    /// The commonest leaves. Any whose index is past these is one of the `others`.
    pub(super) faces: &'a [Faces],
    pub(super) others: Leaves<'a>,
}

impl Parts<'_> {
    /// The point from which a batch's rays must count.
    pub(crate) fn origin(&self) -> Vector {
        self.tree.origin.widen()
    }
}

impl Tree {
    #[inline(always)]
    pub(crate) fn parts<'a>(&'a self, others: Leaves<'a>) -> Parts<'a> {
        Parts { tree: self, nodes: &self.nodes, faces: &[], others }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Leaves<'a> {
    /// Each leaf is one part, of which only the box is known.
    Items,
    /// Nodes of a mesh's tree, which are numbered back from [`Child::LAST_LEAF`].
    Prisms(&'a Vec<Prisms>),
    Cells(&'a heightfield::Grid),
    Tiles(&'a tiles::Grid),
}

/// A register's worth of a leaf.
pub(super) struct Tested<L: Lanes> {
    pub is_near: L::Mask,
    /// A fraction of the ray before which it does not touch the part.
    pub entry: L,
    /// For all lanes of the leaf: the numbers of its parts, or else children as a node has them.
    pub words: [u32; FAN],
    pub are_children: bool,
}

impl Faces {
    #[inline(always)]
    pub(super) fn tested<L: Lanes>(&self, inside: Interval<L>) -> Tested<L> {
        Tested {
            is_near: inside.is_some(),
            entry: inside.entry,
            words: self.triangles,
            are_children: false,
        }
    }
}

impl Leaves<'_> {
    /// Tests the lanes of a leaf from `at` on.
    #[inline(always)]
    pub(super) fn test<L: Lanes>(self, lanes: L, leaf: usize, at: usize, ray: &Ray) -> Tested<L> {
        let (is_near, entry) = match self {
            Self::Prisms(prisms) => {
                let prisms = &prisms[Child::LAST_LEAF - leaf];
                let inside = prisms.clip(lanes, at, ray);
                return Tested {
                    is_near: inside.is_some(),
                    entry: inside.entry,
                    words: prisms.children,
                    are_children: true,
                };
            }
            Self::Cells(grid) => grid.test(BlockLanes::new(lanes, leaf, at), ray),
            Self::Tiles(grid) => grid.test(BlockLanes::new(lanes, leaf, at), ray),
            Self::Items => unreachable!("an item has no lanes"),
        };
        let mut words = [0, 1, 2, 3, 4, 5, 6, 7];
        for word in &mut words {
            *word += (leaf * FAN) as u32;
        }
        Tested { is_near, entry, words, are_children: false }
    }
}
