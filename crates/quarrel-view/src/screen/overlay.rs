//! The text over the picture.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Vec2, vec2};
use quarrel::{FlightReport, Prediction};
use quarrel_draw::Label;
use quarrel_scene::Printable;

use super::{controls, debug};
use crate::session::Session;

const MARGIN: f32 = 10.0;
const SHADE: Color32 = Color32::from_black_alpha(150);
const ALARM: Color32 = Color32::from_rgb(110, 20, 20);

/// The labels of a draw list, which are placed in pixels.
pub(super) fn labels(painter: &Painter, labels: &[Label]) {
    let scale = painter.pixels_per_point();
    for label in labels {
        let [red, green, blue, alpha] = label.color;
        let color = Color32::from_rgba_premultiplied(red, green, blue, alpha);
        let font = FontId::proportional((label.size / scale).round().clamp(1.0, 200.0));
        let text = painter.layout_no_wrap(label.text.clone(), font, color);
        let offset = Vec2::from(label.position) / scale - text.size() * vec2(label.anchor, 0.5);
        painter.galley(painter.clip_rect().min + offset, text, color);
    }
}

/// The controls and the flight report, the counters, and what is wrong with the scene.
pub(super) fn notes(painter: &Painter, session: &Session, arcs: &[Prediction], has_help: bool) {
    let mut notes = Notes { painter, placed: Vec::new() };
    let warning = session.now().run.scene().warnings().first();
    if let Some(problem) = &session.problem {
        // A page shows the rest under its editor.
        let first_line = problem.lines().next().filter(|_| session.source.is_page());
        notes.add(Align2::LEFT_TOP, format!("error: {}", first_line.unwrap_or(problem)), ALARM);
    } else if let Some(warning) = warning {
        notes.add(Align2::LEFT_TOP, format!("warning: {}", Printable(warning.message())), SHADE);
    }
    if let Some(problem) = &session.slider_problem {
        notes.add(Align2::RIGHT_TOP, Printable(problem).to_string(), ALARM);
    }
    if session.is_debugging {
        notes.add(Align2::LEFT_TOP, debug::counters(session), SHADE);
    }
    if has_help {
        let help = controls::help(session).into_iter().map(|(by, does)| format!("{by:8} {does}"));
        // Touch controls take the lower corners.
        let corner = if session.pad.is_shown { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
        notes.add(corner, help.collect::<Vec<_>>().join("\n"), SHADE);
        report(session, arcs).into_iter().for_each(|it| notes.add(Align2::RIGHT_TOP, it, SHADE));
    }
}

struct Notes<'a> {
    painter: &'a Painter,
    placed: Vec<Rect>,
}

impl Notes<'_> {
    /// One that would cover another goes below it.
    fn add(&mut self, corner: Align2, text: String, ground: Color32) {
        let room = self.painter.clip_rect().shrink(2.0 * MARGIN);
        let text = self.painter.layout(text, FontId::monospace(13.0), Color32::WHITE, room.width());
        let mut place = corner.align_size_within_rect(text.size(), room).expand(MARGIN);
        while let Some(other) = self.placed.iter().find(|other| other.intersects(place)) {
            place = place.translate(vec2(0.0, other.bottom() + MARGIN - place.top()));
        }
        self.placed.push(place);
        self.painter.rect_filled(place, 6.0, ground);
        self.painter.galley(place.shrink(MARGIN).min, text, Color32::WHITE);
    }
}

/// The latest shot's flight, beside the next shell's. Where shots steer or roll, it means little.
fn report(session: &Session, arcs: &[Prediction]) -> Option<String> {
    let run = &session.now().run;
    if run.world().gravity().length_squared() == 0.0 {
        return None;
    }
    let latest = session.now().latest_shot.as_ref().and_then(|name| run.shot(name));
    let latest = latest.and_then(|shot| Some((shot.name, shot.flight?)));
    let next = run.tank().and(arcs.first()).and_then(|arc| Some(("next shot", *arc.report()?)));
    let flights: Vec<_> = latest.into_iter().chain(next).collect();
    let unit = Printable(run.scene().unit());
    let row = |name: &str, read: fn(&FlightReport) -> Option<f64>, unit: &str| {
        let cell =
            |it: &(_, _)| read(&it.1).map_or(format!("{:>10}", "-"), |it| format!("{it:10.1}"));
        format!("\n{name:12}{} {unit}", flights.iter().map(cell).collect::<String>())
    };
    let (length, speed) = (unit.to_string(), format!("{unit}/s"));
    let names = flights.iter().map(|it| format!("{:>10.9}", Printable(it.0).to_string()));
    let lines = [
        format!("{:12}{}", "flight", names.collect::<String>()),
        row("range", FlightReport::range, &length),
        row("distance", |it| Some(it.distance()), &length),
        row("apex", |it| Some(it.apex()), &length),
        row("time", |it| Some(it.flight_time()), "s"),
        row("impact speed", FlightReport::impact_speed, &speed),
        row("impact angle", |it| it.impact_angle().map(f64::to_degrees), "°"),
        row("drift", |it| Some(it.drift()), &length),
    ];
    (!flights.is_empty()).then(|| lines.concat())
}
