//! Levels from the files that artists export.

mod def;
mod piece;
mod placed;

use std::path::Path;
use std::sync::Arc;

use quarrel::{IntoRotation, IntoVector, Mesh, Obstacle, ObstacleId, World};

pub use self::def::LevelDef;
pub(crate) use self::def::Refusal;
pub use self::piece::Piece;
pub(crate) use self::placed::{Levels, PlacedLevel};
use crate::Problem;

/// The placed meshes of a glTF, GLB or OBJ file, and the names of its materials. Clones share its
/// memory.
///
/// ```
/// use quarrel::{Cast, World, WorldDef};
/// use quarrel_scene::Level;
///
/// let level = Level::from_bytes(b"usemtl oak\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3")?;
/// let mut world = World::new(WorldDef::default())?;
/// level.add_to(&mut world)?;
///
/// let hit = world.cast(Cast::new([1.0, 5.0, 1.0], [1.0, -5.0, 1.0]))?.unwrap();
/// assert_eq!(level.materials()[hit.material.unwrap() as usize], "oak");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) pieces: Arc<[Piece]>,
    pub(crate) materials: Arc<[String]>,
    /// In its meshes, of which a shared one counts once.
    pub(crate) triangles: usize,
}

impl Level {
    /// Reads a whole file, and the buffers that it names. [`LevelDef`] has the options.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problem> {
        LevelDef::new().load(path)
    }

    /// Reads the bytes of a whole file. They have no folder, so they can name no other files.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        LevelDef::new().read(bytes)
    }

    /// One mesh, at the origin.
    pub(crate) fn of_mesh(mesh: Mesh, materials: Vec<String>) -> Self {
        let (triangles, (name, position, rotation)) = (mesh.triangles().len(), Default::default());
        let pieces = [Piece { name, mesh, position, rotation }].into();
        Self { pieces, materials: materials.into(), triangles }
    }

    /// The same, with each piece's vertices in the frame of the whole, so that they can turn as one.
    pub(crate) fn in_one_frame(&self) -> quarrel::Result<Self> {
        let baked = |piece: &Piece| {
            let placed = |&vertex: &[f32; 3]| {
                let corner = Piece {
                    name: Default::default(),
                    mesh: piece.mesh.clone(),
                    position: vertex.into_vector(),
                    rotation: Default::default(),
                };
                corner.pose_in(piece.position, piece.rotation).0
            };
            if piece.position == Default::default() && piece.rotation == Default::default() {
                return Ok(piece.clone());
            }
            let mesh = Mesh::new(
                piece.mesh.vertices().iter().map(placed),
                piece.mesh.triangles().iter().copied(),
            )?;
            let materials = piece.mesh.materials();
            let mesh = if materials.is_empty() {
                mesh
            } else {
                mesh.with_materials(materials.iter().copied())?
            };
            let (position, rotation) = Default::default();
            Ok(Piece { mesh, position, rotation, ..piece.clone() })
        };
        Ok(Self {
            pieces: self.pieces.iter().map(baked).collect::<quarrel::Result<_>>()?,
            ..self.clone()
        })
    }

    /// At least one, in the order of the file's tree of nodes.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The name for each number in [`Mesh::materials`]. A material without a name has an empty
    /// one, and so have triangles without a material. It is empty if the file has no materials.
    pub fn materials(&self) -> &[String] {
        &self.materials
    }

    /// The level turned about its origin, and that origin then put at `position`. It shares this
    /// one's meshes.
    #[must_use]
    pub fn placed(&self, position: impl IntoVector, rotation: impl IntoRotation) -> Self {
        let (position, rotation) = (position.into_vector(), rotation.into_rotation());
        let pieces = self.pieces.iter().map(|piece| {
            let (position, rotation) = piece.pose_in(position, rotation);
            Piece { position, rotation, ..piece.clone() }
        });
        Self { pieces: pieces.collect(), ..self.clone() }
    }

    /// Adds an obstacle for each of its [pieces](Self::pieces), and returns their ids in that
    /// order. If the world refuses one, those before it are removed again.
    pub fn add_to(&self, world: &mut World) -> quarrel::Result<Vec<ObstacleId>> {
        self.add_with(world, Piece::obstacle)
    }

    /// As [`Level::add_to`], with obstacles of your making.
    ///
    /// ```
    /// # use quarrel::{World, WorldDef};
    /// # let level = quarrel_scene::Level::from_bytes(b"v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3")?;
    /// # let mut world = World::new(WorldDef::default())?;
    /// level.add_with(&mut world, |piece| piece.obstacle().sensor(piece.name() == "Water"))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_with(
        &self,
        world: &mut World,
        mut obstacle: impl FnMut(&Piece) -> Obstacle,
    ) -> quarrel::Result<Vec<ObstacleId>> {
        let mut ids = Vec::with_capacity(self.pieces.len());
        for piece in self.pieces() {
            match world.add_obstacle(obstacle(piece)) {
                Ok(id) => ids.push(id),
                Err(error) => {
                    ids.into_iter().rev().try_for_each(|id| world.remove_collider(id))?;
                    return Err(error);
                }
            }
        }
        Ok(ids)
    }
}
