//! When a shot that keeps its velocity can meet a target that does too.

use crate::math::{Vector, greater};

/// The least time, for a target at `offset` with this `velocity`.
#[inline]
pub(crate) fn meeting_time(offset: Vector, velocity: Vector, speed: f64) -> Option<f64> {
    let size = |value: f64| (0.0..=f64::MAX).contains(&value).then_some(value);
    let distance_squared = offset.length_squared();
    if distance_squared == 0.0 {
        return Some(0.0);
    }
    // By Lagrange's identity this is the discriminant of |P + Vt| = st, with less to cancel.
    let reach = speed * speed * distance_squared;
    let discriminant = reach - offset.cross(velocity).length_squared();
    let rounding = 4.0 * f64::EPSILON;
    let slack = rounding * (reach + rounding * distance_squared * velocity.length_squared());
    size(discriminant + slack)?;
    let (root, closing) = (greater(discriminant, 0.0).sqrt(), -offset.dot(velocity));
    // Each form adds numbers of one sign. The first holds for equal speeds too.
    size(if closing > 0.0 {
        distance_squared / (closing + root)
    } else {
        (root - closing) / size(speed * speed - velocity.length_squared())?
    })
}
