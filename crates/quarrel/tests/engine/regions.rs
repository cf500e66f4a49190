//! Regions, bursts, and the edges of the world.

use std::f64::consts::FRAC_PI_4;

use quarrel::EventType::{Burst, Exit, Expire, Hit};
use quarrel::glam::DQuat;
use quarrel::*;

use crate::range::*;

/// Shots of radius 0.25 at x = 0 to 9 from `origin`, tagged so; the odd ones are on layer 2.
fn row(def: WorldDef, origin: f64) -> (World, [KindId; 2]) {
    let mut world = World::new(def).unwrap();
    let kinds = [1, 2].map(|it| world.add_kind(Kind::new().radius(0.25).layers(it)).unwrap());
    for tag in 0..10 {
        let shot = Shot::new(kinds[tag % 2], (origin + tag as f64) * X, -X + Y);
        world.fire(shot.tag(tag as u64)).unwrap();
    }
    (world, kinds)
}

fn tags(shots: Result<Vec<ShotState>>) -> Vec<u64> {
    let mut tags: Vec<_> = shots.unwrap().iter().map(|shot| shot.tag).collect();
    tags.sort_unstable();
    tags
}

#[test]
fn a_region_lists_the_shots_that_overlap_it_on_its_layers() {
    for (dimensions, origin) in [(3, 0.0), (2, 0.0), (3, 1e8)] {
        let (world, _) = row(space().dimensions(dimensions), origin);
        let at = |x: f64| (origin + x) * X;
        let diamond = Region::cuboid(at(5.0), [2.6; 3]).rotation(DQuat::from_rotation_z(FRAC_PI_4));
        let cases: [(Region, &[u64]); 8] = [
            (Region::sphere(at(4.0), 1.76), &[2, 3, 4, 5, 6]),
            (Region::sphere(at(4.0), 1.74), &[3, 4, 5]),
            (Region::sphere(at(4.0), 1.76).layers(2), &[3, 5]),
            (Region::cuboid(at(5.0), [2.6; 3]), &[4, 5, 6]),
            (diamond, &[3, 4, 5, 6, 7]),
            (Region::capsule(at(7.0) + Y, at(8.0) + Y, 0.8), &[7, 8]),
            (Region::behind(at(1.8), X), &[0, 1, 2]),
            (Region::everywhere().layers(1), &[0, 2, 4, 6, 8]),
        ];
        for (region, expected) in cases {
            assert_eq!(tags(world.shots_in(&region)), expected, "{region:?}");
        }
    }
}

#[test]
fn a_region_ends_or_changes_its_shots_and_no_others() {
    let (mut world, [even, odd]) = row(space(), 0.0);
    assert_eq!(tags(world.end_shots_in(&Region::sphere(O, 2.0))), [0, 1, 2]);
    let change = ShotChange::new().kind(even).velocity(Z);
    assert_eq!(tags(world.change_shots_in(&Region::sphere(O, 5.0).layers(2), change)), [3, 5]);
    assert_eq!(run(&mut world, 1.0), []);
    assert_eq!(tags(Ok(states(&world, odd))), [7, 9]);
    assert_eq!(tags(world.shots_in(&Region::behind(0.9 * Z, -Z))), [3, 5]);
}

#[test]
fn a_parry_mirrors_the_shots_that_are_coming_in() {
    let (mut world, [even, _]) = row(space(), 0.0);
    let shield = Region::sphere(4.5 * X, 2.0);
    assert_eq!(tags(world.reflect_shots_in(&shield, ShotChange::new().kind(even))), [5, 6]);
    assert_eq!(tags(world.reflect_shots_in(&shield, ShotChange::new())), []);
    for shot in states(&world, even) {
        assert_near!(shot.velocity, if [5, 6].contains(&shot.tag) { X + Y } else { Y - X });
    }
    world.reflect_shots_in(&Region::everywhere(), ShotChange::new()).unwrap();
    assert_near!(states(&world, even)[0].velocity, X - Y);
}

#[test]
fn a_bad_region_or_change_is_refused_and_changes_nothing() {
    let (mut world, _) = row(space(), 0.0);
    let (hash, all, change) = (world.hash(), Region::everywhere(), ShotChange::new());
    let refusals = [
        ("radius", world.end_shots_in(&Region::sphere(O, f64::NAN))),
        ("lifetime", world.change_shots_in(&all, change.velocity(X).lifetime(-1.0))),
        ("velocity", world.reflect_shots_in(&all, change.velocity(X))),
    ];
    for (field, result) in refusals {
        assert_eq!(result.unwrap_err().field(), field);
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_burst_reaches_each_body_once_nearest_first() {
    let (mut world, kind) = range(space(), Kind::new().burst_radius(5.0).hits(1));
    world.add_obstacle(Obstacle::plane(-Z, Z)).unwrap();
    let targets = [
        Target::sphere(5.9 * X, 1.0),
        Target::capsule(3.0 * Y - X, 3.0 * Y + X, 1.0).body(7),
        Target::sphere(-4.0 * Y, 1.0).body(7),
        Target::sphere(-6.1 * X, 1.0),
        Target::sphere(2.0 * X, 1.0).layers(2),
        Target::sphere(2.0 * X, 1.0).sensor(true),
    ];
    for (tag, target) in (0..).zip(targets) {
        world.add_target(target.tag(tag)).unwrap();
    }
    let expected = [(1, 2.0, Y), (0, 4.9, X)];
    let caught = world.targets_within(O, 5.0, 1).unwrap();
    world.fire(Shot::new(kind, O, O).lifetime(0.1)).unwrap();
    assert_eq!((run(&mut world, 1.0), caught.len()), (vec![Expire, Burst, Burst], 2));
    for ((caught, event), (tag, distance, way)) in
        caught.iter().zip(&world.events()[1..]).zip(expected)
    {
        assert_eq!((caught.tag, event.other_tag()), (tag, tag));
        assert_near!(caught.direction * caught.distance, way * distance);
        assert_near!(event.contact_point(), way * distance);
    }
}

#[test]
fn a_burst_finds_a_runner_where_it_is_at_that_moment() {
    let (mut world, kind) = range(space().tick_rate(1.0), Kind::new().burst_radius(2.0));
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    world.add_target(Target::sphere(Y - 25.0 * X, 0.5).velocity(100.0 * X)).unwrap();
    world.fire(Shot::new(kind, 0.25 * Y, -Y)).unwrap();
    assert_eq!(run(&mut world, 1.0), [Hit, Burst]);
    assert_near!(world.events()[1].contact_point(), 0.5 * Y, 1e-3);
}

#[test]
fn a_shot_may_fly_into_the_bounds_and_ends_where_it_leaves_them() {
    let def = space().dimensions(2).bounds([0.0, 0.0], [10.0, 4.0]);
    let (mut world, kind) = range(def, Kind::new().burst_radius(50.0));
    world.add_target(Target::sphere(30.0 * Y, 1.0)).unwrap();
    for (from, velocity) in [(-X, -X), (X + Y, 7.0 * Y + Z), (Y - 4.0 * X, 9.0 * X)] {
        world.fire(Shot::new(kind, from, velocity)).unwrap();
    }
    assert_eq!(run(&mut world, 2.0), [Exit; 3]);
    for (event, time) in world.events().iter().zip([0.0, 3.0 / 7.0, 14.0 / 9.0]) {
        assert_near!(event.time(), time);
    }
}

#[test]
fn a_greatest_distance_counts_the_path_through_bounces() {
    let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(0.5)).max_distance(7.0));
    world.add_obstacle(Obstacle::plane(4.0 * X, -X)).unwrap();
    world.fire(Shot::new(kind, O, 9.0 * X).fraction(0.5)).unwrap();
    assert_eq!(run(&mut world, 2.0), [EventType::Bounce, Expire]);
    assert_near!(world.events()[1].position(), X);
    assert_near!(world.events()[1].time(), 0.5 / 60.0 + 4.0 / 9.0 + 3.0 / 4.5);
}

#[test]
fn a_greatest_distance_counts_only_what_a_sliding_shot_really_moves() {
    let puck = Kind::new().bounce(Bounce::new(0.0)).max_distance(1.0);
    let (mut world, kind) = range(earth(), puck);
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    world.fire(Shot::new(kind, O, 0.1 * X)).unwrap();
    assert_eq!(run(&mut world, 11.0), [Expire]);
    assert_near!(world.events()[0].position(), X, 1e-3);
}

#[test]
fn a_change_that_suits_only_some_of_a_regions_shots_is_made_to_none() {
    let (mut world, plain) = range(space(), Kind::new().radius(0.1));
    let ball = world.add_kind(Kind::new().radius(0.1).bounce(Bounce::new(0.5).ball(true))).unwrap();
    let shot = Shot::new(plain, X, -X);
    world.fire_all([shot, shot.radius(0.0)]).unwrap();
    let (hash, all, change) = (world.hash(), Region::everywhere(), ShotChange::new().kind(ball));
    assert_eq!(world.change_shots_in(&all, change).unwrap_err().field(), "radius");
    assert_eq!(world.reflect_shots_in(&all, change).unwrap_err().field(), "radius");
    assert_eq!(world.hash(), hash);
}
