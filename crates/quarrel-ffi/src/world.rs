//! Making a world, and running it.

use quarrel::glam::DVec3;
use quarrel::{Stepper, World, WorldDef, limits};

use crate::handles::{Object, QuarrelHandle};
use crate::memory::{Growable, Out, growable, init, read};
use crate::session::{Session, changing, reading};
use crate::status::{Outcome, QuarrelStatus, guard};
use crate::values::*;

/// Shots in flight, and all that they can touch.
pub type QuarrelWorld = QuarrelHandle;

/// The order in which a tick applies gravity, damping and movement: one of `QUARREL_STEPPER_*`.
pub type QuarrelStepper = u32;
/// Second order, exact under gravity alone, and stable for any drag and tick.
pub const QUARREL_STEPPER_QUARREL: QuarrelStepper = 0;
/// As Unity moves a `Rigidbody`.
pub const QUARREL_STEPPER_UNITY: QuarrelStepper = 1;
/// As Unity moves a `Rigidbody2D`.
pub const QUARREL_STEPPER_UNITY_2D: QuarrelStepper = 2;
/// As Godot moves a `RigidBody`.
pub const QUARREL_STEPPER_GODOT: QuarrelStepper = 3;
/// As Rapier moves a `RigidBody`.
pub const QUARREL_STEPPER_RAPIER: QuarrelStepper = 4;

/// What a world is made from.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelWorldDef {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// 3, the default, or 2. In 2D, shapes have no end in z.
    pub dimensions: u32,
    /// `QUARREL_STEPPER_QUARREL` by default.
    pub stepper: QuarrelStepper,
    /// Flag: the air's density falls with height.
    pub air_thins: u32,
    /// Firing is refused while so many shots are live; 16 million by default.
    pub max_shots: u32,
    /// A call keeps so many events, and counts the later ones as dropped; 1,048,576 by default.
    pub max_events: u32,
    /// Reserves memory for so many events in one call, so that ticks need not allocate.
    pub event_capacity: u32,
    /// The most threads that a tick uses; 0, the default, is one for each core.
    pub threads: u32,
    /// Ticks a second; 60 by default.
    pub tick_rate: f64,
    /// Metres a second squared; 9.81 along -y by default.
    pub gravity: QuarrelVec3,
    /// Which way heights are measured. If zero, against gravity, or +y without it.
    pub up: QuarrelVec3,
    /// Metres a second.
    pub wind: QuarrelVec3,
    /// Kilograms a cubic metre, at height 0; 1.206 by default.
    pub air_density: f64,
    /// Kinematic viscosity in square metres a second, for drag by Reynolds number.
    pub air_viscosity: f64,
    /// Decides all that is random in the world.
    pub seed: u64,
    /// The least corner of a box that shots end on leaving.
    pub bounds_min: QuarrelVec3,
    /// Its greatest corner.
    pub bounds_max: QuarrelVec3,
    /// Remembers so many ticks of the colliders and the wind, to fire late; none by default.
    pub history_ticks: u64,
}

/// A world's clock, counts and settings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelWorldState {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// 2 or 3.
    pub dimensions: u32,
    /// Live shots, resting ones included.
    pub shot_count: u32,
    /// Emitters that are not done yet.
    pub emitter_count: u32,
    /// How many ticks have run, which is also the number of the next.
    pub tick: u64,
    /// Events of the latest call that ran ticks which were past `max_events`.
    pub dropped_events: u64,
    /// Shots that emitters and releases could not fire in that call, because of a limit.
    pub refused_shots: u64,
    /// Seconds since the world began.
    pub time: f64,
    /// How much of a tick `quarrel_world_advance` has carried over, from 0 to 1.
    pub interpolation: f64,
    /// Ticks a second.
    pub tick_rate: f64,
    /// Metres a second squared.
    pub gravity: QuarrelVec3,
    /// The unit vector along which heights are measured.
    pub up: QuarrelVec3,
    /// Metres a second.
    pub wind: QuarrelVec3,
}

growable!(QuarrelWorldDef.history_ticks, QuarrelWorldState.wind);

impl Default for QuarrelWorldDef {
    fn default() -> Self {
        Self {
            dimensions: 3,
            max_shots: limits::SHOTS as u32,
            max_events: 1 << 20,
            tick_rate: 60.0,
            gravity: DVec3::new(0.0, -9.81, 0.0).into(),
            air_density: 1.206,
            air_viscosity: 1.5e-5,
            bounds_min: DVec3::splat(-limits::COORDINATE).into(),
            bounds_max: DVec3::splat(limits::COORDINATE).into(),
            ..Self::zeroed()
        }
    }
}

impl QuarrelWorldDef {
    pub(crate) fn build(self) -> Outcome<WorldDef> {
        use Stepper::*;
        let stepper = choice("stepper", self.stepper, &[Quarrel, Unity, Unity2d, Godot, Rapier])?;
        let mut def = WorldDef::default().stepper(stepper);
        set!(def, self, {
            numbers: tick_rate, air_density, air_viscosity;
            integers: dimensions, max_shots, max_events, event_capacity, seed, history_ticks;
            flags: air_thins;
            vectors: gravity, wind;
            orientations: up;
        });
        Ok(def.bounds(self.bounds_min.get(), self.bounds_max.get()))
    }
}

/// Fills a `QuarrelWorldDef` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_world_def(
    def: *mut QuarrelWorldDef,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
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

/// Lets a frame's `seconds` pass. What is left of a tick is carried over, so the frame rate never
/// changes a flight. `ticks` gets how many ran, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_advance(
    world: QuarrelWorld,
    seconds: f64,
    ticks: *mut u64,
) -> QuarrelStatus {
    changing(world, |world| Out::optional(ticks, 1).put(world.advance(seconds)?))
}

/// Reads the world's clock, counts and settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_state(
    world: QuarrelWorld,
    state: *mut QuarrelWorldState,
    struct_size: u32,
) -> QuarrelStatus {
    reading(world, |world| {
        Out::sized("state", state, struct_size)?.put(QuarrelWorldState {
            struct_size,
            dimensions: world.dimensions(),
            shot_count: world.shot_count() as u32,
            emitter_count: world.emitter_count() as u32,
            tick: world.tick(),
            dropped_events: world.dropped_events(),
            refused_shots: world.refused_shots(),
            time: world.time(),
            interpolation: world.interpolation(),
            tick_rate: world.tick_rate(),
            gravity: world.gravity().into(),
            up: world.up().into(),
            wind: world.wind().into(),
        })
    })
}

/// A hash of the state and of every event so far. Worlds that were given the same calls have the
/// same hash in every language, on every platform and at every thread count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_hash(world: QuarrelWorld, hash: *mut u64) -> QuarrelStatus {
    reading(world, |world| Out::new("hash", hash)?.put(world.hash()))
}

/// Changes the wind, in metres a second, from the next tick on.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_wind(world: QuarrelWorld, wind: QuarrelVec3) -> QuarrelStatus {
    changing(world, |world| Ok(world.set_wind(wind.get())?))
}

/// Uses at most so many threads; 0 is one for each core. It never changes a result.
#[unsafe(no_mangle)]
pub extern "C" fn quarrel_world_set_threads(world: QuarrelWorld, threads: u32) -> QuarrelStatus {
    changing(world, |world| {
        world.set_threads(threads as usize);
        Ok(())
    })
}
