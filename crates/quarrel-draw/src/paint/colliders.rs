//! Targets and obstacles in their own shapes.

use std::sync::LazyLock;

use quarrel::glam::{Affine3A, DVec3, Vec3, Vec4, vec3};
use quarrel::{ColliderState, Role, Shape};
use quarrel_scene::Model;

use super::backdrop::HAZE;
use super::canvas::{Canvas, Pass, circle, rectangle};
use super::models::{Figure, least_points};
use super::solid::{Finish, Solid, facing};
use crate::camera::east;
use crate::color::{WHITE, rgb, scaled};

pub(super) const STONE: Vec4 = rgb(0xc4bba8);
pub(super) const FLAT_STONE: Vec4 = rgb(0x46567a);
const LAWN: Vec4 = rgb(0x6fa851);
/// Checks on each side of the focus, on a plane.
const CHECKS: i32 = 20;

static CUBE: LazyLock<Solid> =
    LazyLock::new(|| Solid::default().block([-0.5; 3], [0.5; 3], Finish::Tint(1.0)));
static TUBE: LazyLock<Solid> =
    LazyLock::new(|| Solid::default().lathe(&[[-0.5, 0.5], [0.5, 0.5]], 16, Finish::Tint(1.0)));

/// `None` for an obstacle, whose colour depends on its shape.
pub(super) fn role_color(role: Role) -> Option<Vec4> {
    match role {
        Role::Target => Some(rgb(0xff5a4c)),
        Role::Sensor => Some(rgb(0x5ac8ff)),
        _ => None,
    }
}

pub(super) fn default_color(canvas: &Canvas, collider: &ColliderState) -> Vec4 {
    role_color(collider.role).unwrap_or_else(|| match collider.shape {
        _ if canvas.is_flat => FLAT_STONE,
        Shape::Plane { normal, .. }
            if (collider.rotation * DVec3::from(*normal)).as_vec3().dot(canvas.lighting.zenith)
                > 0.7 =>
        {
            LAWN
        }
        _ => STONE,
    })
}

pub(super) fn draw(canvas: &mut Canvas, collider: &ColliderState, color: Vec4) {
    let color = if collider.role == Role::Sensor { color * 0.2 } else { color };
    let (at, rotation) = (canvas.place(collider.position), collider.rotation.as_quat());
    let turned = |vector: [f64; 3]| rotation * DVec3::from(vector).as_vec3();
    match *collider.shape {
        Shape::Plane { normal, .. } => plane(canvas, collider, DVec3::from(normal), color),
        Shape::Sphere { radius, .. } => capsule(canvas, at, Vec3::ZERO, radius as f32, color),
        Shape::Capsule { half_axis, radius, .. } => {
            capsule(canvas, at, turned(half_axis), radius as f32, color);
        }
        Shape::Box { size: [x, y, _], .. } if canvas.is_flat => {
            let corners = rectangle(at, turned([x / 2.0, 0.0, 0.0]), turned([0.0, y / 2.0, 0.0]));
            outlined(canvas, &corners, color);
        }
        Shape::Polygon(ref polygon) => {
            let corners: Vec<_> =
                polygon.points().iter().map(|&[x, y, _]| at + turned([x, y, 0.0])).collect();
            canvas.begin(Pass::Veil);
            trapezoids(&corners).for_each(|piece| canvas.polygon(piece, color));
            rim(canvas, &corners, color);
        }
        Shape::Box { size, .. } => {
            let size = DVec3::from(size).as_vec3();
            CUBE.draw(canvas, Affine3A::from_scale_rotation_translation(size, rotation, at), color);
        }
        _ => {}
    }
}

fn outlined(canvas: &mut Canvas, outline: &[Vec3], color: Vec4) {
    canvas.begin(Pass::Veil);
    canvas.polygon(outline.iter().copied(), color);
    rim(canvas, outline, color);
}

/// An outline that may be concave, cut at the height of each corner.
fn trapezoids(outline: &[Vec3]) -> impl Iterator<Item = [Vec3; 4]> {
    let mut heights: Vec<f32> = outline.iter().map(|corner| corner.y).collect();
    heights.sort_by(f32::total_cmp);
    heights.dedup();
    (1..heights.len()).flat_map(move |index| {
        let band = [heights[index - 1], heights[index]];
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let across = sides.filter(|(a, b)| a.y.min(b.y) <= band[0] && a.y.max(b.y) >= band[1]);
        let mut cuts: Vec<_> =
            across.map(|(a, &b)| band.map(|y| a.lerp(b, (y - a.y) / (b.y - a.y)))).collect();
        cuts.sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
        let pairs = cuts.as_chunks().0.iter();
        pairs.map(|[left, right]| [left[0], right[0], right[1], left[1]]).collect::<Vec<_>>()
    })
}

fn rim(canvas: &mut Canvas, outline: &[Vec3], color: Vec4) {
    let rim = (color / color.w).lerp(WHITE, 0.35);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        canvas.line([from, to], 1.5, rim);
    }
}

fn capsule(canvas: &mut Canvas, at: Vec3, half_axis: Vec3, radius: f32, color: Vec4) {
    let radius = radius.max(canvas.point_at(at) * least_points(Model::Ball) / 2.0);
    let along = half_axis.normalize_or(Vec3::X);
    if canvas.is_flat {
        let steps = (radius / canvas.point_at(at)).clamp(4.0, 24.0) as u32;
        let cap = |side: f32| {
            let axes = [vec3(along.y, -along.x, 0.0), along].map(|axis| axis * radius * side);
            circle(at + half_axis * side, axes, 2 * steps).take(steps as usize + 1)
        };
        return outlined(canvas, &cap(1.0).chain(cap(-1.0)).collect::<Vec<_>>(), color);
    }
    let place = |at| facing(at, along, Vec3::Y, 2.0 * radius);
    let mut cap = |at| {
        Figure { model: Model::Ball, place: place(at), color, throttle: 0.0 }.draw_body(canvas)
    };
    cap(at + half_axis);
    if half_axis != Vec3::ZERO {
        cap(at - half_axis);
        let stretch = Affine3A::from_scale(vec3(half_axis.length() / radius, 1.0, 1.0));
        TUBE.draw(canvas, place(at) * stretch, color);
    }
}

/// It has no end, so it is laid out round the focus. From behind it is clear, to show a room.
fn plane(canvas: &mut Canvas, collider: &ColliderState, normal: DVec3, color: Vec4) {
    let normal = (collider.rotation * normal).normalize();
    let (a, b) = (east(normal), east(normal).cross(normal));
    let from_point = canvas.camera.focus() - collider.position;
    let foot = (-normal * from_point.dot(normal)).as_vec3();
    let normal = normal.as_vec3();
    if canvas.is_flat {
        let reach = canvas.half_extent.length() + foot.length();
        let along = vec3(normal.y, -normal.x, 0.0) * 2.0 * reach;
        return outlined(canvas, &rectangle(foot - normal * reach, along, normal * reach), color);
    }
    if (canvas.eye() - foot).dot(normal) <= 0.0 {
        return;
    }
    let color = canvas.lighting.shade(color, normal, 1.0);
    let check = 2f64.powf(f64::from(canvas.distance / 10.0).log2().round());
    // In whole pairs of checks, so that the pattern stays put as the camera moves.
    let slip = |axis: DVec3| (axis * from_point.dot(axis).rem_euclid(2.0 * check)).as_vec3();
    let origin = foot - slip(a) - slip(b);
    // The outer checks grow, to reach past the haze.
    let edge = |index: i32| {
        let beyond = (index.abs() - CHECKS + 6).max(0) as f32;
        index as f32 * check as f32 * (1.0 + beyond * beyond * HAZE[1] / 36.0)
    };
    canvas.begin(if color.w < 1.0 { Pass::Veil } else { Pass::Solid });
    for (i, j) in (-CHECKS..CHECKS).flat_map(|i| (-CHECKS..CHECKS).map(move |j| (i, j))) {
        let corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)];
        let contrast = if (i + j) % 2 == 0 { 0.045 } else { -0.045 };
        canvas.fan(corners.map(|(i, j)| {
            let fade = (1.0 - (i as f32).hypot(j as f32) / (CHECKS - 6) as f32).max(0.0);
            let at = origin + a.as_vec3() * edge(i) + b.as_vec3() * edge(j);
            (at, scaled(color, 1.0 + contrast * fade.sqrt()))
        }));
    }
}
