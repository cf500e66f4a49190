//! Colours as vectors from 0 to 1. They are premultiplied, so multiplying one by a number fades it.

use quarrel::glam::Vec4;

/// Red, green, blue and alpha, in sRGB and premultiplied. With an alpha of 0 it adds light.
pub type Color = [u8; 4];

pub(crate) const WHITE: Vec4 = Vec4::ONE;
pub(crate) const BLACK: Vec4 = Vec4::W;

/// From `0xRRGGBB`.
pub(crate) const fn rgb(hex: u32) -> Vec4 {
    let [_, red, green, blue] = hex.to_be_bytes();
    opaque([red, green, blue])
}

pub(crate) const fn opaque([red, green, blue]: [u8; 3]) -> Vec4 {
    Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

/// The colour as light, which adds to what is behind it.
pub(crate) fn light(color: Vec4) -> Vec4 {
    color.with_w(0.0)
}

/// Darker or brighter, and as opaque as before.
pub(crate) fn scaled(color: Vec4, factor: f32) -> Vec4 {
    (color * factor).with_w(color.w)
}

/// The colour at `share` of the way along evenly spaced ones.
pub(crate) fn ramp(colors: &[Vec4], share: f32) -> Vec4 {
    let place = share.clamp(0.0, 1.0) * (colors.len() - 1) as f32;
    let index = (place as usize).min(colors.len() - 2);
    colors[index].lerp(colors[index + 1], place - index as f32)
}

#[inline(always)]
pub(crate) fn pack(color: Vec4) -> Color {
    let [red, green, blue, alpha] = (color * 255.0 + 0.5).to_array();
    [red as u8, green as u8, blue as u8, alpha as u8]
}

#[inline(always)]
pub(crate) fn unpack([red, green, blue, alpha]: Color) -> Vec4 {
    Vec4::new(red as f32, green as f32, blue as f32, alpha as f32) * (1.0 / 255.0)
}
