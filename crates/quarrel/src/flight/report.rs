//! The figures that a designer asks of one flight.

use serde::{Deserialize, Serialize};

use crate::codec::stored;
use crate::error::Result;
use crate::math::{Vector, greater};
use crate::{check, limits};

/// Metres within which a shot that lands on the level it left counts as back at that level.
const LEVEL_TOLERANCE: f64 = 1e-5;

/// How a shot has flown so far. Ask for one with [`Shot::report`](crate::Shot::report).
///
/// ```
/// # use quarrel::*;
/// let mut world = World::new(WorldDef::default().gravity([0.0, -10.0]))?;
/// let stone = world.add_kind(Kind::new())?;
/// let shot = world.fire(Shot::new(stone, [0.0, 0.0], [10.0, 20.0]).report(true))?;
/// world.step_ticks(300)?;
/// let report = world.flight_report(shot)?;
/// assert!((report.apex() - 20.0).abs() < 1e-3);
/// assert!((report.range().unwrap() - 40.0).abs() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlightReport {
    muzzle: Vector,
    launch_velocity: Vector,
    up: Vector,
    /// The shot's latest place, from the muzzle.
    offset: Vector,
    flight_time: f64,
    apex: f64,
    range: Option<f64>,
    impact_velocity: Option<Vector>,
}

stored! {
    struct FlightReport {
        muzzle, launch_velocity, up, offset, flight_time, apex, range, impact_velocity,
    }
}

impl FlightReport {
    pub(crate) fn new(muzzle: Vector, launch_velocity: Vector, up: Vector) -> Self {
        let (offset, range, impact_velocity) = (Vector::ZERO, None, None);
        Self {
            muzzle,
            launch_velocity,
            up,
            offset,
            flight_time: 0.0,
            apex: 0.0,
            range,
            impact_velocity,
        }
    }

    pub(crate) fn check_stored(&self) -> Result<()> {
        let figures = Vector::new(self.flight_time, self.apex, self.range.unwrap_or(0.0));
        let impact = self.impact_velocity.unwrap_or_default();
        for vector in [self.muzzle, self.launch_velocity, self.offset, figures, impact] {
            check::bounded("report", vector, limits::STORED_PLACE)?;
        }
        check::unit("report", self.up)
    }

    /// Adds a straight piece of path that took `seconds`.
    #[inline]
    pub(crate) fn extend(&mut self, to: Vector, seconds: f64) {
        let offset = to - self.muzzle;
        let (was, height) = (self.offset.dot(self.up), offset.dot(self.up));
        if self.range.is_none() && was > LEVEL_TOLERANCE && height <= LEVEL_TOLERANCE {
            let crossing = self.offset.lerp(offset, was / (was - height));
            self.range = Some(crossing.across(self.up).length());
        }
        self.offset = offset;
        self.flight_time += seconds;
        self.apex = greater(height, self.apex);
    }

    pub(crate) fn note_impact(&mut self, velocity: Vector) {
        self.impact_velocity.get_or_insert(velocity);
    }

    /// Where the shot is, or ended.
    #[doc(hidden)]
    pub fn position(&self) -> glam::DVec3 {
        (self.muzzle + self.offset).public()
    }

    /// The muzzle velocity plus the carrier's, in m/s.
    pub fn launch_velocity(&self) -> glam::DVec3 {
        self.launch_velocity.public()
    }

    /// Level distance in metres to where the shot first came back down to muzzle height, if it has.
    pub fn range(&self) -> Option<f64> {
        self.range
    }

    /// Level distance in metres from the muzzle to where the shot is, or ended.
    pub fn distance(&self) -> f64 {
        self.offset.across(self.up).length()
    }

    /// Greatest height above the muzzle at any tick or contact, in metres; 0 if fired downward.
    pub fn apex(&self) -> f64 {
        self.apex
    }

    /// Seconds that the shot has been moving.
    pub fn flight_time(&self) -> f64 {
        self.flight_time
    }

    /// Speed at the first hit or bounce, in m/s.
    pub fn impact_speed(&self) -> Option<f64> {
        self.impact_velocity.map(Vector::length)
    }

    /// How far below level the shot was heading at the first hit or bounce, in radians.
    pub fn impact_angle(&self) -> Option<f64> {
        let below_level = |v: Vector| libm::atan2(0.0 - v.dot(self.up), v.across(self.up).length());
        self.impact_velocity.map(below_level)
    }

    /// Metres to the right of the upright plane that the shot was fired in; negative to the left.
    /// A shot fired straight up or down has no such plane, and no drift.
    pub fn drift(&self) -> f64 {
        self.launch_velocity.cross(self.up).unit().map_or(0.0, |right| self.offset.dot(right))
    }
}
