//! A tree whose leaves are single boxes, which can be moved in place.

use super::split::{Care, Cluster, Item};
use super::{Child, FAN, Leaves, Node, Parts, Tree};
use crate::geometry::Aabb;

/// A node's index times [`FAN`], plus a lane in it.
type Place = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct ItemTree {
    tree: Tree,
    node_places: Vec<Place>,
    item_places: Vec<Place>,
    /// Working memory of a build.
    items: Vec<Item>,
}

impl ItemTree {
    /// Builds the tree anew, reusing its memory. The boxes are numbered in their order.
    pub(crate) fn rebuild(&mut self, boxes: impl Iterator<Item = Aabb>, care: Care) {
        self.items.clear();
        self.items.extend(boxes.enumerate().map(|(number, aabb)| Item::new(number, aabb)));
        self.item_places.resize(self.items.len(), 0);
        self.tree.nodes.clear();
        self.node_places.clear();
        // Room for any likely shape of tree, so that a rebuild of as many does not allocate.
        self.tree.nodes.reserve(self.items.len() / 2 + 2);
        self.node_places.reserve(self.items.len() / 2 + 2);
        let all = Cluster::new(&self.items, 0..self.items.len());
        self.tree.aabb = all.whole.aabb();
        self.tree.root = self.node(&all, 0, (0, care));
    }

    fn node(&mut self, cluster: &Cluster, place: Place, (depth, care): (usize, Care)) -> Child {
        let index = self.tree.nodes.len();
        self.tree.nodes.push(Node::EMPTY);
        self.node_places.push(place);
        for (lane, child) in
            cluster.children::<1>(&mut self.items, (depth, care)).iter().enumerate()
        {
            let place = (index * FAN + lane) as Place;
            let word = if child.items.len() == 1 {
                let item = self.items[child.items.start].number() as usize;
                self.item_places[item] = place;
                Child::leaf(item)
            } else {
                self.node(child, place, (depth + 1, care))
            };
            self.tree.nodes[index].children[lane] = word.0;
            self.tree.nodes[index].set_aabb(lane, child.whole.aabb());
        }
        Child::node(index)
    }

    pub(crate) fn len(&self) -> usize {
        self.item_places.len()
    }

    /// Round all items.
    #[inline]
    pub(crate) fn aabb(&self) -> &Aabb {
        &self.tree.aabb
    }

    pub(crate) fn aabb_of(&self, item: usize) -> Aabb {
        let place = self.item_places[item] as usize;
        self.tree.nodes[place / FAN].aabb(place % FAN)
    }

    /// Gives an item a new box, which may be empty, and widens the boxes above it.
    pub(crate) fn move_item(&mut self, item: usize, aabb: Aabb) {
        let mut place = self.item_places[item] as usize;
        self.tree.nodes[place / FAN].set_aabb(place % FAN, aabb);
        while place >= FAN {
            place = self.node_places[place / FAN] as usize;
            let node = &mut self.tree.nodes[place / FAN];
            node.set_aabb(place % FAN, node.aabb(place % FAN).joined(aabb));
        }
        self.tree.aabb = self.tree.aabb.joined(aabb);
    }

    /// Each item is a part.
    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<'_> {
        self.tree.parts(Leaves::Items)
    }
}
