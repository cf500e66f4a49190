//! Finding a camera that shows what happens in a scene.

use quarrel::glam::{DVec3, Vec3, dvec3};
use quarrel::{ColliderState, Shape};
use quarrel_scene::{Model, Run, Subject};

use super::{Camera, east};
use crate::shown::shown;

const FOV: f64 = 0.7;
/// The narrowest picture that a framed view in perspective fits.
const SHAPE: [u32; 2] = [3, 2];
const MARGIN: f64 = 1.12;
/// The rehearsal stops after this many ticks of one shot or collider. A tick costs some itself.
const BUDGET: u64 = 6_000_000;
const TICK_COST: u64 = 200;
const LOOKS: u64 = 120;
const MOST_POINTS_A_LOOK: usize = 200;

impl Camera {
    /// The scene's `[camera]`. What that leaves out is chosen to show all that will happen, which
    /// takes a bounded rehearsal on a copy of the run.
    pub fn of(run: &Run) -> Self {
        let (def, world) = (run.scene().camera(), run.world());
        let is_whole = def.focus.is_some() && (def.position.is_some() || def.size.is_some());
        let points = if is_whole { Vec::new() } else { rehearse(run.clone()) };
        let anchor = def.follow.as_ref().and_then(|subject| place_of(subject, run));
        let (low, high) = bounds(points.iter().copied());
        let focus = def.focus.or(anchor).unwrap_or(low.midpoint(high));
        let fov = def.fov.unwrap_or(FOV);
        let camera = if world.dimensions() == 2 {
            let reach = (high - focus).max(focus - low);
            let reach = if reach.truncate().max_element() > 0.0 { reach } else { DVec3::ONE };
            let fitted = reach.max(DVec3::splat(reach.x.max(reach.y) / 4.0)) * 2.0 * MARGIN;
            let y_down = world.up().y < 0.0;
            Self::flat(focus, def.size.unwrap_or([fitted.x, fitted.y]), y_down)
        } else if let Some(eye) = def.position {
            Self::perspective(eye, focus, world.up(), fov)
        } else {
            Self::fitted(&points, focus, world.up(), fov)
        };
        Self { subject: def.follow.clone().zip(anchor), orbit_rate: def.orbit, ..camera }
    }

    /// Looks across the points' longer level side, from a little above and behind.
    fn fitted(points: &[DVec3], focus: DVec3, up: DVec3, fov: f64) -> Self {
        let (east, south) = (east(up), east(up).cross(up));
        let (low, high) = bounds(points.iter().map(|it| dvec3(it.dot(east), it.dot(south), 0.0)));
        let is_wide = high.x - low.x >= high.y - low.y;
        let mut camera =
            Self::perspective(if is_wide { south } else { -east }, DVec3::ZERO, up, fov);
        camera.focus = focus;
        camera.orbit(-0.3, 0.42);
        let ([right, up, back], slope) = (camera.axes(), camera.half_extent(SHAPE));
        let needed = points.iter().map(|&point| point - focus).map(|offset| {
            let aside = (offset.dot(right) / slope.x).abs().max((offset.dot(up) / slope.y).abs());
            offset.dot(back) + aside * MARGIN
        });
        let distance = needed.fold(0.0, f64::max);
        camera.zoom(if distance > 0.0 { distance } else { 10.0 });
        camera
    }
}

pub(super) fn place_of(subject: &Subject, run: &Run) -> Option<DVec3> {
    match subject {
        Subject::Collider(id) => run.world().collider(*id).ok().map(|it| it.position),
        Subject::Shot(name) => run.shot(name).map(|shot| shot.position),
        Subject::Tank => run.tank().map(|tank| tank.position),
        _ => None,
    }
}

/// Places where something is, or will be.
fn rehearse(mut run: Run) -> Vec<DVec3> {
    let mut points: Vec<_> = run.muzzles().map(|muzzle| muzzle.1).collect();
    points.extend(run.shots().map(|shot| shot.launch_position));
    points.extend(run.tank().map(|tank| tank.position));
    if let Some(game) = run.match_view() {
        // With room for the goals and the scoreboard.
        return [-0.05, 1.05].map(|share| (game.pitch * share).extend(0.0)).into();
    }
    let stride = run.scene().ticks().div_ceil(LOOKS).max(1);
    let (mut spent, mut next_look) = (0, 0);
    note_colliders(&run, &mut points, |shape| !matches!(shape, Shape::Heightfield(_)));
    while !run.is_finished() && spent < BUDGET {
        let shots = run.world().shot_count() as u64;
        let cost = TICK_COST + shots + run.world().colliders().count() as u64;
        let ticks = run.step_up_to(if shots == 0 { stride } else { 1 });
        spent += cost * if shots == 0 { 1 } else { ticks };
        let is_due = run.world().tick() >= next_look;
        if is_due {
            next_look = run.world().tick() + stride;
            note_shots(&run, &mut points);
        }
        // What wanders off after the last shot has ended is of no interest.
        if is_due && shots > 0 {
            note_colliders(&run, &mut points, |shape| matches!(shape, Shape::Sphere { .. }));
        }
        points.extend(run.world().events().first().map(|event| event.position()));
    }
    // Terrain is often far wider than the action, so it counts only if that is unknown.
    if points.len() < 2 || !run.is_finished() {
        note_colliders(&run, &mut points, |_| true);
    }
    points
}

fn note_shots(run: &Run, points: &mut Vec<DVec3>) {
    let world = run.world();
    let stride = world.shot_count().div_ceil(MOST_POINTS_A_LOOK).max(1);
    for (kind, _) in run.scene().kinds() {
        let reach = DVec3::splat(run.scene().kind_look(kind).size.unwrap_or(0.0) / 2.0);
        let ids = world.shots(kind).into_iter().flatten().step_by(stride);
        let shots = ids.filter_map(|id| world.shot(id).ok());
        points.extend(shots.flat_map(|shot| [shot.position - reach, shot.position + reach]));
    }
}

fn note_colliders(run: &Run, points: &mut Vec<DVec3>, counts: impl Fn(&Shape) -> bool) {
    let is_shown =
        |it: &ColliderState| run.scene().collider_look(it.id).model != Some(Model::Hidden);
    let colliders = shown(run.world()).filter(|it| counts(it.shape) && is_shown(it));
    points.extend(colliders.flat_map(|it| corners(&it)));
}

/// Of a box round a collider, in the world. A plane has none.
fn corners(collider: &ColliderState) -> impl Iterator<Item = DVec3> + use<> {
    let (position, rotation) = (collider.position, collider.rotation);
    enclosure(collider.shape).into_iter().flat_map(move |(low, high)| {
        (0..8).map(move |corner| {
            let picks = DVec3::from([1, 2, 4].map(|bit| f64::from(corner & bit != 0)));
            position + rotation * (low + (high - low) * picks)
        })
    })
}

/// The longest edge of a box round any one collider, or round any level of many.
pub(crate) fn widest(run: &Run) -> f64 {
    let colliders: Vec<_> = shown(run.world()).collect();
    let name = |it: &ColliderState| run.scene().collider_name(it.id);
    let boxes =
        colliders.chunk_by(|a, b| name(a).is_some() && name(a) == name(b)).map(
            |pieces| match pieces {
                [only] => enclosure(only.shape).unwrap_or_default(),
                _ => bounds(pieces.iter().flat_map(corners)),
            },
        );
    boxes.map(|(low, high)| (high - low).max_element()).fold(0.0, f64::max)
}

/// The corners of a box round a shape, in its own frame. A plane has none.
pub(crate) fn enclosure(shape: &Shape) -> Option<(DVec3, DVec3)> {
    let round = |half: DVec3| Some((-half, half));
    match shape {
        Shape::Sphere { radius, .. } => round(DVec3::splat(*radius)),
        Shape::Capsule { half_axis, radius, .. } => round(DVec3::from(*half_axis).abs() + radius),
        Shape::Box { size, .. } => round(DVec3::from(*size) / 2.0),
        Shape::Mesh(mesh) => Some(bounds(mesh.vertices().iter().map(|&it| Vec3::from(it).into()))),
        Shape::Convex(hull) => Some(bounds(hull.points().iter().map(|&it| it.into()))),
        Shape::Polygon(polygon) => {
            Some(bounds(polygon.points().iter().map(|&[x, y, _]| dvec3(x, y, 0.0))))
        }
        Shape::Heightfield(ground) => {
            let (low, high) = bounds(ground.heights().iter().map(|&it| DVec3::splat(it.into())));
            let [x, z] = ground.size().map(|edge| edge / 2.0);
            Some((dvec3(-x, low.y, -z), dvec3(x, high.y, z)))
        }
        Shape::Tiles(tiles) => {
            let [x, y] = tiles.counts().map(|count| count as f64 * tiles.tile_size());
            Some((DVec3::ZERO, dvec3(x, y, 0.0)))
        }
        _ => None,
    }
}

/// The least and greatest of each coordinate, or the origin if there are no points.
fn bounds(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    let boxes = points.map(|point| (point, point));
    boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default()
}
