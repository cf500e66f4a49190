//! A building put together from a kit: rooms with arched doorways, pillars, stairs and crates.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use quarrel::Mesh;
use quarrel::glam::{Quat, Vec2, Vec3};

use super::{Instance, Map, Triangles};
use crate::Result;
use crate::level::spot;
use crate::population::between;

/// Along each side of the building that fights take place in.
pub(crate) const ROOMS: u32 = 6;

/// Metres: a room's width and height, and the thickness of its walls.
const WIDTH: f32 = 12.0;
const HEIGHT: f32 = 5.0;
const WALL: f32 = 0.4;
/// Metres.
const CRATE: f32 = 1.2;

/// A building of `rooms` × `rooms` rooms, the same on every call.
pub(crate) fn indoor(rooms: u32) -> Result<Map> {
    let kit = Kit::new()?;
    let rng = &mut Rng::with_seed(7);
    let centre = |x: u32, z: u32| Vec3::new(x as f32, 0.0, z as f32) * WIDTH;
    let mut instances = Vec::new();
    for room in 0..rooms * rooms {
        instances.extend(kit.room(centre(room % rooms, room / rooms), rng));
    }
    for line in 0..=rooms {
        for room in 0..rooms {
            let is_inner = line != 0 && line != rooms;
            let north = (centre(room, line) - Vec3::Z * WIDTH / 2.0, 0.0);
            let west = (centre(line, room) - Vec3::X * WIDTH / 2.0, FRAC_PI_2);
            for (position, yaw) in [north, west] {
                instances.extend(kit.wall(is_inner, rng).map(|wall| turned(wall, position, yaw)));
            }
        }
    }
    Ok(Map::new(instances))
}

fn turned(mesh: &Mesh, position: Vec3, yaw: f32) -> Instance {
    Instance::of(mesh, position, Quat::from_rotation_y(yaw))
}

/// Each model stands on its origin.
struct Kit {
    floor_and_ceiling: Mesh,
    wall: Mesh,
    doorway: Mesh,
    pillar: Mesh,
    stairs: Mesh,
    wooden_crate: Mesh,
}

impl Kit {
    fn new() -> Result<Self> {
        Ok(Self {
            floor_and_ceiling: floor_and_ceiling().mesh()?,
            wall: wall(&[]).mesh()?,
            doorway: wall(&arch()).mesh()?,
            pillar: pillar().mesh()?,
            stairs: stairs().mesh()?,
            wooden_crate: wooden_crate(CRATE).mesh()?,
        })
    }

    /// Where there is none, two rooms make a hall.
    fn wall(&self, is_inner: bool, rng: &mut Rng) -> Option<&Mesh> {
        match rng.u32(0..10) {
            0..2 if is_inner => None,
            2..9 if is_inner => Some(&self.doorway),
            _ => Some(&self.wall),
        }
    }

    fn room(&self, centre: Vec3, rng: &mut Rng) -> Vec<Instance> {
        let quarter_turns = FRAC_PI_2 * rng.u32(0..4) as f32;
        let mut room = vec![turned(&self.floor_and_ceiling, centre, quarter_turns)];
        match rng.u32(0..3) {
            0 => {
                let by_the_wall = Quat::from_rotation_y(quarter_turns) * Vec3::new(-3.5, 0.0, 4.0);
                room.push(turned(&self.stairs, centre + by_the_wall, quarter_turns));
            }
            _ => room.extend([(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, z)| {
                let position = centre + Vec3::new(x, 0.0, z) * WIDTH / 4.0;
                turned(&self.pillar, position, between(rng, 0.0, TAU))
            })),
        }
        for _ in 0..rng.u32(1..=4) {
            let foot = centre + spot(rng, WIDTH / 2.0 - CRATE);
            for layer in 0..rng.u32(1..=2) {
                let position = foot.with_y(layer as f32 * CRATE);
                room.push(turned(&self.wooden_crate, position, between(rng, 0.0, TAU)));
            }
        }
        room
    }
}

fn floor_and_ceiling() -> Triangles {
    let corner = Vec3::new(-WIDTH / 2.0, 0.0, -WIDTH / 2.0);
    let mut model = Triangles::default();
    model.add_tiles(corner, Vec3::Z * WIDTH, Vec3::X * WIDTH, 6);
    model.add_tiles(corner.with_y(HEIGHT), Vec3::X * WIDTH, Vec3::Z * WIDTH, 3);
    model
}

/// The outline of a doorway, from its left foot to its right.
fn arch() -> Vec<Vec2> {
    let (radius, jamb, stones) = (1.3, 2.2, 10);
    let curve = (0..=stones).map(|stone| {
        let (sine, cosine) = (PI * stone as f32 / stones as f32).sin_cos();
        Vec2::new(-radius * cosine, jamb + radius * sine)
    });
    [Vec2::new(-radius, 0.0)].into_iter().chain(curve).chain([Vec2::new(radius, 0.0)]).collect()
}

/// A wall along x. It has no top, which would count as a floor above the roof.
fn wall(opening: &[Vec2]) -> Triangles {
    let end = Vec2::new(WIDTH / 2.0, 0.0);
    let lower_edge = [&[-end], opening, &[end]].concat();
    let (front, back) = (|at: Vec2| at.extend(WALL / 2.0), |at: Vec2| at.extend(-WALL / 2.0));
    let mut model = Triangles::default();
    for (&left, &right) in lower_edge.iter().zip(&lower_edge[1..]) {
        let panel = [left, right, right.with_y(HEIGHT), left.with_y(HEIGHT)];
        if left.x < right.x {
            model.add_quad(panel.map(front));
            model.add_quad([3, 2, 1, 0].map(|corner| back(panel[corner])));
        }
        if left.y + right.y > 0.0 {
            model.add_quad([back(left), back(right), front(right), front(left)]);
        }
    }
    // Posts close its ends.
    for x in [-end.x, end.x] {
        let mut post = Triangles::default();
        post.add_lathed(&[(WALL, 0.0), (WALL, HEIGHT)], 8);
        model.append(post.vertices.iter().map(|&vertex| vertex + Vec3::X * x), &post.faces);
    }
    model
}

fn pillar() -> Triangles {
    let base = [(0.55, 0.0), (0.55, 0.25), (0.38, 0.45)];
    let capital = [(0.32, HEIGHT - 0.5), (0.55, HEIGHT - 0.2), (0.55, HEIGHT)];
    let mut model = Triangles::default();
    model.add_lathed(&[base, capital].concat(), 20);
    model
}

/// Steps that climb along x to a landing.
fn stairs() -> Triangles {
    let (steps, rise, tread, width) = (12, 0.18, 0.3, 2.4);
    let mut model = Triangles::default();
    for step in 0..steps {
        let depth = if step + 1 == steps { 3.0 } else { tread };
        let size = Vec3::new(depth, rise * (step + 1) as f32, width);
        model.add_box(Vec3::new(tread * step as f32 + depth / 2.0, size.y / 2.0, 0.0), size);
    }
    model
}

/// A cube with a batten along each edge. `side` is in metres.
pub(super) fn wooden_crate(side: f32) -> Triangles {
    let (centre, batten) = (Vec3::Y * side / 2.0, side / 10.0);
    let mut model = Triangles::default();
    model.add_box(centre, Vec3::splat(side - batten));
    for axis in 0..3 {
        let [along, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        for edge in [across + up, across - up, up - across, -across - up] {
            let size = along * side + (across + up) * batten;
            model.add_box(centre + edge * (side - batten) / 2.0, size);
        }
    }
    model
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_building_is_as_large_as_the_manual_says() -> Result<()> {
        let map = indoor(ROOMS)?;
        assert!((45_000..55_000).contains(&map.triangles.faces.len()));
        assert!((300..400).contains(&map.instances.len()));
        Ok(())
    }
}
