//! Copies of the scene's collision shapes among the engine's own colliders, kept in step.

mod geometry;
mod pieces;
mod watcher;

use godot::prelude::*;
use quarrel::World;
use quarrel::glam::DAffine3;

use crate::casts::{bearer_of, material_of, role_of};
use crate::failure::{Failure, logged};
use crate::ledger::{Entry, Ledger, Part, stamp};
use crate::space::{Space, node_with};
use geometry::Identity;
use pieces::{Fitting, Source};
use watcher::QuarrelWatcher;

/// Scales are told apart to this many parts in one, so that rounding in a turn rebuilds nothing.
const SCALE_STEPS: f64 = 1e3;

pub struct Mirror {
    space: Space,
    /// The `World2D` or `World3D` whose bodies are copied.
    physics: Option<InstanceId>,
    sources: Vec<(Gd<Node>, Source)>,
    watcher: Gd<QuarrelWatcher>,
}

fn physics_of(space: Space, node: &Gd<Node>) -> Option<InstanceId> {
    let viewport = node.get_viewport()?;
    match space {
        Space::Flat => viewport.find_world_2d().map(|it| it.instance_id()),
        Space::Solid => viewport.find_world_3d().map(|it| it.instance_id()),
    }
}

impl Mirror {
    pub fn new(space: Space, host: &Gd<Node>) -> Self {
        let watcher = QuarrelWatcher::of_tree(host);
        Self { space, physics: physics_of(space, host), sources: Vec::new(), watcher }
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.sources.iter().map(|(node, _)| node.instance_id_unchecked())
    }

    pub fn follow(&mut self, world: &mut World, ledger: &mut Ledger) {
        self.sources.retain(|(node, _)| node.is_instance_valid() && node.is_inside_tree());
        ledger.remove_the_departed(world, self.nodes());
        let added = self.watcher.bind_mut().take_added();
        for node in added.into_iter().filter_map(node_with) {
            if let Some(source) = Source::of(self.space, &node)
                && node.is_inside_tree()
                && physics_of(self.space, &node) == self.physics
                && !self.nodes().any(|it| it == node.instance_id())
            {
                self.sources.push((node, source));
            }
        }
        let mut watcher = self.watcher.bind_mut();
        for (node, source) in &self.sources {
            let (id, placed) = (node.instance_id_unchecked(), source.placement());
            let axes = [placed.x_axis, placed.y_axis, placed.z_axis];
            let scale = axes.map(|it| (it.length() * SCALE_STEPS + 0.5) as u64);
            let is_flipped = placed.matrix3.determinant() < 0.0;
            let stamp = stamp((source.stamp(&mut watcher), scale, is_flipped));
            if ledger.entry(id).is_some_and(|it| it.stamp == stamp) {
                logged(ledger.carry(world, id, placed, false));
            } else {
                ledger.remove(world, id);
                let parts = copy(world, node, source, placed);
                ledger.insert(id, Entry { parts, stamp, placement: placed });
            }
        }
    }
}

/// The number by which colliders know a node. A path is the same in every run, which an instance id is not.
pub fn mark_of(node: &Gd<Node>) -> u64 {
    stamp(node.get_path().to_string())
}

/// A shape that cannot be copied is left out, with an error.
fn copy(world: &mut World, node: &Gd<Node>, source: &Source, placed: DAffine3) -> Vec<Part> {
    let (role, mark, bearer) =
        (role_of(node), mark_of(node), bearer_of(node).as_ref().map_or(0, mark_of));
    let material = material_of(node);
    let parts = source.pieces().into_iter().filter_map(|piece| {
        let Fitting { local, layers, one_way } = piece.fitting;
        let identity = Identity { role, material, mark, bearer, layers, one_way };
        let added = piece.geometry.and_then(|it| it.add(world, placed * local, identity));
        let added =
            added.map_err(|it| Failure(format!("cannot mirror {}: {}", node.get_path(), it.0)));
        logged(added).map(|id| Part::Collider(id, local))
    });
    parts.collect()
}
