//! A check that a game can be rolled back.

use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::world::QuarrelWorld;

/// Plays every tick again after rolling back, to find state that a rollback would miss. It is a tool
/// for testing: each tick costs as much as one more than its depth.
pub type QuarrelRollbackCheck = QuarrelHandle;

/// The game keeps its own state, by the world's tick.
pub(crate) type RollbackCheck = quarrel::RollbackCheck<()>;

impl Object for RollbackCheck {
    const TYPE: Type = Type::RollbackCheck;
    const FIELD: &'static str = "check";
}

/// Makes a check that rolls back by `depth` ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_rollback_check_new(
    depth: u32,
    check: *mut QuarrelRollbackCheck,
) -> QuarrelStatus {
    guard(|| Out::new("check", check)?.hand_over(RollbackCheck::new(depth as usize)?))
}

/// Call it in a loop, once for each new tick. While it sets the flag `plays`, put the game's own state
/// back to how it was at the world's tick, make every change of that tick, and step once. When the
/// loop ends, ask `quarrel_rollback_check_divergence`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_rollback_check_next_tick(
    check: QuarrelRollbackCheck,
    world: QuarrelWorld,
    plays: *mut u32,
) -> QuarrelStatus {
    changing(world, |world| {
        RollbackCheck::write(check, |check| {
            Out::new("plays", plays)?.put(check.next_tick(world, &mut ()).into())
        })
    })
}
