//! The borders of fields, and the way that they push.

use quarrel::World;
use quarrel::glam::{DVec3, Vec4};

use super::canvas::Canvas;
use crate::color::rgb;

const COLOR: Vec4 = rgb(0x8fc8ff);

pub(super) fn draw(canvas: &mut Canvas, world: &World) {
    let (focus, mut lines) = (-canvas.place(DVec3::ZERO).as_dvec3(), Vec::new());
    let radius = canvas.half_extent.max_element().into();
    if world.field_count() > 0 && world.field_lines(focus, radius, &mut lines).is_ok() {
        for line in lines {
            canvas.line(
                [line.from, line.to].map(|end| canvas.lifted(canvas.place(end))),
                1.2,
                COLOR * 0.35,
            );
        }
    }
}
