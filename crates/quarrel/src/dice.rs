//! Seeded random numbers for tests, made with operations that give the same bits everywhere.
//! `quarrel-cross` shares this file.

use crate::glam::DVec3;

/// A linear congruential generator with Knuth's MMIX constants, from a seed.
#[derive(Clone, Debug)]
pub struct Dice(pub u64);

impl Dice {
    /// From `least` up to `most`.
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * ((self.0 >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// One of `choices`.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize].clone()
    }

    /// With each part within `reach` of 0.
    pub fn vector(&mut self, reach: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.between(-reach, reach)))
    }
}
