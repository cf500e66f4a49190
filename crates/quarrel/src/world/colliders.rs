//! The calls that add, move, read and remove targets and obstacles.

use glam::{DQuat, DVec3};

use super::World;
use crate::colliders::{Collider, Colliders, Placed, When};
use crate::defs::{
    ColliderId, Event, Material, Obstacle, ObstacleId, Pose, Role, Target, TargetId, Waypoints,
};
use crate::error::Result;
use crate::geometry::Shape;

use crate::replay::Call;
use crate::sim::State;

/// A target or an obstacle, as of the end of the last tick or else where the game has since
/// [moved](World::move_to) it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderState<'a> {
    /// Its id.
    pub id: ColliderId,
    /// Its shape, before it is turned and moved.
    pub shape: &'a Shape,
    /// Of the shape's origin, in metres.
    pub position: DVec3,
    /// About that origin.
    pub rotation: DQuat,
    /// Metres a second.
    pub velocity: DVec3,
    /// Metres to go to the last of its [`Waypoints`], and 0 once it is there. `None` if it has
    /// none, or repeats them.
    pub route_left: Option<f64>,
    /// What it is to shots.
    pub role: Role,
    /// The collision layers that it is on.
    pub layers: u32,
    /// The game's own number for it.
    pub tag: u64,
    /// How many more hits it [absorbs](crate::Target::absorbs), if it counts them.
    pub absorbs: Option<u32>,
}

impl<'a> ColliderState<'a> {
    fn of(collider: &'a Collider, state: &State) -> Self {
        let (tick, dt) = (state.tick, state.colliders.dt);
        let Placed { position, rotation } = state.colliders.placed(collider, When::Latest(tick));
        Self {
            id: collider.id,
            shape: &collider.shape,
            position: collider
                .shape
                .frame_offset(rotation)
                .map_or(position, |offset| position - offset)
                .public(),
            rotation: rotation.map_or(DQuat::IDENTITY, |rotation| rotation.quaternion()),
            velocity: collider.motion.velocity_at(tick, dt).public(),
            route_left: collider.motion.route_left(tick, dt),
            role: collider.role,
            layers: collider.layers,
            tag: collider.tag,
            absorbs: collider.absorbs,
        }
    }
}

impl World {
    /// Adds a target.
    pub fn add_target(&mut self, target: Target) -> Result<TargetId> {
        self.record(|| Call::AddTarget(target.clone()));
        let slot = self.sim.state.colliders.next_handle().slot();
        self.sim.change_slot(slot, |colliders, tick| colliders.add(target.def, TargetId, tick))
    }

    /// Adds the targets in their order, and returns their ids. If one is refused, none is added.
    pub fn add_targets(&mut self, targets: &[Target]) -> Result<Vec<TargetId>> {
        let State { colliders, tick, .. } = &self.sim.state;
        colliders.check_room("targets", targets.len())?;
        for (index, target) in targets.iter().enumerate() {
            colliders
                .check_target(&target.def, *tick)
                .map_err(|it| it.about(format_args!("target {index}")))?;
        }
        targets.iter().map(|target| self.add_target(target.clone())).collect()
    }

    /// Adds an obstacle.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId> {
        self.record(|| Call::AddObstacle(obstacle.clone()));
        let slot = self.sim.state.colliders.next_handle().slot();
        self.sim.change_slot(slot, |colliders, tick| colliders.add(obstacle.def, ObstacleId, tick))
    }

    /// Removes a target or an obstacle. Shots that rest on it wake up.
    pub fn remove_collider(&mut self, collider: impl Into<ColliderId>) -> Result<()> {
        let id = collider.into();
        self.record(|| Call::RemoveCollider(id));
        if let ColliderId::Target(target) = id {
            self.sim.state.lose_target(target);
        }
        self.sim.edit_collider(id, Colliders::remove)
    }

    /// Removes all these targets or obstacles. If one is stale or named twice, none is removed.
    pub fn remove_colliders<Id: Into<ColliderId> + Copy>(
        &mut self,
        colliders: &[Id],
    ) -> Result<()> {
        self.sim.check_distinct(colliders.iter().map(|&id| id.into()))?;
        colliders.iter().try_for_each(|&id| self.remove_collider(id))
    }

    /// Gives a target another radius and, if it is a capsule, another `length` between the centres of
    /// its two ends. Its own centre stays where it is. A sphere's length is 0.
    pub fn resize(&mut self, target: TargetId, radius: f64, length: f64) -> Result<()> {
        self.record(|| Call::Resize(target, radius, length));
        self.sim.resize(target, radius, length)
    }

    /// Sets how many more hits a target or an obstacle [absorbs](Target::absorbs). With none given, it
    /// takes any number.
    pub fn set_absorbs(
        &mut self,
        collider: impl Into<ColliderId>,
        hits: Option<u32>,
    ) -> Result<()> {
        let id = collider.into();
        self.record(|| Call::SetAbsorbs(id, hits));
        self.sim.set_absorbs(id, hits)
    }

    /// Teleports a target or an obstacle, which touches nothing on the way, and sets its motion.
    pub fn place(&mut self, collider: impl Into<ColliderId>, pose: Pose) -> Result<()> {
        let id = collider.into();
        self.record(|| Call::Place(id, pose));
        self.sim.edit_collider(id, |colliders, id, tick| colliders.place(id, &pose, tick))
    }

    /// Sends a target or an obstacle along a route, from where it is now.
    pub fn follow(&mut self, collider: impl Into<ColliderId>, waypoints: &Waypoints) -> Result<()> {
        let id = collider.into();
        self.record(|| Call::Follow(id, waypoints.clone()));
        self.sim.edit_collider(id, |colliders, id, tick| colliders.follow(id, waypoints, tick))
    }

    /// Makes the tile at `[column, row]` of a tile grid solid or empty.
    pub fn set_tile(
        &mut self,
        obstacle: ObstacleId,
        tile: [usize; 2],
        is_solid: bool,
    ) -> Result<()> {
        self.record(|| Call::SetTile(obstacle, tile, is_solid));
        self.sim.set_tile(obstacle, tile, is_solid)
    }

    /// The `[column, row]` of the tile that an event touched, if that is still solid.
    pub fn tile_of(&self, event: &Event) -> Option<[usize; 2]> {
        self.sim.tile_of(event)
    }

    /// Says what the triangles of a mesh are made of, by their [material numbers](crate::Mesh::with_materials).
    /// A triangle whose number is past the list keeps the obstacle's own material.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
    /// let floor = Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])?.with_materials([0, 1])?;
    /// let floor = world.add_obstacle(Obstacle::mesh(floor))?;
    /// let (stone, mud) = (Material::new(), Material::new().restitution_scale(0.0));
    /// world.set_materials(floor, &[stone, mud])?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_materials(&mut self, obstacle: ObstacleId, materials: &[Material]) -> Result<()> {
        self.record(|| Call::SetMaterials(obstacle, materials.to_vec()));
        self.sim.set_materials(obstacle, materials)
    }

    /// Puts a target or an obstacle on other collision layers. On none, nothing touches it.
    pub fn set_layers(&mut self, collider: impl Into<ColliderId>, layers: u32) -> Result<()> {
        let id = collider.into();
        self.record(|| Call::SetLayers(id, layers));
        self.sim.edit_collider(id, |colliders, id, tick| {
            colliders.change(id, tick, |it| it.layers = layers)
        })
    }

    /// A target's or an obstacle's state.
    pub fn collider(&self, collider: impl Into<ColliderId>) -> Result<ColliderState<'_>> {
        self.sim
            .state
            .colliders
            .get(collider.into())
            .map(|collider| ColliderState::of(collider, &self.sim.state))
    }

    /// All targets and obstacles.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderState<'_>> {
        self.sim.state.colliders.iter().map(|collider| ColliderState::of(collider, &self.sim.state))
    }
}
