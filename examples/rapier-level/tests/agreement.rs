//! One level, built in Rapier and in Quarrel, gives the same hits.

use quarrel::glam::{DQuat, DVec3};
use quarrel::{Bounce, Event, EventType, Kind, Mesh, Obstacle, Shot, Target, World, WorldDef};
use quarrel_cross::Dice;
use rapier3d::prelude::*;

const SHOTS: u64 = 300;

/// Adds a floor, and boxes, balls, capsules, triangles, targets and sensors above it, to both.
fn build_level(ours: &mut World, theirs: &mut PhysicsWorld, dice: &mut Dice) {
    ours.add_obstacle(Obstacle::plane(DVec3::ZERO, DVec3::Y)).unwrap();
    let floor = ColliderBuilder::cuboid(60.0, 1.0, 60.0).translation(-Vector::Y);
    theirs.insert_collider(floor, None);
    for tag in 1..=48 {
        let (at, reach) = (dice.vector(12.0).with_y(dice.between(1.0, 6.0)), dice.vector(1.5));
        let (ball, pose) = (ColliderBuilder::ball(1.0), Pose::from_translation(at.as_vec3()));
        let (obstacle, collider) = match tag % 6 {
            0 => {
                let turn = DQuat::from_scaled_axis(reach);
                let cuboid = ColliderBuilder::cuboid(1.5, 0.5, 1.0);
                let pose = Pose::from_parts(at.as_vec3(), turn.as_quat());
                (Obstacle::cuboid(at, [3.0, 1.0, 2.0]).rotation(turn), cuboid.position(pose))
            }
            1 => (Obstacle::sphere(at, 1.0), ball.position(pose)),
            2 => {
                let [a, b] = [at - reach, at + reach];
                let capsule =
                    ColliderBuilder::capsule_from_endpoints(a.as_vec3(), b.as_vec3(), 0.6);
                (Obstacle::capsule(a, b, 0.6), capsule)
            }
            3 => {
                let corners = [(); 3].map(|()| at + dice.vector(3.0));
                let mesh = ColliderBuilder::trimesh(
                    corners.map(|it| it.as_vec3()).into(),
                    vec![[0, 1, 2]],
                );
                (Obstacle::mesh(Mesh::new(corners, [[0, 1, 2]]).unwrap()), mesh.unwrap())
            }
            4 => (Obstacle::sphere(at, 1.0).sensor(true), ball.position(pose).sensor(true)),
            _ => {
                ours.add_target(Target::sphere(at, 1.0).tag(tag)).unwrap();
                let body = RigidBodyBuilder::kinematic_position_based().translation(at.as_vec3());
                theirs.insert(body, ball.user_data(tag.into()));
                continue;
            }
        };
        ours.add_obstacle(obstacle.tag(tag)).unwrap();
        theirs.insert_collider(collider.user_data(tag.into()), None);
    }
    theirs.step();
}

/// The events of the same shots in our level and in Rapier's.
fn play(kind: Kind) -> [Vec<Event>; 2] {
    let (dice, mut level) = (&mut Dice(1), PhysicsWorld::default());
    let mut hosted = World::new(WorldDef::default()).unwrap();
    let kind = hosted.add_kind(kind.radius(0.1).drag_coefficient(0.4).lifetime(1.5)).unwrap();
    for tag in 0..SHOTS {
        let shot = Shot::new(kind, dice.vector(10.0).with_y(10.0), dice.vector(8.0).with_y(-15.0));
        hosted.fire(shot.tag(tag)).unwrap();
    }
    let mut own = hosted.clone();
    build_level(&mut own, &mut level, dice);
    own.step_ticks(90).unwrap();
    let tick = |_| {
        rapier_level::step(&mut hosted, &level).unwrap();
        hosted.events().to_vec()
    };
    [own.events().to_vec(), (0..90).flat_map(tick).collect()]
}

/// The greatest distance between a shot's events, which must be the same ones.
fn distance([ours, theirs]: &[Vec<Event>; 2], tag: u64) -> f64 {
    let [ours, theirs] =
        [ours, theirs].map(|all| all.iter().filter(|it| it.tag() == tag).collect::<Vec<_>>());
    let what = |it: &&Event| (it.event_type(), it.other_tag(), it.ended());
    if !ours.iter().map(what).eq(theirs.iter().map(what)) {
        return f64::INFINITY;
    }
    let apart = ours.iter().zip(theirs).map(|(a, b)| a.position().distance(b.position()));
    apart.fold(0.0, f64::max)
}

/// From the least on.
fn distances(events: &[Vec<Event>; 2]) -> Vec<f64> {
    let mut distances: Vec<f64> = (0..SHOTS).map(|tag| distance(events, tag)).collect();
    distances.sort_by(f64::total_cmp);
    distances
}

#[test]
fn shots_pierce_are_sensed_and_end_at_the_same_places() {
    let events = play(Kind::new().pierce(1));
    for shape in 0..6 {
        let touches =
            events[0].iter().filter(|it| it.other_tag() > 0 && it.other_tag() % 6 == shape);
        assert!(touches.count() >= 5, "shape {shape}");
    }
    let distances = distances(&events);
    // Rapier's casts iterate in f32, and are off by some millimetres on a large shape.
    assert!(distances[distances.len() - 1] < 0.01, "{distances:?}");
}

#[test]
fn shots_bounce_on_to_the_same_places() {
    let events = play(Kind::new().bounce(Bounce::new(0.3).friction(0.3).limit(1)));
    assert!(events[0].iter().filter(|it| it.event_type() == EventType::Bounce).count() > 250);
    let distances = distances(&events);
    // Metres of flight after a bounce magnify the error in the normal, so a few shots part ways.
    assert!(distances[distances.len() * 95 / 100] < 0.05, "{distances:?}");
}

#[test]
fn the_programs_grenade_goes_off_where_it_was_previewed() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_rapier-level")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && printed.contains("collider 2"), "{printed}");
    let previewed = printed.lines().next().unwrap().strip_prefix("It will go off at ").unwrap();
    let last = printed.lines().last().unwrap();
    assert!(last.starts_with(&format!("2.500 s  expire  at {previewed}")), "{printed}");
}

#[test]
fn a_body_that_has_stepped_on_to_a_shot_from_behind_is_hit() {
    let (mut world, mut level) =
        (World::new(WorldDef::default()).unwrap(), PhysicsWorld::default());
    level.insert(
        RigidBodyBuilder::kinematic_position_based(),
        ColliderBuilder::ball(1.0).user_data(7),
    );
    level.step();
    let kind = world.add_kind(Kind::new().radius(0.1)).unwrap();
    world.fire(Shot::new(kind, DVec3::X * 0.8, DVec3::X * 30.0)).unwrap();
    rapier_level::step(&mut world, &level).unwrap();
    let hits: Vec<_> = world.events().iter().map(|it| (it.other_tag(), it.time())).collect();
    assert_eq!(hits, [(7, 0.0)]);
}
