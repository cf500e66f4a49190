//! Heights from a grey PNG.

use std::fmt::Display;
use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Info, Transformations};
use quarrel::limits::HEIGHTFIELD_SAMPLES;

use super::Result;

pub(crate) struct HeightImage {
    pub columns: usize,
    pub greys: Vec<u16>,
}

impl HeightImage {
    /// Row by row from the top: 0 for black and 1 for white.
    pub(crate) fn shares(&self) -> impl Iterator<Item = f64> {
        self.greys.iter().map(|&grey| f64::from(grey) / f64::from(u16::MAX))
    }
}

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n")
}

pub(crate) fn read_png(bytes: &[u8]) -> Result<HeightImage> {
    if !is_png(bytes) {
        return Err(broken("a file of 16-bit RAW samples must be named `.raw` or `.r16`"));
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    check_pixels(decoder.read_header_info().map_err(broken)?.size())?;
    let mut reader = decoder.read_info().map_err(broken)?;
    check_palette(reader.info())?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("is too large")?];
    let frame = reader.next_frame(&mut pixels).map_err(broken)?;

    let depth = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let channels = frame.color_type.samples();
    let greys = pixels[..frame.buffer_size()].chunks_exact(channels * depth).map(|pixel| {
        // Writing an 8-bit sample twice scales it to 16 bits: 0xff becomes 0xffff.
        let channel =
            |at: usize| u16::from_be_bytes([0, depth - 1].map(|byte| pixel[at * depth + byte]));
        let is_grey = channels < 3 || (channel(0) == channel(1) && channel(0) == channel(2));
        is_grey.then(|| channel(0))
    });
    let greys = greys.collect::<Option<_>>();
    let greys =
        greys.ok_or("has colours, whose heights are ambiguous: save it in shades of grey")?;
    Ok(HeightImage { columns: frame.width as usize, greys })
}

fn broken(cause: impl Display) -> String {
    format!("is not a readable PNG: {cause}")
}

/// Runs before any memory is set aside for what the header claims.
fn check_pixels((width, height): (u32, u32)) -> Result<()> {
    if width < 2 {
        return Err("must be at least 2 pixels wide".into());
    }
    if u64::from(width) * u64::from(height) > HEIGHTFIELD_SAMPLES as u64 {
        return Err(format!(
            "has {width} × {height} pixels, past the limit of {HEIGHTFIELD_SAMPLES} samples"
        ));
    }
    Ok(())
}

/// The decoder trusts a palette's length, and panics on a wrong one.
fn check_palette(info: &Info) -> Result<()> {
    let bytes = info.palette.as_deref().map_or(0, <[u8]>::len);
    if info.color_type == ColorType::Indexed && (!bytes.is_multiple_of(3) || bytes > 3 * 256) {
        let cause = format!("its palette of {bytes} bytes is not up to 256 colours of 3 bytes");
        return Err(broken(cause));
    }
    Ok(())
}
