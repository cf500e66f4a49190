//! The world: what it stores, its tick, and the calls that a game makes on it.

mod aiming;
mod casting;
mod colliders;
mod debugging;
mod drawing;
mod emitters;
mod fields;
mod firing;
mod game;
mod kinds;
mod labels;
mod late;
mod moving;
mod predicting;
mod recording;
mod regions;
mod replaying;
mod rollback;
mod searching;
mod shots;
mod snapshots;
mod steering;
mod tick;

pub use colliders::ColliderState;
pub use drawing::{Instance, Positions};
pub use firing::Fired;
pub use replaying::Replay;
pub use rollback::RollbackCheck;

pub use game::Step;

use glam::DVec3;

use crate::defs::WorldDef;
use crate::error::{Error, Result};
use crate::math::{IntoVector, Simd, Vector};
use crate::replay::{Call, Recorder, Snapshot};
use crate::sim::{Simulation, State};

/// Shots in flight and all that they can touch. See the [crate's example](crate).
#[derive(Clone, Debug)]
pub struct World {
    sim: Simulation,
    recorder: Option<Box<Recorder>>,
}

impl World {
    /// An empty world at time 0.
    pub fn new(def: WorldDef) -> Result<Self> {
        Ok(Self { sim: Simulation::new(State::new(&def)?, def.event_capacity), recorder: None })
    }

    /// The world that a snapshot was taken of, with no events.
    pub fn from_snapshot(snapshot: &Snapshot) -> Self {
        Self { sim: Simulation::new(snapshot.0.clone(), 0), recorder: None }
    }

    /// Changes the wind, in m/s, from the next tick on.
    pub fn set_wind(&mut self, wind: impl IntoVector) -> Result<()> {
        let wind = Vector::of(wind);
        self.record(|| Call::SetWind(wind));
        self.sim.set_wind(wind)
    }

    /// Changes gravity, in m/s², from the next tick on. [Up](World::up) stays as it is.
    pub fn set_gravity(&mut self, gravity: impl IntoVector) -> Result<()> {
        let gravity = Vector::of(gravity);
        self.record(|| Call::SetGravity(gravity));
        self.sim.set_gravity(gravity)
    }

    /// The wind, in m/s.
    pub fn wind(&self) -> DVec3 {
        self.sim.state.environment.wind.public()
    }

    /// Gravity, in m/s².
    pub fn gravity(&self) -> DVec3 {
        self.sim.state.environment.gravity.public()
    }

    /// The unit vector along which heights are measured.
    pub fn up(&self) -> DVec3 {
        self.sim.state.environment.up.public()
    }

    /// How many of its units a metre is.
    pub fn units_per_meter(&self) -> f64 {
        self.sim.state.environment.units()
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> u32 {
        if self.sim.state.colliders.is_flat { 2 } else { 3 }
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.sim.state.environment.tick_rate
    }

    /// How many ticks have run, which is also the number of the next.
    pub fn tick(&self) -> u64 {
        self.sim.state.tick
    }

    /// Seconds since the world began.
    pub fn time(&self) -> f64 {
        self.sim.state.tick as f64 / self.tick_rate()
    }

    /// The instruction set that ticks run on.
    pub fn simd(&self) -> Simd {
        self.sim.workers.simd
    }

    /// Chooses the instruction set. It changes the speed, and never a result.
    pub fn set_simd(&mut self, simd: Simd) -> Result<()> {
        if !simd.is_available() {
            let best = Simd::best();
            return Err(Error::invalid(
                "simd",
                format_args!("cannot be {simd} on this CPU, whose best is {best}"),
            ));
        }
        self.sim.workers.simd = simd;
        Ok(())
    }

    /// Uses at most so many threads; 0, the default, is all of them. It changes the speed, and never a result.
    ///
    /// They are those of the caller's rayon pool. Without the `threads` feature there is only one.
    pub fn set_threads(&mut self, threads: usize) {
        self.sim.workers.most_threads = threads;
    }
}
