//! Patterns of shots, and what fires them.

use quarrel::{Emitter, EmitterId, KindId, Pattern};

use crate::generated::*;
use crate::handles::*;
use crate::memory::*;
use crate::session::*;
use crate::status::*;
use crate::values::*;
use crate::world::QuarrelWorld;

/// How a volley lies round its heading: one of `QUARREL_LAYOUT_*`.
pub type QuarrelLayout = u32;
/// Evenly all round the axis, the first along the heading. With a `twist`, a spiral.
pub const QUARREL_LAYOUT_RING: QuarrelLayout = 0;
/// Evenly over `angle`, across the axis.
pub const QUARREL_LAYOUT_FAN: QuarrelLayout = 1;
/// Evenly through a cone that is `angle` wide. In 2D, a fan.
pub const QUARREL_LAYOUT_CONE: QuarrelLayout = 2;
/// Evenly in all directions. In 2D, a ring.
pub const QUARREL_LAYOUT_SPHERE: QuarrelLayout = 3;

impl QuarrelPattern {
    pub(crate) fn build(self) -> Outcome<Pattern> {
        let (kind, count) = (KindId::from_c("kind", self.kind)?, self.count as usize);
        let pattern = match self.layout {
            QUARREL_LAYOUT_RING => Pattern::ring(kind, count),
            QUARREL_LAYOUT_FAN => Pattern::fan(kind, count, self.angle),
            QUARREL_LAYOUT_CONE => Pattern::cone(kind, count, self.angle),
            QUARREL_LAYOUT_SPHERE => Pattern::sphere(kind, count),
            other => return Err(no_such_choice("layout", other, QUARREL_LAYOUT_SPHERE)),
        };
        let has_angle = matches!(self.layout, QUARREL_LAYOUT_FAN | QUARREL_LAYOUT_CONE);
        only_with!(self: Self, { angle if has_angle => "a `layout` of fan or cone"; });
        self.fill_pattern(pattern)
    }
}

pub(crate) unsafe fn build(
    def: *const QuarrelEmitterDef,
    pattern: *const QuarrelPattern,
) -> Outcome<Emitter> {
    let def = read("def", def)?;
    only_with!(def: QuarrelEmitterDef, {
        burst_pause if def.burst_volleys != QUARREL_NO_NUMBER => "`burst_volleys`";
    });
    let emitter =
        def.fill_emitter(Emitter::new(read("pattern", pattern)?.build()?, def.position.get()))?;
    Ok(given_number(def.burst_volleys).map_or(emitter, |it| emitter.burst(it, def.burst_pause)))
}

/// Adds an emitter, whose time starts with the next tick. `emitter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_emitter(
    world: QuarrelWorld,
    def: *const QuarrelEmitterDef,
    pattern: *const QuarrelPattern,
    emitter: *mut QuarrelEmitterId,
) -> QuarrelStatus {
    changing(world, |world| {
        Out::optional(emitter, 1).put(world.add_emitter(build(def, pattern)?)?.to_c())
    })
}

/// Changes all about an emitter but its place in its schedule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_change_emitter(
    world: QuarrelWorld,
    emitter: QuarrelEmitterId,
    def: *const QuarrelEmitterDef,
    pattern: *const QuarrelPattern,
) -> QuarrelStatus {
    changing(world, |world| {
        Ok(world.change_emitter(EmitterId::from_c("emitter", emitter)?, build(def, pattern)?)?)
    })
}
