//! The engine's debugging lines and counters.

use eframe::egui::{Color32, Painter, Vec2};
use quarrel::{Counters, DebugLine, LineSort};

use crate::session::Session;

/// Of each sort. Those nearest to the middle of the picture are drawn.
const MOST_LINES: usize = 4000;
const COLORS: [(LineSort, Color32); 5] = [
    (LineSort::Obstacle, Color32::from_rgb(0, 255, 255)),
    (LineSort::Sensor, Color32::from_rgb(200, 120, 255)),
    (LineSort::Target, Color32::from_rgb(80, 255, 80)),
    (LineSort::Path, Color32::YELLOW),
    (LineSort::Contact, Color32::RED),
];

/// Draws over a picture of `size` pixels, so nothing hides a line.
pub(super) fn lines(painter: &Painter, session: &Session, size: [u32; 2]) {
    let (camera, mut lines) = (&session.rig.camera, Vec::new());
    let (focus, world) = (camera.focus(), session.now().run.world());
    // A camera that has left the world's limits has nothing to show.
    _ = world.debug_lines(focus, session.rig.reach(), 0, &mut lines);
    let place = |point| {
        let pixel = Vec2::from(camera.project(point, size)?);
        Some(painter.clip_rect().min + pixel / painter.pixels_per_point())
    };
    let distance = |line: &DebugLine| line.from.midpoint(line.to).distance_squared(focus);
    for (sort, color) in COLORS {
        let mut alike: Vec<_> = lines.iter().filter(|line| line.sort == sort).collect();
        if alike.len() > MOST_LINES {
            alike.select_nth_unstable_by(MOST_LINES, |a, b| distance(a).total_cmp(&distance(b)));
        }
        for line in alike.into_iter().take(MOST_LINES) {
            if let Some(ends) = place(line.from).zip(place(line.to)) {
                painter.line_segment(ends.into(), (1.0, color));
            }
        }
    }
}

/// The work of the latest tick, a line each.
pub(super) fn counters(session: &Session) -> String {
    let Counters { flying, resting, tested, events, collider_changes, .. } =
        session.now().run.world().counters();
    let rows = [
        ("flying", flying.to_string()),
        ("resting", resting.to_string()),
        ("tested", tested.to_string()),
        ("events", events.to_string()),
        ("changes", collider_changes.to_string()),
        ("tick, ms", format!("{:.3}", session.meter.tick_time)),
        ("frames/s", format!("{:.0}", session.meter.frame_rate)),
    ];
    rows.map(|(name, value)| format!("{name:9}{value:>8}")).join("\n")
}
