//! The borders of fields, and the way that they push.

use quarrel::World;

use super::style;
use super::view::View;
use crate::sheet::Sheet;

pub(super) fn draw(sheet: &mut Sheet, view: &View, world: &World) {
    let (radius, mut lines) =
        (((view.high - view.low) / view.scale.abs()).max_element() / 2.0, Vec::new());
    if world.field_lines(view.center, radius, &mut lines).is_ok() {
        view.stroke(
            sheet,
            lines.iter().map(|it| view.project_all(&[it.from, it.to])),
            style::FIELD,
        );
    }
}
