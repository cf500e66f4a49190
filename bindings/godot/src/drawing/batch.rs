//! One `MultiMesh`, and the hidden child of the world that shows it.

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D};
use godot::prelude::*;

use super::Item;
use super::models::Model;
use crate::space::{Space, node_with};

/// Bounds that hold any scene spare Godot from measuring the instances in each frame.
const REACH: f32 = 1e6;

/// The buffer grows by so many instances, since all of it is sent in each frame.
const GROWTH: usize = 512;

/// A colour and custom data follow each transform, unless all are white and have no sprite sheet.
const EXTRA_FLOATS: usize = 8;

pub struct Batch {
    space: Space,
    node: InstanceId,
    multimesh: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
    has_extras: bool,
}

/// Adds a child that is not saved with the scene, and whose coordinates are the global ones.
pub fn adopt(parent: &mut Gd<Node>, mut child: Gd<Node>) -> InstanceId {
    child.set("top_level", &true.to_variant());
    child.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    parent.add_child_ex(&child).internal(InternalMode::BACK).done();
    child.instance_id()
}

impl Batch {
    pub(super) fn new(space: Space, host: &mut Gd<Node>, model: Model, has_extras: bool) -> Self {
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(
            space.pick(TransformFormat::TRANSFORM_2D, TransformFormat::TRANSFORM_3D),
        );
        multimesh.set_use_colors(has_extras);
        multimesh.set_use_custom_data(has_extras);
        multimesh.set_custom_aabb(Aabb::new(Vector3::splat(-REACH), Vector3::splat(2.0 * REACH)));
        multimesh.set_mesh(&model.mesh);
        let node = match space {
            Space::Flat => {
                let mut node = MultiMeshInstance2D::new_alloc();
                node.set_multimesh(&multimesh);
                node.set_texture(model.texture.as_ref());
                node.set_material(model.material.as_ref());
                node.set_z_index(host.get("z_index").try_to().unwrap_or(0));
                node.upcast()
            }
            Space::Solid => {
                let mut node = MultiMeshInstance3D::new_alloc();
                node.set_multimesh(&multimesh);
                node.set_material_override(model.material.as_ref());
                node.upcast()
            }
        };
        Self {
            space,
            node: adopt(host, node),
            multimesh,
            buffer: PackedFloat32Array::new(),
            has_extras,
        }
    }

    pub(super) fn fill(&mut self, count: usize, items: impl Iterator<Item = Item>) {
        match self.space {
            Space::Flat => self.write(count, items, Item::flat),
            Space::Solid => self.write(count, items, Item::solid),
        }
        self.multimesh.set_visible_instance_count(count as i32);
    }

    fn write<const N: usize>(
        &mut self,
        count: usize,
        items: impl Iterator<Item = Item>,
        rows: impl Fn(&Item) -> [f32; N],
    ) {
        if count == 0 {
            return;
        }
        let (stride, needed) =
            (N + if self.has_extras { EXTRA_FLOATS } else { 0 }, count.next_multiple_of(GROWTH));
        if !(needed..=2 * needed).contains(&(self.buffer.len() / stride)) {
            self.buffer.resize(needed * stride);
            self.multimesh.set_visible_instance_count(0);
            self.multimesh.set_instance_count(needed as i32);
        }
        // The engine's iterators are much quicker when they drive the loop.
        items.fold(self.buffer.as_mut_slice(), |floats, item| {
            let (own, rest) = floats.split_at_mut(stride);
            own[..N].copy_from_slice(&rows(&item));
            if let Some(extras) = own[N..].first_chunk_mut() {
                let Color { r, g, b, a } = item.color;
                // Godot's materials for particles take a sprite sheet's phase from the third.
                *extras = [r, g, b, a, 0.0, 0.0, item.phase, 0.0];
            }
            rest
        });
        self.multimesh.set_buffer(&self.buffer);
    }

    pub fn discard(self) {
        if let Some(mut node) = node_with(self.node) {
            node.queue_free();
        }
    }
}
