//! The rocket of a space game, as a list of stages.

use std::f64::consts::PI;

use super::homing::MOST_TURN_RATE;
use super::stage::{DEFAULT_GAINS, LONGEST_STAGE, MOST_GAIN, Maneuver, Stage, Steer, Way};
use super::until::Until;
use crate::options::Declared;

options! {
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
    pub struct Rocket: Record {
        /// The force of its thruster, so set the kind's `mass`.
        @usual thrust: f64 = 345_600.0, in "N" => positive(f64::MAX);
        /// The limit of its gyros.
        turn_rate: f64 = PI, in "rad/s" => positive(MOST_TURN_RATE);
        /// How long it has full thrust straight ahead, unarmed.
        boost_time: f64 = 1.0, in "s" => within(0.0, LONGEST_STAGE);
        /// How long it holds before the cruise.
        wait_time: f64, in "s" => within(0.0, LONGEST_STAGE);
        /// How far from the lead point the cruise ends.
        terminal_distance: f64 = 1000.0, in "m" => distance();
        /// Once armed, it bursts this near to its goal.
        burst_distance: f64 = 5.0, in "m" => distance();
        /// The proportional gain of the [cruise](crate::Maneuver::Cruise).
        kp: f64 = DEFAULT_GAINS.0, or "6" => within(0.0, MOST_GAIN);
        /// The derivative gain of the cruise.
        kd: f64 = DEFAULT_GAINS.1, or "480" => within(0.0, MOST_GAIN);
        /// In its last stage it [points straight](crate::Maneuver::Pursue) at the lead point.
        classic_terminal: bool;
        /// The time after which braking and turning each end, done or not.
        timeout: Option<f64>, in "s" => within(0.0, LONGEST_STAGE);
    }
    set on Rocket[];
}

impl Rocket {
    pub(crate) const TOP_SPEED: f64 = 100.0;
    /// Places in its list of stages.
    pub(crate) const BOOST: usize = 1;
    pub(crate) const WAIT: usize = 4;

    /// With a thruster of so many newtons.
    pub fn new(thrust: f64) -> Self {
        Self::blank().thrust(thrust)
    }

    /// In the order of a station's.
    pub(crate) fn settings(&self) -> [f64; 5] {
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
