//! The meshes and materials of shots and trails.

use godot::classes::base_material_3d::{
    BillboardMode, CullMode, Flags, ShadingMode, TextureParam, Transparency,
};
use godot::classes::gradient_texture_2d::Fill;
use godot::classes::mesh::PrimitiveType;
use godot::classes::{
    CanvasItemMaterial, Gradient, GradientTexture2D, Material, Mesh, QuadMesh, SphereMesh,
    StandardMaterial3D, SurfaceTool, Texture2D,
};
use godot::prelude::*;

use super::Look;
use crate::space::Space;

pub struct Model {
    pub mesh: Gd<Mesh>,
    pub material: Option<Gd<Material>>,
    pub texture: Option<Gd<Texture2D>>,
}

pub(super) fn shot(space: Space, look: &Look) -> Model {
    match (space, &look.mesh, &look.texture) {
        (_, Some(mesh), texture) => {
            Model { mesh: mesh.clone(), material: None, texture: texture.clone() }
        }
        (Space::Flat, None, _) => sprite(look),
        (Space::Solid, None, Some(texture)) => billboard(look, texture),
        (Space::Solid, None, None) => ball(look.size.x),
    }
}

/// A wedge of unit length and width that fades to its tip. In 3D there are two, crossed.
pub fn trail(space: Space) -> Model {
    let tip = space.pick(Vector3::LEFT, Vector3::BACK);
    let sides = space.pick(&[Vector3::UP][..], &[Vector3::UP, Vector3::RIGHT]);
    let corners =
        sides.iter().flat_map(|&side| [(side / 2.0, 0.6), (-side / 2.0, 0.6), (tip, 0.0)]);
    let mesh = triangles(corners.map(|(at, alpha)| (at, Vector2::ZERO, alpha)));
    Model { mesh, material: (space == Space::Solid).then(|| unshaded().upcast()), texture: None }
}

/// Shows the colours of vertices and instances as they are.
pub fn unshaded() -> Gd<StandardMaterial3D> {
    let mut material = colored();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material
}

fn colored() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    material
}

/// From each corner's position, place in the texture and opacity.
fn triangles(corners: impl Iterator<Item = (Vector3, Vector2, f32)>) -> Gd<Mesh> {
    let mut tool = SurfaceTool::new_gd();
    tool.begin(PrimitiveType::TRIANGLES);
    for (position, uv, alpha) in corners {
        tool.set_color(Color::WHITE.with_alpha(alpha));
        tool.set_uv(uv);
        tool.add_vertex(position);
    }
    tool.commit().unwrap_or_default().upcast()
}

/// A `QuadMesh` would show its texture upside down in 2D.
fn sprite(look: &Look) -> Model {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    // The material of a sprite sheet divides a mesh's size by the number of frames.
    let size = look.size * look.frames.to_vector2();
    let mesh = triangles(corners.into_iter().map(|(u, v)| {
        (Vector3::new((u - 0.5) * size.x, (v - 0.5) * size.y, 0.0), Vector2::new(u, v), 1.0)
    }));
    let material = (look.frames != Vector2i::ONE).then(|| {
        let mut sheet = CanvasItemMaterial::new_gd();
        sheet.set_particles_animation(true);
        sheet.set_particles_anim_h_frames(look.frames.x);
        sheet.set_particles_anim_v_frames(look.frames.y);
        sheet.upcast()
    });
    Model { mesh, material, texture: Some(look.texture.clone().unwrap_or_else(disc)) }
}

fn disc() -> Gd<Texture2D> {
    let mut edge = Gradient::new_gd();
    edge.set_offsets(&[0.85, 1.0].into());
    edge.set_colors(&[Color::WHITE, Color::TRANSPARENT_WHITE].into());
    let mut texture = GradientTexture2D::new_gd();
    texture.set_gradient(&edge);
    texture.set_fill(Fill::RADIAL);
    texture.set_fill_from(Vector2::splat(0.5));
    texture.set_fill_to(Vector2::new(1.0, 0.5));
    texture.upcast()
}

fn billboard(look: &Look, texture: &Gd<Texture2D>) -> Model {
    let (mut mesh, mut material) = (QuadMesh::new_gd(), unshaded());
    mesh.set_size(look.size);
    material.set_texture(TextureParam::ALBEDO, texture);
    material.set_billboard_mode(BillboardMode::PARTICLES);
    material.set_particles_anim_h_frames(look.frames.x);
    material.set_particles_anim_v_frames(look.frames.y);
    Model { mesh: mesh.upcast(), material: Some(material.upcast()), texture: None }
}

fn ball(width: f32) -> Model {
    let mut mesh = SphereMesh::new_gd();
    mesh.set_radius(width / 2.0);
    mesh.set_height(width);
    mesh.set_radial_segments(12);
    mesh.set_rings(6);
    Model { mesh: mesh.upcast(), material: Some(colored().upcast()), texture: None }
}
