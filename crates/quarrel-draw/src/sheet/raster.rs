//! A sheet as PNG.

use quarrel::glam::DVec2;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke,
    StrokeDash, Transform,
};

use super::{Color, DASHES, Item, Sheet, font};
use crate::image::encode_png;

impl Sheet {
    pub(crate) fn to_png(&self) -> Vec<u8> {
        let mut pixmap = Pixmap::new(self.size[0], self.size[1]).expect("a sheet has an area");
        pixmap.fill(tiny_skia::Color::WHITE);
        for item in &self.items {
            draw(&mut pixmap, item);
        }
        encode_png(self.size, pixmap.data())
    }
}

/// Gives up on what has nothing to show, such as a line of one point.
fn draw(pixmap: &mut Pixmap, item: &Item) -> Option<()> {
    let unmoved = Transform::identity();
    match item {
        Item::Fill { outline, color } => {
            pixmap.fill_path(&path([outline])?, &paint(*color), FillRule::Winding, unmoved, None);
        }
        Item::Lines { lines, pen } => {
            let stroke = Stroke {
                width: pen.width as f32,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash: StrokeDash::new(DASHES.into(), 0.0).filter(|_| pen.is_dashed),
                ..Stroke::default()
            };
            pixmap.stroke_path(&path(lines)?, &paint(pen.color), &stroke, unmoved, None);
        }
        Item::Dots { centers, radius, color } => {
            centers.iter().for_each(|&center| dot(pixmap, center, *radius, *color));
        }
        Item::Image { corner, image } => {
            let [width, height] = image.size;
            let image = PixmapRef::from_bytes(image.pixels.as_flattened(), width, height)?;
            let [left, top] = corner.to_array().map(|part| part as i32);
            pixmap.draw_pixmap(left, top, image, &PixmapPaint::default(), unmoved, None);
        }
        Item::Text(text) => {
            let placed = Transform::from_translate((-text.anchor * text.width()) as f32, 0.0)
                .post_rotate(if text.reads_upward { -90.0 } else { 0.0 })
                .post_translate(text.at.x as f32, text.at.y.round() as f32);
            let outline = font::outline(&text.text, text.size)?;
            pixmap.fill_path(&outline, &paint(text.color), FillRule::Winding, placed, None);
        }
    }
    Some(())
}

fn paint([red, green, blue, alpha]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn path<'a>(lines: impl IntoIterator<Item = &'a Vec<DVec2>>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (index, point) in lines.into_iter().flat_map(|line| line.iter().enumerate()) {
        let (x, y) = (point.x as f32, point.y as f32);
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

/// Blended by hand, because filling a path for each of 100,000 dots takes seconds.
fn dot(pixmap: &mut Pixmap, center: DVec2, radius: f64, color: Color) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let (low, high) = (center - radius - 0.5, center + radius + 1.5);
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    for y in low.y as usize..(high.y as usize).min(height) {
        for x in low.x as usize..(high.x as usize).min(width) {
            let distance = center.distance(DVec2::new(x as f64, y as f64) + 0.5);
            let cover = (radius + 0.5 - distance).clamp(0.0, 1.0) * f64::from(color[3]) / 255.0;
            for (old, &new) in pixels[y * width + x].iter_mut().zip(&color[..3]) {
                *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover + 0.5) as u8;
            }
        }
    }
}
