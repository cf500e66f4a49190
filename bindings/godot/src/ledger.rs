//! What each node has put into a world. It is rolled back with the world, so the two always agree.

use std::hash::{BuildHasher, Hash};

use godot::prelude::*;
use quarrel::glam::DAffine3;
use quarrel::{ColliderId, EmitterId, FieldId, Pose, TargetId, World};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::failure::Result;
use crate::space::{node_with, rotation};

#[derive(Clone, Copy)]
pub enum Part {
    /// With its placement in its node's frame.
    Collider(ColliderId, DAffine3),
    Emitter(EmitterId),
    Field(FieldId),
}

impl Part {
    pub fn remove_from(self, world: &mut World) {
        // The only refusal is that it has gone already, as an emitter that is done has.
        let _ = match self {
            Self::Collider(id, _) => world.remove_collider(id),
            Self::Emitter(id) => world.remove_emitter(id),
            Self::Field(id) => world.remove_field(id),
        };
    }
}

#[derive(Clone)]
pub struct Entry {
    pub parts: Vec<Part>,
    /// A hash of what the parts were made from.
    pub stamp: u64,
    pub placement: DAffine3,
}

pub fn stamp(sources: impl Hash) -> u64 {
    FxBuildHasher.hash_one(sources)
}

#[derive(Clone, Default)]
pub struct Ledger {
    /// In the order of their coming, since the order of removals decides later ids, and so the hash.
    nodes: Vec<InstanceId>,
    entries: FxHashMap<InstanceId, Entry>,
    owners: FxHashMap<ColliderId, InstanceId>,
}

impl Ledger {
    pub fn entry(&self, node: InstanceId) -> Option<&Entry> {
        self.entries.get(&node)
    }

    pub fn entries(&self) -> impl Iterator<Item = (InstanceId, &Entry)> {
        self.nodes.iter().map(|node| (*node, &self.entries[node]))
    }

    pub fn owner(&self, collider: ColliderId) -> Option<InstanceId> {
        self.owners.get(&collider).copied()
    }

    pub fn target(&self, node: InstanceId) -> Option<TargetId> {
        self.entry(node)?.parts.iter().find_map(|part| match part {
            Part::Collider(id, _) => id.target(),
            _ => None,
        })
    }

    /// The node must have no entry.
    pub fn insert(&mut self, node: InstanceId, entry: Entry) {
        for part in &entry.parts {
            if let Part::Collider(id, _) = part {
                self.owners.insert(*id, node);
            }
        }
        self.nodes.push(node);
        self.entries.insert(node, entry);
    }

    pub fn remove(&mut self, world: &mut World, node: InstanceId) {
        let Some(entry) = self.entries.remove(&node) else { return };
        self.nodes.retain(|it| *it != node);
        for part in entry.parts {
            if let Part::Collider(id, _) = part {
                self.owners.remove(&id);
            }
            part.remove_from(world);
        }
    }

    /// Those of `present` are known to be in the tree, and save Godot the question.
    pub fn remove_the_departed(
        &mut self,
        world: &mut World,
        present: impl Iterator<Item = InstanceId>,
    ) {
        let mut present = present.peekable();
        let is_gone = |id: &InstanceId| {
            present.next_if_eq(id).is_none()
                && !node_with(*id).is_some_and(|it| it.is_inside_tree())
        };
        for node in self.nodes.iter().copied().filter(is_gone).collect::<Vec<_>>() {
            self.remove(world, node);
        }
    }

    pub fn note(&mut self, node: InstanceId, stamp: u64, placement: DAffine3) {
        if let Some(entry) = self.entries.get_mut(&node) {
            (entry.stamp, entry.placement) = (stamp, placement);
        }
    }

    /// Sweeps a node's colliders to its new placement or, if it `jumps`, puts them there.
    pub fn carry(
        &mut self,
        world: &mut World,
        node: InstanceId,
        to: DAffine3,
        jumps: bool,
    ) -> Result {
        let Some(entry) = self.entries.get_mut(&node) else { return Ok(()) };
        let from = std::mem::replace(&mut entry.placement, to);
        for part in entry.parts.iter().filter(|_| from != to) {
            let Part::Collider(id, local) = *part else { continue };
            let placed = to * local;
            if jumps || from.is_nan() {
                world.place(id, Pose::at(placed.translation).rotation(rotation(placed)))?;
            } else if from.matrix3 == to.matrix3 {
                world.move_to(id, placed.translation)?;
            } else {
                world.pose_all(&[id], &[placed.translation], &[rotation(placed)])?;
            }
        }
        Ok(())
    }
}
