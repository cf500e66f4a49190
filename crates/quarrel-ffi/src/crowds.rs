//! Adding, moving and removing many colliders at once.

use quarrel::{ColliderId, SureMoves};

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// One that is of no collider stands for one of the game's, which every call on a batch refuses.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Unchecked(QuarrelColliderId);

impl From<Unchecked> for ColliderId {
    #[inline]
    fn from(Unchecked(number): Unchecked) -> Self {
        collider_of(number).unwrap_or(Self::Game(number))
    }
}

/// Makes a call on a batch of ids. Only if that is refused does it look for one of another type.
#[inline]
unsafe fn on_batch(
    colliders: *const QuarrelColliderId,
    count: u32,
    call: impl FnOnce(&[Unchecked]) -> quarrel::Result<()>,
) -> Outcome {
    let ids = array("colliders", colliders.cast::<Unchecked>(), count)?;
    call(ids).or_else(|error| {
        for (index, id) in ids.iter().enumerate() {
            ColliderId::from_c("collider", id.0).map_err(|it| it.at("colliders", index))?;
        }
        Err(error.into())
    })
}

/// The moves that a world is sure to take, for a binding that gathers single ones into batches. They are those
/// of a target whose key, `id ^ mark`, is not 0 and is `keys[key >> 32]`, to a point within `reach` of that key's
/// place and within `extent` of the origin. The arrays are borrowed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuarrelSureMoves {
    /// Its size in bytes.
    pub struct_size: u32,
    /// Of the keys.
    pub count: u32,
    /// What takes an id to its key.
    pub mark: u64,
    /// In metres.
    pub reach: f64,
    /// In metres.
    pub extent: f64,
    /// By index.
    pub keys: *const u64,
    /// For each key: x, y, z and a spare number.
    pub places: *const f32,
}

growable!(QuarrelSureMoves.places);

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
    changing(world, |world| on_batch(colliders, collider_count, |ids| world.remove_colliders(ids)))
}

/// As `quarrel_world_move_to`, and tells which moves may follow with no need to hear of an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_move_to_and_foresee(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    position: QuarrelVec3,
    sure: *mut QuarrelSureMoves,
    struct_size: u32,
) -> QuarrelStatus {
    changing(world, |world| {
        let out = Out::sized("sure", sure, struct_size)?;
        world.move_to(ColliderId::from_c("collider", collider)?, position.get())?;
        let SureMoves { keys, places, reach, extent } = world.sure_moves();
        out.put(QuarrelSureMoves {
            struct_size,
            count: keys.len() as u32,
            mark: Type::Target.mark(0),
            reach: reach.into(),
            extent: extent.into(),
            keys: keys.as_ptr(),
            places: places.as_ptr().cast(),
        })
    })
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
        on_batch(colliders, collider_count, |ids| world.move_all(ids, positions))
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
        on_batch(colliders, collider_count, |ids| world.pose_all(ids, positions, rotations))
    })
}
