//! A list of things to draw, in pixels with y down, and the file formats that it becomes.

pub(crate) mod font;
mod raster;
mod vector;

use quarrel::glam::DVec2;
use quarrel_scene::Printable;

use self::font::width_of;

/// Red, green, blue and alpha, not premultiplied.
pub(crate) type Color = [u8; 4];

pub(crate) struct Sheet {
    pub size: [u32; 2],
    /// From back to front, over white.
    pub items: Vec<Item>,
}

pub(crate) enum Item {
    Fill { outline: Vec<DVec2>, color: Color },
    Lines { lines: Vec<Vec<DVec2>>, pen: Pen },
    Dots { centers: Vec<DVec2>, radius: f64, color: Color },
    Image { corner: DVec2, image: Image },
    Text(Text),
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub color: Color,
    pub width: f64,
    pub is_dashed: bool,
}

/// The lengths of a dash and of a gap.
const DASHES: [f32; 2] = [5.0, 5.0];

pub(crate) struct Image {
    pub size: [u32; 2],
    /// Row by row. Each is opaque, or all zero.
    pub pixels: Vec<Color>,
}

pub(crate) struct Text {
    text: String,
    /// On the baseline.
    at: DVec2,
    size: f64,
    color: Color,
    /// The share of its width that comes before `at`: 0, a half or 1.
    anchor: f64,
    reads_upward: bool,
}

impl Pen {
    pub(crate) fn solid(color: Color, width: f64) -> Self {
        Self { color, width, is_dashed: false }
    }
}

impl Text {
    pub(crate) fn new(text: &str, at: DVec2, size: f64, color: Color) -> Self {
        // XML cannot hold these two in any form.
        let text = Printable(text).to_string().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        Self { text, at, size, color, anchor: 0.0, reads_upward: false }
    }

    pub(crate) fn centered(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub(crate) fn set_right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    pub(crate) fn upward(self) -> Self {
        Self { reads_upward: true, ..self }
    }

    pub(crate) fn width(&self) -> f64 {
        width_of(&self.text, self.size)
    }

    pub(crate) fn moved_to(self, at: DVec2) -> Self {
        Self { at, ..self }
    }

    /// Cuts it short with an ellipsis, if it is wider.
    pub(crate) fn within(mut self, width: f64) -> Self {
        if self.width() > width {
            while self.text.pop().is_some() && self.width() + self.size > width {}
            self.text.push('…');
        }
        self
    }
}

impl Sheet {
    pub(crate) fn write(&mut self, text: Text) {
        self.items.push(Item::Text(text));
    }

    pub(crate) fn stroke(&mut self, line: impl Into<Vec<DVec2>>, pen: Pen) {
        self.items.push(Item::Lines { lines: vec![line.into()], pen });
    }
}
