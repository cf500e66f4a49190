//! Recordings of all that a game does to a world.

use quarrel::{Inputs, Recording, World};

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::world::QuarrelWorld;

fn recording_of(world: &World) -> Outcome<&Recording> {
    world.recording().ok_or_else(|| out_of_turn("is not being recorded"))
}

/// Lists the bytes of the recording so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_recording(
    world: QuarrelWorld,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        List::new("bytes", bytes, capacity, count)?
            .fill(recording_of(world)?.to_bytes().into_iter())
    })
}

/// Ends the recording, if there is one, and drops it.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_stop_recording(world: QuarrelWorld) -> QuarrelStatus {
    changing(world, |world| {
        world.stop_recording();
        Ok(())
    })
}

/// Lists the bytes of the recorded calls since the world last came to `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_inputs_since(
    world: QuarrelWorld,
    tick: u64,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let inputs = recording_of(world)?.inputs_since(tick)?;
        List::new("bytes", bytes, capacity, count)?.fill(inputs.to_bytes().into_iter())
    })
}

/// Makes those calls on a world that is as the recorded one was then. If a tick's hash differs, they
/// are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_apply(
    world: QuarrelWorld,
    bytes: *const u8,
    byte_count: u32,
) -> QuarrelStatus {
    changing(world, |world| {
        Ok(world.apply(&Inputs::from_bytes(array("bytes", bytes, byte_count)?)?)?)
    })
}

/// Plays a recording on a new world, to its end or until that differs from the recorded one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_from_recording(
    bytes: *const u8,
    byte_count: u32,
    world: *mut QuarrelWorld,
    replay: *mut QuarrelReplay,
    struct_size: u32,
) -> QuarrelStatus {
    guard(|| {
        let (world, out) = (Out::new("world", world)?, Out::sized("replay", replay, struct_size)?);
        let recording = Recording::from_bytes(array("bytes", bytes, byte_count)?)?;
        let replay = recording.replay();
        let divergence = replay.divergence.as_ref();
        let (tick, shot, tag) = divergence.map(|it| (it.tick, it.shot, it.tag)).unwrap_or_default();
        world.put(Session::new(replay.world).register()?)?;
        out.put(QuarrelReplay {
            struct_size,
            is_cut_short: recording.is_cut_short().into(),
            diverged: divergence.is_some().into(),
            simulation_version: recording.simulation_version(),
            tick,
            shot: shot.map_or(0, Id::to_c),
            tag,
        })
    })
}
