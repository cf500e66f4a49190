//! Targets and obstacles, and their names.

use quarrel::glam::{DVec2, DVec3, dvec2};
use quarrel::{Role, Shape};

use super::outline::{circle, cut, hull, rectangle};
use super::view::View;
use super::{style, terrain};
use crate::camera::enclosure;
use crate::content::{Figure, Plot};
use crate::sheet::{Item, Sheet, Text};

const MOST_LABELS: usize = 30;
/// Pixels. Even a point can be seen.
const LEAST_RADIUS: f64 = 3.0;

/// The corners of a box round it. A plane has none.
pub(super) fn corners(figure: &Figure) -> Vec<DVec3> {
    let Some((low, high)) = enclosure(&figure.shape) else { return Vec::new() };
    let pick = |corner: usize, axis: usize| [low, high][corner >> axis & 1][axis];
    (0..8).map(|corner| figure.to_world([0, 1, 2].map(|axis| pick(corner, axis)).into())).collect()
}

/// Its outline on the sheet; for terrain, that of a box round it.
fn outline(figure: &Figure, view: &View) -> Vec<DVec2> {
    let disc = |local: DVec3, radius: f64| {
        let radii = (view.scale * radius).max(DVec2::splat(LEAST_RADIUS));
        let corners = (8.0 * radii.max_element().sqrt()).min(2000.0) as u32;
        circle(view.project(figure.to_world(local)), radii, corners)
    };
    let projected = |points: &[[f64; 3]]| {
        points.iter().map(|&it| view.project(figure.to_world(it.into()))).collect()
    };
    match figure.shape {
        Shape::Heightfield(_) => {
            // It is solid all the way down, so its name can stand clear of the surface.
            let down = figure.rotation * DVec3::NEG_Y * (view.high.y - view.low.y) / view.scale.y;
            let corners = corners(figure).into_iter().flat_map(|corner| [corner, corner + down]);
            hull(corners.map(|corner| view.project(corner)).collect())
        }
        Shape::Sphere { radius, .. } => disc(DVec3::ZERO, radius).collect(),
        Shape::Capsule { half_axis, radius, .. } => {
            let end = DVec3::from(half_axis);
            hull(disc(end, radius).chain(disc(-end, radius)).collect())
        }
        Shape::Plane { normal, .. } => {
            let normal = figure.rotation * DVec3::from(normal);
            if normal.dot(view.out).abs() > 0.999 {
                return Vec::new();
            }
            let beyond = rectangle(view.low - 9.0, view.high + 9.0);
            cut(&beyond, |pixel| (view.unproject(pixel) - figure.position).dot(normal))
        }
        Shape::Convex(ref solid) => hull(projected(solid.points())),
        Shape::Polygon(ref polygon) => projected(polygon.points()),
        _ => hull(view.project_all(&corners(figure))),
    }
}

/// Draws either what goes in front of the shots, which is all but obstacles, or what goes behind.
pub(super) fn draw(sheet: &mut Sheet, view: &View, plot: &Plot, in_front: bool) {
    if !in_front {
        terrain::draw(sheet, view, &plot.figures);
    }
    // The route of a level's first piece stands for those of the others.
    let firsts = plot.figures.chunk_by(Figure::goes_with).map(|pieces| &pieces[0]);
    for figure in firsts.filter(|it| (it.role != Role::Obstacle) == in_front) {
        let trail = figure.trail.points.iter().chain([&figure.position]);
        view.stroke(sheet, [trail.map(|&at| view.project(at)).collect()], style::TRAIL);
        if !matches!(figure.shape, Shape::Heightfield(_) | Shape::Mesh(_) | Shape::Tiles(_)) {
            let ((_, color, pen), mut outline) = (style::role(figure.role), outline(figure, view));
            view.fill(sheet, outline.clone(), color);
            outline.extend(outline.first().copied());
            view.stroke(sheet, [outline], pen);
        }
    }
}

/// Puts each name beside its figure, where no other name is.
pub(super) fn label(sheet: &mut Sheet, view: &View, plot: &Plot) {
    let mut taken: Vec<[DVec2; 2]> = Vec::new();
    let named = plot.figures.chunk_by(Figure::goes_with).filter(|it| !it[0].name.is_empty());
    for pieces in named.take(MOST_LABELS) {
        let figure = &pieces[0];
        let outline: Vec<_> = pieces.iter().flat_map(|it| view.clip(outline(it, view))).collect();
        if outline.is_empty() {
            continue;
        }
        let low = outline.iter().copied().fold(DVec2::MAX, DVec2::min);
        let high = outline.iter().copied().fold(DVec2::MIN, DVec2::max);
        let text = Text::new(&figure.name, low, 12.0, style::INK).within(180.0);
        let (size, middle) = (dvec2(text.width() + 8.0, 17.0), low.midpoint(high));
        let is_roomy = figure.role == Role::Obstacle && (high - low).cmpgt(size).all();
        // Low down, where terrain is solid and shots are few.
        let inside = [high.y - size.y - 3.0, middle.y].map(|y| dvec2(middle.x - size.x / 2.0, y));
        let beside = [
            dvec2(middle.x - size.x / 2.0, low.y - size.y - 7.0),
            dvec2(middle.x - size.x / 2.0, high.y + 7.0),
            dvec2(high.x + 7.0, middle.y - size.y / 2.0),
            dvec2(low.x - size.x - 7.0, middle.y - size.y / 2.0),
        ];
        let places = inside.into_iter().filter(|_| is_roomy).chain(beside);
        let mut places = places.map(|at| at.min(view.high - size - 2.0).max(view.low + 2.0));
        let is_free = |&at: &DVec2| {
            !taken.iter().any(|&[low, high]| at.cmplt(high).all() && (at + size).cmpgt(low).all())
        };
        let Some(at) = places.find(is_free) else { continue };
        taken.push([at, at + size]);
        let color = style::faded(style::WHITE, 215);
        sheet.items.push(Item::Fill { outline: rectangle(at, at + size), color });
        sheet.write(text.moved_to(at + dvec2(4.0, 12.5)));
    }
}
