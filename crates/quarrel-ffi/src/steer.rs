//! How a kind steers.

use std::f64::consts::PI;

use quarrel::{Arrive, Homing, Rocket, Steer};

use crate::kind::QuarrelKindDef;
use crate::memory::{Definitions, Growable, growable, init, read_optional};
use crate::status::{Outcome, QuarrelStatus, Refusal};
use crate::values::*;

/// Steering that turns the velocity toward the goal, and keeps the speed. It never orbits.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelHoming {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: heads for where it can meet the goal, and not for where that is now.
    pub lead: u32,
    /// The length of `turn_rate_curve`.
    pub turn_rate_curve_count: u32,
    /// Not used.
    pub reserved: u32,
    /// Radians a second. It must be set, unless there is a curve.
    pub turn_rate: f64,
    /// Seconds for which it flies freely before it starts to turn.
    pub delay: f64,
    /// It turns only while the goal is in a cone so many radians wide. Unset, always.
    pub view: f64,
    /// It bursts when its centre comes within so many metres of the goal.
    pub burst_distance: f64,
    /// It weaves up to so many radians each way. Unset, it does not.
    pub wobble_angle: f64,
    /// About so many times a second; 1 by default.
    pub wobble_frequency: f64,
    /// The turn rate by the time since its stage began, in place of `turn_rate`. May be NULL.
    pub turn_rate_curve: *const QuarrelCurvePoint,
}

/// Steering that stops on the goal, and then stays with it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelArrive {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Not used.
    pub reserved: u32,
    /// Metres a second squared. It must be set.
    pub acceleration: f64,
    /// Glides in, no faster than the distance over so many seconds. Unset, it brakes hard.
    pub ease: f64,
    /// It has arrived within so many metres, and metres a second; 0.001 by default.
    pub tolerance: f64,
}

/// A craft whose stages are ready, boost, brake, turn, wait, cruise and terminal.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuarrelRocket {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// Flag: ends with `QUARREL_MANEUVER_PURSUE` in place of `QUARREL_MANEUVER_INTERCEPT`.
    pub classic_terminal: u32,
    /// Newtons. It must be set.
    pub thrust: f64,
    /// The limit of its gyros, in radians a second; pi by default.
    pub turn_rate: f64,
    /// Seconds of full thrust straight ahead, unarmed; 1 by default.
    pub boost_time: f64,
    /// Seconds for which it holds before the cruise.
    pub wait_time: f64,
    /// Metres from the lead point at which the cruise ends; 1,000 by default.
    pub terminal_distance: f64,
    /// Once armed, it bursts within so many metres of its goal; 5 by default.
    pub burst_distance: f64,
    /// The proportional gain of the cruise; 6 by default.
    pub kp: f64,
    /// Its derivative gain; 480 by default.
    pub kd: f64,
    /// Seconds after which brake and turn each end, done or not. Unset, never.
    pub timeout: f64,
}

growable!(QuarrelHoming.turn_rate_curve, QuarrelArrive.tolerance, QuarrelRocket.timeout);

pub(crate) fn at_most_one<T, const N: usize>(
    fields: &str,
    ways: [Option<T>; N],
) -> Outcome<Option<T>> {
    let mut ways = ways.into_iter().flatten();
    match (ways.next(), ways.next()) {
        (way, None) => Ok(way),
        _ => Err(Refusal::invalid(fields, "are ways to steer, of which only one can be set")),
    }
}

impl Default for QuarrelHoming {
    fn default() -> Self {
        Self {
            turn_rate: QUARREL_UNSET,
            view: QUARREL_UNSET,
            wobble_angle: QUARREL_UNSET,
            wobble_frequency: 1.0,
            ..Self::zeroed()
        }
    }
}

impl QuarrelHoming {
    pub(crate) unsafe fn build(self) -> Outcome<Homing> {
        only_with!(self: Self, {
            turn_rate if self.turn_rate_curve_count == 0 => "no `turn_rate_curve`";
            wobble_frequency if given(self.wobble_angle).is_some() => "`wobble_angle`";
        });
        let mut homing =
            match curve("turn_rate_curve", self.turn_rate_curve, self.turn_rate_curve_count)? {
                Some(curve) => Homing::new(curve),
                None => Homing::new(required("turn_rate", self.turn_rate)?),
            };
        set!(homing, self, { numbers: delay, view, burst_distance; flags: lead; });
        Ok(match given(self.wobble_angle) {
            Some(angle) => homing.wobble(angle, self.wobble_frequency),
            None => homing,
        })
    }
}

impl Default for QuarrelArrive {
    fn default() -> Self {
        Self { acceleration: QUARREL_UNSET, ease: QUARREL_UNSET, tolerance: 1e-3, ..Self::zeroed() }
    }
}

impl QuarrelArrive {
    pub(crate) fn build(self) -> Outcome<Arrive> {
        let mut arrive = Arrive::new(required("acceleration", self.acceleration)?);
        set!(arrive, self, { numbers: ease, tolerance; });
        Ok(arrive)
    }
}

impl Default for QuarrelRocket {
    fn default() -> Self {
        Self {
            thrust: QUARREL_UNSET,
            timeout: QUARREL_UNSET,
            turn_rate: PI,
            boost_time: 1.0,
            terminal_distance: 1000.0,
            burst_distance: 5.0,
            kp: 6.0,
            kd: 480.0,
            ..Self::zeroed()
        }
    }
}

impl QuarrelRocket {
    pub(crate) fn build(self) -> Outcome<Rocket> {
        let mut rocket = Rocket::new(required("thrust", self.thrust)?);
        set!(rocket, self, {
            numbers: turn_rate, boost_time, wait_time, terminal_distance, burst_distance, kp, kd, timeout;
            flags: classic_terminal;
        });
        Ok(rocket)
    }
}

pub(crate) unsafe fn homing_and_arrive(
    homing: *const QuarrelHoming,
    arrive: *const QuarrelArrive,
) -> Outcome<(Option<Homing>, Option<Arrive>)> {
    let homing = read_optional("homing", homing)?.map(|it| it.build()).transpose()?;
    Ok((homing, read_optional("arrive", arrive)?.map(QuarrelArrive::build).transpose()?))
}

impl QuarrelKindDef {
    pub(crate) unsafe fn steer(&self) -> Outcome<Option<Steer>> {
        let (homing, arrive) = homing_and_arrive(self.homing, self.arrive)?;
        let rocket = read_optional("rocket", self.rocket)?.map(QuarrelRocket::build).transpose()?;
        let stages = Definitions::new("stages", self.stages, self.stage_count)?;
        let mut stages = Steer::stages(stages.convert(|stage| stage.build())?);
        set!(stages, self, { numbers: turn_rate; });
        let stages = (self.stage_count > 0).then_some(stages);
        let ways =
            [homing.map(Steer::from), arrive.map(Steer::from), rocket.map(Steer::from), stages];
        at_most_one("homing`, `arrive`, `rocket` and `stages", ways)
    }
}

/// Fills a `QuarrelHoming` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_homing(
    def: *mut QuarrelHoming,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelArrive` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_arrive(
    def: *mut QuarrelArrive,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}

/// Fills a `QuarrelRocket` with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quarrel_init_rocket(
    def: *mut QuarrelRocket,
    struct_size: u32,
) -> QuarrelStatus {
    init(def, struct_size)
}
