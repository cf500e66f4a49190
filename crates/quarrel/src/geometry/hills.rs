//! Generated terrain, the same on every platform.

use super::Heightfield;
use super::heightfield::check_samples;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::Random;
use crate::options::Declared;

/// Each octave has half the wavelength of the last; these are their fractions of the height.
const OCTAVES: [f64; 3] = [0.7, 0.22, 0.08];

options! {
    /// Rolling hills from a seed.
    ///
    /// ```
    /// # use quarrel::*;
    /// let ground = Hills::new([400.0, 400.0]).height(12.0).seed(7).build()?;
    /// assert!((0.0..=12.0).contains(&ground.height_at(0.0, 0.0).unwrap()));
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Copy, Debug)]
    pub struct Hills {
        @own size: [f64; 2];
        @own samples: [usize; 2] = [128, 128];
        /// The ground lies between 0 and this.
        height: f64 = 10.0, in "m" => distance();
        /// Roughly how far neighbouring hills are apart.
        wavelength: Option<f64>, or "a quarter of the width", in "m" => within(1e-3, limits::COORDINATE);
        /// Picks the landscape.
        seed: u64;
    }
    set on Hills[];
}

impl Hills {
    /// Hills over this width along x and depth along z, in metres.
    pub fn new(size: [f64; 2]) -> Self {
        Self { size, ..Self::blank() }
    }

    /// Samples along x and along z; 128 each by default. One along z makes a 2D profile.
    #[must_use]
    pub fn samples(self, samples: [usize; 2]) -> Self {
        Self { samples, ..self }
    }

    /// Samples the hills.
    pub fn build(&self) -> Result<Heightfield> {
        let [columns, rows] = self.samples;
        if columns < 2 || rows < 1 {
            return Err(Error::invalid("samples", "must be at least 2 along x and 1 along z"));
        }
        check_samples("samples", self.samples)?;
        self.check_ranges()?;
        // A hill and a hollow each take a cell of the noise.
        let cell = self.wavelength.unwrap_or(self.size[0] / 4.0) / 2.0;
        let place = |axis: usize, sample: usize| {
            self.size[axis] * sample as f64 / (self.samples[axis] - 1).max(1) as f64 / cell
        };
        let heights = (0..columns * rows)
            .map(|at| self.height_at(place(0, at % columns), place(1, at / columns)));
        Heightfield::new(columns, heights, self.size)
    }

    fn height_at(&self, x: f64, z: f64) -> f32 {
        let octaves = OCTAVES.into_iter().zip(0..).map(|(fraction, octave)| {
            let scale = f64::from(1 << octave);
            fraction * value_noise(Random::new(self.seed).at(octave), x * scale, z * scale)
        });
        (octaves.sum::<f64>() * self.height) as f32
    }
}

/// Random values from 0 to 1 at whole coordinates, blended smoothly between.
fn value_noise(random: Random, x: f64, z: f64) -> f64 {
    let (column, row) = (x as u64, z as u64);
    let blend =
        |a: f64, b: f64, fraction: f64| a + (b - a) * fraction * fraction * (3.0 - 2.0 * fraction);
    let along_row = |row: u64| {
        let at = |column: u64| random.at(row).at(column).fraction();
        blend(at(column), at(column + 1), x - column as f64)
    };
    blend(along_row(row), along_row(row + 1), z - row as f64)
}
