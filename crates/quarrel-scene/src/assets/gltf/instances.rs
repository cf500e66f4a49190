//! From nodes to pieces that share their meshes. All is counted before any mesh is built.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use quarrel::Mesh;
use quarrel::glam::{DQuat, DVec3};
use quarrel::limits::{COLLIDERS, COORDINATE};

use super::document::Instancing;
use super::primitive::{Part, Renumbering};
use super::{File, Result};
use crate::level::{Level, Piece};
use crate::limits;
use crate::transform::Transform;

pub(super) struct Instances<'a> {
    file: &'a File<'a>,
    scale: Transform,
    /// By mesh, with their number of triangles.
    parts: HashMap<usize, (Vec<Part<'a>>, usize)>,
    models: Vec<Model>,
    /// By mesh, and by the node if that morphs or skins it in a way of its own.
    model_numbers: HashMap<(usize, Option<usize>), usize>,
    /// By model and rounded stretch.
    stretch_numbers: HashMap<(usize, [[i64; 4]; 3]), usize>,
    placements: Vec<Placement>,
    /// With those that are scaled to nothing.
    count: usize,
    triangles: usize,
}

/// One set of vertices. An obstacle cannot be scaled, so each stretch of it is a mesh.
struct Model {
    /// The first that shows it.
    node: usize,
    mesh: usize,
    stretches: Vec<Transform>,
}

struct Placement {
    node: usize,
    model: usize,
    stretch: usize,
    transform: Transform,
    rotation: DQuat,
}

impl<'a> Instances<'a> {
    pub(super) fn new(file: &'a File<'a>, scale: f64) -> Self {
        Self {
            file,
            scale: Transform::scaling(scale),
            parts: HashMap::new(),
            models: Vec::new(),
            model_numbers: HashMap::new(),
            stretch_numbers: HashMap::new(),
            placements: Vec::new(),
            count: 0,
            triangles: 0,
        }
    }

    pub(super) fn add(&mut self, index: usize) -> Result<()> {
        let (file, node) = (self.file, &self.file.document.nodes[index]);
        let Some(mesh) = node.mesh else { return Ok(()) };
        if self.triangles_of(mesh)? == 0 {
            return Ok(());
        }
        let deformer = Some(index).filter(|_| node.skin.is_some() || node.weights.is_some());
        let model = *self.model_numbers.entry((mesh, deformer)).or_insert_with(|| {
            self.models.push(Model { node: index, mesh, stretches: Vec::new() });
            self.models.len() - 1
        });
        let transform = self.scale.after(&file.tree.transforms[index]);
        match (&node.extensions.instancing, node.skin) {
            (None, skin) => {
                self.count_pieces(1)?;
                // A skin's joints place its mesh, and its own node does not.
                self.place(index, model, if skin.is_some() { self.scale } else { transform })
            }
            (Some(instancing), None) => self.place_each(index, model, &transform, instancing),
            _ => Err(format!("has both a skin and instances on {}", file.tree.title(index))),
        }
    }

    /// `None` if there are no pieces.
    pub(super) fn into_level(self) -> Result<Option<Level>> {
        let mut numbers = Renumbering::default();
        let built = self.models.iter().map(|model| self.build(model, &mut numbers));
        let built = built.collect::<Result<Vec<_>>>()?;
        let pieces = self.placements.iter().map(|placement| {
            let (origin, meshes) = &built[placement.model];
            let position = placement.transform.point(*origin);
            if !position.abs().cmple(DVec3::splat(COORDINATE)).all() {
                let node = self.file.tree.title(placement.node);
                return Err(format!("puts {node} past the limit of {COORDINATE:e} on coordinates"));
            }
            let name = self.file.tree.names[placement.node].clone();
            let mesh = meshes[placement.stretch].clone();
            Ok(Piece { name, mesh, position, rotation: placement.rotation })
        });
        let pieces = pieces.collect::<Result<_>>()?;
        let level = Level { pieces, materials: self.materials().into(), triangles: self.triangles };
        Ok(Some(level).filter(|level| !level.pieces.is_empty()))
    }

    fn triangles_of(&mut self, mesh: usize) -> Result<usize> {
        let entry = match self.parts.entry(mesh) {
            Entry::Occupied(entry) => return Ok(entry.get().1),
            Entry::Vacant(entry) => entry,
        };
        let (parts, most) = (self.file.parts(mesh)?, quarrel::limits::TRIANGLES);
        let triangles = parts.iter().map(Part::triangles).fold(0, usize::saturating_add);
        if triangles > most {
            return Err(format!("has a mesh, {mesh}, that is past the limit of {most} triangles"));
        }
        Ok(entry.insert((parts, triangles)).1)
    }

    fn count_pieces(&mut self, more: usize) -> Result<()> {
        self.count = self.count.saturating_add(more);
        if self.count > COLLIDERS {
            return Err(format!("is past the limit of {COLLIDERS} placed meshes"));
        }
        Ok(())
    }

    fn place_each(
        &mut self,
        node: usize,
        model: usize,
        outer: &Transform,
        Instancing { attributes }: &Instancing,
    ) -> Result<()> {
        let file = self.file;
        let count = attributes.values().next().map_or(Ok(1), |&any| file.count(any))?;
        self.count_pieces(count)?;
        let vectors = |name| attributes.get(name).map(|&it| file.attribute(it, count)).transpose();
        let (origins, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let turns = attributes.get("ROTATION").map(|&it| file.attribute(it, count)).transpose()?;
        (0..count).try_for_each(|at| {
            let inner = Transform::of_parts(
                origins.as_ref().map_or(DVec3::ZERO, |it| it.get(at).into()),
                turns.as_ref().map_or(DQuat::IDENTITY, |it| DQuat::from_array(it.get(at))),
                scales.as_ref().map_or(DVec3::ONE, |it| it.get(at).into()),
            );
            self.place(node, model, outer.after(&inner))
        })
    }

    fn place(&mut self, node: usize, model: usize, transform: Transform) -> Result<()> {
        if !transform.is_finite() {
            let node = self.file.tree.title(node);
            return Err(format!(
                "gives {node} a zero quaternion, or a transform that is not finite"
            ));
        }
        // Scaling by zero is a common way to hide a node.
        if transform.leaves_no_area() {
            return Ok(());
        }
        let (rotation, stretch) = transform.rotation_and_stretch();
        let Model { mesh, stretches, .. } = &mut self.models[model];
        let key = (model, stretch.stretch_key());
        let stretch = *self.stretch_numbers.entry(key).or_insert_with(|| {
            self.triangles += self.parts[mesh].1;
            stretches.push(stretch);
            stretches.len() - 1
        });
        for (count, most, noun) in [
            (self.triangles, limits::TRIANGLES, "triangles"),
            (self.stretch_numbers.len(), limits::LEVEL_MESHES, "meshes"),
        ] {
            if count > most {
                return Err(format!(
                    "is past the limit of {most} {noun}, where a mesh counts once for each of its \
                     scales"
                ));
            }
        }
        self.placements.push(Placement { node, model, stretch, transform, rotation });
        Ok(())
    }

    /// The point of the model that its meshes have as their origin, and one for each stretch.
    fn build(&self, model: &Model, numbers: &mut Renumbering) -> Result<(DVec3, Vec<Mesh>)> {
        if model.stretches.is_empty() {
            return Ok(Default::default());
        }
        let parts = &self.parts[&model.mesh].0;
        let surface = self.file.surface((model.node, model.mesh), parts, numbers)?;
        let origin = near_origin(&surface.vertices);
        let meshes = (model.stretches.iter())
            .map(|it| surface.mesh(|vertex| it.vector(vertex - origin), it.mirrors()));
        Ok((origin, meshes.collect::<Result<_>>()?))
    }

    fn materials(&self) -> Vec<String> {
        let materials = &self.file.document.materials;
        let mut parts = self.parts.values().flat_map(|it| &it.0);
        let has_bare = !materials.is_empty() && parts.any(|it| it.primitive.material.is_none());
        let names = materials.iter().map(|material| material.name.clone().unwrap_or_default());
        names.chain(has_bare.then(String::new)).collect()
    }
}

/// The artist's origin, except along an axis on which that is farther from the vertices than they
/// are wide. Subtracting an `f32` so close to them is exact, so meshes that met still meet.
fn near_origin(vertices: &[DVec3]) -> DVec3 {
    let low = vertices.iter().copied().fold(DVec3::MAX, DVec3::min);
    let high = vertices.iter().copied().fold(DVec3::MIN, DVec3::max);
    let (middle, width) = (low.midpoint(high).as_vec3().as_dvec3(), (high - low).max_element());
    middle.map(|part| if part.abs() > width { part } else { 0.0 })
}
