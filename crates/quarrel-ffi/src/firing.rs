//! Firing shots, and reading and changing live ones.

use quarrel::ShotId;

use crate::handles::{Id, QuarrelShotId};
use crate::memory::{Definitions, Out, array, read};
use crate::session::{changing, reading};
use crate::shot::{QuarrelShot, QuarrelShotChange};
use crate::shot_state::{QuarrelFlightReport, QuarrelShotState};
use crate::status::{Outcome, QuarrelStatus};
use crate::values::QuarrelVec3;
use crate::world::QuarrelWorld;

pub(crate) fn id(shot: QuarrelShotId) -> Outcome<ShotId> {
    ShotId::from_c("shot", shot)
}

/// Fires a shot, which starts to move in the next tick. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    id: *mut QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |world| {
        Out::optional(id, 1).put(world.fire(read("shot", shot)?.build()?)?.to_c())
    })
}

/// Fires all of `shots` in order, or none if one is refused. `ids` gets one for each, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire_all(
    world: QuarrelWorld,
    shots: *const QuarrelShot,
    shot_count: u32,
    ids: *mut QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |world| {
        let shots = Definitions::new("shots", shots, shot_count)?;
        // Too many are refused before any is read.
        if shot_count as usize <= world.room() {
            shots.map(QuarrelShot::build).try_for_each(|shot| shot.map(drop))?;
        }
        // Each is made when it is needed: as a list, they would take several times their memory.
        let build = |index: usize| shots.get(index)?.build();
        let each = (0..shot_count as usize).map(|index| build(index).expect("it was built before"));
        Out::optional(ids, shot_count).fill(world.fire_all(each)?.into_iter().map(Id::to_c))
    })
}

/// As `quarrel_world_fire_all`, for shots that are all `like` one but for their positions,
/// velocities and tags. `tags` may be NULL, to give each the tag of `like`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire_like(
    world: QuarrelWorld,
    like: *const QuarrelShot,
    positions: *const QuarrelVec3,
    velocities: *const QuarrelVec3,
    tags: *const u64,
    shot_count: u32,
    ids: *mut QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |world| {
        let like = read("like", like)?;
        let positions = array("positions", positions, shot_count)?;
        let velocities = array("velocities", velocities, shot_count)?;
        let tags = array("tags", tags, if tags.is_null() { 0 } else { shot_count })?;
        let fired = world.fire_like(like.build()?, positions, velocities, tags)?;
        if ids.is_null() {
            Ok(())
        } else {
            Out::optional(ids, shot_count).fill(fired.map(Id::to_c))
        }
    })
}

/// Reads a live shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    state: *mut QuarrelShotState,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        Out::sized("state", state, struct_size)?.put((&world.shot(id(shot)?)?).into())
    })
}

/// Changes a live shot. A new position, velocity, spin or kind wakes it, and frees it if it is stuck.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    change: *const QuarrelShotChange,
) -> QuarrelStatus {
    changing(world, |world| Ok(world.change_shot(id(shot)?, read("change", change)?.build()?)?))
}

/// Ends a shot at once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_shot(
    world: QuarrelWorld,
    shot: QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |world| Ok(world.remove_shot(id(shot)?)?))
}

/// The report of a shot that keeps one, while it lives or if it ended in the latest ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_flight_report(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    report: *mut QuarrelFlightReport,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        Out::sized("report", report, struct_size)?.put((&world.flight_report(id(shot)?)?).into())
    })
}

/// The least tick rate at which this shot starts out accurate. It is stable at any rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_tick_rate_needed(
    world: QuarrelWorld,
    shot: *const QuarrelShot,
    tick_rate: *mut f64,
) -> QuarrelStatus {
    reading(world, |world| {
        Out::new("tick_rate", tick_rate)?
            .put(world.tick_rate_needed(&read("shot", shot)?.build()?)?)
    })
}
