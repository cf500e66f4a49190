//! Random closed rooms of each shape, full of bouncing shots.

use quarrel::glam::{DQuat, DVec3, dvec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

/// Walls round the origin, no nearer to it than a metre, and whether a point is between them.
pub(crate) struct Room {
    pub walls: Vec<Obstacle>,
    holds: Box<dyn Fn(DVec3) -> bool>,
    pub is_flat: bool,
}

pub(crate) type Builder = fn(&mut Dice, DVec3) -> Room;

pub(crate) const ROOMS: [(&str, Builder); 5] = [
    ("planes", of_planes),
    ("boxes", of_boxes),
    ("mesh", of_triangles),
    ("heightfield", on_hills),
    ("tiles", of_tiles),
];

fn of_planes(dice: &mut Dice, center: DVec3) -> Room {
    let sides = [X, -X, Y, -Y, Z, -Z, X + Y, -Y - Z, Z - X];
    let planes = sides.map(|side| ((side + dice.vector(0.3)).normalize(), dice.between(1.0, 4.0)));
    Room {
        walls: planes.map(|(out, far)| Obstacle::plane(center + out * far, -out)).into(),
        holds: Box::new(move |point| planes.iter().all(|(out, far)| out.dot(point) < *far)),
        is_flat: false,
    }
}

/// Each wall is two flush boxes, which may be as thin as paper.
fn of_boxes(dice: &mut Dice, center: DVec3) -> Room {
    let turn = DQuat::from_scaled_axis(dice.vector(2.0) * dice.pick(&[0.0, 1.0]));
    let (half, thickness) = (dice.vector(1.5) + 2.5, dice.pick(&[1e-4, 0.1, 2.0]));
    let mut walls = Vec::new();
    for (out, along) in [(X, Y), (-X, Z), (Y, Z), (-Y, X), (Z, X), (-Z, Y)] {
        let size = half * (2.0 - 2.0 * out.abs() - along) + out.abs() * thickness;
        for side in [0.5, -0.5] {
            let middle = out * (half + thickness / 2.0) + along * half * side;
            walls.push(Obstacle::cuboid(center + turn * middle, size).rotation(turn));
        }
    }
    let holds = Box::new(move |point: DVec3| (turn.inverse() * point).abs().cmplt(half).all());
    Room { walls, holds, is_flat: false }
}

/// A star: an octahedron with each face in four, and each corner at any distance.
fn of_triangles(dice: &mut Dice, center: DVec3) -> Room {
    let grid = (0..27).map(|at| dvec3((at % 3).into(), (at / 3 % 3).into(), (at / 9).into()) - 1.0);
    let mut corner =
        |way: DVec3| (way.normalize_or_zero() * dice.pick(&[2.0, 2.5, 4.0, 12.0])).as_vec3();
    let corners: Vec<DVec3> = grid.map(|way| corner(way).as_dvec3()).collect();
    let index = |way: DVec3| (way + 1.0).dot(dvec3(1.0, 3.0, 9.0)) as u32;
    let triangles: Vec<[u32; 3]> = (0..8)
        .flat_map(|octant| {
            let [a, b, c] = [0, 1, 2].map(|it| DVec3::AXES[it] * [1.0, -1.0][octant >> it & 1]);
            [[a, a + b, a + c], [b, b + c, a + b], [c, a + c, b + c], [a + b, b + c, a + c]]
        })
        .map(|ways| ways.map(index))
        .collect();
    let turn = DQuat::from_scaled_axis(dice.vector(2.0) * dice.pick(&[0.0, 1.0]));
    let mesh = Mesh::new(corners.clone(), triangles.clone()).unwrap();
    // A point of a star is in the tetrahedron between its middle and one of its faces.
    let holds = Box::new(move |point: DVec3| {
        triangles.iter().any(|face| {
            let [a, b, c] = face.map(|it| corners[it as usize]);
            let weights = glam::DMat3::from_cols(a, b, c).inverse() * (turn.inverse() * point);
            weights.min_element() >= -1e-9 && weights.element_sum() < 1.0
        })
    });
    Room {
        walls: vec![Obstacle::mesh(mesh).position(center).rotation(turn)],
        holds,
        is_flat: false,
    }
}

fn on_hills(dice: &mut Dice, center: DVec3) -> Room {
    let roughness = dice.pick(&[0.0, 0.5, 4.0]);
    let heights = [(); 81].map(|()| (-1.0 - dice.between(0.0, roughness)) as f32);
    let ground = Heightfield::new(9, heights, [8.0, 8.0]).unwrap();
    let ground = ground.with_diagonal(dice.pick(&[Diagonal::LowToHigh, Diagonal::Across]));
    let mut walls = [X, -X, Y, Z, -Z].map(|out| Obstacle::plane(center + out * 3.5, -out)).to_vec();
    walls.push(Obstacle::heightfield(ground.clone()).position(center));
    let holds = Box::new(move |point: DVec3| {
        point.abs().with_y(point.y).max_element() < 3.5
            && ground.height_at(point.x, point.z).is_some_and(|height| point.y > height)
    });
    Room { walls, holds, is_flat: false }
}

fn of_tiles(dice: &mut Dice, center: DVec3) -> Room {
    let is_solid = |tile: [usize; 2]| {
        let is_open = tile.iter().all(|it| (4..8).contains(it));
        tile.iter().any(|it| it % 11 == 0) || (!is_open && dice.between(0.0, 1.0) < 0.3)
    };
    let (tiles, corner) = (Tiles::new([12, 12], 0.7, is_solid).unwrap(), -4.2 * (X + Y));
    let walls = vec![Obstacle::tiles(tiles.clone()).position(center + corner)];
    let holds = Box::new(move |point: DVec3| {
        let tile = ((point - corner) / 0.7).truncate().to_array();
        tile.iter().all(|it| (1.0..11.0).contains(it))
            && !tiles.is_solid(tile.map(|it| it as usize))
    });
    Room { walls, holds, is_flat: true }
}

pub(crate) fn any_kind(dice: &mut Dice) -> Kind {
    let radius = dice.pick(&[0.0, 0.0, 0.003, 0.05, 0.4]);
    let bounce = Bounce::new(dice.pick(&[0.0, 0.3, 0.8, 1.0]))
        .friction(dice.pick(&[0.0, 0.1, 0.8]))
        .ball(radius > 0.0 && dice.pick(&[false, true]))
        .rolling_resistance(dice.pick(&[0.0, 0.1]));
    Kind::new().radius(radius).bounce(bounce)
}

/// Fires shots in a room that may move, stand far out, or hold solids that they are born in or
/// crushed by. Returns what is wrong with each that gets out within three seconds.
pub(crate) fn leaks(build: Builder, seed: u64, shots_of_a_kind: usize) -> Vec<String> {
    let dice = &mut Dice(seed);
    let center = dice.pick(&[O, O, dvec3(3e6, -2e5, 0.0)]);
    let Room { walls, holds, is_flat } = build(dice, center);
    let level = |vector: DVec3| if is_flat { vector.with_z(0.0) } else { vector };
    let def = earth().tick_rate(dice.pick(&[20.0, 60.0])).dimensions(if is_flat { 2 } else { 3 });
    let mut world = World::new(def).unwrap();
    let [velocity, acceleration] = [(); 2].map(|()| level(dice.vector(6.0)));
    let motion = dice.pick(&[[O, O], [O, O], [velocity, O], [velocity, acceleration]]);
    let moving = |it: Obstacle| it.velocity(motion[0]).acceleration(motion[1]);
    walls.into_iter().for_each(|wall| _ = world.add_obstacle(moving(wall)).unwrap());
    for _ in 0..dice.pick(&[0, 3]) {
        let ([a, b], size) =
            ([(); 2].map(|()| center + level(dice.vector(1.5))), dice.vector(1.0) + 1.5);
        let solids = [
            Obstacle::cuboid(a, size),
            Obstacle::sphere(a, size.x / 2.0),
            Obstacle::capsule(a, b, 0.3),
        ];
        let (solid, speed) = (dice.pick(&solids), dice.pick(&[0.0, 2.0, 9.0]));
        let crusher = solid.clone().velocity(level(dice.vector(1.0)) * speed);
        world.add_obstacle(if motion[0] == O { crusher } else { moving(solid) }).unwrap();
    }
    let mut shots = Vec::new();
    for _ in 0..4 {
        let kind = any_kind(dice).time_scale(dice.pick(&[1.0, 1.0, 1.0, 0.0, 0.3, 3.0]));
        let kind = if dice.between(0.0, 1.0) < 0.1 { kind.max_speed(2.0) } else { kind };
        let kind = world.add_kind(kind).unwrap();
        for _ in 0..shots_of_a_kind {
            // Anywhere and any way, or from the middle straight at a corner or a seam.
            let aims = [[dice.vector(0.55), dice.vector(1.0)], [O, dice.vector(1.4).round()]];
            let [start, way] = dice.pick(&aims).map(level);
            let shot = Shot::new(kind, center + start, way * dice.pick(&[1.0, 10.0, 10.0, 300.0]));
            shots.push(world.fire(shot).unwrap());
        }
    }
    let mut faults = Vec::new();
    for tenth in 1..=30 {
        run(&mut world, 0.1);
        let time = f64::from(tenth) / 10.0;
        let middle = center + (motion[0] + motion[1] * time / 2.0) * time;
        shots.retain(|&shot| {
            let state = world.shot(shot).unwrap();
            let is_in = holds(state.position - middle);
            faults.extend((!is_in).then(|| format!("seed {seed}, at {time} s: {state:?}")));
            is_in
        });
    }
    faults
}

#[test]
fn no_shot_gets_out_of_a_closed_room_of_any_shape() {
    for (name, build) in ROOMS {
        let faults: Vec<_> = (0..40).flat_map(|seed| leaks(build, seed, 3)).collect();
        assert!(faults.is_empty(), "{name}:\n{}", faults.join("\n"));
    }
}

#[test]
fn no_shot_gains_energy_among_still_surfaces() {
    for ((name, build), seed) in ROOMS.into_iter().cycle().zip(0..100) {
        let dice = &mut Dice(seed);
        let Room { walls, is_flat, .. } = build(dice, O);
        let radius = dice.pick(&[0.0, 0.05, 0.4]);
        let bounce = Bounce::new(dice.pick(&[0.0, 0.6, 1.0])).friction(dice.pick(&[0.0, 0.5]));
        let kind = Kind::new().radius(radius).bounce(bounce.ball(radius > 0.0));
        let (mut world, kind) = range(earth().dimensions(if is_flat { 2 } else { 3 }), kind);
        walls.into_iter().for_each(|wall| _ = world.add_obstacle(wall).unwrap());
        let mut velocity = || dice.vector(5.0) * dvec3(1.0, 1.0, f64::from(!is_flat));
        let shots = [(); 6].map(|()| world.fire(Shot::new(kind, O, velocity())).unwrap());
        // For each kilogram: gh + v²/2 + Iω²/2.
        let energy = |world: &World, shot| {
            let ShotState { position, velocity, spin, .. } = world.shot(shot).unwrap();
            10.0 * position.y
                + (velocity.length_squared() + 0.4 * (spin * radius).length_squared()) / 2.0
        };
        let mut least = shots.map(|shot| energy(&world, shot));
        for tick in 0..300 {
            world.step();
            for (shot, least) in shots.into_iter().zip(&mut least) {
                // As much as half a millimetre of height.
                let now = energy(&world, shot);
                assert!(now < *least + 5e-3, "{name} {seed}, tick {tick}: {least} to {now}");
                *least = least.min(now);
            }
        }
    }
}
