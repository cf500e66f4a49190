//! Patterns of shots, and what fires them.

use quarrel::{Emitter, EmitterId, KindId, Pattern};

use crate::event::{EVENT_TYPES, QuarrelEventType};
use crate::handles::{Id, QuarrelColliderId, QuarrelEmitterId, QuarrelKindId};
use crate::memory::{Growable, Out, growable, init, read};
use crate::session::changing;
use crate::status::{Outcome, QuarrelStatus};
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

/// One volley of shots of one kind.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelPattern {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_LAYOUT_RING` by default.
    pub layout: QuarrelLayout,
    /// How many shots; 1 by default.
    pub count: u32,
    /// Not used.
    pub reserved: u32,
    /// It must be set.
    pub kind: QuarrelKindId,
    /// Radians from side to side, of a fan or a cone.
    pub angle: f64,
    /// Radians that the heading turns about the axis from each volley to the next.
    pub twist: f64,
    /// Metres a second at the muzzle; 10 by default.
    pub speed: f64,
    /// Each shot's speed is changed at random by up to this, either way.
    pub speed_spread: f64,
    /// Each shot's direction is changed at random by up to so many radians.
    pub spread: f64,
    /// Metres from the muzzle, along its own direction, at which each shot starts.
    pub offset: f64,
    /// The share of the velocity of what fires it that is added to each shot's.
    pub inherit_velocity: f64,
    /// The heading. If zero, +x; for a release, out of what the shot touched or along its velocity.
    pub direction: QuarrelVec3,
    /// What rings, fans and twists turn about in 3D. If zero, up.
    pub axis: QuarrelVec3,
}

/// When and where a pattern is fired. By default once, at the start of the next tick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelEmitterDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of the muzzle.
    pub position: QuarrelVec3,
    /// Volleys a second. Unset, there is one volley.
    pub rate: f64,
    /// Seconds until the first volley.
    pub delay: f64,
    /// It is done after so many volleys; `QUARREL_NO_NUMBER` by default.
    pub volleys: u64,
    /// After every so many volleys it pauses; `QUARREL_NO_NUMBER` by default.
    pub burst_volleys: u64,
    /// Seconds that such a pause adds.
    pub burst_pause: f64,
    /// A target that it moves with, and that owns its shots; or 0.
    pub ride: QuarrelColliderId,
    /// A target that it heads each volley at, or 0.
    pub point_at: QuarrelColliderId,
    /// The tag of its shots.
    pub tag: u64,
    /// Decides its spread. With `QUARREL_NO_NUMBER`, the default, each emitter has its own.
    pub seed: u64,
}

growable!(QuarrelPattern.axis, QuarrelEmitterDef.seed);

impl Default for QuarrelPattern {
    fn default() -> Self {
        Self { count: 1, speed: 10.0, ..Self::zeroed() }
    }
}

impl QuarrelPattern {
    pub(crate) fn build(self) -> Outcome<Pattern> {
        let (kind, count) = (KindId::from_c("kind", self.kind)?, self.count as usize);
        let mut pattern = match self.layout {
            QUARREL_LAYOUT_RING => Pattern::ring(kind, count),
            QUARREL_LAYOUT_FAN => Pattern::fan(kind, count, self.angle),
            QUARREL_LAYOUT_CONE => Pattern::cone(kind, count, self.angle),
            QUARREL_LAYOUT_SPHERE => Pattern::sphere(kind, count),
            other => return Err(no_such_choice("layout", other, QUARREL_LAYOUT_SPHERE)),
        };
        let has_angle = matches!(self.layout, QUARREL_LAYOUT_FAN | QUARREL_LAYOUT_CONE);
        only_with!(self: Self, { angle if has_angle => "a `layout` of fan or cone"; });
        set!(pattern, self, {
            numbers: twist, speed, speed_spread, spread, offset, inherit_velocity;
            orientations: direction, axis;
        });
        Ok(pattern)
    }
}

impl Default for QuarrelEmitterDef {
    fn default() -> Self {
        let [volleys, burst_volleys, seed] = [QUARREL_NO_NUMBER; 3];
        Self { rate: QUARREL_UNSET, volleys, burst_volleys, seed, ..Self::zeroed() }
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
    let mut emitter = Emitter::new(read("pattern", pattern)?.build()?, def.position.get());
    set!(emitter, def, {
        numbers: rate, delay;
        integers: tag;
        optional_integers: volleys, seed;
        ids: ride, point_at;
    });
    Ok(given_number(def.burst_volleys).map_or(emitter, |it| emitter.burst(it, def.burst_pause)))
}

/// Fills a `QuarrelPattern` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_pattern(
    def: *mut QuarrelPattern,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelEmitterDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_emitter_def(
    def: *mut QuarrelEmitterDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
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

/// Stops an emitter. Its shots fly on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_remove_emitter(
    world: QuarrelWorld,
    emitter: QuarrelEmitterId,
) -> QuarrelStatus {
    changing(world, |world| Ok(world.remove_emitter(EmitterId::from_c("emitter", emitter)?)?))
}

/// Makes every shot of `kind` fire `pattern` at each of its events of the type `on`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_add_release(
    world: QuarrelWorld,
    kind: QuarrelKindId,
    on: QuarrelEventType,
    pattern: *const QuarrelPattern,
) -> QuarrelStatus {
    changing(world, |world| {
        let (kind, on) = (KindId::from_c("kind", kind)?, choice("on", on, &EVENT_TYPES)?);
        Ok(world.add_release(kind, on, read("pattern", pattern)?.build()?)?)
    })
}
