//! The flat faces that a shot might bank off.

use super::facets;
use super::problem::Problem;
use crate::colliders::{Collider, LevelView};
use crate::defs::ColliderId;
use crate::geometry::{Shape, Tiles};
use crate::limits;
use crate::math::{Vector, greater, lesser};

/// Tiles beyond the shooter and the target in which walls are looked for.
const TILE_MARGIN: f64 = 48.0;
/// Most columns, and most rows, that are looked at.
const TILE_WINDOW: f64 = 512.0;
/// Most planes that are checked for being in sight, when there are more than can be tried.
const MOST_PLANES: usize = 8 * limits::BANK_FACES;

/// A rectangle as it is at launch, seen from the pivot and moved out by the shot's radius.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub id: ColliderId,
    pub center: Vector,
    pub normal: Vector,
    /// The directions of its edges, and half their lengths.
    pub edges: [(Vector, f64); 2],
}

impl Face {
    pub(super) fn height_of(&self, point: Vector) -> f64 {
        (point - self.center).dot(self.normal)
    }

    /// One try serves both, since it accepts a bounce anywhere on their plane.
    fn is_level_with(&self, other: &Self) -> bool {
        self.id == other.id
            && self.normal.dot(other.normal) > 0.999_999
            && self.height_of(other.center).abs() < 1e-3
    }

    /// The straight way by this face to `target`, if that meets it or nearly does.
    fn detour(self, problem: &Problem, target: Vector) -> Option<Detour> {
        let (near, far) = (self.height_of(Vector::ZERO), self.height_of(target));
        if near <= 0.0 || far <= 0.0 {
            return None;
        }
        let image = target - self.normal * (far + far / problem.restitution());
        let (mut bounce, length) =
            (image * (near / (near - self.height_of(image))), image.length());
        // Gravity can bring the bounce to any height, and the air and friction shift it a little.
        let bends = problem.law().gravity().unit().unwrap_or_default();
        let mut cost = length;
        for (edge, half) in self.edges {
            let along = (bounce - self.center).dot(edge);
            let beyond = along - lesser(greater(along, -half), half);
            let leeway = 0.2 + edge.dot(bends).abs() + self.normal.dot(bends).abs();
            if beyond.abs() > length * leeway {
                return None;
            }
            (bounce, cost) = (bounce - edge * beyond, cost + beyond.abs() / leeway);
        }
        Some(Detour { face: self, bounce, cost })
    }
}

struct Detour {
    face: Face,
    /// The point of the face that is nearest to where the way meets its plane.
    bounce: Vector,
    /// The length of the way, and more if it passes beside the face.
    cost: f64,
}

impl Detour {
    /// How many of the two straight legs an obstacle is in the way of.
    fn hidden_legs(&self, problem: &Problem, level: &LevelView, target: Vector) -> usize {
        let pivot = problem.aim.shot.position;
        let bounce = pivot + self.bounce + self.face.normal * problem.tolerance(self.bounce);
        let hit = |end| level.first_obstacle([bounce, end], problem.footprint().hits);
        // An end may lie on a surface.
        [pivot, pivot + target].into_iter().filter_map(hit).filter(|it| it.fraction < 0.999).count()
    }
}

/// One face of each plane that is worth a try, the likeliest first.
pub(super) fn promising(problem: &Problem, speed: f64) -> Vec<Face> {
    let now = problem.target_at(0.0).position;
    let soon = problem.target_at((2.0 * now.length() / speed).min(problem.horizon)).position;
    let mut found = Vec::new();
    let mut consider = |face: Face| {
        let places = [now, now.lerp(soon, 0.5), soon];
        found.extend(places.into_iter().find_map(|it| face.detour(problem, it)));
    };
    for collider in problem.setting.colliders.iter().filter(|it| problem.may_bank_off(it)) {
        each_face(problem, collider, now, &mut consider);
    }
    let (world, tick) = (problem.setting.sim, problem.setting.tick + problem.wait);
    world.level_at(tick, |level| facets::each(problem, level, speed, consider));
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));

    let mut planes: Vec<Detour> = Vec::new();
    for detour in found {
        if planes.len() == MOST_PLANES {
            break;
        }
        if !planes.iter().any(|it| it.face.is_level_with(&detour.face)) {
            planes.push(detour);
        }
    }
    if planes.len() > limits::BANK_FACES {
        world.level_at(tick, |level| {
            planes.sort_by_cached_key(|it| it.hidden_legs(problem, level, now));
        });
    }
    planes.into_iter().map(|it| it.face).collect()
}

fn each_face(problem: &Problem, collider: &Collider, target: Vector, mut visit: impl FnMut(Face)) {
    let tick = problem.setting.tick + problem.wait;
    let origin = collider.motion.position_at(tick, problem.law().dt) - problem.aim.shot.position;
    let turned = |local| collider.rotation.map_or(local, |it| it.local_to_world(local));
    let mut add = |center: Vector, normal: Vector, edges: [(Vector, f64); 2]| {
        let center = problem.seen(origin + turned(center + normal * problem.footprint().radius));
        let edges = edges.map(|(edge, half)| (turned(edge), half));
        visit(Face { id: collider.id, center, normal: turned(normal), edges });
    };
    let endless = (Vector::Z, f64::INFINITY);
    match &collider.shape {
        Shape::Plane { normal } => add(Vector::ZERO, Vector::from_array(*normal), [endless; 2]),
        Shape::Box { size } => {
            let half = |axis: usize| (Vector::AXES[axis % 3], size[axis % 3] / 2.0);
            for axis in 0..if problem.setting.colliders.is_flat { 2 } else { 3 } {
                for normal in [Vector::AXES[axis], -Vector::AXES[axis]] {
                    add(normal * half(axis).1, normal, [half(axis + 1), half(axis + 2)]);
                }
            }
        }
        Shape::Tiles(tiles) => {
            let local = |point| collider.rotation.map_or(point, |it| it.world_to_local(point));
            let ends = [local(-origin), local(target - origin)];
            tile_walls(tiles, ends, |center, normal, edge| add(center, normal, [edge, endless]));
        }
        _ => {}
    }
}

/// Each unbroken run of tile edges that have solid on one side only, near the two `ends`.
fn tile_walls(
    tiles: &Tiles,
    ends: [Vector; 2],
    mut visit: impl FnMut(Vector, Vector, (Vector, f64)),
) {
    let size = tiles.tile_size();
    let window = [0, 1].map(|axis| {
        let [shooter, target] = ends.map(|end| end.axis(axis) / size);
        let half = ((target - shooter).abs() / 2.0 + TILE_MARGIN).min(TILE_WINDOW / 2.0);
        let index = |place: f64| greater(place, 0.0).min(tiles.counts()[axis] as f64) as usize;
        index((shooter + target) / 2.0 - half)..index((shooter + target) / 2.0 + half)
    });
    for (across, along) in [(0, 1), (1, 0)] {
        let (out, edge) = (Vector::AXES[across], Vector::AXES[along]);
        for line in window[across].start..=window[across].end {
            // 1 where the wall faces along `out`, −1 where it faces back, and 0 for no wall.
            let facing = |place: usize| {
                let is_solid =
                    |line| tiles.is_solid(if across == 0 { [line, place] } else { [place, line] });
                i8::from(line > 0 && is_solid(line - 1)) - i8::from(is_solid(line))
            };
            let mut start = window[along].start;
            while start < window[along].end {
                let side = facing(start);
                let run =
                    (start..window[along].end).take_while(|&place| facing(place) == side).count();
                if side != 0 {
                    let half = run as f64 / 2.0;
                    let center = (out * line as f64 + edge * (start as f64 + half)) * size;
                    visit(center, out * f64::from(side), (edge, half * size));
                }
                start += run;
            }
        }
    }
}
