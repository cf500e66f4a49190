//! Lists of triangles, and the solids that models are put together from.

use std::f32::consts::TAU;

use quarrel::Mesh;
use quarrel::glam::Vec3;

use crate::Result;

/// Each face runs anticlockwise, seen from outside.
#[derive(Clone, Debug, Default)]
pub(crate) struct Triangles {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<[u32; 3]>,
}

impl Triangles {
    pub(crate) fn mesh(&self) -> Result<Mesh> {
        Ok(Mesh::new(self.vertices.iter().copied(), self.faces.iter().copied())?)
    }

    pub(crate) fn corners(&self, face: usize) -> [Vec3; 3] {
        self.faces[face].map(|index| self.vertices[index as usize])
    }

    /// The indices in `faces` count from the first of `vertices`.
    pub(super) fn append(&mut self, vertices: impl IntoIterator<Item = Vec3>, faces: &[[u32; 3]]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.faces.extend(faces.iter().map(|face| face.map(|index| first + index)));
    }

    pub(super) fn add_quad(&mut self, corners: [Vec3; 4]) {
        self.append(corners, &[[0, 1, 2], [0, 2, 3]]);
    }

    /// A parallelogram of `tiles` × `tiles` quads, which faces along `across` × `along`.
    pub(super) fn add_tiles(&mut self, corner: Vec3, across: Vec3, along: Vec3, tiles: u32) {
        self.add_sheet([tiles; 2], |column, row| {
            corner + (across * column as f32 + along * row as f32) / tiles as f32
        });
    }

    pub(super) fn add_box(&mut self, centre: Vec3, size: Vec3) {
        for axis in 0..3 {
            let [out, across, along] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * size);
            let corner = centre - 0.5 * size;
            self.add_tiles(corner, along, across, 1);
            self.add_tiles(corner + out, across, along, 1);
        }
    }

    /// Turns a profile of radii and heights, listed from the bottom up, about the y axis.
    pub(super) fn add_lathed(&mut self, profile: &[(f32, f32)], sides: u32) {
        self.add_sheet([profile.len() as u32 - 1, sides], |point, side| {
            let (radius, height) = profile[point as usize];
            let (sine, cosine) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
            Vec3::new(radius * cosine, height, radius * sine)
        });
    }

    /// Quads that share their vertices. `vertex` is given a column and a row.
    fn add_sheet(&mut self, [columns, rows]: [u32; 2], vertex: impl Fn(u32, u32) -> Vec3) {
        let stride = columns + 1;
        let vertices = (0..stride * (rows + 1)).map(|index| vertex(index % stride, index / stride));
        let faces: Vec<_> = (0..stride * rows)
            .filter(|low| low % stride != columns)
            .flat_map(|low| {
                [[low, low + 1, low + stride + 1], [low, low + stride + 1, low + stride]]
            })
            .collect();
        self.append(vertices, &faces);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the divergence theorem, which gives a negative volume if the faces look inward.
    fn volume(solid: &Triangles) -> f32 {
        let faces = (0..solid.faces.len()).map(|face| solid.corners(face));
        faces.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    #[test]
    fn solids_are_closed_and_face_outward() {
        let (mut block, mut prism) = (Triangles::default(), Triangles::default());
        block.add_box(Vec3::new(5.0, -1.0, 2.0), Vec3::new(1.0, 2.0, 3.0));
        assert!((volume(&block) - 6.0).abs() < 1e-4);
        // A square whose diagonals are 2 has an area of 2.
        prism.add_lathed(&[(0.0, 1.0), (1.0, 1.0), (1.0, 4.0), (0.0, 4.0)], 4);
        assert!((volume(&prism) - 6.0).abs() < 1e-4);
    }
}
