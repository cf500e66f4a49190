//! The calls that a scene makes on its world in a game's place.

use std::sync::Arc;

use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, KindId, ObstacleId, Pose, Region, ShotChange, ShotState, World};

use crate::level::PlacedLevel;

#[derive(Debug)]
pub(crate) struct Action {
    /// It is taken before this tick runs.
    pub tick: u64,
    /// Its `type` in the scene.
    pub name: String,
    pub call: Call,
}

#[derive(Debug)]
pub(crate) enum Call {
    Count(Region),
    End(Region),
    Reflect(Region, ShotChange),
    Change(Region, ShotChange),
    SetTile(ObstacleId, [usize; 2], bool),
    Move(ColliderId, DVec3, Option<DQuat>),
    Teleport(ColliderId, Teleport),
    MoveLevel(Arc<PlacedLevel>, DVec3, Option<DQuat>),
    TeleportLevel(Arc<PlacedLevel>, Teleport),
    TimeScale(KindId, f64),
}

/// A pose whose parts can be read, so that each piece of a level can be given its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Teleport {
    pub position: DVec3,
    pub velocity: DVec3,
    pub acceleration: DVec3,
    pub rotation: Option<DQuat>,
}

impl Teleport {
    pub(crate) fn pose(&self) -> Pose {
        let pose = Pose::at(self.position).velocity(self.velocity).acceleration(self.acceleration);
        self.rotation.map_or(pose, |rotation| pose.rotation(rotation))
    }
}

impl Call {
    /// A call on a region returns the shots that it caught, as they were.
    pub(crate) fn make(&self, world: &mut World) -> quarrel::Result<Option<Vec<ShotState>>> {
        match *self {
            Self::Count(ref region) => world.shots_in(region).map(Some),
            Self::End(ref region) => world.end_shots_in(region).map(Some),
            Self::Reflect(ref region, change) => world.reflect_shots_in(region, change).map(Some),
            Self::Change(ref region, change) => world.change_shots_in(region, change).map(Some),
            Self::SetTile(grid, tile, solid) => world.set_tile(grid, tile, solid).map(|()| None),
            Self::Move(id, position, None) => world.move_to(id, position).map(|()| None),
            Self::Move(id, position, Some(turn)) => {
                world.pose_all(&[id], &[position], &[turn]).map(|()| None)
            }
            Self::Teleport(id, to) => world.place(id, to.pose()).map(|()| None),
            Self::MoveLevel(ref level, position, turn) => {
                level.move_to(world, position, turn).map(|()| None)
            }
            Self::TeleportLevel(ref level, to) => level.place(world, &to).map(|()| None),
            Self::TimeScale(kind, scale) => world.set_time_scale(kind, scale).map(|()| None),
        }
    }
}
