//! Making a world, and running it.

use quarrel::{World, WorldDef};

use crate::export::*;
use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;

/// Shots in flight, and all that they can touch.
pub type QuarrelWorld = QuarrelHandle;

impl QuarrelWorldDef {
    pub(crate) fn build(self) -> Outcome<WorldDef> {
        self.fill_world_def(
            WorldDef::default().bounds(self.bounds_min.get(), self.bounds_max.get()),
        )
    }
}

/// Makes an empty world at time 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_new(
    def: *const QuarrelWorldDef,
    world: *mut QuarrelWorld,
) -> QuarrelStatus {
    guard(|| {
        let (def, out) = (read("def", def)?, Out::new("world", world)?);
        let mut world = World::new(def.build()?)?;
        world.set_threads(def.threads as usize);
        out.put(Session::new(world).register()?)
    })
}

/// Runs so many ticks. The events then cover them all.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_step(world: QuarrelWorld, ticks: u64) -> QuarrelStatus {
    changing(world, |world| Ok(world.step_ticks(ticks)?))
}

/// Reads the world's clock, counts and settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_state(
    world: QuarrelWorld,
    state: *mut QuarrelWorldState,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| Out::sized("state", state, struct_size)?.put(world.export()))
}

/// Releases with the same simulation version give the same bits and hashes for the same calls.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_simulation_version() -> u32 {
    quarrel::SIMULATION_VERSION
}
