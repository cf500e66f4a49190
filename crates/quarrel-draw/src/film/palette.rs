//! Choosing the few colours of an animation, and finding the nearest of them.

use color_quant::NeuQuant;

use crate::{Color, Image};

/// One more index stands for "as in the frame before".
const COLORS: usize = 255;
/// Colours that share six bits of each part are counted as one.
const BINS: usize = 1 << 18;
/// About so many pixels stand for all the frames.
const SAMPLES: f32 = 2e5;
const UNKNOWN: u8 = u8::MAX;

#[inline]
fn bin([red, green, blue, _]: Color) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

fn middle_of(bin: usize) -> Color {
    let [red, green, blue] = [12, 6, 0].map(|shift| (bin >> shift & 63) as u8 * 4 + 2);
    [red, green, blue, u8::MAX]
}

/// How often each colour has been seen.
pub(super) struct Census(Vec<u32>);

impl Census {
    pub(super) fn new() -> Self {
        Self(vec![0; BINS])
    }

    pub(super) fn count(&mut self, image: &Image) {
        image.pixels().iter().for_each(|&pixel| self.0[bin(pixel)] += 1);
    }

    pub(super) fn palette(&self) -> Palette {
        // By the root, so that a small flame holds its own against a wide sky.
        let weights = self.0.iter().map(|&count| (count as f32).sqrt());
        let scale = SAMPLES / weights.clone().sum::<f32>();
        let copies = |(bin, weight): (usize, f32)| {
            std::iter::repeat_n(middle_of(bin), (weight * scale).ceil() as usize)
        };
        let samples: Vec<u8> = weights.enumerate().flat_map(copies).flatten().collect();
        Palette { colors: NeuQuant::new(1, COLORS, &samples), nearest: vec![UNKNOWN; BINS] }
    }
}

pub(super) struct Palette {
    colors: NeuQuant,
    /// By bin, filled as it is needed.
    nearest: Vec<u8>,
}

impl Palette {
    /// Red, green and blue for all 256 indices.
    pub(super) fn bytes(&self) -> Vec<u8> {
        [self.colors.color_map_rgb(), vec![0; 3]].concat()
    }

    #[inline]
    pub(super) fn index_of(&mut self, color: Color) -> u8 {
        let bin = bin(color);
        if self.nearest[bin] == UNKNOWN {
            self.nearest[bin] = self.colors.index_of(&middle_of(bin)) as u8;
        }
        self.nearest[bin]
    }
}
