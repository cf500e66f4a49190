//! Copies of a world's state.

use quarrel::{Snapshot, World};

use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::world::QuarrelWorld;

/// All that decides a world's future, at one moment. Geometry is shared, not copied.
pub type QuarrelSnapshot = QuarrelHandle;

impl Object for Snapshot {
    const TYPE: Type = Type::Snapshot;
    const FIELD: &'static str = "snapshot";
}

/// Takes a snapshot in the place, and the memory, of an earlier one.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_snapshot_into(
    world: QuarrelWorld,
    snapshot: QuarrelSnapshot,
) -> QuarrelStatus {
    reading(world, |world| {
        Snapshot::write(snapshot, |snapshot| {
            world.snapshot_into(snapshot);
            Ok(())
        })
    })
}

/// Reads a stored form. One that is cut, altered, foreign or inconsistent is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_snapshot_from_bytes(
    bytes: *const u8,
    byte_count: u32,
    snapshot: *mut QuarrelSnapshot,
) -> QuarrelStatus {
    guard(|| {
        Out::new("snapshot", snapshot)?
            .put(Snapshot::from_bytes(array("bytes", bytes, byte_count)?)?.register()?)
    })
}

/// Lists the game's own bytes, which `quarrel_snapshot_to_bytes_with` put in a stored form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_snapshot_attachment(
    bytes: *const u8,
    byte_count: u32,
    items: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    guard(|| {
        let (_, attachment) = Snapshot::from_bytes_with(array("bytes", bytes, byte_count)?)?;
        List::new("items", items, capacity, count)?.fill(attachment.into_iter())
    })
}

/// The simulation version of the release that stored a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_snapshot_simulation_version_of(
    bytes: *const u8,
    byte_count: u32,
    version: *mut u32,
) -> QuarrelStatus {
    guard(|| {
        Out::new("version", version)?
            .put(Snapshot::simulation_version_of(array("bytes", bytes, byte_count)?)?)
    })
}

/// Makes a new world in the state of a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_from_snapshot(
    snapshot: QuarrelSnapshot,
    world: *mut QuarrelWorld,
) -> QuarrelStatus {
    guard(|| {
        let restored = Snapshot::read(snapshot, |snapshot| Ok(World::from_snapshot(snapshot)))?;
        Out::new("world", world)?.put(Session::new(restored).register()?)
    })
}
