//! The laws of hearing: distance, pan, Doppler and delay.

use std::f64::consts::FRAC_PI_4;

use quarrel::glam::DVec3;
use quarrel::{Error, IntoVector, Result};

use super::{Mark, Sound};
use crate::check::{self, setters};

/// The most by which motion raises or lowers a pitch. Doppler's law has no bound at Mach 1.
const GREATEST_SHIFT: f64 = 4.0;

/// Where sounds are heard from.
///
/// ```
/// let listener = quarrel_fx::Listener::new([0.0, 2.0, 30.0]).delay(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    position: DVec3,
    velocity: DVec3,
    right: DVec3,
    volume: f64,
    doppler: f64,
    speed_of_sound: f64,
    delay: bool,
}

impl Default for Listener {
    fn default() -> Self {
        Self::new(DVec3::ZERO)
    }
}

impl Listener {
    /// At rest, with its right ear toward +x.
    pub fn new(position: impl IntoVector) -> Self {
        Self {
            position: position.into_vector(),
            velocity: DVec3::ZERO,
            right: DVec3::X,
            volume: 1.0,
            doppler: 1.0,
            speed_of_sound: 343.0,
            delay: false,
        }
    }

    /// Moves it.
    #[must_use]
    pub fn position(self, position: impl IntoVector) -> Self {
        Self { position: position.into_vector(), ..self }
    }

    /// Its velocity, which shifts pitches and does not move it.
    #[must_use]
    pub fn velocity(self, velocity: impl IntoVector) -> Self {
        Self { velocity: velocity.into_vector(), ..self }
    }

    /// The direction of its right ear.
    #[must_use]
    pub fn right(self, right: impl IntoVector) -> Self {
        Self { right: right.into_vector(), ..self }
    }

    setters! {
        /// Multiplies all that it hears; 1 by default.
        volume: f64,
        /// Multiplies the speeds in Doppler's law: 0 for no shift, and 1 by default.
        doppler: f64,
        /// In the world's units; 343 by default.
        speed_of_sound: f64,
        /// Makes sound take time to reach it.
        delay: bool,
    }

    /// The same listener, with a unit vector for its right.
    pub(super) fn checked(self) -> Result<Self> {
        check::vector("position", self.position)?;
        check::vector("velocity", self.velocity)?;
        check::within("volume", self.volume, 0.0, 100.0)?;
        check::within("doppler", self.doppler, 0.0, 10.0)?;
        check::within("speed_of_sound", self.speed_of_sound, 1.0, 1e9)?;
        let right = self.right.try_normalize();
        Ok(self
            .right(right.ok_or_else(|| Error::invalid("right", "must be finite, and not zero"))?))
    }

    /// When it hears what was sounded at a mark.
    pub(super) fn arrival(&self, mark: &Mark) -> f64 {
        let distance = if self.delay { self.position.distance(mark.position) } else { 0.0 };
        mark.time + distance / self.speed_of_sound
    }

    pub(super) fn gain(&self, sound: &Sound, position: DVec3) -> f64 {
        let distance = self.position.distance(position).max(sound.min_distance);
        self.volume * sound.volume * sound.min_distance / distance
    }

    /// The gains of the left and the right ear, whose powers add up to the same from any side.
    pub(super) fn gains(&self, sound: &Sound, position: DVec3) -> [f32; 2] {
        let side = (position - self.position).normalize_or_zero().dot(self.right);
        let (right, left) = (FRAC_PI_4 * (1.0 + side)).sin_cos();
        [left, right].map(|ear| (ear * self.gain(sound, position)) as f32)
    }

    /// The frequency that is heard over the one that is sounded.
    pub(super) fn shift(&self, mark: &Mark) -> f64 {
        let outward = (mark.position - self.position).normalize_or_zero() * self.doppler;
        let wave_speed = |velocity: DVec3| (self.speed_of_sound + velocity.dot(outward)).max(1e-9);
        let shift = wave_speed(self.velocity) / wave_speed(mark.velocity);
        shift.clamp(1.0 / GREATEST_SHIFT, GREATEST_SHIFT)
    }
}
