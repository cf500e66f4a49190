//! The rocket of a space game, as a list of stages.

use std::f64::consts::PI;

use super::stage::Way;
use super::{DEFAULT_GAINS, Maneuver, Stage, Station, Steer, Until};
use crate::builder::setters;
use crate::codec::stored;
use crate::{Result, check, limits};

/// A craft with one thruster and gyros that leaves its station, stops, turns, waits, and flies to
/// meet its goal. Its kind's [`max_speed`](crate::Kind::max_speed) is 100 m/s by default.
///
/// Its stages are `ready`, `boost`, `brake`, `turn`, `wait`, `cruise` and `terminal`. Only a
/// [held](crate::Shot::held) rocket starts in `ready`.
///
/// ```
/// # use quarrel::*;
/// let rocket = Kind::new().mass(4000.0).radius(1.0).steer(Rocket::new(345_600.0).wait_time(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rocket {
    thrust: f64,
    turn_rate: f64,
    boost_time: f64,
    wait_time: f64,
    terminal_distance: f64,
    burst_distance: f64,
    kp: f64,
    kd: f64,
    classic_terminal: bool,
    timeout: Option<f64>,
}

stored! {
    struct Rocket {
        thrust, turn_rate, boost_time, wait_time, terminal_distance, burst_distance, kp, kd,
        classic_terminal, timeout,
    }
}

impl Rocket {
    pub(super) const TOP_SPEED: f64 = 100.0;
    /// Places in its list of stages.
    pub(super) const BOOST: usize = 1;
    pub(super) const WAIT: usize = 4;

    /// With a thruster of so many newtons.
    pub fn new(thrust: f64) -> Self {
        Self {
            thrust,
            turn_rate: PI,
            boost_time: 1.0,
            wait_time: 0.0,
            terminal_distance: 1000.0,
            burst_distance: 5.0,
            kp: DEFAULT_GAINS.0,
            kd: DEFAULT_GAINS.1,
            classic_terminal: false,
            timeout: None,
        }
    }

    setters! {
        /// The limit of its gyros, in radians a second; π by default.
        turn_rate: f64,
        /// Seconds of full thrust straight ahead, unarmed; 1 by default.
        boost_time: f64,
        /// Seconds for which it holds before the cruise.
        wait_time: f64,
        /// Metres from the lead point at which the cruise ends; 1,000 by default.
        terminal_distance: f64,
        /// Once armed, it bursts within so many metres of its goal; 5 by default.
        burst_distance: f64,
        /// The proportional gain of [`Maneuver::Cruise`]; 6 by default.
        kp: f64,
        /// The derivative gain of [`Maneuver::Cruise`]; 480 by default.
        kd: f64,
        /// Ends with [`Maneuver::Pursue`] in place of [`Maneuver::Intercept`].
        classic_terminal: bool,
        /// Seconds after which `brake` and `turn` each end, done or not.
        timeout: Some(f64),
    }

    /// What its stages do not check under the same name.
    pub(super) fn check(&self) -> Result<()> {
        check::positive("thrust", self.thrust, f64::MAX)?;
        check::within("terminal_distance", self.terminal_distance, 0.0, limits::COORDINATE)?;
        check::within("timeout", self.timeout.unwrap_or(0.0), 0.0, Station::LONGEST)?;
        let mut settings = self.settings().into_iter().zip(Station::SETTINGS);
        settings.try_for_each(|(value, (field, most))| check::within(field, value, 0.0, most))
    }

    /// In the order of a station's.
    pub(super) fn settings(&self) -> [f64; 5] {
        [self.boost_time, self.wait_time, self.kp, self.kd, self.burst_distance]
    }
}

impl From<Rocket> for Steer {
    fn from(rocket: Rocket) -> Self {
        let armed = |name, maneuver| {
            let stage = Stage::maneuver(name, maneuver).thrust(rocket.thrust);
            stage.armed(true).burst_distance(rocket.burst_distance)
        };
        let preparing = |name, maneuver, done| {
            let timeout = rocket.timeout.map(Until::Time);
            timeout
                .into_iter()
                .chain([done])
                .fold(armed(name, maneuver).detonable(false), Stage::until)
        };
        let unarmed =
            |name, way, done| Stage::new(name, way).armed(false).detonable(false).until(done);
        let last = if rocket.classic_terminal { Maneuver::Pursue } else { Maneuver::Intercept };
        let stages = [
            unarmed("ready", Way::Ride, Until::Launch),
            unarmed("boost", Way::Coast, Until::Time(rocket.boost_time)).thrust(rocket.thrust),
            preparing("brake", Maneuver::Brake, Until::Slower(0.01)),
            preparing("turn", Maneuver::Face, Until::Aligned(0.01)),
            preparing("wait", Maneuver::Face, Until::Time(rocket.wait_time)),
            armed("cruise", Maneuver::Cruise)
                .gains(rocket.kp, rocket.kd)
                .until(Until::Nearer(rocket.terminal_distance)),
            armed("terminal", last),
        ];
        Self { rocket: Some(rocket), ..Self::stages(stages).turn_rate(rocket.turn_rate) }
    }
}
