//! Heightfields, meshes and tile grids: as profiles from the side, and as shading from above.

use std::collections::BTreeMap;

use quarrel::glam::{DVec2, DVec3, Vec3, dvec3};
use quarrel::{Heightfield, Shape};

use super::figures::corners;
use super::relief::Relief;
use super::style::{FAINT_INK, GROUND, INK, faded};
use super::view::{Look, View};
use crate::content::Figure;
use crate::sheet::{Color, Pen, Sheet};

const TILE: Color = [150, 158, 170, 255];
const BACKDROP: Color = [234, 236, 238, 255];
const PROFILE_POINTS: u32 = 540;
/// Fainter profiles on each side of the middle one, out to the farthest shot.
const SIDE_PROFILES: i32 = 4;
/// A mesh or a level with more triangles has too many edges to tell apart.
const MOST_EDGED: usize = 2000;
const MOST_CUTS: usize = 20_000;
/// Faces that meet at a smaller cosine than this have an edge between them.
const CREASE: f64 = 0.96;

pub(super) fn draw(sheet: &mut Sheet, view: &View, figures: &[Figure]) {
    let mut relief = Relief::new(view);
    for figure in figures {
        let local = |point: DVec3| figure.rotation.inverse() * (point - figure.position);
        match &figure.shape {
            Shape::Mesh(_) => triangles(figure).for_each(|it| relief.add_triangle(it)),
            Shape::Heightfield(ground) if faces(view, figure) => relief
                .cover(&corners(figure), |at| {
                    surface(figure, ground, local(at)).map(|point| view.depth(point))
                }),
            Shape::Tiles(tiles) => relief.cover(&corners(figure), |at| {
                let tile = local(at).truncate() / tiles.tile_size();
                let is_solid = tiles.is_solid(tile.to_array().map(|part| part as usize));
                (tile.min_element() >= 0.0 && is_solid).then_some(0.0)
            }),
            _ => {}
        }
    }
    sheet.items.extend(match view.look {
        Look::Flat => relief.silhouette(TILE),
        Look::Side => relief.silhouette(BACKDROP),
        Look::Top => relief.shaded(),
    });
    for pieces in figures.chunk_by(Figure::goes_with) {
        let figure = &pieces[0];
        match &figure.shape {
            Shape::Heightfield(ground) if !faces(view, figure) => {
                profiles(sheet, view, figure, ground)
            }
            Shape::Mesh(_) => {
                view.stroke(sheet, edges(view, pieces), Pen::solid(faded(FAINT_INK, 150), 1.0));
                let cuts = pieces.iter().flat_map(triangles).filter_map(|it| section(view, it));
                let most = if view.look == Look::Side { MOST_CUTS } else { 0 };
                view.stroke(sheet, cuts.take(most), Pen::solid(faded(INK, 170), 2.0));
            }
            _ => {}
        }
    }
}

/// Whether the view looks down on a heightfield, and not across it.
fn faces(view: &View, figure: &Figure) -> bool {
    (figure.rotation * DVec3::Y).dot(view.out).abs() > 0.7
}

/// The world's point of the surface that is over or under a point of the heightfield's frame.
fn surface(figure: &Figure, ground: &Heightfield, local: DVec3) -> Option<DVec3> {
    Some(figure.to_world(local.with_y(ground.height_at(local.x, local.z)?)))
}

fn profiles(sheet: &mut Sheet, view: &View, figure: &Figure, ground: &Heightfield) {
    let steps = (0..=PROFILE_POINTS).map(|step| f64::from(step) / f64::from(PROFILE_POINTS));
    let profile = |depth: f64| -> Vec<DVec2> {
        let middle = view.low.midpoint(view.high);
        let points = steps.clone().filter_map(|share| {
            let pixel = middle.with_x(view.low.x + share * (view.high.x - view.low.x));
            let at = view.unproject(pixel) + view.out * depth - figure.position;
            let local = figure.rotation.inverse() * at;
            let along = dvec3((share - 0.5) * ground.size()[0], 0.0, 0.0);
            let is_upright = (figure.rotation * DVec3::Y).dot(view.up).abs() > 0.999;
            let local = if view.look == Look::Flat { local.with_z(0.0) } else { local };
            surface(figure, ground, if is_upright { local } else { along.with_z(local.z) })
        });
        points.map(|point| view.project(point)).collect()
    };
    let down = view.project(view.center - figure.rotation * DVec3::Y) - view.project(view.center);
    let reach = if view.look == Look::Side && view.half_depth > 0.0 { SIDE_PROFILES } else { 0 };
    for step in (-reach..=reach).filter(|&step| step != 0).chain([0]) {
        let line = profile(view.half_depth * f64::from(step) / f64::from(SIDE_PROFILES));
        let (Some(&first), Some(&last)) = (line.first(), line.last()) else { continue };
        let farthest = line.iter().map(|at| at.distance(view.low)).fold(0.0, f64::max);
        let down = down.normalize_or_zero() * (farthest + view.low.distance(view.high));
        let solid = line.iter().copied().chain([last + down, first + down]).collect();
        view.fill(sheet, solid, faded(GROUND, if step == 0 { 110 } else { 22 }));
        view.stroke(sheet, Some(line).filter(|_| step == 0), Pen::solid([84, 104, 76, 255], 1.4));
    }
}

/// Those of a mesh. Other shapes have none.
fn triangles(figure: &Figure) -> impl Iterator<Item = [DVec3; 3]> {
    let (vertices, triangles) = match &figure.shape {
        Shape::Mesh(mesh) => (mesh.vertices(), mesh.triangles()),
        _ => Default::default(),
    };
    let corner = move |index: u32| figure.to_world(Vec3::from(vertices[index as usize]).into());
    triangles.iter().map(move |triangle| triangle.map(corner))
}

/// The rims and creases of a small mesh or level.
fn edges(view: &View, pieces: &[Figure]) -> Vec<Vec<DVec2>> {
    let mut edges = BTreeMap::new();
    let all = || pieces.iter().flat_map(triangles);
    let is_small = all().nth(MOST_EDGED).is_none();
    for [a, b, c] in all().take_while(|_| is_small) {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        for ends in [[a, b], [b, c], [c, a]] {
            let mut key = ends.map(|end| end.to_array().map(f64::to_bits));
            key.sort_unstable();
            let (_, first_normal, shows) = edges.entry(key).or_insert((ends, None, true));
            *shows = first_normal.is_none_or(|first: DVec3| first.dot(normal).abs() < CREASE);
            first_normal.get_or_insert(normal);
        }
    }
    edges.values().filter(|edge| edge.2).map(|edge| view.project_all(&edge.0)).collect()
}

/// Where a triangle crosses the middle depth.
fn section(view: &View, [a, b, c]: [DVec3; 3]) -> Option<Vec<DVec2>> {
    let crossings = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[from, to]| {
        let (before, after) = (view.depth(from), view.depth(to));
        let crossing = || view.project(from.lerp(to, before / (before - after)));
        ((before < 0.0) != (after < 0.0)).then(crossing)
    });
    Some(crossings.collect::<Vec<_>>()).filter(|ends| !ends.is_empty())
}
