//! Shots: as models while they are few, as spots when they are many, and as points in a crowd.

use quarrel::glam::{DVec3, Vec3, Vec4};
use quarrel::{KindId, ShotState};
use quarrel_scene::{Model, Scene};

use super::Frame;
use super::canvas::{Canvas, Pass};
use super::models::{Figure, dot, least_points};
use super::solid::facing;
use super::tracks::{MOST_SINGLED, Tracks, stage_of};
use crate::Vertex;
use crate::color::{opaque, pack, rgb};

/// Of all kinds together. Past the first, spots are drawn; past the second, points; past the
/// third, an even sample of points.
const MOST_FIGURES: usize = 600;
const MOST_SPOTS: usize = 4000;
const MOST_POINTS: usize = 150_000;
const PALETTE: [u32; 8] =
    [0xff7a2e, 0x2ed3a0, 0xff4f9a, 0x4aa8ff, 0xffd23c, 0xb07cff, 0x9be04a, 0x3ce0e8];

pub(super) fn color_of(scene: &Scene, kind: KindId) -> Vec4 {
    scene.kind_look(kind).color.map_or_else(
        || rgb(PALETTE[scene.kinds().position(|it| it.0 == kind).unwrap_or(0) % PALETTE.len()]),
        opaque,
    )
}

/// Draws the crowds, and adds the other shots to `figures`.
pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, tracks: &Tracks, figures: &mut Vec<Figure>) {
    let (scene, world) = (frame.run.scene(), frame.run.world());
    figures.extend(tracks.stations.values().map(|(then, rocket)| {
        let at = canvas.place(rocket.position + rocket.velocity * (frame.time() - then));
        station(canvas, scene, rocket, at)
    }));
    let mut spots = 0;
    for (kind, _) in scene.kinds() {
        let look = scene.kind_look(kind);
        let model = look.model.unwrap_or(if canvas.is_flat { Model::Dot } else { Model::Ball });
        let count = world.shots(kind).map_or(0, |ids| ids.len());
        if count == 0 || model == Model::Hidden {
            continue;
        }
        let (size, color) = (look.size.unwrap_or(0.0) as f32, color_of(scene, kind));
        let size_of = |radius: f64| match look.radius {
            0.0 => size.max(2.0 * radius as f32),
            usual => size * (radius / usual) as f32,
        };
        if count <= MOST_SPOTS {
            let shots =
                world.shots(kind).into_iter().flatten().filter_map(|id| world.shot(id).ok());
            shots.for_each(|shot| draw_extent(canvas, frame, &shot, (look.capsule_length, color)));
            if look.capsule_length.is_some() {
                continue;
            }
        }
        if count <= MOST_SINGLED && figures.len() + count <= MOST_FIGURES {
            for shot in world.shots(kind).into_iter().flatten().filter_map(|id| world.shot(id).ok())
            {
                let (at, track) = (canvas.place(frame.place_of(&shot)), tracks.get(shot.id));
                let is_adrift = shot.velocity == DVec3::ZERO && model != Model::Rocket;
                let nose = track
                    .filter(|_| is_adrift && shot.stuck_in.is_none())
                    .map_or(shot.nose, |it| it.nose);
                let size = size_of(shot.radius).max(canvas.point_at(at) * least_points(model));
                let place = facing(at, nose.as_vec3(), canvas.lighting.zenith, size);
                let throttle = throttle(frame, &shot, track.map_or(1.0, |it| it.push));
                figures.push(Figure { model, place, color, throttle });
            }
            continue;
        }
        let instances = world.instances(kind, frame.interpolation).into_iter().flatten();
        let origin = canvas.camera.focus().as_vec3();
        let flatten = if canvas.is_flat { Vec3::ONE.with_z(0.0) } else { Vec3::ONE };
        let places = instances.map(|it| ((it.position - origin) * flatten, it.nose));
        if spots + count <= MOST_SPOTS && world.shot_count() <= 4 * MOST_SPOTS {
            spots += count;
            places.zip(world.radii(kind).into_iter().flatten()).for_each(|((at, _), radius)| {
                dot(canvas, at, (size_of(radius) / 2.0).max(1.5 * canvas.point_at(at)), color)
            });
            continue;
        }
        // A square of this edge has the area of the shot's disc.
        let pixels = 0.886 * size * canvas.point / canvas.point_at(Vec3::ZERO);
        canvas.begin(Pass::Points(pixels.clamp(1.0, 32.0)));
        let (stride, plain) = (world.shot_count().div_ceil(MOST_POINTS), pack(color));
        let (lighting, is_flat) = (canvas.lighting, canvas.is_flat);
        // In 3D each is lit as if it faced its heading, which gives a cloud of them a shape.
        let point = |(at, nose): (Vec3, Vec3)| {
            let color = if is_flat { plain } else { pack(lighting.shade(color, nose, 1.0)) };
            Vertex { position: at.to_array(), uv: [0.0; 2], color }
        };
        canvas.list.stream.vertices.extend(places.step_by(stride).map(point));
    }
}

/// A shot's tail and its capsule, each as wide as it is.
fn draw_extent(
    canvas: &mut Canvas,
    frame: &Frame,
    shot: &ShotState,
    (length, color): (Option<f64>, Vec4),
) {
    let (center, mut tail) =
        (frame.place_of(shot), frame.run.world().tail(shot.id).unwrap_or_default());
    if let Some(head) = tail.last_mut() {
        *head = center;
    }
    let capsule =
        length.map(|length| [-0.5, 0.5].map(|side| center + shot.nose * side * length).to_vec());
    for line in [tail, capsule.unwrap_or_default()].into_iter().filter(|line| line.len() > 1) {
        let width = (2.0 * shot.radius as f32 / canvas.point_at(canvas.place(center))).max(2.0);
        let places: Vec<_> = line.into_iter().map(|point| canvas.place(point)).collect();
        canvas.line(places, width, color);
    }
}

/// Under the tail of the rocket that waited at `at`.
fn station(canvas: &Canvas, scene: &Scene, rocket: &ShotState, at: Vec3) -> Figure {
    let length = scene.kind_look(rocket.kind).size.unwrap_or(0.0) as f32;
    let length = length.max(canvas.point_at(at) * least_points(Model::Rocket));
    let top = rocket.nose.as_vec3();
    let ahead = if canvas.is_flat { canvas.back } else { top.any_orthonormal_vector() };
    let place = facing(at - top * length * 0.28, ahead, top, 2.0 * length);
    Figure { model: Model::Station, place, color: color_of(scene, rocket.kind), throttle: 0.0 }
}

fn throttle(frame: &Frame, shot: &ShotState, push: f32) -> f32 {
    match stage_of(frame.run.world(), shot) {
        _ if shot.is_resting => 0.0,
        Some("ready" | "turn" | "wait") => 0.0,
        Some("brake") => (shot.velocity.length() / 4.0).min(1.0) as f32 * 0.7,
        Some("boost" | "cruise" | "terminal") => 1.0,
        _ if push < 0.02 => 0.0,
        _ => push,
    }
}
