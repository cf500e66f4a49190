//! The tree of nodes: where each one is, and which are chosen.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use quarrel::glam::{DQuat, DVec3};

use super::document::{Document, Node, Number};
use super::{Result, item};
use crate::level::Refusal;
use crate::text::clipped;
use crate::transform::Transform;

pub(super) struct Tree<'a> {
    document: &'a Document,
    parents: Vec<Option<usize>>,
    /// From each node's frame to the file's.
    pub transforms: Vec<Transform>,
    /// Each node's own, or else the nearest above it: gltfpack puts meshes in nameless children.
    pub names: Vec<Arc<str>>,
}

impl<'a> Tree<'a> {
    pub(super) fn of(document: &'a Document) -> Result<Self> {
        let count = document.nodes.len();
        let mut tree = Self {
            document,
            parents: vec![None; count],
            transforms: vec![Transform::IDENTITY; count],
            names: vec![Arc::default(); count],
        };
        tree.find_parents()?;
        let order = tree.under(&tree.roots());
        tree.check_reached(&order)?;
        for index in order {
            let node = &document.nodes[index];
            tree.transforms[index] = local_transform(node);
            if let Some(parent) = tree.parents[index] {
                tree.transforms[index] = tree.transforms[parent].after(&tree.transforms[index]);
                tree.names[index] = tree.names[parent].clone();
            }
            if let Some(name) = tree.own_name(index) {
                tree.names[index] = name.into();
            }
        }
        Ok(tree)
    }

    /// The nodes of the scene that have one of these names or are under one that has; or all.
    pub(super) fn chosen(
        &self,
        names: Option<&[String]>,
    ) -> std::result::Result<Vec<usize>, Refusal> {
        let mut nodes = self.under(&self.scene_roots()?);
        let Some(names) = names else { return Ok(nodes) };
        let known: BTreeSet<_> = nodes.iter().filter_map(|&node| self.own_name(node)).collect();
        if let Some(unknown) = names.iter().find(|name| !known.contains(name.as_str())) {
            return Err(Refusal::unknown_node(unknown, known.iter().copied()));
        }
        let names: HashSet<_> = names.iter().map(String::as_str).collect();
        let mut is_chosen = vec![false; self.parents.len()];
        nodes.retain(|&node| {
            is_chosen[node] = self.own_name(node).is_some_and(|name| names.contains(name))
                || self.parents[node].is_some_and(|parent| is_chosen[parent]);
            is_chosen[node]
        });
        Ok(nodes)
    }

    /// What a message calls a node.
    pub(super) fn title(&self, node: usize) -> String {
        match self.own_name(node) {
            Some(name) => format!("node {node} (`{}`)", clipped(name)),
            None => format!("node {node}"),
        }
    }

    fn own_name(&self, node: usize) -> Option<&'a str> {
        self.document.nodes[node].name.as_deref().filter(|name| !name.is_empty())
    }

    /// One parent each is also what keeps a few nodes from standing for billions.
    fn find_parents(&mut self) -> Result<()> {
        for (parent, node) in self.document.nodes.iter().enumerate() {
            for &child in &node.children {
                item(&self.document.nodes, "node", child)?;
                if self.parents[child].replace(parent).is_some() {
                    let child = self.title(child);
                    return Err(format!("has {child} as a child twice: in a cycle, or shared"));
                }
            }
        }
        Ok(())
    }

    fn roots(&self) -> Vec<usize> {
        (0..self.parents.len()).filter(|&node| self.parents[node].is_none()).collect()
    }

    /// A node that no root leads to is in a cycle, or under one.
    fn check_reached(&self, reached: &[usize]) -> Result<()> {
        let mut is_reached = vec![false; self.parents.len()];
        reached.iter().for_each(|&node| is_reached[node] = true);
        let Some(lost) = is_reached.iter().position(|&is_reached| !is_reached) else {
            return Ok(());
        };
        // As many steps up as there are nodes must end inside the cycle.
        let inside = self.parents.iter().fold(lost, |node, _| self.parents[node].unwrap_or(node));
        Err(format!("has a cycle of nodes: {} is its own ancestor", self.title(inside)))
    }

    /// Those of the default scene, or else of the first, or else of the whole file.
    fn scene_roots(&self) -> Result<Vec<usize>> {
        let Document { scene, scenes, nodes, .. } = self.document;
        if scenes.is_empty() && scene.is_none() {
            return Ok(self.roots());
        }
        let roots = &item(scenes, "scene", scene.unwrap_or(0))?.nodes;
        let mut seen = HashSet::new();
        for &root in roots {
            item(nodes, "node", root)?;
            if self.parents[root].is_some() || !seen.insert(root) {
                let root = self.title(root);
                return Err(format!("lists {root} in its scene, but has it in another place too"));
            }
        }
        Ok(roots.clone())
    }

    /// The roots and all below them, each before its children. A chain may be too long to recurse.
    fn under(&self, roots: &[usize]) -> Vec<usize> {
        let (mut order, mut stack) = (Vec::new(), Vec::from_iter(roots.iter().rev()));
        while let Some(&node) = stack.pop() {
            order.push(node);
            stack.extend(self.document.nodes[node].children.iter().rev());
        }
        order
    }
}

fn local_transform(node: &Node) -> Transform {
    fn numbers<const N: usize>(numbers: [Number; N]) -> [f64; N] {
        numbers.map(|number| number.0)
    }
    match &node.matrix {
        Some(matrix) => Transform::of_matrix(numbers(**matrix)),
        None => Transform::of_parts(
            node.translation.map(numbers).map_or(DVec3::ZERO, DVec3::from),
            node.rotation.map(numbers).map_or(DQuat::IDENTITY, DQuat::from_array),
            node.scale.map(numbers).map_or(DVec3::ONE, DVec3::from),
        ),
    }
}
