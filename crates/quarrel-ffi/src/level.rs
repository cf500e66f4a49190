//! Waypoints, tiles and casts in batches.

use quarrel::{ColliderId, ObstacleId, Waypoints};

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// Sends a collider through waypoints at a steady speed, from where it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_follow(
    world: QuarrelWorld,
    collider: QuarrelColliderId,
    waypoints: *const QuarrelVec3,
    waypoint_count: u32,
    speed: f64,
    repeat: QuarrelRepeat,
) -> QuarrelStatus {
    changing(world, |world| {
        let points = array("waypoints", waypoints, waypoint_count)?.iter().map(|it| it.get());
        let repeat = word("repeat", repeat)?;
        Ok(world.follow(
            ColliderId::from_c("collider", collider)?,
            &Waypoints::new(points, speed).repeat(repeat),
        )?)
    })
}

/// Makes one tile of an obstacle's grid solid or empty, by a flag.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_tile(
    world: QuarrelWorld,
    obstacle: QuarrelColliderId,
    column: u32,
    row: u32,
    solid: u32,
) -> QuarrelStatus {
    changing(world, |world| {
        let (obstacle, tile) =
            (ObstacleId::from_c("obstacle", obstacle)?, [column as usize, row as usize]);
        Ok(world.set_tile(obstacle, tile, flag("solid", solid)?)?)
    })
}

/// The tile that the event at this index touched; `QUARREL_NO_ANSWER` unless it is still solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_tile_of(
    world: QuarrelWorld,
    event: u32,
    column: *mut u32,
    row: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let (column, row) = (Out::new("column", column)?, Out::new("row", row)?);
        let past = || Refusal::invalid("event", format_args!("is {event}, past the last event"));
        let [x, y] = answer(world.tile_of(world.events().get(event as usize).ok_or_else(past)?))?;
        column.put(x as u32).and(row.put(y as u32))
    })
}

/// As `quarrel_world_cast` for each of `casts`: faster than one by one, and with the same bits.
/// `hits` gets one for each, whose `collider_type` is `QUARREL_COLLIDER_NONE` if the way is clear.
/// If a cast is refused, `hits` stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_cast_all(
    world: QuarrelWorld,
    casts: *const QuarrelCast,
    cast_count: u32,
    hits: *mut QuarrelCastHit,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let out = Out::sized_array("hits", hits, struct_size, cast_count)?;
        let casts = Definitions::new("casts", casts, cast_count)?.convert(QuarrelCast::build)?;
        let mut hits = Vec::new();
        world.cast_all(&casts, &mut hits)?;
        let clear = QuarrelCastHit {
            triangle: QUARREL_NO_COUNT,
            material: QUARREL_NO_COUNT,
            ..Growable::zeroed()
        };
        out.fill(hits.iter().map(|hit| hit.as_ref().map_or(clear, Export::export)))
    })
}
