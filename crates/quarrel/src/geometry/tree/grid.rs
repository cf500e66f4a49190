//! The tree of a grid of cells. Its leaves are blocks of eight, which the grid itself describes.

use super::{Child, FAN, Node, Tree};
use crate::geometry::Aabb;
use crate::math::{Lanes, V3};

/// The columns and rows of a block.
pub(crate) const BLOCK: [usize; 2] = [4, 2];

/// The nodes at one height, row by row.
#[derive(Clone, Copy, Debug)]
struct Level {
    first_node: usize,
    columns: usize,
    /// The columns and rows of each node's children.
    fan: [usize; 2],
}

impl Level {
    /// The node and the lane that hold a child.
    fn place(&self, [column, row]: [usize; 2]) -> (usize, usize) {
        let [across, down] = self.fan;
        let node = self.first_node + row / down * self.columns + column / across;
        (node, row % down * across + column % across)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GridTree {
    pub tree: Tree,
    /// The lowest first.
    levels: Vec<Level>,
    /// Blocks in a row.
    columns: u32,
}

impl GridTree {
    /// Over so many columns and rows of cells. `aabb_of` is asked about each block's first cell.
    pub(crate) fn new(cells: [usize; 2], aabb_of: impl Fn([usize; 2]) -> Aabb) -> Self {
        let mut counts = [0, 1].map(|axis| cells[axis].div_ceil(BLOCK[axis]));
        let (columns, mut levels) = (counts[0], Vec::<Level>::new());
        let (mut nodes, mut span) = (Vec::with_capacity(counts[0] * counts[1] / 6), BLOCK);
        while levels.is_empty() || counts != [1, 1] {
            let mut fan = [1, 1];
            while fan[0] * fan[1] < FAN {
                // Toward square nodes, as far as the grid reaches.
                let side = |axis: usize| (fan[axis] >= counts[axis], span[axis] * fan[axis]);
                fan[usize::from(side(1) < side(0))] *= 2;
            }
            let above = [0, 1].map(|axis| counts[axis].div_ceil(fan[axis]));
            let level = Level { first_node: nodes.len(), columns: above[0], fan };
            nodes.resize(nodes.len() + above[0] * above[1], Node::EMPTY);
            for index in 0..counts[0] * counts[1] {
                let [column, row] = [index % counts[0], index / counts[0]];
                let (child, aabb) = match levels.last().map(|below| below.first_node + index) {
                    Some(node) => (Child::node(node), nodes[node].whole()),
                    None => (Child::leaf(index), aabb_of([column * BLOCK[0], row * BLOCK[1]])),
                };
                let (node, lane) = level.place([column, row]);
                nodes[node].children[lane] = child.0;
                nodes[node].set_aabb(lane, aabb);
            }
            levels.push(level);
            (counts, span) = (above, [span[0] * fan[0], span[1] * fan[1]]);
        }
        let root = nodes.len() - 1;
        let tree = Tree {
            aabb: nodes[root].whole(),
            nodes,
            root: Child::node(root),
            origin: V3::default(),
        };
        Self { tree, levels, columns: columns as u32 }
    }

    /// Round all its blocks.
    pub(crate) fn aabb(&self) -> Aabb {
        self.tree.aabb
    }

    /// The box of the block that a cell is in.
    pub(crate) fn aabb_of_block(&self, cell: [usize; 2]) -> Aabb {
        let (node, lane) = self.levels[0].place([cell[0] / BLOCK[0], cell[1] / BLOCK[1]]);
        self.tree.nodes[node].aabb(lane)
    }

    /// Gives the block that a cell is in a new box.
    pub(crate) fn refit(&mut self, cell: [usize; 2], mut aabb: Aabb) {
        let mut at = [cell[0] / BLOCK[0], cell[1] / BLOCK[1]];
        for level in &self.levels {
            let (node, lane) = level.place(at);
            self.tree.nodes[node].set_aabb(lane, aabb);
            (at, aabb) =
                ([at[0] / level.fan[0], at[1] / level.fan[1]], self.tree.nodes[node].whole());
        }
        self.tree.aabb = aabb;
    }

    /// The column and row of a part, which is a block's index times [`FAN`] plus a lane.
    #[inline(always)]
    pub(crate) fn cell_of(&self, part: usize) -> [usize; 2] {
        let (block, lane) = ((part / FAN) as u32, part % FAN);
        let [column, row] = [block % self.columns, block / self.columns].map(|it| it as usize);
        [column * BLOCK[0] + lane % BLOCK[0], row * BLOCK[1] + lane / BLOCK[0]]
    }
}

/// The cells of a block, from one of its lanes on.
#[derive(Clone, Copy)]
pub(crate) struct BlockLanes<L> {
    pub block: usize,
    pub at: usize,
    /// Within the block.
    pub column: L,
    pub row: L,
}

impl<L: Lanes> BlockLanes<L> {
    #[inline(always)]
    pub(super) fn new(lanes: L, block: usize, at: usize) -> Self {
        let column = lanes.load(&[0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0][at..]);
        Self { block, at, column, row: lanes.load(&[0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0][at..]) }
    }
}
