//! The filter and the sleep of clear shots, against brute force.
//!
//! A twin world with no colliders flies the same shots. Each of their moves is tested against every
//! triangle, by this file's own geometry.

use std::collections::BTreeMap;

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::{X, Y};

/// Metres within which a graze may go either way.
const GRAZE: f64 = 1e-4;
/// Half the side of the level.
const SPREAD: f64 = 25.0;

type Triangle = [DVec3; 3];

fn to_segment(point: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    let along = ((point - a).dot(b - a) / a.distance_squared(b).max(1e-300)).clamp(0.0, 1.0);
    point.distance(a.lerp(b, along))
}

fn between_segments([p, q]: [DVec3; 2], [a, b]: [DVec3; 2]) -> f64 {
    let across = (q - p).cross(b - a);
    let along = (a - p).cross(b - a).dot(across) / across.length_squared().max(1e-300);
    let inner = to_segment(p.lerp(q, along.clamp(0.0, 1.0)), [a, b]);
    [to_segment(p, [a, b]), to_segment(q, [a, b]), to_segment(a, [p, q]), to_segment(b, [p, q])]
        .into_iter()
        .fold(inner, f64::min)
}

/// From a segment to a triangle. If it passes through, that is minus its distance from the edges or,
/// if that is less, of its ends from the plane.
fn gap([from, to]: [DVec3; 2], [a, b, c]: Triangle) -> f64 {
    let (edges, normal) = ([[a, b], [b, c], [c, a]], (b - a).cross(c - a).normalize());
    let is_over = |it: DVec3| edges.iter().all(|&[p, q]| (q - p).cross(it - p).dot(normal) >= 0.0);
    let heights = [from, to].map(|it| (it - a).dot(normal));
    let rim = edges.map(|edge| between_segments([from, to], edge)).into_iter().fold(9e9, f64::min);
    let crossing = from.lerp(to, heights[0] / (heights[0] - heights[1]));
    if heights[0] * heights[1] < 0.0 && is_over(crossing) {
        return -rim.min(heights[0].abs()).min(heights[1].abs());
    }
    let ends = [from, to].into_iter().zip(heights).filter(|it| is_over(it.0));
    ends.map(|it| it.1.abs()).fold(rim, f64::min)
}

/// A triangle, with a sphere round it.
type Bounded = (Triangle, DVec3, f64);

fn bounded(corners: Triangle) -> Bounded {
    let middle = corners.iter().sum::<DVec3>() / 3.0;
    (corners, middle, corners.iter().map(|it| it.distance(middle)).fold(0.0, f64::max))
}

/// What the test knows, which a restore puts back too.
#[derive(Clone, Default)]
struct Ledger {
    pieces: Vec<(ObstacleId, Vec<Bounded>)>,
    /// By tag, a shot's id in the level and in the twin, and its radius.
    shots: BTreeMap<u64, ([ShotId; 2], f64)>,
}

impl Ledger {
    fn least_gap(&self, way: [DVec3; 2], radius: f64) -> f64 {
        let triangles = self.pieces.iter().flat_map(|it| &it.1);
        let near = triangles.filter(|it| to_segment(it.1, way) < it.2 + radius + 0.01);
        near.map(|it| gap(way, it.0)).fold(f64::MAX, f64::min) - radius
    }
}

struct Trial {
    dice: Dice,
    /// The level, and its empty twin.
    worlds: [World; 2],
    kinds: Vec<(KindId, f64)>,
    middle: DVec3,
    ledger: Ledger,
    fired: u64,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let def = WorldDef::default().tick_rate(dice.pick(&[30.0, 60.0, 144.0]));
        let def = def.wind(dice.vector(15.0));
        let mut worlds = [(); 2].map(|()| World::new(def).unwrap());
        let levels: Vec<Simd> = Simd::available().collect();
        worlds[0].set_simd(levels[seed as usize % levels.len()]).unwrap();
        let airy = |radius| Kind::new().radius(radius).mass(0.5).drag_coefficient(0.3);
        let kinds = [
            (Kind::new(), 0.0),
            (Kind::new().radius(0.3).damping(0.7), 0.3),
            (airy(0.04), 0.04),
            (airy(0.11).lift_coefficient(0.3), 0.11),
            (Kind::new().steer(Homing::new(4.0)), 0.0),
            (Kind::new().radius(0.05).turn_curve(2.0), 0.05),
            (airy(0.1).mass(0.01), 0.1),
        ];
        let mut add =
            |kind: Kind| worlds.each_mut().map(|it| it.add_kind(kind.clone()).unwrap())[0];
        let kinds = kinds.map(|(kind, radius)| (add(kind), radius)).into();
        let middle = dice.pick(&[0.0, 0.0, 3e3, 1e6]) * X;
        let mut trial = Self { dice, worlds, kinds, middle, ledger: Ledger::default(), fired: 0 };
        (0..8).for_each(|_| trial.add_piece());
        trial
    }

    fn anywhere(&mut self) -> DVec3 {
        self.middle + self.dice.vector(SPREAD)
    }

    /// A turned mesh of sheets and of sticks.
    fn add_piece(&mut self) {
        let (position, dice) = (self.anywhere(), &mut self.dice);
        let mut vertices = Vec::new();
        for _ in 0..dice.pick(&[1, 9, 40]) {
            let (corner, width) = (dice.vector(12.0), dice.pick(&[0.1, 8.0, 8.0]));
            let corners = [corner, corner + dice.vector(9.0), corner + dice.vector(width)];
            vertices.extend(corners.map(|it| it.as_vec3().as_dvec3()));
        }
        let turn = DQuat::from_scaled_axis(dice.vector(2.0));
        let faces = (0..vertices.len() as u32 / 3).map(|face| [0, 1, 2].map(|it| 3 * face + it));
        let mesh = Obstacle::mesh(Mesh::new(vertices.clone(), faces).unwrap());
        let id = self.worlds[0].add_obstacle(mesh.position(position).rotation(turn)).unwrap();
        let triangles = vertices.as_chunks().0.iter().map(|it| it.map(|it| position + turn * it));
        self.ledger.pieces.push((id, triangles.map(bounded).collect()));
    }

    fn fire(&mut self) {
        let (from, goal, dice) = (self.anywhere(), self.anywhere(), &mut self.dice);
        let (index, speed) =
            (self.fired as usize % self.kinds.len(), dice.pick(&[3.0, 20.0, 150.0]));
        let (kind, radius) = self.kinds[index];
        let shot = Shot::new(kind, from, dice.vector(speed)).tag(self.fired);
        let shot = match index {
            3 => shot.spin(dice.vector(60.0)),
            4 => shot.goal(Goal::point(goal)),
            _ => shot,
        };
        let ids = self.worlds.each_mut().map(|world| world.fire(shot).unwrap());
        self.ledger.shots.insert(self.fired, (ids, radius));
        self.fired += 1;
    }

    /// Makes one of the changes after which a shot that was clear may not be.
    fn meddle(&mut self) {
        let (place, vector) = (self.anywhere(), self.dice.vector(40.0));
        let piece = self.dice.between(0.0, self.ledger.pieces.len() as f64) as usize;
        match self.dice.between(0.0, 6.0) as u32 {
            0 => self.add_piece(),
            1 if piece > 5 => {
                self.worlds[0].remove_collider(self.ledger.pieces.remove(piece).0).unwrap();
            }
            2 => {
                let (id, triangles) = &mut self.ledger.pieces[piece];
                let by = place - self.worlds[0].collider(*id).unwrap().position;
                self.worlds[0].place(*id, Pose::at(place)).unwrap();
                triangles.iter_mut().for_each(|it| *it = bounded(it.0.map(|it| it + by)));
            }
            3 => self.worlds.iter_mut().for_each(|world| world.set_wind(vector).unwrap()),
            4 => {
                let (kind, scale) = (self.dice.pick(&self.kinds).0, self.dice.between(0.1, 3.0));
                self.worlds.iter_mut().for_each(|it| it.set_time_scale(kind, scale).unwrap());
            }
            _ => {
                for (ids, _) in self.ledger.shots.values().step_by(5) {
                    let change = ShotChange::new();
                    let moved = change.position(self.middle + self.dice.vector(SPREAD));
                    let change = self.dice.pick(&[change.velocity(vector), moved]);
                    for (world, id) in self.worlds.iter_mut().zip(ids) {
                        world.change_shot(*id, change).unwrap();
                    }
                }
            }
        }
    }

    /// Plays a tick, and returns how many shots hit.
    fn step(&mut self, seed: u64) -> usize {
        let place = |twin: &World, ids: [ShotId; 2]| twin.shot(ids[1]).unwrap().position;
        let shots = std::mem::take(&mut self.ledger.shots);
        let starts: Vec<DVec3> = shots.values().map(|it| place(&self.worlds[1], it.0)).collect();
        self.worlds.iter_mut().for_each(World::step);
        let [level, twin] = &mut self.worlds;
        let mut hits = 0;
        for ((tag, (ids, radius)), from) in shots.into_iter().zip(starts) {
            let (to, has_hit) = (place(twin, ids), level.shot(ids[0]).is_err());
            let gap = self.ledger.least_gap([from, to], radius);
            // One that starts on a surface is free to leave it.
            let is_plain = gap > GRAZE
                || (gap < -GRAZE && self.ledger.least_gap([from, from], radius) > GRAZE);
            assert!(!is_plain || has_hit == (gap < 0.0), "seed {seed}, shot {tag}: gap {gap}");
            if is_plain && !has_hit && to.distance(self.middle) < 2.0 * SPREAD {
                assert_eq!(level.shot(ids[0]).unwrap().position, to, "seed {seed}, shot {tag}");
                self.ledger.shots.insert(tag, (ids, radius));
                continue;
            }
            hits += usize::from(is_plain && has_hit);
            twin.remove_shot(ids[1]).unwrap();
            if !has_hit {
                level.remove_shot(ids[0]).unwrap();
            }
        }
        hits
    }
}

#[test]
fn no_hit_is_lost_through_drag_wind_steering_edits_and_restores() {
    let mut hits = 0;
    for seed in 0..16 {
        let (mut trial, mut saved) = (Trial::new(seed), None);
        for tick in 0..160 {
            while trial.ledger.shots.len() < 240 {
                trial.fire();
            }
            if trial.dice.between(0.0, 1.0) < 0.15 {
                trial.meddle();
            }
            if tick % 40 == 15 {
                saved = Some((trial.worlds.each_ref().map(World::snapshot), trial.ledger.clone()));
            }
            if let Some((snapshots, ledger)) = saved.take_if(|_| tick % 40 == 30) {
                trial.worlds.iter_mut().zip(&snapshots).for_each(|(world, it)| world.restore(it));
                trial.ledger = ledger;
            }
            hits += trial.step(seed);
        }
    }
    assert!(hits > 1500, "{hits} hits");
}

#[test]
fn a_tile_that_is_set_in_the_way_of_a_sleeping_shot_is_hit() {
    for kind in [Kind::new(), Kind::new().turn_curve(1e-9)] {
        let mut world = World::new(crate::range::space().dimensions(2)).unwrap();
        let kind = world.add_kind(kind).unwrap();
        let tiles = Tiles::new([64, 64], 1.0, |[column, _]| column == 63).unwrap();
        let tiles = world.add_obstacle(Obstacle::tiles(tiles)).unwrap();
        for row in 0..64 {
            world
                .fire(Shot::new(kind, (f64::from(row) + 0.5) * Y, 6.0 * X).tag(row as u64))
                .unwrap();
        }
        for row in 0..64 {
            world.step_ticks(1).unwrap();
            world.set_tile(tiles, [7, row], true).unwrap();
        }
        world.step_ticks(12).unwrap();
        assert_eq!(world.events().len(), 64);
        world.events().iter().for_each(|it| assert_near!(it.position().x, 7.0, 1e-5));
    }
}

#[test]
fn a_gust_blows_a_sleeping_shot_into_a_wall_and_not_through_it() {
    for calm_ticks in 1..70 {
        let leaf = Kind::new().radius(0.05).mass(0.1).drag_coefficient(0.5);
        let (mut world, kind) = crate::range::range(crate::range::space(), leaf);
        world.add_obstacle(Obstacle::cuboid(X, [0.1, 9.0, 9.0])).unwrap();
        world.fire(Shot::new(kind, DVec3::ZERO, 0.01 * Y)).unwrap();
        world.step_ticks(calm_ticks).unwrap();
        world.set_wind(50.0 * X).unwrap();
        world.step_ticks(60).unwrap();
        let [hit] = world.events() else { panic!("after {calm_ticks}: {:?}", world.events()) };
        assert_near!(hit.position().x, 0.9, 1e-5);
    }
}

/// Rays of several strips share a batch, and a prediction uses none of that.
#[test]
fn a_crowd_among_hills_and_crates_ends_as_each_shot_is_predicted_to() {
    let (mut on_edges, mut hits) = (0, 0);
    for (seed, simd) in (0..).zip(Simd::available()) {
        let (dice, mut world) = (&mut Dice(seed), World::new(WorldDef::default()).unwrap());
        world.set_simd(simd).unwrap();
        let hills = Hills::new([300.0, 300.0]).samples([40, 37]).seed(seed).build().unwrap();
        world.add_obstacle(Obstacle::heightfield(hills)).unwrap();
        let corners = (0..8).map(|it| [it & 1, it >> 1 & 1, it >> 2].map(|it| 4.0 * it as f32));
        let sides =
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let faces = sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        let cube = Mesh::new(corners, faces).unwrap();
        for _ in 0..150 {
            let place = dice.vector(60.0).with_y(dice.between(5.0, 25.0));
            world.add_obstacle(Obstacle::mesh(cube.clone()).position(place)).unwrap();
        }
        let kind = world.add_kind(Kind::new().radius(0.4).lifetime(1.5)).unwrap();
        let mut expected = Vec::new();
        for _ in 0..2500 {
            let shot = Shot::new(kind, dice.vector(60.0).with_y(20.0), dice.vector(30.0));
            expected.extend_from_slice(world.predict(&shot, 2.0).unwrap().events());
            world.fire(shot).unwrap();
        }
        let mut events = Vec::new();
        for _ in 0..120 {
            world.step();
            events.extend_from_slice(world.events());
        }
        events.sort_by_key(|it| it.shot().to_bits());
        expected.sort_by_key(|it| it.shot().to_bits());
        assert_eq!(events, expected, "{simd}");
        let on_crates = events.iter().filter(|it| it.triangle().is_some());
        hits += on_crates.clone().count();
        on_edges += on_crates.filter(|it| it.normal().abs().max_element() < 0.99).count();
    }
    assert!(on_edges > 50 && hits > 2 * on_edges, "{on_edges} of {hits} hits are on edges");
}
