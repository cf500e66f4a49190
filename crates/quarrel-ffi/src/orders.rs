//! Goals, commands and salvos for shots that steer.

use std::ffi::c_char;

use quarrel::{Command, ShotId, Station};

use crate::export::*;
use crate::generated::*;
use crate::goal::QuarrelGoal;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// An order to a shot that steers: one of `QUARREL_COMMAND_*`.
pub type QuarrelCommand = u32;
/// Ends a stage that waits for it, such as a held rocket's ready.
pub const QUARREL_COMMAND_LAUNCH: QuarrelCommand = 0;
/// Bursts the shot. A rocket obeys it only in cruise and terminal.
pub const QUARREL_COMMAND_DETONATE: QuarrelCommand = 1;

fn id(shot: QuarrelShotId) -> Outcome<ShotId> {
    ShotId::from_c("shot", shot)
}

unsafe fn give(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    command: impl FnOnce() -> Outcome<Command>,
    obeyed: *mut u32,
) -> QuarrelStatus {
    changing(world, |world| {
        Out::optional(obeyed, 1).put(world.command(id(shot)?, command()?)?.into())
    })
}

/// Gives a shot that steers a new goal, or none, from the next tick on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_set_goal(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    goal: *const QuarrelGoal,
) -> QuarrelStatus {
    changing(world, |world| match array("goal", goal, 1)?[0].build()? {
        Some(goal) => Ok(world.set_goal(id(shot)?, goal)?),
        None => Ok(world.clear_goal(id(shot)?)?),
    })
}

/// What a shot steers for now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_goal(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    goal: *mut QuarrelGoal,
) -> QuarrelStatus {
    reading(world, |world| Out::new("goal", goal)?.put(world.goal(id(shot)?)?.into()))
}

/// Gives a command, which acts at the start of the next tick. `obeyed` gets a flag, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_command(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    command: QuarrelCommand,
    obeyed: *mut u32,
) -> QuarrelStatus {
    give(world, shot, || choice("command", command, &[Command::Launch, Command::Detonate]), obeyed)
}

/// The command that makes a moving point the goal. A rocket ignores it while it is ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_command_target(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    position: QuarrelVec3,
    velocity: QuarrelVec3,
    obeyed: *mut u32,
) -> QuarrelStatus {
    give(
        world,
        shot,
        || Ok(Command::Target { position: position.get(), velocity: velocity.get() }),
        obeyed,
    )
}

/// A command as text: "MissileLaunch", "Target,x,y,z,vx,vy,vz" or "Detonate".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_command_text(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    text: *const c_char,
    obeyed: *mut u32,
) -> QuarrelStatus {
    give(world, shot, || Ok(crate::memory::text("text", text)?.parse()?), obeyed)
}

/// Replaces a live rocket's own settings, for the stages that it has yet to enter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_set_station(
    world: QuarrelWorld,
    shot: QuarrelShotId,
    station: *const QuarrelStation,
) -> QuarrelStatus {
    changing(world, |world| {
        Ok(world.set_station(id(shot)?, array("station", station, 1)?[0].build()?)?)
    })
}

/// Reads "boost ticks,wait ticks,kp,kd,burst distance", a tick being 1/60 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_parse_station(
    text: *const c_char,
    station: *mut QuarrelStation,
) -> QuarrelStatus {
    guard(|| {
        Out::new("station", station)?
            .put(crate::memory::text("text", text)?.parse::<Station>()?.export())
    })
}

/// Gives each rocket its station, with the wait that makes them all burst together if they are
/// launched before the next tick. Each flight is predicted for up to `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_time_salvo(
    world: QuarrelWorld,
    shots: *const QuarrelShot,
    shot_count: u32,
    seconds: f64,
    stations: *mut QuarrelStation,
) -> QuarrelStatus {
    reading(world, |world| {
        let out = Out::array("stations", stations, shot_count)?;
        let shots = Definitions::new("shots", shots, shot_count)?.convert(QuarrelShot::build)?;
        out.fill(world.time_salvo(&shots, seconds)?.iter().map(Export::export))
    })
}
