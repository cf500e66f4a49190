//! A damped ball between walls. Unfolded, its path through any number of them is a straight line.

use super::Coordinates;
use super::coordinates::{read, size, write};
use crate::math::Vector;

/// A ball's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball<V> {
    /// Of its centre.
    pub position: V,
    /// In the units that it was given in.
    pub velocity: V,
}

/// An upright rectangle or box, whose walls reflect a ball with no loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walls {
    low: Vector,
    high: Vector,
    radius: f64,
}

impl Walls {
    /// Between the least and the greatest corner. Infinity stands for no wall on that side.
    pub fn new<V: Coordinates>(min: V, max: V) -> Self {
        Self { low: Vector::of(min), high: Vector::of(max), radius: 0.0 }
    }

    /// The ball's radius, by which its centre stays off the walls.
    #[must_use]
    pub fn ball_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Where a coordinate that ignores the walls really is, and −1 if it is then mirrored.
    fn fold(&self, axis: usize, free: f64) -> Option<(f64, f64)> {
        let (low, high, radius) = (self.low.axis(axis), self.high.axis(axis), size(self.radius)?);
        (low <= high && free.is_finite()).then_some(())?;
        if high - low <= 2.0 * radius {
            // No room to move, as along z in 2D.
            return Some(((low + high) / 2.0, 0.0));
        }
        let (low, high) = (low + radius, high - radius);
        let width = high - low;
        Some(if (low..=high).contains(&free) {
            (free, 1.0)
        } else if width.is_infinite() {
            (2.0 * if free < low { low } else { high } - free, -1.0)
        } else {
            let phase = libm::fmod(free - low, 2.0 * width);
            let phase = if phase < 0.0 { phase + 2.0 * width } else { phase };
            if phase <= width { (low + phase, 1.0) } else { (high - (phase - width), -1.0) }
        })
    }

    /// The ball after it has gone `travel` times its velocity, of which it has `kept` a fraction.
    fn roll<V: Coordinates>(
        &self,
        position: V,
        velocity: V,
        travel: f64,
        kept: f64,
    ) -> Option<Ball<V>> {
        let velocity = read(velocity)?;
        let free = read(position)? + velocity * travel;
        let [x, y, z] = [0, 1, 2].map(|axis| self.fold(axis, free.axis(axis)));
        let folded = crate::math::V3::new(x?, y?, z?);
        let velocity = velocity.zip(folded.map(|(_, sign)| sign), |part, sign| part * sign * kept);
        Some(Ball { position: write(folded.map(|(place, _)| place))?, velocity: write(velocity)? })
    }
}

/// The ball after `seconds` under `a = −damping · v`, in constant time. With some damping,
/// infinitely many seconds give the place where it stops.
pub fn ball_after_seconds<V: Coordinates>(
    position: V,
    velocity: V,
    damping: f64,
    walls: Walls,
    seconds: f64,
) -> Option<Ball<V>> {
    (seconds >= 0.0).then_some(())?;
    let decay = if size(damping)? == 0.0 { 0.0 } else { damping * seconds };
    let travel = if decay < 1e-100 { seconds } else { -libm::expm1(-decay) / damping };
    walls.roll(position, velocity, travel, libm::exp(-decay))
}

/// The ball after so many `frames` of `position += velocity; velocity *= factor`, in constant
/// time. `velocity` is per frame, and `factor` from 0 to 1. If the game damps before it moves, give
/// `velocity * factor`.
pub fn ball_after_frames<V: Coordinates>(
    position: V,
    velocity: V,
    factor: f64,
    walls: Walls,
    frames: u64,
) -> Option<Ball<V>> {
    (0.0..=1.0).contains(&factor).then_some(())?;
    let decay = if frames == 0 { 0.0 } else { -libm::log(factor) * frames as f64 };
    // The geometric series 1 + f + … + fⁿ⁻¹.
    let travel = if factor == 1.0 { frames as f64 } else { -libm::expm1(-decay) / (1.0 - factor) };
    walls.roll(position, velocity, travel, libm::exp(-decay))
}
