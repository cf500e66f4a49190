//! Adding, moving and removing many colliders at once.

use quarrel::ColliderId;

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// An id that [`checked`] has passed.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Checked(QuarrelColliderId);

impl From<Checked> for ColliderId {
    #[inline]
    fn from(Checked(number): Checked) -> Self {
        collider_of(number).unwrap_or(Self::Game(number))
    }
}

unsafe fn checked<'a>(colliders: *const QuarrelColliderId, count: u32) -> Outcome<&'a [Checked]> {
    let ids = array("colliders", colliders.cast::<Checked>(), count)?;
    // With no way out of the loop, it runs in lanes.
    if !ids.iter().fold(true, |are_all, id| are_all & collider_of(id.0).is_some()) {
        for (index, id) in ids.iter().enumerate() {
            ColliderId::from_c("collider", id.0).map_err(|it| it.at("colliders", index))?;
        }
    }
    Ok(ids)
}

/// Adds all of `targets` in order, or none if one is refused. `ids` gets one for each, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_targets(
    world: QuarrelWorld,
    targets: *const QuarrelColliderDef,
    target_count: u32,
    ids: *mut QuarrelColliderId,
) -> QuarrelStatus {
    changing(world, |world| {
        let targets = Definitions::new("targets", targets, target_count)?
            .convert(QuarrelColliderDef::target)?;
        Out::optional(ids, target_count)
            .fill(world.add_targets(&targets)?.into_iter().map(Id::to_c))
    })
}

/// Removes all of `colliders`, or none if one is stale or named twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_remove_colliders(
    world: QuarrelWorld,
    colliders: *const QuarrelColliderId,
    collider_count: u32,
) -> QuarrelStatus {
    changing(world, |world| Ok(world.remove_colliders(checked(colliders, collider_count)?)?))
}

/// As `quarrel_world_move_to` for each collider and its position. If one is refused, none is moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_move_all(
    world: QuarrelWorld,
    colliders: *const QuarrelColliderId,
    positions: *const QuarrelVec3,
    collider_count: u32,
) -> QuarrelStatus {
    changing(world, |world| {
        let positions = array("positions", positions, collider_count)?;
        Ok(world.move_all(checked(colliders, collider_count)?, positions)?)
    })
}

/// As `quarrel_world_move_all`, and turns each to its rotation by the shorter way: one call poses the
/// hitboxes of any number of animated bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_pose_all(
    world: QuarrelWorld,
    colliders: *const QuarrelColliderId,
    positions: *const QuarrelVec3,
    rotations: *const QuarrelQuat,
    collider_count: u32,
) -> QuarrelStatus {
    changing(world, |world| {
        let positions = array("positions", positions, collider_count)?;
        let rotations = array("rotations", rotations, collider_count)?;
        Ok(world.pose_all(checked(colliders, collider_count)?, positions, rotations)?)
    })
}
