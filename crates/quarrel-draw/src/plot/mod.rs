//! From what a plot shows to where each thing is drawn.

mod axes;
mod fields;
mod figures;
mod framing;
mod legend;
mod outline;
mod pitch;
mod relief;
mod shots;
mod style;
mod terrain;
mod view;

use quarrel::glam::dvec2;

use crate::content::Plot;
use crate::sheet::{Sheet, Text};

const WIDTH: f64 = 1400.0;
/// Below the lowest panel, for its axis.
const FOOT: f64 = 64.0;

impl Plot {
    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        lay_out(self).to_png()
    }

    /// The text of an SVG file.
    pub fn to_svg(&self) -> String {
        lay_out(self).to_svg()
    }
}

fn lay_out(plot: &Plot) -> Sheet {
    let views = framing::views(plot);
    let mut sheet = Sheet { size: [0; 2], items: Vec::new() };
    let (corner, room) = (views[0].low, WIDTH - views[0].low.x - 20.0);
    sheet.write(Text::new(&plot.title, dvec2(corner.x, 38.0), 22.0, style::INK).within(room));
    let notes = plot.notes.join("  ·  ");
    sheet.write(Text::new(&notes, dvec2(corner.x, 62.0), 13.0, style::FAINT_INK).within(room));
    for view in &views {
        axes::grid(&mut sheet, view);
        plot.fields.iter().for_each(|world| fields::draw(&mut sheet, view, world));
        figures::draw(&mut sheet, view, plot, false);
        plot.plays.iter().for_each(|plays| pitch::draw(&mut sheet, view, plays));
        shots::draw(&mut sheet, view, plot);
        figures::draw(&mut sheet, view, plot, true);
        shots::mark(&mut sheet, view, plot);
        figures::label(&mut sheet, view, plot);
        let has_ground = plot.figures.iter().any(|it| it.role == quarrel::Role::Obstacle);
        axes::frame(&mut sheet, view, &plot.unit, has_ground);
    }
    let legend_end = legend::draw(&mut sheet, dvec2(views[0].high.x + 24.0, corner.y), plot);
    let bottom = views.iter().map(|view| view.high.y + FOOT).fold(legend_end, f64::max);
    Sheet { size: [WIDTH as u32, bottom as u32], ..sheet }
}
