//! Pixels in memory.

use quarrel::glam::{Vec2, Vec4};

use crate::Color;
use crate::color::unpack;

/// A picture, or a texture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<Color>,
}

impl Image {
    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Row by row from the top.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(self.size, self.pixels.as_flattened())
    }

    /// Blends the four pixels round `uv`, as a GPU does.
    #[inline]
    pub(crate) fn sample(&self, uv: Vec2) -> Vec4 {
        let size = Vec2::new(self.size[0] as f32, self.size[1] as f32);
        let at = (uv * size - 0.5).max(Vec2::ZERO).min(size - 1.001);
        let (x, y, width) = (at.x as u32, at.y as u32, self.size[0]);
        let row = |y: u32| {
            let first = (y * width + x) as usize;
            unpack(self.pixels[first]).lerp(unpack(self.pixels[first + 1]), at.x - x as f32)
        };
        row(y).lerp(row(y + 1), at.y - y as f32)
    }
}

pub(crate) fn encode_png([width, height]: [u32; 2], rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba));
    written.expect("the pixels fill the image, and memory takes any write");
    bytes
}
