//! Triangles as a file has them, before they are a mesh.

use quarrel::Mesh;
use quarrel::glam::DVec3;

use super::Result;

#[derive(Default)]
pub(crate) struct Surface {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// One for each triangle, or none.
    pub materials: Vec<u32>,
}

impl Surface {
    /// A map that mirrors would turn each triangle's front to the back, so two corners swap.
    pub(crate) fn mesh(&self, map: impl Fn(DVec3) -> DVec3, mirrors: bool) -> Result<Mesh> {
        let vertices = self.vertices.iter().map(|&vertex| map(vertex));
        let triangles =
            self.triangles.iter().map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] });
        let mut mesh = Mesh::new(vertices, triangles);
        if !self.materials.is_empty() {
            mesh = mesh.and_then(|mesh| mesh.with_materials(self.materials.iter().copied()));
        }
        mesh.map_err(|error| format!("has a mesh whose `{}` {}", error.field(), error.cause()))
    }
}
