//! Steering as data: a list of stages.

use std::f64::consts::PI;

use super::{Arrive, DEFAULT_GAINS, Homing, Maneuver, Rocket};
use crate::builder::setters;
use crate::codec::stored;
use crate::flight::Traits;
use crate::{Result, check, limits};

/// How a kind steers. [`Homing`], [`Arrive`] and [`Rocket`] convert to one.
///
/// ```
/// # use quarrel::*;
/// let lob_then_home = Kind::new().gravity_scale(1.0).steer(Steer::stages([
///     Stage::coast("lob").until(Until::Time(1.5)),
///     Stage::homing("dive", Homing::new(4.0)).thrust(30.0),
/// ]));
/// ```
#[derive(Clone, Debug)]
pub struct Steer {
    pub(super) stages: Vec<Stage>,
    pub(super) turn_rate: Option<f64>,
    /// Whether entering a stage makes an event.
    pub(super) announces: bool,
    /// What the stages were made from, and the settings that a station may replace.
    pub(super) rocket: Option<Rocket>,
}

stored! { struct Steer { stages, turn_rate, announces, rocket } checked by Steer::check_stored }

impl Steer {
    /// A shot goes through the stages in order, with a `Stage` event on entering each. When the
    /// last one ends, it bursts.
    pub fn stages(stages: impl IntoIterator<Item = Stage>) -> Self {
        // One more than the limit is enough to refuse the list.
        let stages = stages.into_iter().take(limits::STAGES + 1).collect();
        Self { stages, turn_rate: None, announces: true, rocket: None }
    }

    setters! {
        /// Gives the shot a nose, and gyros that turn it by at most so many radians a second. A list
        /// with a [`Maneuver`] has them anyway, at π by default.
        turn_rate: Some(f64),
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
                matches!(lone.way, Way::Homing(_) | Way::Arrive(_)) && lone.endings.is_empty()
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

    pub(super) fn gyros(&self) -> Option<f64> {
        let maneuvers = self.stages.iter().any(|stage| matches!(stage.way, Way::Maneuver(_)));
        self.turn_rate.or(maneuvers.then_some(PI))
    }

    /// A kind's traits with the defaults of this steering, and with what it needs of flight.
    pub(crate) fn flight(&self, traits: &Traits) -> Traits {
        let gravity_scale = traits.gravity_scale.unwrap_or(0.0);
        let thrusts = |stage: &Stage| {
            stage.thrust != 0.0 || !matches!(stage.way, Way::Coast | Way::Homing(_))
        };
        Traits {
            gravity_scale: Some(gravity_scale),
            max_speed: traits.max_speed.or(self.rocket.map(|_| Rocket::TOP_SPEED)),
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

#[derive(Clone, Debug)]
pub(super) enum Way {
    /// Keeps its velocity, as on the station that carries it.
    Ride,
    Coast,
    Homing(Homing),
    Arrive(Arrive),
    Maneuver(Maneuver),
}

stored! { enum Way { 0 Ride, 1 Coast, 2 Homing(value), 3 Arrive(value), 4 Maneuver(value) } }

/// What ends a [`Stage`], at the end of the tick in which it comes true.
///
/// Distances and angles are to the goal, or in a [`Maneuver`] to the lead point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Until {
    /// So many seconds of the stage have passed. A stage of 0 seconds takes no time.
    Time(f64),
    /// It comes within so many metres.
    Nearer(f64),
    /// It is more than so many metres away.
    Farther(f64),
    /// Its speed is below so many metres a second.
    Slower(f64),
    /// Its speed is above so many metres a second.
    Faster(f64),
    /// It heads within so many radians of the goal; in a maneuver, its nose is that near to where
    /// the maneuver wants it.
    Aligned(f64),
    /// Its [`Arrive`] has arrived.
    Arrived,
    /// The game sends [`Command::Launch`](crate::Command::Launch).
    Launch,
}

stored! {
    enum Until {
        0 Time(value), 1 Nearer(value), 2 Farther(value), 3 Slower(value), 4 Faster(value),
        5 Aligned(value), 6 Arrived, 7 Launch,
    }
}

/// One part of a flight: its steering, its thrust, and what ends it. See [`Steer`].
#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) name: String,
    pub(super) way: Way,
    pub(super) thrust: f64,
    pub(super) burst_distance: f64,
    pub(super) armed: Option<bool>,
    pub(super) detonable: bool,
    pub(super) gains: (f64, f64),
    pub(super) endings: Vec<Until>,
}

stored! { struct Stage { name, way, thrust, burst_distance, armed, detonable, gains, endings } }

impl Stage {
    pub(super) fn new(name: impl Into<String>, way: Way) -> Self {
        Self {
            name: name.into(),
            way,
            thrust: 0.0,
            burst_distance: 0.0,
            armed: None,
            detonable: true,
            gains: DEFAULT_GAINS,
            endings: Vec::new(),
        }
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

    /// Flies with the stage's thrust and the list's [gyros](Steer::turn_rate).
    pub fn maneuver(name: impl Into<String>, maneuver: Maneuver) -> Self {
        Self::new(name, Way::Maneuver(maneuver))
    }

    setters! {
        /// Newtons along the nose, or along the velocity of a shot that has none.
        thrust: f64,
        /// It bursts when its centre comes within so many metres of the goal.
        burst_distance: f64,
        /// Armed, a contact that ends the shot is a `Burst`. Unarmed, it is a `Hit` with no
        /// [burst radius](crate::Kind::burst_radius): a dud. By default it is as for any shot.
        armed: Some(bool),
        /// Whether it obeys [`Command::Detonate`](crate::Command::Detonate), as it does by default.
        detonable: bool,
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
