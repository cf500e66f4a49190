//! From a mesh's primitives to its triangles.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use quarrel::glam::DVec3;

use super::accessor::fault;
use super::{File, Result, item};
use crate::assets::Surface;
use crate::limits::TRIANGLES;

/// A primitive that has triangles.
pub(super) struct Part<'a> {
    pub primitive: &'a Primitive,
    mode: Mode,
    /// The accessor of its vertices, and their number.
    positions: usize,
    pub vertices: usize,
    /// Its indices or, if it has none, its vertices.
    corners: usize,
}

impl Part<'_> {
    pub(super) fn triangles(&self) -> usize {
        if self.mode == Mode::Triangles { self.corners / 3 } else { self.corners.saturating_sub(2) }
    }

    /// Which of its corners a triangle has.
    fn triangle(&self, number: usize) -> [usize; 3] {
        match self.mode {
            // Every other triangle of a strip runs backward.
            Mode::TriangleStrip => [number, number + 1 + number % 2, number + 2 - number % 2],
            Mode::TriangleFan => [number + 1, number + 2, 0],
            _ => [3 * number, 3 * number + 1, 3 * number + 2],
        }
    }
}

pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(semantic)).map(|index| index.value())
}

/// Numbers the vertices that a part uses, as many parts may share one long accessor.
#[derive(Default)]
pub(super) struct Renumbering {
    /// For each vertex of the accessor, 1 more than its place in `used`, or 0.
    places: Vec<u32>,
    used: Vec<usize>,
}

impl Renumbering {
    fn restart(&mut self, vertices: usize) {
        self.used.drain(..).for_each(|vertex| self.places[vertex] = 0);
        self.places.resize(self.places.len().max(vertices), 0);
    }

    fn place(&mut self, vertex: usize) -> u32 {
        if self.places[vertex] == 0 {
            self.used.push(vertex);
            self.places[vertex] = self.used.len() as u32;
        }
        self.places[vertex] - 1
    }
}

impl<'a> File<'a> {
    /// Points and lines are left out. It reads no buffer.
    pub(super) fn parts(&self, mesh: usize) -> Result<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        for primitive in &item(&self.document.meshes, "mesh", mesh)?.primitives {
            let Checked::Valid(mode) = primitive.mode else {
                return Err(format!("has an unknown `mode` in mesh {mesh}"));
            };
            let is_surface =
                matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
            let positions = attribute(primitive, Semantic::Positions).filter(|_| is_surface);
            let Some(positions) = positions else { continue };
            let listed = primitive.indices.map_or(positions, |indices| indices.value());
            let (vertices, corners) = (self.count(positions)?, self.count(listed)?);
            if vertices > 3 * TRIANGLES {
                let most = 3 * TRIANGLES;
                return Err(fault(positions, &format!("it is past the limit of {most} vertices")));
            }
            if mode == Mode::Triangles && !corners.is_multiple_of(3) {
                return Err(fault(listed, &format!("{corners} corners make no whole triangles")));
            }
            let part = Part { primitive, mode, positions, vertices, corners };
            parts.extend(Some(part).filter(|part| part.triangles() > 0));
        }
        Ok(parts)
    }

    /// The mesh as `node` shows it: morphed, and skinned into the file's frame.
    pub(super) fn surface(
        &self,
        (node, mesh): (usize, usize),
        parts: &[Part],
        numbers: &mut Renumbering,
    ) -> Result<Surface> {
        let own_weights = self.document.nodes[node].weights.as_deref();
        let weights = own_weights.or(self.document.meshes[mesh].weights.as_deref());
        let skin = self.skin(node)?;
        let mut surface = Surface::default();
        for part in parts {
            let first = surface.vertices.len();
            self.add_triangles(part, numbers, &mut surface)?;
            let positions = self.accessor(part.positions)?;
            if !positions.has_data() {
                return Err(no_data(part.positions));
            }
            surface.vertices.extend(numbers.used.iter().map(|&it| DVec3::from(positions.get(it))));
            let vertices = &mut surface.vertices[first..];
            self.morph(part, weights.unwrap_or_default(), &numbers.used, vertices)?;
            skin.iter().try_for_each(|skin| skin.pose(self, part, &numbers.used, vertices))?;
            if !vertices.iter().all(|vertex| vertex.is_finite()) {
                return Err(format!("has a vertex that is not finite in mesh {mesh}"));
            }
            if let Some(material) = self.material(part)? {
                surface.materials.resize(surface.triangles.len(), material);
            }
        }
        Ok(surface)
    }

    fn add_triangles(
        &self,
        part: &Part,
        numbers: &mut Renumbering,
        to: &mut Surface,
    ) -> Result<()> {
        let listed = part.primitive.indices.map(|indices| indices.value());
        let indices = listed.map(|listed| {
            self.check_indices(listed)?;
            Some(self.accessor::<1>(listed)?).filter(|it| it.has_data()).ok_or(no_data(listed))
        });
        let indices = indices.transpose()?;
        numbers.restart(part.vertices);
        for number in 0..part.triangles() {
            let vertex = |corner| indices.as_ref().map_or(corner, |it| it.get(corner)[0] as usize);
            let corners = part.triangle(number).map(vertex);
            if let Some(beyond) = corners.iter().find(|&&corner| corner >= part.vertices) {
                let cause =
                    format!("index {beyond} is out of range for {} vertices", part.vertices);
                return Err(fault(listed.unwrap_or(part.positions), &cause));
            }
            to.triangles.push(corners.map(|it| to.vertices.len() as u32 + numbers.place(it)));
        }
        Ok(())
    }

    fn morph(&self, part: &Part, weights: &[f32], used: &[usize], to: &mut [DVec3]) -> Result<()> {
        for (target, &weight) in part.primitive.targets.iter().flatten().zip(weights) {
            self.spend(1)?;
            let Some(moves) = target.positions.filter(|_| weight != 0.0) else { continue };
            self.spend(used.len())?;
            let moves = self.attribute(moves.value(), part.vertices)?;
            for (vertex, &index) in to.iter_mut().zip(used) {
                *vertex += DVec3::from(moves.get(index)) * f64::from(weight);
            }
        }
        Ok(())
    }

    /// In a file that has materials, a part without one has the number after theirs.
    fn material(&self, part: &Part) -> Result<Option<u32>> {
        let materials = &self.document.materials;
        match part.primitive.material {
            Some(it) => item(materials, "material", it.value()).map(|_| Some(it.value() as u32)),
            None => Ok((!materials.is_empty()).then_some(materials.len() as u32)),
        }
    }
}

fn no_data(accessor: usize) -> String {
    fault(accessor, "it has no data, as when a mesh is compressed: export it uncompressed")
}
