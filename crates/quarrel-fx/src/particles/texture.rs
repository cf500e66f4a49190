//! Pictures of particles, made from noise and distances.

use quarrel::Result;
use quarrel::glam::{Vec2, vec2};
use quarrel::options::Words;

use crate::check;
use crate::dice::Dice;

quarrel::words! {
    /// A particle's picture: pale, for its colour to tint, and clear at the edges.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    #[repr(u32)]
    pub enum Texture {
        /// A soft round spot.
        Glow = "glow",
        /// A ragged puff with a bright core, and redder hollows.
        Flame = "flame",
        /// A soft, lumpy cloud.
        Smoke = "smoke",
        /// A streak whose head is at the right.
        Spark = "spark",
        /// A ring with a sharp outside.
        Ring = "ring",
        /// A shaded capsule, once it is drawn twice as long as it is wide.
        Capsule = "capsule",
    }
}

impl Texture {
    /// Each at the index that it casts to.
    pub const ALL: &[Self] = <Self as Words>::ALL;

    /// What scene files call it.
    pub fn name(self) -> &'static str {
        Self::WORDS.words[self.number()]
    }

    /// A square picture of up to 2,048 pixels a side, row by row, as RGBA with straight alpha.
    ///
    /// ```
    /// let ring = quarrel_fx::Texture::Ring.pixels(64)?;
    /// assert_eq!(ring[32 * 64 + 32][3], 0);
    /// # Ok::<(), quarrel::Error>(())
    /// ```
    pub fn pixels(self, side: usize) -> Result<Vec<[u8; 4]>> {
        check::within("side", side as f64, 1.0, 2048.0)?;
        let place = |pixel: usize| (2 * pixel + 1) as f32 / side as f32 - 1.0;
        let pixel = |index| {
            let (grey, alpha) = self.shade(vec2(place(index % side), place(index / side)));
            // Yellow that darkens evenly turns olive, which fire never does.
            let [red, blue] =
                if self == Self::Flame { [grey.powf(0.3), grey * grey] } else { [grey; 2] };
            [red, grey, blue, alpha].map(|value| (value * 255.0).round() as u8)
        };
        Ok((0..side * side).map(pixel).collect())
    }

    /// Brightness and alpha at a point of the square from −1 to 1.
    fn shade(self, point: Vec2) -> (f32, f32) {
        let radius = point.length();
        let rim = fade(0.98, 0.8, radius);
        match self {
            Self::Glow => (1.0, fade(1.0, 0.0, radius).powf(1.5)),
            Self::Flame => {
                let lumps = clouds(point * 2.6, 1);
                let body = fade(0.95, 0.4, radius + 0.9 * (0.5 - lumps));
                (0.45 + 0.55 * fade(0.15, 0.7, lumps + 0.3 - 0.55 * radius), body * rim)
            }
            Self::Smoke => {
                let lumps = clouds(point * 2.0, 2);
                let body = fade(1.0, 0.15, radius + 0.7 * (0.5 - lumps));
                (0.65 + 0.35 * fade(0.2, 0.8, lumps), body * rim)
            }
            Self::Spark => {
                let width = 0.3 + 0.7 * fade(-1.0, 0.5, point.x);
                let length = fade(-1.0, -0.2, point.x) * fade(1.0, 0.7, point.x);
                (1.0, length * fade(1.0, 0.35, point.y.abs() / width))
            }
            Self::Ring => (1.0, fade(0.68, 0.94, radius).powi(3) * fade(0.985, 0.94, radius)),
            Self::Capsule => {
                let off_axis = vec2((point.x.abs() * 2.0 - 1.0).max(0.0), point.y).length();
                (1.0 - 0.5 * off_axis.min(1.0).powi(2), fade(0.97, 0.85, off_axis))
            }
        }
    }
}

/// Goes smoothly from 0 at `zero` to 1 at `one`.
fn fade(zero: f32, one: f32, value: f32) -> f32 {
    let share = ((value - zero) / (one - zero)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Four octaves of value noise, from 0 to 1.
fn clouds(point: Vec2, seed: u64) -> f32 {
    let octave = |octave: u64| {
        let frequency = f32::from(1u8 << octave);
        let (point, dice) = ((point + 8.3) * frequency, Dice::new(seed).fork(octave));
        let corner = |x, y| dice.fork(point.x as u64 + x).fork(point.y as u64 + y).share();
        let between = |from: f32, to: f32, at: f32| from + (to - from) * fade(0.0, 1.0, at.fract());
        let row = |y| between(corner(0, y), corner(1, y), point.x);
        between(row(0), row(1), point.y) / frequency
    };
    (0..4).map(octave).sum::<f32>() / 1.875
}
