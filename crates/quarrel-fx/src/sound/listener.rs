//! The laws of hearing: distance, pan, Doppler and delay.

use std::f64::consts::FRAC_PI_4;

use quarrel::glam::DVec3;
use quarrel::options;
use quarrel::options::Declared;
use quarrel::{IntoVector, Result};

use super::{Mark, Sound};

/// The most by which motion raises or lowers a pitch. Doppler's law has no bound at Mach 1.
const GREATEST_SHIFT: f64 = 4.0;

options! {
    /// Where sounds are heard from.
    ///
    /// ```
    /// let listener = quarrel_fx::Listener::new([0.0, 2.0, 30.0]).delay(true);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Listener {
        /// Where it hears from.
        position: DVec3 => position();
        /// It shifts pitches, and does not move the listener.
        velocity: DVec3 => position().not_in_scenes();
        /// The direction of its right ear.
        right: DVec3 = DVec3::X, or "+x" => direction();
        /// Multiplies all that it hears.
        volume: f64 = 1.0 => within(0.0, 100.0);
        /// Multiplies the speeds in Doppler's law: 0 for no shift.
        doppler: f64 = 1.0 => within(0.0, 10.0);
        /// In the world's units.
        speed_of_sound: f64 = 343.0 => within(1.0, 1e9);
        /// Makes sound take time to reach it.
        delay: bool;
    }
    set on Listener[];
}

impl Default for Listener {
    fn default() -> Self {
        Self::blank()
    }
}

impl Listener {
    /// At rest, with its right ear toward +x.
    pub fn new(position: impl IntoVector) -> Self {
        Self::blank().position(position)
    }

    /// The same listener, with a unit vector for its right.
    pub(super) fn checked(self) -> Result<Self> {
        self.check_ranges().map(|()| self.right(self.right.normalize_or(DVec3::X)))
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
