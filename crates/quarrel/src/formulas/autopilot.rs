//! The rocket's maneuvers, for a craft that the game moves.

use glam::DVec3;

use super::coordinates::read;
use super::steering::{narrow, rate, step, view};
use crate::defs::{DEFAULT_GAINS, MOST_GAIN, Maneuver};
use crate::flight::{Body, Position};
use crate::math::{IntoVector, V3};
use crate::steer::{Bearing, Craft, SteerState};

/// Works the thruster and the gyros of one craft. It remembers its last error and lead point.
///
/// ```
/// # use quarrel::{Maneuver, formulas::Autopilot};
/// let mut pilot = Autopilot::new(86.4, 3.0, 100.0).unwrap();
/// // At rest with its nose along +x, it turns toward +y to lead a ship that goes that way.
/// let (position, velocity, nose) = ([0.0, 0.0], [0.0, 0.0], [1.0, 0.0]);
/// let ship = ([2000.0, 0.0], [0.0, 40.0]);
/// let controls = pilot.control(Maneuver::Face, (position, velocity), nose, ship, 0.02).unwrap();
/// assert!(controls.turn.z > 2.99 && controls.throttle == 0.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Autopilot {
    craft: Craft,
    steering: SteerState,
    gravity: V3<f32>,
}

/// What an [`Autopilot`] asks for in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// The angular velocity for the gyros, in radians a second. In 2D only z is used.
    pub turn: DVec3,
    /// The fraction of full thrust, from 0 to 1.
    pub throttle: f64,
    /// From the craft to the lead point, in metres.
    pub lead: DVec3,
}

impl Autopilot {
    /// For a craft with this acceleration at full thrust (m/s²), limit of its gyros (rad/s) and top
    /// speed (m/s).
    pub fn new(acceleration: f64, turn_rate: f64, max_speed: f64) -> Option<Self> {
        let [acceleration, turn_rate, top_speed] =
            [acceleration, turn_rate, max_speed].map(|value| rate(value).filter(|&it| it > 0.0));
        let craft = Craft {
            maneuver: Maneuver::Face,
            acceleration: acceleration?,
            turn_rate: turn_rate?,
            top_speed: top_speed?,
            units_per_meter: 1.0,
        };
        let (kp, kd) = DEFAULT_GAINS;
        Self { craft, steering: SteerState::default(), gravity: V3::default() }.gains(kp, kd)
    }

    /// With these gains for [`Maneuver::Cruise`].
    pub fn gains(mut self, kp: f64, kd: f64) -> Option<Self> {
        (self.steering.kp, self.steering.kd) = (kp as f32, kd as f32);
        [kp, kd].iter().all(|gain| (0.0..=MOST_GAIN).contains(gain)).then_some(self)
    }

    /// Allowing for this gravity, in m/s².
    pub fn gravity(self, gravity: impl IntoVector) -> Option<Self> {
        Some(Self { gravity: narrow(gravity)?, ..self })
    }

    /// The controls for the next `dt` seconds. `craft` and `goal` are each a position and a
    /// velocity. After `None` it is as it was.
    pub fn control<V: IntoVector + Copy>(
        &mut self,
        maneuver: Maneuver,
        craft: (V, V),
        nose: V,
        goal: (V, V),
        dt: f64,
    ) -> Option<Controls> {
        let (position, nose, dt) = (read(craft.0)?, read(nose)?.unit()?.narrow(), step(dt)?);
        narrow(craft.0)?;
        let body = Body { nose, ..Body::new(Position::new(position), narrow(craft.1)?) };
        let view = view((read(goal.0)? - position).to_array(), goal.1)?;
        let ambient = (self.gravity, self.gravity != V3::default());
        let controls =
            Craft { maneuver, ..self.craft }.steer(&body, &mut self.steering, &view, ambient, dt);
        let turned = Bearing::new(nose, controls.nose);
        let turn_rate = (turned.angle() / dt).min(self.craft.turn_rate);
        Some(Controls {
            turn: (nose.cross(turned.side) * turn_rate).public(),
            throttle: (controls.acceleration / self.craft.acceleration).into(),
            lead: controls.lead.public(),
        })
    }
}
