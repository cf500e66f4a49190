//! Steering as data: a list of stages.

use std::f64::consts::PI;

use super::flight::FlightDef;
use super::homing::{Arrive, Homing, MOST_TURN_RATE, Orbit};
use super::rocket::Rocket;
use super::until::Until;
use crate::codec::stored;
use crate::error::Result;
use crate::options::Declared;
use crate::{check, limits};

/// `kp` and `kd`. They damp the cruise well from 20 m/s² on, at 100 m/s.
pub(crate) const DEFAULT_GAINS: (f64, f64) = (6.0, 480.0);
pub(crate) const MOST_GAIN: f64 = 1e6;
/// Seconds.
pub(crate) const LONGEST_STAGE: f64 = 1e6;

options! {
    /// How a kind steers. [`Homing`], [`Arrive`], [`Orbit`] and [`Rocket`] convert to one.
    ///
    /// ```
    /// # use quarrel::*;
    /// let lob_then_home = Kind::new().gravity_scale(1.0).steer(Steer::stages([
    ///     Stage::coast("lob").until(Until::Time(1.5)),
    ///     Stage::homing("dive", Homing::new(4.0)).thrust(30.0),
    /// ]));
    /// ```
    #[derive(Clone, Debug)]
    pub struct Steer: Record checked by check_stored {
        @own stages: Vec<Stage>;
        /// Gives a shot with stages a nose, and gyros that turn it at most so fast.
        turn_rate: Option<f64>, or "half a turn a second if a stage has a maneuver", in "rad/s" => positive(MOST_TURN_RATE);
        /// Whether entering a stage makes an event.
        @own announces: bool;
        /// What the stages were made from, and the settings that a station may replace.
        @own rocket: Option<Rocket>;
    }
    set on Steer[];
}

impl Steer {
    /// A shot goes through the stages in order, with a `Stage` event on entering each. When the
    /// last one ends, it bursts.
    pub fn stages(stages: impl IntoIterator<Item = Stage>) -> Self {
        // One more than the limit is enough to refuse the list.
        let stages = stages.into_iter().take(limits::STAGES + 1).collect();
        Self { stages, turn_rate: None, announces: true, rocket: None }
    }

    fn lone(stage: Stage) -> Self {
        Self { announces: false, ..Self::stages([stage]) }
    }

    /// What the constructors see to.
    fn check_stored(&self) -> Result<()> {
        let is_whole = match (self.rocket, &self.stages[..]) {
            (Some(rocket), stages) => {
                self.announces && stages.len() == Self::from(rocket).stages.len()
            }
            (None, [lone]) if !self.announces => {
                matches!(lone.way, Way::Homing(_) | Way::Arrive(_) | Way::Orbit(_))
                    && lone.endings.is_empty()
            }
            (None, _) => self.announces,
        };
        let has_repeats = |stage: &Stage| {
            stage.endings.iter().copied().fold(Stage::coast(""), Stage::until).endings.len()
                < stage.endings.len()
        };
        check::holds(
            "stages",
            is_whole && !self.stages.iter().any(has_repeats),
            "do not suit the steering",
        )
    }

    pub(crate) fn gyros(&self) -> Option<f64> {
        let maneuvers = self.stages.iter().any(|stage| matches!(stage.way, Way::Maneuver(_)));
        self.turn_rate.or(maneuvers.then_some(PI))
    }

    /// A kind's traits with the defaults of this steering, and with what it needs of flight.
    pub(crate) fn flight(&self, traits: &FlightDef, units_per_meter: f64) -> FlightDef {
        let gravity_scale = traits.gravity_scale.unwrap_or(0.0);
        let thrusts = |stage: &Stage| {
            stage.thrust != 0.0 || !matches!(stage.way, Way::Coast | Way::Homing(_))
        };
        FlightDef {
            gravity_scale: Some(gravity_scale),
            max_speed: traits
                .max_speed
                .or(self.rocket.map(|_| Rocket::TOP_SPEED * units_per_meter)),
            is_driven: gravity_scale != 0.0 || self.stages.iter().any(thrusts),
            has_gyros: self.gyros().is_some(),
            ..traits.clone()
        }
    }
}

impl From<Homing> for Steer {
    fn from(homing: Homing) -> Self {
        Self::lone(Stage::homing("homing", homing))
    }
}

impl From<Arrive> for Steer {
    fn from(arrive: Arrive) -> Self {
        Self::lone(Stage::arrive("arrive", arrive))
    }
}

impl From<Orbit> for Steer {
    fn from(orbit: Orbit) -> Self {
        Self::lone(Stage::orbit("orbit", orbit))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Way {
    /// Keeps its velocity, as on the station that carries it.
    Ride,
    Coast,
    Homing(Homing),
    Arrive(Arrive),
    Maneuver(Maneuver),
    Orbit(Orbit),
}

stored! { enum Way { 0 Ride, 1 Coast, 2 Homing(value), 3 Arrive(value), 4 Maneuver(value), 5 Orbit(value) } }

words! {
    /// What a craft with one thruster and gyros does. Each allows for gravity.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Maneuver: Stored {
        /// Nose against the velocity, and thrust in proportion to the speed, full at 4 m/s.
        Brake = "brake",
        /// Nose to the lead point, with no thrust. Under gravity it hovers instead.
        Face = "face",
        /// Full thrust, and a turn rate of `kp·e + kd·(e − previous e)`, where `e` is the angle from the
        /// velocity to the lead point, and `previous e` is that of 1/60 s before.
        Cruise = "cruise",
        /// Full thrust, tilted so as to bring the velocity on to the lead point.
        Intercept = "intercept",
        /// Full thrust, with the nose straight at the lead point. A sluggish craft may slide past.
        Pursue = "pursue",
    }
}

options! {
    /// One part of a flight: its steering, its thrust, and what ends it. See [`Steer`].
    #[derive(Clone, Debug)]
    pub struct Stage: Record {
        @own name: String;
        @own way: Way = Way::Coast;
        /// A force along the nose, or along the velocity of a shot that has none.
        thrust: f64, in "N" => within(0.0, f64::INFINITY);
        /// It bursts when its centre comes this near to the goal; at 0 it does not.
        burst_distance: f64, in "m" => distance();
        /// Armed, a contact that ends the shot is a burst. Unarmed, it is a hit with no
        /// [burst radius](crate::Kind::burst_radius): a dud.
        armed: Option<bool>, or "as for any shot";
        /// It obeys the command to [detonate](crate::Command::Detonate).
        detonable: bool = true;
        @own gains: (f64, f64) = DEFAULT_GAINS;
        @own endings: Vec<Until>;
    }
    set on Stage[];
}

impl Stage {
    pub(crate) fn new(name: impl Into<String>, way: Way) -> Self {
        Self { name: name.into(), way, ..Self::blank() }
    }

    /// No steering.
    pub fn coast(name: impl Into<String>) -> Self {
        Self::new(name, Way::Coast)
    }

    /// Turns the velocity toward the goal.
    pub fn homing(name: impl Into<String>, homing: Homing) -> Self {
        Self { burst_distance: homing.burst_distance, ..Self::new(name, Way::Homing(homing)) }
    }

    /// Stops on the goal. It has its own acceleration, and takes no thrust.
    pub fn arrive(name: impl Into<String>, arrive: Arrive) -> Self {
        Self::new(name, Way::Arrive(arrive))
    }

    /// Circles the goal. It takes no thrust.
    pub fn orbit(name: impl Into<String>, orbit: Orbit) -> Self {
        Self::new(name, Way::Orbit(orbit))
    }

    /// Flies with the stage's thrust and the list's [gyros](Steer::turn_rate).
    pub fn maneuver(name: impl Into<String>, maneuver: Maneuver) -> Self {
        Self::new(name, Way::Maneuver(maneuver))
    }

    /// The gains of [`Maneuver::Cruise`]; 6 and 480 by default.
    #[must_use]
    pub fn gains(mut self, kp: f64, kd: f64) -> Self {
        self.gains = (kp, kd);
        self
    }

    /// Adds something that ends the stage, in place of an earlier one of the same sort. The first
    /// that comes true ends it.
    #[must_use]
    pub fn until(mut self, ending: Until) -> Self {
        let sort = std::mem::discriminant(&ending);
        self.endings.retain(|other| std::mem::discriminant(other) != sort);
        self.endings.push(ending);
        self
    }
}
