//! The tree of a mesh.

use arrayvec::ArrayVec;

use super::faces::Faces;
use super::prisms::{Prism, Prisms};
use super::split::{Care, Cluster, DEEP, Item};
use super::{Child, FAN, Leaves, Node, Parts, Tree};
use crate::geometry::Aabb;
use crate::geometry::triangle::Triangle;
use crate::math::{V3, Vector, greater, lesser};

/// A ray that meets a node meets 1 of the boxes that tile a surface, and 2 of those that fill it.
/// Above this they overlap, as round thin triangles that lie at a slant.
const OVERLAPPING: f32 = 2.5;
/// Prisms cost more to test than boxes, so they must be met at most this much as often.
const WORTH_PRISMS: f32 = 0.6;

/// A triangle is cut in two where the halves' boxes have at most this much of the surface of its own.
const WORTH_CUTTING: f32 = 0.65;
/// Bounds the pieces of a mesh, and so its memory. It may always have twice as many as triangles.
const PIECES: usize = 1 << 20;

pub(crate) struct TriangleTree {
    tree: Tree,
    leaves: Vec<Faces>,
    prisms: Vec<Prisms>,
    corners: Vec<[V3<f32>; 3]>,
    aabb: Aabb,
}

impl TriangleTree {
    pub(crate) fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        let corner = |index: u32| V3::from_array(vertices[index as usize]);
        let corners: Vec<_> =
            triangles.iter().map(|&[a, b, c]| [corner(a), corner(b), corner(c)]).collect();
        let aabb = corners
            .iter()
            .map(|&corners| Aabb::of_triangle(corners))
            .fold(Aabb::EMPTY, Aabb::joined);
        let origin = V3::default().zip(aabb.low, greater).zip(aabb.high, lesser);
        let mut builder = Builder {
            origin,
            corners: &corners,
            items: Vec::with_capacity(triangles.len()),
            nodes: Vec::with_capacity(triangles.len() / 20),
            leaves: Vec::with_capacity(triangles.len() / 6),
            prisms: Vec::new(),
        };
        for number in 0..triangles.len() {
            let corners = builder.corners(number as u32);
            if builder.triangle(number as u32).has_area() {
                builder.items.push(Item::new(number, Aabb::of_triangle(corners)));
            }
        }
        if builder.items.is_empty() {
            return Self {
                tree: Tree::default(),
                leaves: Vec::new(),
                prisms: Vec::new(),
                corners,
                aabb,
            };
        }
        let all = Cluster::new(&builder.items, 0..builder.items.len());
        let root = builder.child(&all, 0, (PIECES / all.items.len()).clamp(2, 64) as f32);
        builder.items = Vec::new();
        let faces = |numbers: &ArrayVec<u32, FAN>| {
            Faces::new(numbers.iter().map(|&number| (number, builder.triangle(number))))
        };
        let leaves = builder.leaves.iter().map(faces).collect();
        let Builder { mut nodes, prisms, .. } = builder;
        nodes.shrink_to_fit();
        Self {
            tree: Tree { nodes, root, origin, aabb: all.whole.aabb() },
            leaves,
            prisms,
            corners,
            aabb,
        }
    }

    /// Round its triangles.
    pub(crate) fn aabb(&self) -> Aabb {
        self.aabb
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<'_> {
        Parts { faces: &self.leaves, ..self.tree.parts(Leaves::Prisms(&self.prisms)) }
    }

    /// For each triangle. Read here, they miss the cache once where its vertices would four times.
    #[inline(always)]
    pub(crate) fn corners(&self) -> &[[V3<f32>; 3]] {
        &self.corners
    }
}

struct Builder<'a> {
    origin: V3<f32>,
    corners: &'a [[V3<f32>; 3]],
    items: Vec<Item>,
    nodes: Vec<Node>,
    /// The triangles of each. A list of their planes would be copied whole as it grew and shrank.
    leaves: Vec<ArrayVec<u32, FAN>>,
    prisms: Vec<Prisms>,
}

impl Builder<'_> {
    /// From the tree's origin, and rounded by less than a ray's margin.
    #[inline(always)]
    fn corners(&self, triangle: u32) -> [V3<f32>; 3] {
        let [a, b, c] = self.corners[triangle as usize];
        [a - self.origin, b - self.origin, c - self.origin]
    }

    /// From the tree's origin.
    #[inline(always)]
    fn triangle(&self, number: u32) -> Triangle {
        let ([a, b, c], origin) = (self.corners[number as usize], self.origin.widen());
        Triangle([a.widen() - origin, b.widen() - origin, c.widen() - origin])
    }

    /// The cluster's items may become `growth` times as many.
    fn child(&mut self, cluster: &Cluster, depth: usize, growth: f32) -> Child {
        if cluster.items.len() <= FAN {
            return self.leaf(cluster);
        }
        let children = cluster.children::<FAN>(&mut self.items, (depth, Care::ByArea));
        let boxes: f32 = children.iter().map(|child| child.whole.half_area()).sum();
        if boxes > OVERLAPPING * cluster.whole.half_area() {
            if let Some(prisms) = self.prisms_round(&children, boxes) {
                let index = self.prisms.len();
                self.prisms.push(prisms);
                for (lane, child) in children.iter().enumerate() {
                    self.prisms[index].children[lane] = self.child(child, depth + 1, growth).0;
                }
                return Child::leaf(Child::LAST_LEAF - index);
            }
            if let Some(child) = self.child_of_pieces(cluster, depth, growth) {
                return child;
            }
        }
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, child) in children.iter().enumerate() {
            self.nodes[index].set_aabb(lane, child.whole.aabb());
            self.nodes[index].children[lane] = self.child(child, depth + 1, growth).0;
        }
        Child::node(index)
    }

    fn leaf(&mut self, cluster: &Cluster) -> Child {
        let mut numbers = ArrayVec::<u32, FAN>::new();
        for number in self.items[cluster.items.clone()].iter().map(Item::number) {
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        self.leaves.push(numbers);
        Child::leaf(self.leaves.len() - 1)
    }

    /// For thin triangles that cross each other every way: cuts them, and starts on the pieces anew.
    fn child_of_pieces(&mut self, cluster: &Cluster, depth: usize, growth: f32) -> Option<Child> {
        if growth < 2.0 || depth >= DEEP {
            return None;
        }
        let first = self.items.len();
        for index in cluster.items.clone() {
            let item = self.items[index];
            let halves = halves(self.triangle(item.number()), item.aabb())
                .map(|half| Item::new(item.number() as usize, half));
            let is_worth_it =
                halves[0].half_area() + halves[1].half_area() < WORTH_CUTTING * item.half_area();
            self.items.extend_from_slice(if is_worth_it {
                &halves
            } else {
                std::slice::from_ref(&item)
            });
        }
        let grown = (self.items.len() - first) as f32 / cluster.items.len() as f32;
        let child = (grown > 1.25).then(|| {
            self.child(&Cluster::new(&self.items, first..self.items.len()), depth, growth / grown)
        });
        self.items.truncate(first);
        child
    }

    /// Bounds that lie along the children's triangles, where those are much tighter than boxes.
    fn prisms_round(&self, children: &[Cluster], boxes: f32) -> Option<Prisms> {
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

/// Boxes round the two halves of the part of a triangle that is in `aabb`.
fn halves(triangle: Triangle, aabb: Aabb) -> [Aabb; 2] {
    let axis = aabb.size().widen().greatest_axis();
    let middle = f64::from(aabb.low.axis(axis)).midpoint(aabb.high.axis(axis).into());
    let mut halves = [Aabb::EMPTY; 2];
    let mut take_in = |side: usize, point: Vector| {
        halves[side] = halves[side].joined(Aabb { low: point.narrow(), high: point.narrow() });
    };
    for (from, to) in triangle.edges() {
        let (before, after) = (from.axis(axis) - middle, to.axis(axis) - middle);
        take_in(usize::from(before > 0.0), from);
        if (before > 0.0) != (after > 0.0) {
            (0..2).for_each(|side| take_in(side, from.lerp(to, before / (before - after))));
        }
    }
    // A half that holds nothing becomes a corner of the box.
    halves.map(|half| {
        let low = half.low.zip(aabb.low, greater).zip(aabb.high, lesser);
        Aabb { low, high: half.high.zip(aabb.high, lesser).zip(low, greater) }
    })
}
