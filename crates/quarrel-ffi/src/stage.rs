//! The parts of a flight that a game puts together itself.

use std::ffi::c_char;

use quarrel::{Maneuver, Stage, Until};

use crate::memory::{Growable, growable, init, text};
use crate::status::{Outcome, QuarrelStatus};
use crate::steer::{QuarrelArrive, QuarrelHoming, QuarrelRocket, at_most_one, homing_and_arrive};
use crate::values::*;

/// How a craft with one thruster and gyros flies: one of `QUARREL_MANEUVER_*`.
pub type QuarrelManeuver = u32;
/// It does not.
pub const QUARREL_MANEUVER_NONE: QuarrelManeuver = 0;
/// Nose against the velocity, and thrust in proportion to the speed.
pub const QUARREL_MANEUVER_BRAKE: QuarrelManeuver = 1;
/// Nose to the lead point, with no thrust. Under gravity it hovers instead.
pub const QUARREL_MANEUVER_FACE: QuarrelManeuver = 2;
/// Full thrust, turning by `kp` and `kd` on the angle from the velocity to the lead point.
pub const QUARREL_MANEUVER_CRUISE: QuarrelManeuver = 3;
/// Full thrust, tilted so as to bring the velocity on to the lead point.
pub const QUARREL_MANEUVER_INTERCEPT: QuarrelManeuver = 4;
/// Full thrust, with the nose straight at the lead point.
pub const QUARREL_MANEUVER_PURSUE: QuarrelManeuver = 5;

/// One part of a flight. It coasts unless one of `homing`, `arrive` and `maneuver` is set. The
/// first `until_*` that comes true ends it; by default none is set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelStage {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// `QUARREL_MANEUVER_NONE` by default.
    pub maneuver: QuarrelManeuver,
    /// 1: a contact is a burst. 0: it is a dud. `QUARREL_NO_COUNT`, the default: as for any shot.
    pub armed: u32,
    /// Flag, set by default: it obeys `QUARREL_COMMAND_DETONATE`.
    pub detonable: u32,
    /// Flag: until its `arrive` has arrived.
    pub until_arrived: u32,
    /// Flag: until `QUARREL_COMMAND_LAUNCH`.
    pub until_launch: u32,
    /// Until so many seconds of it have passed.
    pub until_time: f64,
    /// Until it is within so many metres of the goal.
    pub until_nearer: f64,
    /// Until it is more than so many metres from the goal.
    pub until_farther: f64,
    /// Until its speed is below this.
    pub until_slower: f64,
    /// Until its speed is above this.
    pub until_faster: f64,
    /// Until it heads within so many radians of the goal.
    pub until_aligned: f64,
    /// Newtons along the nose, or along the velocity of a shot that has none.
    pub thrust: f64,
    /// It bursts when its centre comes within so many metres of the goal.
    pub burst_distance: f64,
    /// The proportional gain of `QUARREL_MANEUVER_CRUISE`; 6 by default.
    pub kp: f64,
    /// Its derivative gain; 480 by default.
    pub kd: f64,
    /// It must be set.
    pub name: *const c_char,
    /// May be NULL.
    pub homing: *const QuarrelHoming,
    /// May be NULL.
    pub arrive: *const QuarrelArrive,
}

growable!(QuarrelStage.arrive);

pub(crate) fn maneuver(number: QuarrelManeuver) -> Outcome<Option<Maneuver>> {
    use Maneuver::*;
    choice(
        "maneuver",
        number,
        &[None, Some(Brake), Some(Face), Some(Cruise), Some(Intercept), Some(Pursue)],
    )
}

impl Default for QuarrelStage {
    fn default() -> Self {
        let QuarrelRocket { kp, kd, .. } = QuarrelRocket::default();
        Self {
            armed: QUARREL_NO_COUNT,
            detonable: 1,
            until_time: QUARREL_UNSET,
            until_nearer: QUARREL_UNSET,
            until_farther: QUARREL_UNSET,
            until_slower: QUARREL_UNSET,
            until_faster: QUARREL_UNSET,
            until_aligned: QUARREL_UNSET,
            kp,
            kd,
            ..Self::zeroed()
        }
    }
}

impl QuarrelStage {
    pub(crate) unsafe fn build(self) -> Outcome<Stage> {
        let name = text("name", self.name)?;
        let (homing, arrive) = homing_and_arrive(self.homing, self.arrive)?;
        let ways = [
            homing.map(|homing| Stage::homing(name, homing)),
            arrive.map(|arrive| Stage::arrive(name, arrive)),
            maneuver(self.maneuver)?.map(|maneuver| Stage::maneuver(name, maneuver)),
        ];
        let stage = at_most_one("homing`, `arrive` and `maneuver", ways)?;
        let mut stage = stage.unwrap_or_else(|| Stage::coast(name)).gains(self.kp, self.kd);
        set!(stage, self, { numbers: thrust, burst_distance; flags: detonable; });
        if self.armed != QUARREL_NO_COUNT {
            stage = stage.armed(flag("armed", self.armed)?);
        }
        let endings = [
            given(self.until_time).map(Until::Time),
            given(self.until_nearer).map(Until::Nearer),
            given(self.until_farther).map(Until::Farther),
            given(self.until_slower).map(Until::Slower),
            given(self.until_faster).map(Until::Faster),
            given(self.until_aligned).map(Until::Aligned),
            flag("until_arrived", self.until_arrived)?.then_some(Until::Arrived),
            flag("until_launch", self.until_launch)?.then_some(Until::Launch),
        ];
        Ok(endings.into_iter().flatten().fold(stage, Stage::until))
    }
}

/// Fills a `QuarrelStage` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_stage(
    def: *mut QuarrelStage,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}
