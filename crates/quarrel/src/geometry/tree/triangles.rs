//! The tree of a mesh.

use arrayvec::ArrayVec;

use super::faces::Faces;
use super::prisms::{Prism, Prisms};
use super::split::{Cluster, Item};
use super::{Child, FAN, Leaves, Node, Parts, Tree};
use crate::geometry::Aabb;
use crate::geometry::triangle::Triangle;
use crate::math::V3;

/// A ray that meets a node meets 1 of the boxes that tile a surface, and 2 of those that fill it.
/// Above this they overlap, as round thin triangles that lie at a slant.
const OVERLAPPING: f32 = 2.5;
/// Prisms cost more to test than boxes, so they must be met at most this much as often.
const WORTH_PRISMS: f32 = 0.6;

pub(crate) struct TriangleTree {
    tree: Tree,
    pub(super) leaves: Vec<Faces>,
    /// To the tree they are leaves, numbered back from [`Child::LAST_LEAF`].
    pub(super) prisms: Vec<Prisms>,
}

impl TriangleTree {
    pub(crate) fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        let mut builder = Builder {
            vertices,
            triangles,
            items: Vec::with_capacity(triangles.len()),
            nodes: Vec::with_capacity(triangles.len() / 20),
            leaves: Vec::with_capacity(triangles.len() / 6),
            prisms: Vec::new(),
        };
        for number in 0..triangles.len() {
            let corners = builder.corners(number as u32);
            if Triangle(corners.map(V3::widen)).has_area() {
                builder.items.push(Item::new(number, Aabb::of_triangle(corners)));
            }
        }
        if builder.items.is_empty() {
            return Self { tree: Tree::default(), leaves: Vec::new(), prisms: Vec::new() };
        }
        let all = Cluster::new(&builder.items, 0..builder.items.len());
        let root = builder.child(&all, 0);
        let Builder { mut nodes, mut leaves, prisms, .. } = builder;
        nodes.shrink_to_fit();
        leaves.shrink_to_fit();
        Self { tree: Tree { nodes, root, aabb: all.whole.aabb() }, leaves, prisms }
    }

    /// Round its triangles, or the origin if it has none.
    pub(crate) fn aabb(&self) -> Aabb {
        if self.leaves.is_empty() { Aabb::default() } else { self.tree.aabb }
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<'_> {
        Parts { tree: &self.tree, leaves: Leaves::Triangles(self) }
    }
}

struct Builder<'a> {
    vertices: &'a [[f32; 3]],
    triangles: &'a [[u32; 3]],
    items: Vec<Item>,
    nodes: Vec<Node>,
    leaves: Vec<Faces>,
    prisms: Vec<Prisms>,
}

impl Builder<'_> {
    #[inline(always)]
    fn corners(&self, triangle: u32) -> [V3<f32>; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        let corner = |index: u32| V3::from_array(self.vertices[index as usize]);
        [corner(a), corner(b), corner(c)]
    }

    fn child(&mut self, cluster: &Cluster, depth: usize) -> Child {
        if cluster.items.len() <= FAN {
            let numbers = self.items[cluster.items.clone()].iter().map(Item::number);
            self.leaves.push(Faces::new(
                numbers.map(|number| (number, Triangle(self.corners(number).map(V3::widen)))),
            ));
            return Child::leaf(self.leaves.len() - 1);
        }
        let children = cluster.children::<FAN>(&mut self.items, depth);
        if let Some(prisms) = self.prisms_round(&children, cluster) {
            let index = self.prisms.len();
            self.prisms.push(prisms);
            for (lane, child) in children.iter().enumerate() {
                self.prisms[index].children[lane] = self.child(child, depth + 1).0;
            }
            return Child::leaf(Child::LAST_LEAF - index);
        }
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, child) in children.iter().enumerate() {
            self.nodes[index].set_aabb(lane, child.whole.aabb());
            self.nodes[index].children[lane] = self.child(child, depth + 1).0;
        }
        Child::node(index)
    }

    /// Bounds that lie along the children's triangles, where those are much tighter than boxes.
    fn prisms_round(&self, children: &[Cluster], parent: &Cluster) -> Option<Prisms> {
        let boxes: f32 = children.iter().map(|child| child.whole.half_area()).sum();
        if boxes <= OVERLAPPING * parent.whole.half_area() {
            return None;
        }
        let fit = |child: &Cluster| {
            let items = &self.items[child.items.clone()];
            let mut prism = Prism::new(self.corners(items[items.len() / 2].number()));
            items.iter().for_each(|item| prism.take_in(self.corners(item.number())));
            prism
        };
        let fitted: ArrayVec<Prism, FAN> = children.iter().map(fit).collect();
        (fitted.iter().map(Prism::half_area).sum::<f32>() < WORTH_PRISMS * boxes)
            .then(|| Prisms::new(&fitted))
    }
}
