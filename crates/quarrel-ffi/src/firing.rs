//! Firing many shots at once.

use quarrel::Shot;
use quarrel::options::Declared;

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::prediction::{QuarrelPrediction, register_all};
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

impl QuarrelShot {
    pub(crate) fn build(self) -> Outcome<Shot> {
        let mut shot = self.fill_shot(Shot::blank())?.station(self.station.build()?);
        set!(shot.goal(self.goal.build()?));
        Ok(shot)
    }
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

/// Fires a pattern from the position of `like`, round the direction of its velocity. The shots have
/// the pattern's kind and speed, and all else from `like`. `ids` gets the pattern's `count`, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire_pattern(
    world: QuarrelWorld,
    like: *const QuarrelShot,
    pattern: *const QuarrelPattern,
    ids: *mut QuarrelShotId,
) -> QuarrelStatus {
    changing(world, |world| {
        let fired =
            world.fire_pattern(read("like", like)?.build()?, read("pattern", pattern)?.build()?)?;
        Out::optional(ids, fired.len() as u32).fill(fired.into_iter().map(Id::to_c))
    })
}

/// As `quarrel_world_fire_pattern`, with each shot fired so many ticks late. `predictions` gets the
/// pattern's `count` of handles, which tell what happened; or it is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_fire_pattern_late(
    world: QuarrelWorld,
    like: *const QuarrelShot,
    pattern: *const QuarrelPattern,
    ticks: u64,
    predictions: *mut QuarrelPrediction,
) -> QuarrelStatus {
    changing(world, |world| {
        let (like, pattern) = (read("like", like)?.build()?, read("pattern", pattern)?.build()?);
        let flights = world.fire_pattern_late(like, pattern, ticks)?;
        let out = Out::optional(predictions, flights.len() as u32);
        if out.is_wanted() { register_all(flights, &out) } else { Ok(()) }
    })
}
