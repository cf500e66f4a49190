//! Colours and symbols.

use quarrel::glam::{DVec2, dvec2};
use quarrel::{EventType, Role};

use super::outline::circle;
use crate::sheet::{Color, Item, Pen, Sheet};

pub(super) const INK: Color = [30, 34, 42, 255];
pub(super) const FAINT_INK: Color = [96, 104, 116, 255];
pub(super) const GRID: Color = [232, 235, 239, 255];
pub(super) const GROUND: Color = [140, 160, 128, 255];
pub(super) const WHITE: Color = [255; 4];

const SERIES: [Color; 12] = [
    [214, 51, 108, 255],
    [12, 150, 128, 255],
    [232, 140, 0, 255],
    [40, 110, 220, 255],
    [120, 70, 200, 255],
    [150, 80, 30, 255],
    [90, 150, 20, 255],
    [0, 170, 215, 255],
    [200, 90, 210, 255],
    [70, 80, 100, 255],
    [170, 170, 170, 255],
    [190, 175, 0, 255],
];

pub(super) fn series(index: usize) -> Color {
    SERIES[index % SERIES.len()]
}

pub(super) fn faded([red, green, blue, _]: Color, alpha: u8) -> Color {
    [red, green, blue, alpha]
}

/// What the legend calls a collider, its fill and its edge.
pub(super) fn role(role: Role) -> (&'static str, Color, Pen) {
    match role {
        Role::Target => ("target", [255, 214, 90, 230], Pen::solid([110, 76, 0, 255], 1.4)),
        Role::Sensor => {
            ("sensor", [90, 190, 255, 50], Pen { is_dashed: true, ..Pen::solid(INK, 1.2) })
        }
        _ => ("obstacle", [150, 158, 170, 130], Pen::solid(FAINT_INK, 1.2)),
    }
}

pub(super) const FIELD: Pen = Pen { color: [70, 130, 200, 130], width: 1.0, is_dashed: false };
pub(super) const TRAIL: Pen = Pen { color: [110, 76, 0, 220], width: 1.2, is_dashed: true };

/// Draws an event's symbol at each place. `size` is its half width.
pub(super) fn symbols(sheet: &mut Sheet, event_type: EventType, places: &[DVec2], size: f64) {
    let line = |points: &[[f64; 2]]| points.iter().copied().map(DVec2::from).collect::<Vec<_>>();
    let cross = [line(&[[-0.8, -0.8], [0.8, 0.8]]), line(&[[-0.8, 0.8], [0.8, -0.8]])];
    let plus = [line(&[[-1.0, 0.0], [1.0, 0.0]]), line(&[[0.0, -1.0], [0.0, 1.0]])];
    let closed = |mut points: Vec<DVec2>| {
        points.push(points[0]);
        vec![points]
    };
    let strokes = match event_type {
        EventType::Hit => cross.into(),
        EventType::Bounce => closed(circle(DVec2::ZERO, DVec2::splat(0.7), 12).collect()),
        EventType::Rest => closed(line(&[[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]])),
        EventType::Expire => plus.into(),
        EventType::Stick => closed(line(&[[-1.0, -0.8], [1.0, -0.8], [0.0, 1.0]])),
        EventType::Sense => closed(circle(DVec2::ZERO, DVec2::ONE, 4).collect()),
        EventType::Burst => [cross, plus].concat(),
        EventType::Exit => vec![line(&[[-0.6, -0.9], [0.6, 0.0], [-0.6, 0.9]])],
        EventType::Arrive => {
            let ring = |radius| closed(circle(DVec2::ZERO, DVec2::splat(radius), 20).collect());
            [ring(1.5), ring(0.2)].concat()
        }
        EventType::Stage => closed(circle(DVec2::ZERO, DVec2::splat(0.3), 4).collect()),
        _ => vec![vec![dvec2(-1.0, 0.0), dvec2(1.0, 0.0)]],
    };
    let placed = |&at: &DVec2| {
        strokes.iter().map(move |stroke| stroke.iter().map(|&part| at + part * size).collect())
    };
    // Small symbols come in crowds, which must not blot out what is under them.
    let pen =
        if size < 3.0 { Pen::solid(faded(INK, 140), 0.8) } else { Pen::solid(INK, size / 3.0) };
    sheet.items.push(Item::Lines { lines: places.iter().flat_map(placed).collect(), pen });
}
