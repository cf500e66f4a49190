//! Hears of new nodes and of edited shapes, so that no frame has to search for them.

use godot::prelude::*;
use rustc_hash::FxHashMap;

/// An object of its own, because Godot disconnects its signals when it goes.
#[derive(GodotClass)]
#[class(init, tool, internal, base = RefCounted)]
pub struct QuarrelWatcher {
    added: Vec<InstanceId>,
    edits: FxHashMap<InstanceId, u32>,
    base: Base<RefCounted>,
}

#[godot_api]
impl QuarrelWatcher {
    #[func]
    fn note_added(&mut self, node: Gd<Node>) {
        self.added.push(node.instance_id());
    }

    #[func]
    fn note_edited(&mut self, resource: InstanceId) {
        *self.edits.entry(resource).or_default() += 1;
    }
}

impl QuarrelWatcher {
    /// All that is in the tree already counts as added.
    pub fn of_tree(host: &Gd<Node>) -> Gd<Self> {
        let (mut watcher, mut tree) = (Self::new_gd(), host.get_tree());
        tree.connect("node_added", &watcher.callable("note_added"));
        let root = host.get_node_or_null("/root");
        let all = root.map(|it| it.find_children_ex("*").owned(false).done()).unwrap_or_default();
        watcher.bind_mut().added = all.iter_shared().map(|it| it.instance_id()).collect();
        watcher
    }

    pub fn take_added(&mut self) -> Vec<InstanceId> {
        std::mem::take(&mut self.added)
    }

    /// How often a resource has changed since this was first asked.
    pub fn edits(&mut self, id: InstanceId) -> u32 {
        if let Some(&edits) = self.edits.get(&id) {
            return edits;
        }
        self.edits.insert(id, 0);
        let note = self.to_gd().callable("note_edited").bind(&[id.to_variant()]);
        Gd::<Resource>::from_instance_id(id).connect("changed", &note);
        0
    }
}
