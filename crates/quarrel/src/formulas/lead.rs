//! Meeting a target that keeps its velocity, with a shot that does too.

use super::coordinates::{read, size};
use super::{Coordinates, Launch};
use crate::math::Vector;
use crate::steer::meeting_time;

/// The least time at which a shot of this `speed` can meet a target that is at `offset` and keeps
/// its `velocity`. Both are as seen from the shooter.
///
/// ```
/// # use quarrel::{formulas::lead_time, glam::vec2};
/// // |(10 − 5t, 10)| = 5t
/// assert_eq!(lead_time(vec2(10.0, 10.0), vec2(-5.0, 0.0), 5.0), Some(2.0));
/// ```
pub fn lead_time<V: Coordinates>(offset: V, velocity: V, speed: f64) -> Option<f64> {
    meeting_time(read(offset)?, read(velocity)?, size(speed)?)
}

/// The launch that meets the target at its [`lead_time`]. It is zero if the target is already here.
///
/// ```
/// # use quarrel::{formulas::lead, glam::vec2};
/// assert_eq!(lead(vec2(10.0, 10.0), vec2(-5.0, 0.0), 5.0).unwrap().velocity, vec2(0.0, 5.0));
/// ```
pub fn lead<V: Coordinates>(offset: V, velocity: V, speed: f64) -> Option<Launch<V>> {
    let time = lead_time(offset, velocity, speed)?;
    let meeting = read(offset)? + read(velocity)? * time;
    Launch::new(meeting.unit().unwrap_or(Vector::ZERO) * speed, time)
}
