//! The state of a shot that steers.

use super::Track;
use crate::codec::stored;
use crate::colliders::Ignored;
use crate::math::{Lanes, V3};

/// The part that lanes read. A kind has columns for as many fields, from the first, as it uses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SteerState<L = f32> {
    /// A target's row of the target samples, 0 for none, or below 0 for a point.
    pub goal: L,
    /// Ticks of its own time since its stage began.
    pub clock: L,
    /// 1 while homing flies clear of its turning circle, once arrive has arrived, and once an orbit has its bearing; else 0.
    pub latch: L,
    /// The sum of what is [`Due`] in this tick. It is 0 between ticks.
    pub due: L,
    /// Of the wobble or the orbit, in turns.
    pub phase: L,
    pub stage: L,
    /// The clock at which the stage times out.
    pub time_limit: L,
    pub burst_distance: L,
    pub kp: L,
    pub kd: L,
    /// The last turn from the velocity to the lead point, as its axis times its angle.
    pub error: V3<L>,
    /// The last lead point, if `has_lead` is 1.
    pub lead: V3<L>,
    pub has_lead: L,
}

stored! {
    struct SteerState {
        goal, clock, latch, due, phase, stage, time_limit, burst_distance, kp, kd, error, lead,
        has_lead,
    }
}

const FIELDS: usize = 17;

impl SteerState {
    /// How many fields there are up to and with `phase`, `time_limit` and the last.
    pub(crate) const HOMING_WIDTH: usize = 5;
    pub(super) const STAGED_WIDTH: usize = 7;
    pub(crate) const MOST_WIDTH: usize = FIELDS;
    /// The places of the fields that lone homing reads alone or changes.
    pub(crate) const GOAL: usize = 0;
    pub(crate) const CLOCK: usize = 1;
    pub(crate) const LATCH: usize = 2;
    pub(crate) const DUE: usize = 3;

    pub(crate) fn is_due(&self, due: Due) -> bool {
        self.due as u8 & due as u8 != 0
    }

    pub(crate) fn make_due(&mut self, due: Due) {
        self.due = f32::from(self.due as u8 | due as u8);
    }
}

impl<L: Lanes> SteerState<L> {
    #[inline(always)]
    pub(crate) fn from_array(fields: [L; FIELDS]) -> Self {
        let [goal, clock, latch, due, phase, stage, time_limit, craft @ ..] = fields;
        let [burst_distance, kp, kd, ex, ey, ez, lx, ly, lz, has_lead] = craft;
        let (error, lead) = (V3::new(ex, ey, ez), V3::new(lx, ly, lz));
        Self {
            goal,
            clock,
            latch,
            due,
            phase,
            stage,
            time_limit,
            burst_distance,
            kp,
            kd,
            error,
            lead,
            has_lead,
        }
    }

    #[inline(always)]
    #[rustfmt::skip]
    pub(crate) fn to_array(self) -> [L; FIELDS] {
        let Self { error, lead, .. } = self;
        [
            self.goal, self.clock, self.latch, self.due, self.phase, self.stage, self.time_limit,
            self.burst_distance, self.kp, self.kd, error.x, error.y, error.z, lead.x, lead.y, lead.z,
            self.has_lead,
        ]
    }

    /// Each sort may be noted once in a tick.
    #[inline(always)]
    pub(super) fn note(&mut self, due: Due, lanes: L::Mask) {
        self.due = L::select(lanes, self.due + f32::from(due as u8), self.due);
    }

    #[inline(always)]
    pub(super) fn set_latch(&mut self, lanes: L::Mask) {
        self.latch = L::select(lanes, self.latch.splat(1.0), self.latch.splat(0.0));
    }
}

/// What the scalar path must see to.
#[derive(Clone, Copy)]
pub(crate) enum Due {
    /// It may come within its burst distance.
    Fuse = 1,
    /// The rest hold at the end of the tick.
    StageEnd = 2,
    Arrival = 4,
    /// It has reached its target's last place, or wants a goal.
    NewGoal = 8,
}

/// The part that only the scalar path reads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orders {
    pub track: Track,
    /// A rocket's seconds of boost and of wait, its gains and its burst distance.
    pub station: [f32; 5],
    /// It has entered its stage since the last tick, and no event has said so.
    pub is_unannounced: bool,
    pub must_burst: bool,
    /// Its stage can end or burst by itself, so it must be looked at even while it is stuck.
    pub has_fuse: bool,
    /// What a seeker does not take for its goal: who fired it, and what it last passed through.
    pub owner: Option<Ignored>,
    pub pierced: Option<Ignored>,
}

stored! { struct Orders { track, station, is_unannounced, must_burst, has_fuse, owner, pierced } }

/// How long a decision holds, in the shot's own time.
#[derive(Clone, Copy)]
pub(crate) struct Timestep<L> {
    pub dt: L,
    pub ticks: L,
    /// Whether it is a whole tick in every lane. This only saves work.
    pub is_whole: bool,
}

/// The clock of a stage, through a step of so many ticks.
impl<L: Lanes> SteerState<L> {
    /// The time that the step is steered by.
    #[inline(always)]
    pub(super) fn midway(&self, ticks: L) -> L {
        self.clock + ticks * 0.5
    }

    /// Whether the step comes after a delay, which is so rounded to whole steps.
    #[inline(always)]
    pub(super) fn is_past(&self, delay: f32, ticks: L) -> L::Mask {
        self.midway(ticks).above(delay)
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, ticks: L) {
        self.clock = self.clock + ticks;
    }
}
