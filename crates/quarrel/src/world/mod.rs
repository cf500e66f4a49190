//! The world: what it stores, its tick, and the calls that a game makes on it.

mod aiming;
mod block;
mod buffer;
mod casting;
mod cold;
mod colliders;
mod container;
mod def;
mod drawing;
mod emitters;
mod event;
mod export;
mod firing;
mod free_flight;
mod game;
mod group;
mod history;
mod kernel;
mod kind;
mod late;
mod layout;
mod mover;
mod plain_ends;
mod pool;
mod predicting;
mod record;
mod regions;
mod release;
mod resolve;
mod retire;
mod salvo;
mod scalar;
mod shot;
mod shots;
mod slots;
mod state;
mod steer_pass;
mod steering;
mod stored;
mod table;
mod tick;
mod workers;

pub use casting::{Cast, CastHit};
pub use colliders::ColliderState;
pub use container::SIMULATION_VERSION;
pub use def::WorldDef;
pub use drawing::{Instance, Positions};
pub use event::{Event, EventType};
pub use firing::Fired;
pub(crate) use scalar::ScalarShot;

pub(crate) use buffer::{EventBuffer, Piece, Room};
pub(crate) use game::Replies;
pub use game::{GameHit, Segment, Step};
pub use kind::Kind;
pub(crate) use kind::KindRules;
pub(crate) use mover::{Fate, Mover, TickContext};
pub use record::{Divergence, Inputs, Recording, Replay};
pub use regions::Caught;
pub use shot::{Shot, ShotChange, ShotState};
pub use state::Snapshot;

use std::sync::Arc;

use glam::DVec3;

use self::game::Rounds;
use self::group::Group;
use self::history::Change;
use self::pool::Pool;
use self::predicting::Lookaheads;
use self::record::{Call, Recorder};
use self::state::State;
use self::workers::Workers;
use crate::colliders::{Broad, CastMemory};
use crate::math::Vector;
use crate::{Error, FlightReport, IntoVector, KindId, Result, ShotId, Simd, check, limits};

/// Shots in flight and all that they can touch. See the [crate's example](crate).
#[derive(Clone, Debug)]
pub struct World {
    state: State,
    /// What the latest call that ran ticks has to tell.
    output: StepOutput,
    recorder: Option<Box<Recorder>>,
    // Caches, which never affect a result.
    broad: Broad,
    lookaheads: Lookaheads,
    cast_memories: Pool<CastMemory>,
    rounds: Rounds,
    workers: Workers,
}

#[derive(Clone, Debug, Default)]
struct StepOutput {
    events: Vec<Event>,
    dropped_events: u64,
    refused_shots: u64,
    /// Of the shots that ended, ordered by id.
    reports: Vec<(ShotId, FlightReport)>,
}

impl StepOutput {
    fn clear(&mut self) {
        self.events.clear();
        (self.dropped_events, self.refused_shots) = (0, 0);
        self.reports.clear();
    }

    fn refuse(&mut self, shots: u64) {
        self.refused_shots = self.refused_shots.saturating_add(shots);
    }

    fn finish(&mut self) {
        self.reports.sort_unstable_by_key(|&(id, _)| id);
    }
}

impl World {
    /// An empty world at time 0.
    pub fn new(def: WorldDef) -> Result<Self> {
        Ok(Self::with_state(def.build()?, def.event_capacity))
    }

    /// The world that a snapshot was taken of, with no events.
    pub fn from_snapshot(snapshot: &Snapshot) -> Self {
        let mut world = Self::with_state(snapshot.0.clone(), 0);
        (0..world.state.colliders.slot_count() as u32).for_each(|slot| world.note_change(slot));
        world
    }

    fn with_state(state: State, event_capacity: usize) -> Self {
        let output =
            StepOutput { events: Vec::with_capacity(event_capacity), ..StepOutput::default() };
        let (recorder, broad, lookaheads, rounds) = Default::default();
        Self {
            state,
            output,
            recorder,
            broad,
            lookaheads,
            cast_memories: Pool::default(),
            rounds,
            workers: Workers::new(event_capacity),
        }
    }

    /// Adds a kind of shot.
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        check::count("kind", self.state.groups.len() + 1, limits::KINDS)?;
        // A capacity is not stored, so a replay could not refuse it.
        check::count("capacity", kind.capacity, self.state.max_shots)?;
        self.record(|| Call::AddKind(Box::new(kind.clone())));
        let State { groups, slots, environment, max_shots, .. } = &mut self.state;
        let id = KindId::at(groups.len());
        groups.push(Group::new(Arc::new(KindRules::new(id, kind, environment)?)));
        slots.reserve(
            groups
                .iter()
                .map(|group| group.rules.def.capacity as u64)
                .sum::<u64>()
                .min(*max_shots as u64) as usize,
        );
        Ok(id)
    }

    /// Changes a kind's [time scale](Kind::time_scale) from the next tick on.
    pub fn set_time_scale(&mut self, kind: KindId, time_scale: f64) -> Result<()> {
        self.record(|| Call::SetTimeScale(kind, time_scale));
        let def = self.state.group(kind)?.rules.def.clone().time_scale(time_scale);
        let rules = KindRules::new(kind, def, &self.state.environment)?;
        let was_frozen =
            std::mem::replace(&mut self.state.groups[kind.index()].rules, Arc::new(rules))
                .law
                .time_scale
                == 0.0;
        self.state.groups[kind.index()].sleep.wake_all();
        if was_frozen {
            // Like a new wind, this may move a shot that lost its support while nothing pulled on it.
            self.state.wind_changed_in = self.state.tick;
        }
        Ok(())
    }

    /// Changes the wind, in m/s, from the next tick on.
    pub fn set_wind(&mut self, wind: impl IntoVector) -> Result<()> {
        let wind = Vector::of(wind);
        self.record(|| Call::SetWind(wind));
        let state = &mut self.state;
        check::rate("wind", wind)?;
        if wind != state.environment.wind {
            let before =
                Change::Wind { wind: state.environment.wind, changed_in: state.wind_changed_in };
            state.history.keep(state.tick, before);
            state.set_wind(wind, state.tick);
        }
        Ok(())
    }

    /// The wind, in m/s.
    pub fn wind(&self) -> DVec3 {
        self.state.environment.wind.public()
    }

    /// Gravity, in m/s².
    pub fn gravity(&self) -> DVec3 {
        self.state.environment.gravity.public()
    }

    /// The unit vector along which heights are measured.
    pub fn up(&self) -> DVec3 {
        self.state.environment.up.public()
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> u32 {
        if self.state.colliders.is_flat { 2 } else { 3 }
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.state.environment.tick_rate
    }

    /// How many ticks have run, which is also the number of the next.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Seconds since the world began.
    pub fn time(&self) -> f64 {
        self.state.tick as f64 / self.tick_rate()
    }

    /// The instruction set that ticks run on.
    pub fn simd(&self) -> Simd {
        self.workers.simd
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
        self.workers.simd = simd;
        Ok(())
    }

    /// Uses at most so many threads of the caller's rayon pool; 0, the default, is all of them.
    /// It changes the speed, and never a result. Without the `threads` feature there is only one.
    pub fn set_threads(&mut self, threads: usize) {
        self.workers.most_threads = threads;
    }
}
