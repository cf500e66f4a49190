//! Targets and obstacles that follow their entities.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::prelude::*;
use quarrel::glam::{DQuat, DVec3};
use quarrel::{ColliderId, Obstacle, Pose, Shape, Target};

use crate::links::Links;
use crate::{Quarrel, QuarrelEmitter, Refused};

/// Makes an entity a target. With a `Transform`, the target's position and rotation are relative to
/// the entity, which it follows; its size is not scaled. Without one, it moves as it is defined to.
#[derive(Component, Clone, Debug)]
pub struct QuarrelTarget(pub Target);

/// Makes an entity an obstacle. It is placed as a [`QuarrelTarget`] is.
#[derive(Component, Clone, Debug)]
pub struct QuarrelObstacle(pub Obstacle);

/// Makes the next move of this entity's collider, and of its descendants', a jump that touches
/// nothing on the way. The plugin then removes it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Teleported;

/// How a collider sits on its entity, and what the engine was last told.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    offset: DVec3,
    turn: DQuat,
    /// `None` until it is first placed.
    position: Option<DVec3>,
    rotation: DQuat,
    is_moving: bool,
    is_turning: bool,
    /// A target that is the same however it is turned.
    is_ball: bool,
    /// A point that only carries an emitter.
    is_mount: bool,
}

/// Where entities are now. `GlobalTransform` will not do: it is a frame old in the fixed schedule.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    helper: TransformHelper<'w, 's>,
    parents: Query<'w, 's, &'static ChildOf>,
    transforms: Query<'w, 's, &'static Transform>,
}

impl Places<'_, '_> {
    /// As in Bevy's own propagation, an ancestor with no `Transform` carries nothing.
    pub(crate) fn of(&self, entity: Entity) -> Option<GlobalTransform> {
        let local = self.transforms.get(entity).ok()?;
        Some(self.helper.compute_global_transform(entity).unwrap_or_else(|_| (*local).into()))
    }

    /// The entity, and then its ancestors.
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }
}

type Mounts = (With<QuarrelEmitter>, With<Transform>, Without<QuarrelTarget>);

#[derive(SystemParam)]
pub(crate) struct Definitions<'w, 's> {
    targets: Query<'w, 's, (Entity, Ref<'static, QuarrelTarget>)>,
    obstacles: Query<'w, 's, (Entity, Ref<'static, QuarrelObstacle>)>,
    mounts: Query<'w, 's, Entity, Mounts>,
}

pub(crate) fn sync(
    mut quarrel: ResMut<Quarrel>,
    defs: Definitions,
    places: Places,
    teleported: Query<Entity, With<Teleported>>,
    mut refusals: MessageWriter<Refused>,
    mut commands: Commands,
) {
    let Quarrel { world, targets, obstacles, .. } = &mut *quarrel;
    let gone_targets = targets.forget(|it| !defs.targets.contains(it) && !defs.mounts.contains(it));
    for id in gone_targets.into_iter().chain(obstacles.forget(|it| !defs.obstacles.contains(it))) {
        // The game may have removed it already.
        let _ = world.remove_collider(id);
    }

    let mut update = |links: &mut Links<_, _>, entity, new: Option<New>| {
        let jumps =
            !teleported.is_empty() && places.lineage(entity).any(|it| teleported.contains(it));
        let added = new.map_or(Ok(()), |new| replace(world, links, entity, new));
        let outcome = added.and_then(|()| match (links.get_mut(entity), places.of(entity)) {
            (Some(link), Some(place)) => link.data.follow(world, link.id, &place, jumps),
            _ => Ok(()),
        });
        if let Err(error) = outcome {
            // One that could never be placed would stand at the origin, where nothing is drawn.
            let is_unplaced = links.get(entity).is_some_and(|link| link.data.position.is_none());
            if is_unplaced || error.kind() == quarrel::ErrorKind::StaleId {
                links.unlink(entity).map(|id| world.remove_collider(id));
            }
            refusals.write(Refused::logged(Some(entity), error));
        }
    };
    for (entity, def) in &defs.obstacles {
        let is_new = def.is_changed() || !obstacles.knows(entity);
        update(obstacles, entity, is_new.then_some(New::Obstacle(&def.0)));
    }
    for (entity, def) in &defs.targets {
        let is_new = def.is_changed() || !targets.knows(entity);
        update(targets, entity, is_new.then_some(New::Target(&def.0)));
    }
    for entity in &defs.mounts {
        let was_target = targets.get(entity).is_some_and(|link| !link.data.is_mount);
        let is_new = was_target || !targets.knows(entity);
        update(targets, entity, is_new.then_some(New::Mount));
    }
    for entity in &teleported {
        commands.entity(entity).try_remove::<Teleported>();
    }
}

#[derive(Clone, Copy)]
enum New<'a> {
    Target(&'a Target),
    Obstacle(&'a Obstacle),
    Mount,
}

fn replace(
    world: &mut quarrel::World,
    links: &mut Links<ColliderId, Placement>,
    entity: Entity,
    new: New,
) -> quarrel::Result<()> {
    links.unlink(entity).map(|old| world.remove_collider(old));
    let id: ColliderId = match new {
        New::Target(target) => world.add_target(target.clone())?.into(),
        New::Obstacle(obstacle) => world.add_obstacle(obstacle.clone())?.into(),
        New::Mount => world.add_target(Target::sphere(DVec3::ZERO, 0.0).layers(0))?.into(),
    };
    let local = world.collider(id)?;
    let placement = Placement {
        offset: local.position,
        turn: local.rotation,
        position: None,
        rotation: local.rotation,
        is_moving: false,
        is_turning: false,
        is_ball: !matches!(new, New::Obstacle(_)) && matches!(local.shape, Shape::Sphere { .. }),
        is_mount: matches!(new, New::Mount),
    };
    links.link(entity, id, placement);
    Ok(())
}

impl Placement {
    /// Sweeps from the last pose to this one during the tick. It is given as a velocity and a spin, which
    /// it keeps, so that aims and predictions lead it.
    fn follow(
        &mut self,
        world: &mut quarrel::World,
        id: ColliderId,
        place: &GlobalTransform,
        jumps: bool,
    ) -> quarrel::Result<()> {
        let position = place.affine().as_daffine3().transform_point3(self.offset);
        let rotation = rotation_of(place) * self.turn;
        let turns = rotation != self.rotation;
        if self.position == Some(position) && !turns && !self.is_moving && !self.is_turning {
            return Ok(());
        }
        let from = self.position.filter(|_| !jumps).unwrap_or(position);
        let velocity = (position - from) * world.tick_rate();
        // No tick can sweep faster than this, so such a move is a jump too.
        let sweeps = velocity.length() < quarrel::limits::SPEED;
        let pose = if sweeps { Pose::at(from).velocity(velocity) } else { Pose::at(position) };
        let swings = turns && sweeps && !jumps && !self.is_ball && self.position.is_some();
        // So is a turn that is no spin the engine takes. If its end is at fault, the jump says so.
        let is_turning = swings && {
            let spin = turn_between(self.rotation, rotation) * world.tick_rate();
            world.place(id, pose.rotation(self.rotation).angular_velocity(spin)).is_ok()
        };
        if !is_turning {
            world
                .place(id, if turns || self.is_turning { pose.rotation(rotation) } else { pose })?;
        }
        let is_moving = from != position;
        *self = Self { position: Some(position), rotation, is_moving, is_turning, ..*self };
        Ok(())
    }
}

/// The axis times the angle, by the shorter way.
fn turn_between(from: DQuat, to: DQuat) -> DVec3 {
    let turn = to * from.inverse();
    (turn * turn.w.signum()).to_scaled_axis()
}

/// A scale of zero, as at the start of a pop-in, leaves no rotation to read.
pub(crate) fn rotation_of(place: &GlobalTransform) -> DQuat {
    let axes = place.affine().matrix3;
    if axes.determinant() == 0.0 {
        DQuat::IDENTITY
    } else {
        place.rotation().as_dquat().normalize()
    }
}
