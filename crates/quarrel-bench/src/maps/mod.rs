//! Still geometry for fights: a generated building, a user's level, and shapes that trouble a tree.

pub(crate) mod cliffs;
mod file;
mod indoor;
mod triangles;

use quarrel::glam::{Quat, Vec3};
use quarrel::{Heightfield, Mesh, Obstacle, World, WorldDef};

pub(crate) use file::load;
pub(crate) use indoor::{ROOMS, indoor};
pub(crate) use triangles::Triangles;

use crate::Result;
use crate::level::triangulated;
use crate::population::GRAVITY;

/// Metres from the geometry to the bounds at which a shot is given up.
const MARGIN: f32 = 3.0;

/// Its clones share their geometry.
#[derive(Clone, Debug)]
enum Model {
    Mesh(Mesh),
    /// A square one.
    Heightfield(Heightfield),
}

#[derive(Clone, Debug)]
struct Instance {
    model: Model,
    position: Vec3,
    rotation: Quat,
}

impl Instance {
    fn of(mesh: &Mesh, position: Vec3, rotation: Quat) -> Self {
        Self { model: Model::Mesh(mesh.clone()), position, rotation }
    }

    fn obstacle(&self) -> Obstacle {
        let obstacle = match self.model.clone() {
            Model::Mesh(mesh) => Obstacle::mesh(mesh),
            Model::Heightfield(heights) => Obstacle::heightfield(heights),
        };
        obstacle.position(self.position).rotation(self.rotation)
    }

    fn add_to(&self, all: &mut Triangles) {
        let placed = |vertex: Vec3| self.position + self.rotation * vertex;
        match &self.model {
            Model::Mesh(mesh) => {
                all.append(mesh.vertices().iter().map(|&it| placed(it.into())), mesh.triangles());
            }
            Model::Heightfield(heights) => {
                let (vertices, faces) = triangulated(heights, heights.size()[0] as f32);
                all.append(vertices.into_iter().map(placed), &faces);
            }
        }
    }
}

/// A level that does not move, with y up.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    instances: Vec<Instance>,
    /// Those of all the instances, where they stand.
    pub triangles: Triangles,
    /// The least and the greatest corner of the space in which shots live.
    pub bounds: [Vec3; 2],
}

impl Map {
    fn new(instances: Vec<Instance>) -> Self {
        let mut triangles = Triangles::default();
        instances.iter().for_each(|instance| instance.add_to(&mut triangles));
        let corners = || triangles.vertices.iter().copied();
        let least = corners().fold(Vec3::INFINITY, Vec3::min);
        let greatest = corners().fold(Vec3::NEG_INFINITY, Vec3::max);
        Self { instances, triangles, bounds: [least - MARGIN, greatest + MARGIN] }
    }

    pub(crate) fn of_mesh(mesh: &Mesh) -> Self {
        Self::new(vec![Instance::of(mesh, Vec3::ZERO, Quat::IDENTITY)])
    }

    /// The ways in which a game might hand it over, each with its name: as one mesh, and as
    /// instances if it has several.
    pub(crate) fn forms(&self) -> Result<Vec<(&'static str, Self)>> {
        if self.instances.len() == 1 {
            return Ok(vec![("mesh", self.clone())]);
        }
        Ok(vec![("mesh", self.merged()?), ("instances", self.clone())])
    }

    pub(crate) fn merged(&self) -> Result<Self> {
        Ok(Self::of_mesh(&self.triangles.mesh()?))
    }

    /// A world on one thread, with an obstacle for each instance.
    pub(crate) fn world(&self) -> Result<World> {
        self.world_like(WorldDef::default())
    }

    pub(crate) fn world_like(&self, def: WorldDef) -> Result<World> {
        let [least, greatest] = self.bounds;
        let mut world = World::new(def.gravity(GRAVITY).bounds(least, greatest))?;
        world.set_threads(1);
        for instance in &self.instances {
            world.add_obstacle(instance.obstacle())?;
        }
        Ok(world)
    }
}
