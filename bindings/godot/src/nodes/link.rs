//! How a node reaches its world.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use quarrel::glam::DAffine3;

use super::world::{GROUP, QuarrelWorld2D, QuarrelWorld3D};
use crate::failure::{Complaint, Failure, Result};
use crate::simulation::Simulation;
use crate::space::{Space, node_with, placement};

/// A node, as the logic that serves both spaces sees it.
pub struct Member {
    pub node: Gd<Node>,
    pub placement: DAffine3,
}

#[derive(Default)]
pub struct Link {
    /// The world that it last used.
    world: Cell<Option<InstanceId>>,
    complaint: RefCell<Complaint>,
}

/// The nearest world above the node, or else the first in its viewport.
fn find_world(node: &Gd<Node>, class: &str) -> Option<Gd<Node>> {
    let mut ancestors = std::iter::successors(node.get_parent(), |it| it.get_parent());
    ancestors.find(|it| it.is_class(class)).or_else(|| {
        let all = node.get_tree().get_nodes_in_group(GROUP);
        all.iter_shared().find(|it| it.is_class(class) && it.get_viewport() == node.get_viewport())
    })
}

fn with_world<T>(world: Gd<Node>, work: impl FnOnce(&mut Simulation) -> Result<T>) -> Result<T> {
    match world.try_cast::<QuarrelWorld2D>() {
        Ok(flat) => flat.bind().with(work),
        Err(world) => world.cast::<QuarrelWorld3D>().bind().with(work),
    }
}

impl Link {
    pub fn with<T>(
        &self,
        node: Gd<Node>,
        work: impl FnOnce(&mut Simulation, &Member) -> Result<T>,
    ) -> Result<T> {
        let space = if node.is_class("Node2D") { Space::Flat } else { Space::Solid };
        let class = space.pick("QuarrelWorld2D", "QuarrelWorld3D");
        let named = |cause: &str| Failure(format!("{}: {cause}", node.get_name()));
        let placement = placement(&node).ok_or_else(|| named("it is not in the tree"))?;
        let world = find_world(&node, class)
            .ok_or_else(|| named(&format!("add a {class} to the scene")))?;
        let former =
            self.world.replace(Some(world.instance_id())).filter(|it| *it != world.instance_id());
        if let Some(former) = former.and_then(node_with) {
            with_world(former, |it| {
                it.ledger.remove(&mut it.world, node.instance_id());
                Ok(())
            })?;
        }
        with_world(world, |it| work(it, &Member { node: node.clone(), placement }))
            .map_err(|it| named(&it.0))
    }

    /// For work in every frame. A fault that lasts is logged once, and not while the scene is being made.
    pub fn each_frame(
        &self,
        node: Gd<Node>,
        work: impl FnOnce(&mut Simulation, &Member) -> Result,
    ) {
        let outcome = self.with(node, work);
        if !crate::is_in_editor() {
            self.complaint.borrow_mut().log_if_new(outcome);
        }
    }
}
