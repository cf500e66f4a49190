//! The calls that add, move, read and remove targets and obstacles.

use glam::{DQuat, DVec3};

use super::World;
use super::record::Call;
use super::state::State;
use crate::colliders::{Collider, Colliders};
use crate::geometry::Aabb;
use crate::math::Vector;
use crate::{
    ColliderId, Error, Event, IntoVector, Obstacle, ObstacleId, Pose, Result, Role, Shape, Target,
    TargetId, Waypoints,
};

/// A target or an obstacle, as of the end of the last tick.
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
}

impl World {
    /// Adds a target.
    pub fn add_target(&mut self, target: Target) -> Result<TargetId> {
        self.record(|| Call::AddTarget(target.clone()));
        let slot = self.state.colliders.next_handle().slot();
        self.change_slot(slot, |colliders, tick| colliders.add(target.0, TargetId, tick))
    }

    /// Adds an obstacle.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId> {
        self.record(|| Call::AddObstacle(obstacle.clone()));
        let slot = self.state.colliders.next_handle().slot();
        self.change_slot(slot, |colliders, tick| colliders.add(obstacle.0, ObstacleId, tick))
    }

    /// Removes a target or an obstacle. Shots that rest on it wake up.
    pub fn remove_collider(&mut self, id: impl Into<ColliderId>) -> Result<()> {
        let id = id.into();
        self.record(|| Call::RemoveCollider(id));
        if let ColliderId::Target(target) = id {
            self.state.lose_target(target);
        }
        self.edit_collider(id, Colliders::remove)
    }

    /// Teleports a target or an obstacle, which touches nothing on the way, and sets its motion.
    pub fn place(&mut self, id: impl Into<ColliderId>, pose: Pose) -> Result<()> {
        let id = id.into();
        self.record(|| Call::Place(id, pose));
        self.edit_collider(id, |colliders, id, tick| colliders.place(id, &pose, tick))
    }

    /// Moves a target or an obstacle in a straight line during the next tick, touching the shots
    /// on its way, and leaves it standing at `position`. Call it each tick to follow a game object.
    ///
    /// ```
    /// # use quarrel::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let player = world.add_target(Target::sphere([0.0, 0.0], 0.5))?;
    /// world.move_to(player, [0.25, 0.0])?;
    /// world.step_ticks(2)?;
    /// assert_eq!(world.collider(player)?.position.x, 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_to(&mut self, id: impl Into<ColliderId>, position: impl IntoVector) -> Result<()> {
        let (id, position) = (id.into(), Vector::of(position));
        self.record(|| Call::MoveTo(id, position));
        self.edit_collider(id, |colliders, id, tick| colliders.move_to(id, position, tick))
    }

    /// Sends a target or an obstacle along a route, from where it is now.
    pub fn follow(&mut self, id: impl Into<ColliderId>, waypoints: &Waypoints) -> Result<()> {
        let id = id.into();
        self.record(|| Call::Follow(id, waypoints.clone()));
        self.edit_collider(id, |colliders, id, tick| colliders.follow(id, waypoints, tick))
    }

    /// Makes the tile at `[column, row]` of a tile grid solid or empty.
    pub fn set_tile(
        &mut self,
        obstacle: ObstacleId,
        tile: [usize; 2],
        is_solid: bool,
    ) -> Result<()> {
        self.record(|| Call::SetTile(obstacle, tile, is_solid));
        let Shape::Tiles(tiles) = &self.state.colliders.get(obstacle.into())?.shape else {
            return Err(Error::invalid("obstacle", "is not a tile grid"));
        };
        tiles.check_tile(tile)?;
        if tiles.is_solid(tile) == is_solid {
            return Ok(());
        }
        let (colliders, id) = (&self.state.colliders, obstacle.into());
        let (collider, slot) = (colliders.get(id)?, colliders.handle(id)?.slot());
        if is_solid && collider.is_still() {
            let center =
                collider.position_in(0, 0.0, colliders.dt) + collider.turn_out(tiles.center(tile));
            self.state
                .edits
                .add(Aabb::between(center, center, Vector::splat(tiles.tile_size())), true);
        }
        self.change_part_of(slot, |colliders, tick| {
            colliders.change(id, tick, |collider| {
                if let Shape::Tiles(tiles) = &mut collider.shape {
                    tiles.flip(tile);
                }
            })
        })
    }

    /// The `[column, row]` of the tile that an event touched, if that is still solid.
    pub fn tile_of(&self, event: &Event) -> Option<[usize; 2]> {
        let colliders = &self.state.colliders;
        let collider = colliders.find(event.other()?)?;
        let Shape::Tiles(tiles) = &collider.shape else { return None };
        let inside = Vector::of(event.contact_point())
            - Vector::of(event.normal()) * (tiles.tile_size() / 1024.0);
        tiles.solid_at(collider.turn_in(
            inside - collider.position_in(event.tick(), event.fraction(), colliders.dt),
            true,
        ))
    }

    /// Puts a target or an obstacle on other collision layers. On none, nothing touches it.
    pub fn set_layers(&mut self, id: impl Into<ColliderId>, layers: u32) -> Result<()> {
        let id = id.into();
        self.record(|| Call::SetLayers(id, layers));
        self.edit_collider(id, |colliders, id, tick| {
            colliders.change(id, tick, |it| it.layers = layers)
        })
    }

    fn edit_collider(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Colliders, ColliderId, u64) -> Result<()>,
    ) -> Result<()> {
        let slot = self.state.colliders.handle(id)?.slot();
        self.change_slot(slot, |colliders, tick| edit(colliders, id, tick))
    }

    /// Makes a change, and tells the history and the caches.
    #[inline]
    fn change_slot<T>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Colliders, u64) -> Result<T>,
    ) -> Result<T> {
        let answer = self.change_part_of(slot, change)?;
        let State { colliders, edits, .. } = &mut self.state;
        if let Some(collider) = colliders.at(slot).filter(|it| it.is_still()) {
            edits.add(collider.aabb(0, 0, colliders.dt, colliders.is_flat), colliders.is_flat);
        }
        Ok(answer)
    }

    /// The same, but the caller tells sleeping shots where there is more to hit.
    fn change_part_of<T>(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Colliders, u64) -> Result<T>,
    ) -> Result<T> {
        let before = self.before_changing(slot);
        let answer = change(&mut self.state.colliders, self.state.tick)?;
        if let Some(before) = before {
            self.state.history.keep(self.state.tick, before);
        }
        self.note_change(slot);
        Ok(answer)
    }

    pub(super) fn note_change(&mut self, slot: u32) {
        self.broad.note_change(slot);
        self.lookaheads.note_change(slot);
    }

    /// A target's or an obstacle's state.
    pub fn collider(&self, id: impl Into<ColliderId>) -> Result<ColliderState<'_>> {
        self.state.colliders.get(id.into()).map(|collider| self.collider_state(collider))
    }

    /// All targets and obstacles.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderState<'_>> {
        self.state.colliders.iter().map(|collider| self.collider_state(collider))
    }

    fn collider_state<'a>(&self, collider: &'a Collider) -> ColliderState<'a> {
        let (tick, dt) = (self.state.tick, 1.0 / self.tick_rate());
        let frame = collider.motion.position_at(tick, dt);
        ColliderState {
            id: collider.id,
            shape: &collider.shape,
            position: collider.frame_offset().map_or(frame, |offset| frame - offset).public(),
            rotation: collider.rotation.map_or(DQuat::IDENTITY, |rotation| rotation.quaternion()),
            velocity: collider.motion.velocity_at(tick, dt).public(),
            route_left: collider.motion.route_left(tick, dt),
            role: collider.role,
            layers: collider.layers,
            tag: collider.tag,
        }
    }
}
