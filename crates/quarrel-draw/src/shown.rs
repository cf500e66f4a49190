//! Which colliders a picture has room for.

use quarrel::{ColliderState, Shape, World};

/// Of all shapes but meshes, which are drawn anew in each frame or are large.
const MOST_SHAPES: usize = 5000;
/// A level has one for each of its nodes.
const MOST_MESHES: usize = 50_000;
/// In those meshes, of which a shared one counts each time.
const MOST_TRIANGLES: usize = quarrel_scene::limits::TRIANGLES;

/// The first of each sort, in the world's order. Any more are left out.
pub(crate) fn shown(world: &World) -> impl Iterator<Item = ColliderState<'_>> {
    let (mut shapes, mut meshes, mut triangles) = (0, 0, 0_usize);
    world.colliders().filter(move |collider| match collider.shape {
        Shape::Mesh(mesh) => {
            meshes += 1;
            triangles = triangles.saturating_add(mesh.triangles().len());
            meshes <= MOST_MESHES && triangles <= MOST_TRIANGLES
        }
        _ => {
            shapes += 1;
            shapes <= MOST_SHAPES
        }
    })
}
