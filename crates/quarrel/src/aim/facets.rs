//! The flat pieces of meshes, hulls and polygons, in work that does not grow with their size.
//!
//! Small ones are read triangle by triangle. The rest are felt for with rays from the shooter
//! and from the target, which find every face that looks large from either.

use super::faces::Face;
use super::problem::Problem;
use crate::colliders::{Collider, LevelView};
use crate::limits;
use crate::math::{V3, Vector, greater, lesser};

/// From each end, evenly all round. Neighbours are about 4.5° apart.
const RAYS: u32 = 2048;
/// Half of that angle, in radians.
const RAY_SPREAD: f64 = 0.04;

/// Visits the faces of all those that the shot can hit, each turned toward the shooter.
pub(super) fn each(problem: &Problem, level: &LevelView, speed: f64, mut visit: impl FnMut(Face)) {
    let (mut triangles_left, mut has_unread) = (limits::BANK_TRIANGLES, false);
    for collider in level.colliders.iter().filter(|it| problem.may_bank_off(it)) {
        match triangles_left.checked_sub(collider.shape.facet_count()) {
            Some(left) => {
                triangles_left = left;
                read(problem, level, collider, &mut visit);
            }
            None => has_unread = true,
        }
    }
    if has_unread {
        let fastest = speed + problem.aim.shot.carrier_velocity.length();
        let fall = problem.law().gravity().length() * problem.pace() * problem.horizon / 2.0;
        let reach = lesser((fastest + fall) * problem.horizon, limits::COORDINATE);
        for from in [Vector::ZERO, problem.target_at(0.0).position] {
            feel(problem, level, from, reach, &mut visit);
        }
    }
}

fn read(problem: &Problem, level: &LevelView, collider: &Collider, visit: &mut impl FnMut(Face)) {
    let origin =
        collider.position_in(level.tick, 0.0, problem.law().dt) - problem.aim.shot.position;
    for corners in collider.shape.facets() {
        let [a, b, c] = corners.map(|it| origin + collider.turn_out(it));
        let Some(front) = (b - a).cross(c - a).unit() else { continue };
        // A solid's far sides keep their normals, and so are never tried.
        let normal = if collider.shape.is_hollow() && front.dot(a) > 0.0 { -front } else { front };
        let mut center = a + normal * problem.footprint().radius;
        // The rectangle round the triangle.
        let edges = edges_of(problem, normal).map(|edge| {
            let (b, c) = ((b - a).dot(edge), (c - a).dot(edge));
            let (least, most) = (lesser(lesser(b, c), 0.0), greater(greater(b, c), 0.0));
            center += edge * ((least + most) / 2.0);
            (edge, (most - least) / 2.0)
        });
        visit(Face { id: collider.id, center: problem.seen(center), normal, edges });
    }
}

fn feel(
    problem: &Problem,
    level: &LevelView,
    from: Vector,
    reach: f64,
    visit: &mut impl FnMut(Face),
) {
    let start = problem.aim.shot.position + from;
    for index in 0..RAYS {
        // A Fibonacci lattice: equal steps in height, each a golden angle further round.
        let height = (2.0 * f64::from(index) + 1.0) / f64::from(RAYS) - 1.0;
        let (sine, cosine) = libm::sincos(f64::from(index) * 2.399_963_229_728_653);
        let across = (1.0 - height * height).sqrt();
        let ray = V3::new(across * cosine, height, across * sine) * reach;
        let Some(hit) = level.first_obstacle([start, start + ray], problem.footprint().hits) else {
            continue;
        };
        if level.colliders.find(hit.id).is_some_and(|it| it.shape.facet_count() > 0) {
            let (way, normal) = (ray * hit.fraction, hit.normal);
            let edges = edges_of(problem, normal).map(|edge| (edge, RAY_SPREAD * way.length()));
            let center = problem.seen(from + way) + normal * problem.footprint().radius;
            visit(Face { id: hit.id, center, normal, edges });
        }
    }
}

/// One level and one up the slope, since gravity moves a bounce only along the second.
fn edges_of(problem: &Problem, normal: Vector) -> [Vector; 2] {
    let level = normal.cross(problem.up()).unit().unwrap_or_else(|| normal.perpendicular());
    [level, normal.cross(level)]
}
