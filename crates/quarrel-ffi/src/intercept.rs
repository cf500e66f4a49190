//! Running to meet a shot.

use quarrel::{Prediction, Runner};

use crate::handles::Object;
use crate::memory::{Definitions, Growable, List, growable, init};
use crate::prediction::QuarrelPrediction;
use crate::session::reading;
use crate::status::{Outcome, QuarrelStatus};
use crate::values::*;
use crate::world::QuarrelWorld;

/// Someone who waits, then runs from a standstill straight to wherever a shot will be.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelRunner {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Of its feet, when the prediction starts.
    pub position: QuarrelVec3,
    /// Its top speed. It must be set.
    pub speed: f64,
    /// Metres a second squared. Unset, it is at top speed at once.
    pub acceleration: f64,
    /// The level distance from which it can touch the shot's centre.
    pub reach: f64,
    /// The greatest height of the shot's centre above its feet. Unset, any.
    pub reach_height: f64,
    /// Seconds before it starts to run.
    pub reaction_time: f64,
}

/// When and where a runner can first touch a shot.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelInterception {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The runner's index.
    pub runner: u32,
    /// Seconds since the prediction's start.
    pub time: f64,
    /// Of the shot's centre.
    pub position: QuarrelVec3,
}

growable!(QuarrelRunner.reaction_time, QuarrelInterception.position);

impl Default for QuarrelRunner {
    fn default() -> Self {
        let [speed, acceleration, reach_height] = [QUARREL_UNSET; 3];
        Self { speed, acceleration, reach_height, ..Self::zeroed() }
    }
}

impl QuarrelRunner {
    pub(crate) fn build(self) -> Outcome<Runner> {
        let mut runner = Runner::new(self.position.get(), required("speed", self.speed)?);
        set!(runner, self, { numbers: acceleration, reach, reach_height, reaction_time; });
        Ok(runner)
    }
}

/// Fills a `QuarrelRunner` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_runner(
    def: *mut QuarrelRunner,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Lists when and where each runner can first touch a predicted shot, earliest first. Those who
/// cannot are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_world_intercept(
    world: QuarrelWorld,
    prediction: QuarrelPrediction,
    runners: *const QuarrelRunner,
    runner_count: u32,
    interceptions: *mut QuarrelInterception,
    struct_size: u32,
    capacity: u32,
    count: *mut u32,
) -> QuarrelStatus {
    reading(world, |world| {
        let list = List::sized("interceptions", interceptions, struct_size, capacity, count)?;
        let runners =
            Definitions::new("runners", runners, runner_count)?.convert(QuarrelRunner::build)?;
        let found = Prediction::read(prediction, |path| Ok(world.intercept(path, &runners)?))?;
        list.fill(found.iter().map(|it| QuarrelInterception {
            struct_size,
            runner: it.runner as u32,
            time: it.time,
            position: it.position.into(),
        }))
    })
}
