//! What hangs at the foot of a tree, and its test against a ray.

use super::{BlockLanes, Child, FAN, Tree, TriangleTree};
use crate::geometry::ray::Ray;
use crate::geometry::{heightfield, tiles};
use crate::math::Lanes;

/// Something that is made of many parts, and the tree that finds them.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub tree: &'a Tree,
    pub leaves: Leaves<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Leaves<'a> {
    /// Each leaf is one part, of which only the box is known.
    Items,
    Triangles(&'a TriangleTree),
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

impl Leaves<'_> {
    /// Tests the lanes of a leaf from `at` on. See [`Ray::per_metre`].
    #[inline(always)]
    pub(super) fn test<L: Lanes>(
        self,
        lanes: L,
        leaf: usize,
        at: usize,
        ray: &Ray,
        per_metre: f32,
    ) -> Tested<L> {
        let (is_near, entry) = match self {
            Self::Triangles(mesh) => {
                let (inside, words, are_children) = match mesh.leaves.get(leaf) {
                    Some(faces) => (faces.clip(lanes, at, ray, per_metre), faces.triangles, false),
                    None => {
                        let prisms = &mesh.prisms[Child::LAST_LEAF - leaf];
                        (prisms.clip(lanes, at, ray), prisms.children, true)
                    }
                };
                return Tested {
                    is_near: inside.is_some(),
                    entry: inside.entry,
                    words,
                    are_children,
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
