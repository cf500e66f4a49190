//! Targets and obstacles that the game moves itself.

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

const FRAME_RATES: [f64; 8] = [20.0, 30.0, 45.0, 60.0, 75.0, 100.0, 144.0, 240.0];

/// Plays so many seconds in frames. `frame` is given the time at which each will end.
fn play(
    world: &mut World,
    rate: f64,
    seconds: f64,
    mut frame: impl FnMut(&mut World, f64),
) -> Vec<Event> {
    let mut events = Vec::new();
    for number in 1..=(seconds * rate).round() as u32 {
        frame(world, f64::from(number) / rate);
        world.advance(1.0 / rate).unwrap();
        events.extend(world.events());
    }
    events
}

#[test]
fn a_foot_kicks_a_ball_as_hard_at_any_frame_rate() {
    for rate in FRAME_RATES {
        let (mut world, kind) = range(space(), Kind::new().radius(0.1).bounce(Bounce::new(0.5)));
        let foot = world.add_obstacle(Obstacle::sphere(O, 0.1)).unwrap();
        let ball = world.fire(Shot::new(kind, 2.03 * X, O)).unwrap();
        play(&mut world, rate, 1.0, |world, time| world.move_to(foot, 6.0 * time * X).unwrap());
        // (1 + e) times the foot's speed.
        assert_near!(world.shot(ball).unwrap().velocity, 9.0 * X);
    }
}

#[test]
fn one_game_has_the_same_hits_at_any_frame_rate() {
    let hits_at = |rate: f64| {
        let (mut world, bullet) = range(space(), Kind::new().radius(0.05).pierce(1).lifetime(2.0));
        let mut dice = Dice(5);
        let walks: Vec<_> =
            (0..40).map(|_| (dice.vector(8.0).with_y(0.0), dice.vector(3.0).with_y(0.0))).collect();
        let walker =
            |&(start, _): &(DVec3, DVec3)| Target::capsule(start - 0.5 * Z, start + 0.5 * Z, 0.3);
        let walkers = world.add_targets(&walks.iter().map(walker).collect::<Vec<_>>()).unwrap();
        let volley = Pattern::spiral(bullet, 5, 0.37).speed(12.0);
        world.add_emitter(Emitter::new(volley, O).rate(30.0)).unwrap();
        let events = play(&mut world, rate, 3.0, |world, time| {
            let positions: Vec<_> =
                walks.iter().map(|(start, velocity)| start + velocity * time).collect();
            world
                .pose_all(&walkers, &positions, &[DQuat::from_rotation_y(2.0 * time); 40])
                .unwrap();
        });
        events.into_iter().filter(|event| event.event_type() == EventType::Hit).collect::<Vec<_>>()
    };
    let expected = hits_at(60.0);
    assert!(expected.len() > 100);
    for rate in FRAME_RATES {
        let hits = hits_at(rate);
        assert_eq!(hits.len(), expected.len(), "{rate}");
        for (hit, expected) in hits.iter().zip(&expected) {
            assert_eq!((hit.shot(), hit.other()), (expected.shot(), expected.other()), "{rate}");
            assert_near!(hit.time(), expected.time(), 1e-5);
        }
    }
}

#[test]
fn queries_see_where_the_game_last_put_a_thing() {
    for frame in [None, Some(0.0), Some(0.004), Some(0.03)] {
        let mut world = World::new(space()).unwrap();
        let guard = world.add_target(Target::capsule(-Y, Y, 0.1)).unwrap();
        let door = world.add_obstacle(Obstacle::cuboid(-20.0 * X, [1.0; 3])).unwrap();
        for step in 1..9 {
            let place = f64::from(step) * 3.0 * Z;
            let lying = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2);
            world
                .pose_all(
                    &[guard],
                    &[place],
                    &[if step % 2 == 0 { lying } else { DQuat::IDENTITY }],
                )
                .unwrap();
            world.move_to(door, place - 20.0 * X).unwrap();
            for _ in 0..2 {
                let reach = if step % 2 == 0 { 1.1 } else { 0.1 };
                let hit = world.cast(Cast::new(place + 5.0 * X, place)).unwrap().unwrap();
                assert_near!(hit.distance, 5.0 - reach);
                assert_near!(hit.normal, X);
                assert_near!(
                    world.nearest(Search::new(place + 5.0 * X)).unwrap().unwrap().distance,
                    5.0 - reach
                );
                assert_near!(
                    world.targets_within(place + 5.0 * X, 5.0, 1).unwrap()[0].distance,
                    5.0 - reach
                );
                assert_near!(
                    world
                        .cast(Cast::new(place - 9.0 * X, place - 30.0 * X))
                        .unwrap()
                        .unwrap()
                        .distance,
                    10.5
                );
                assert_near!(world.collider(guard).unwrap().position, place);
                match frame {
                    Some(seconds) => _ = world.advance(seconds).unwrap(),
                    None => world.step(),
                }
            }
        }
    }
}

#[test]
fn what_is_moved_during_a_pause_sweeps_nothing() {
    let (mut world, mine) = range(space(), Kind::new());
    let piece = world.add_target(Target::sphere(O, 0.5)).unwrap();
    world.fire(Shot::new(mine, 5.0 * X, O)).unwrap();
    world.move_to(piece, 10.0 * X).unwrap();
    world.advance(0.0).unwrap();
    world.advance(1.0).unwrap();
    assert!(world.events().is_empty());
    assert_near!(world.collider(piece).unwrap().position, 10.0 * X);
}

#[test]
fn a_target_that_is_no_longer_moved_stands() {
    let mut world = World::new(space()).unwrap();
    let runner = world.add_target(Target::sphere(O, 0.5)).unwrap();
    for step in 1..=5 {
        world.move_to(runner, 0.1 * f64::from(step) * X).unwrap();
        world.step();
    }
    assert_near!(world.collider(runner).unwrap().velocity, 6.0 * X);
    let mut loaded =
        World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    for world in [&mut world, &mut loaded] {
        world.step_ticks(100).unwrap();
        let state = world.collider(runner).unwrap();
        assert_near!(state.position, 0.5 * X);
        assert_eq!(state.velocity, O);
    }
}

#[test]
fn a_frame_in_progress_is_saved_and_replayed() {
    let (mut world, ball) = range(space(), Kind::new().radius(0.1).bounce(Bounce::new(0.5)));
    let bat = world.add_obstacle(Obstacle::cuboid(O, [0.2, 1.0, 1.0])).unwrap();
    world.fire(Shot::new(ball, X, O)).unwrap();
    world.start_recording(1 << 20).unwrap();
    for frame in 1..30 {
        world.move_to(bat, 0.1 * f64::from(frame) * X).unwrap();
        let mut loaded =
            World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
        for world in [&mut world, &mut loaded] {
            world.advance(0.037).unwrap();
        }
        assert_eq!(loaded.hash(), world.hash());
    }
    let replay = world.stop_recording().unwrap().replay();
    assert_eq!((replay.divergence, replay.world.hash()), (None, world.hash()));
}

#[test]
fn a_turning_hitbox_hits_when_its_surface_comes_to_the_shot() {
    let mut dice = Dice(3);
    for _ in 0..200 {
        let (mut world, mine) = range(space(), Kind::new().radius(0.03));
        let sword = world.add_target(Target::capsule(-X, X, 0.02)).unwrap();
        let (turn, reach) = (dice.between(0.5, 3.0), dice.between(0.4, 0.95));
        let bearing = dice.between(0.2, turn);
        world.fire(Shot::new(mine, reach * heading(bearing), O)).unwrap();
        world.pose_all(&[sword], &[O], &[turn]).unwrap();
        world.step();
        // The blade's axis is then 5 cm from the shot's centre.
        let angle = bearing - (0.05 / reach).asin();
        assert_near!(world.events()[0].fraction() * turn, angle, 0.01);
        assert_near!(
            world.events()[0].normal(),
            heading(angle + std::f64::consts::FRAC_PI_2),
            0.02
        );
    }
}

#[test]
fn a_crouching_capsule_is_missed_above_and_stands_up_again() {
    let mut world = World::new(space()).unwrap();
    let player = world.add_target(Target::capsule(-0.6 * Z, 0.6 * Z, 0.3)).unwrap();
    for (radius, length) in [(0.3, 0.4), (0.2, 0.0), (0.3, 1.2)] {
        world.resize(player, radius, length).unwrap();
        let hit = world.cast(Cast::new(5.0 * Z, O)).unwrap().unwrap();
        assert_near!(hit.position.z, radius + length / 2.0);
    }
    let ball = world.add_target(Target::sphere(O, 1.0)).unwrap();
    assert_eq!(world.resize(ball, 1.0, 1.0).unwrap_err().field(), "length");
    assert_eq!(world.resize(player, f64::NAN, 1.0).unwrap_err().field(), "radius");
}

#[test]
fn a_batch_with_one_fault_is_refused_whole_and_names_it() {
    let mut world = World::new(space()).unwrap();
    let ids = world.add_targets(&[0.0, 1.0, 2.0].map(|x| Target::sphere(x * X, 0.1))).unwrap();
    world.remove_colliders(&ids[2..]).unwrap();
    let before = world.snapshot().to_bytes();
    let errors = [
        world.move_all(&ids[1..], &[Y; 2]),
        world.move_all(&ids[..2], &[Y, Y * f64::NAN]),
        world.pose_all(&ids[..2], &[Y; 2], &[0.1, f64::NAN]),
        world.remove_colliders(&ids[1..]),
        world.remove_colliders(&[ids[0]; 2]),
        world.add_targets(&[Target::sphere(O, 1.0), Target::sphere(O, -1.0)]).map(drop),
        world.search_all(&[Search::new(O), Search::new(O).range(-1.0)], &mut Vec::new()),
    ];
    for error in errors {
        assert!(error.clone().unwrap_err().cause().ends_with(" 1)"), "{error:?}");
    }
    assert_eq!(world.move_all(&ids[..2], &[Y]).unwrap_err().field(), "positions");
    assert!(world.snapshot().to_bytes() == before);
}

#[test]
fn a_crowd_that_is_moved_takes_the_hits_that_geometry_gives() {
    for (seed, count, dimensions) in [(1, 300, 2), (2, 300, 3), (3, 20, 2)] {
        let (mut world, bullet) = range(space().dimensions(dimensions), Kind::new().lifetime(0.01));
        let mut dice = Dice(seed);
        let seen = |it: DVec3| if dimensions == 2 { it.with_z(0.0) } else { it };
        let mut places: Vec<_> = (0..count).map(|_| seen(dice.vector(12.0))).collect();
        places[0] = 1e5 * X;
        let ids = world
            .add_targets(&Vec::from_iter(places.iter().map(|&it| Target::sphere(it, 0.4))))
            .unwrap();
        let mut hits = 0;
        for tick in 0..60 {
            // All move, then a few, so that the broad phase changes its form.
            let before = places.clone();
            let moved = if tick % 30 < 12 { count } else { 2 };
            places[..moved].iter_mut().for_each(|place| *place += seen(dice.vector(0.2)));
            world.move_all(&ids[..moved], &places[..moved]).unwrap();
            let shots: Vec<_> =
                (0..40).map(|_| (seen(dice.vector(14.0)), seen(dice.vector(900.0)))).collect();
            let fired = world
                .fire_all(shots.iter().map(|&(at, velocity)| Shot::new(bullet, at, velocity)))
                .unwrap();
            world.step();
            for (id, (start, velocity)) in fired.into_iter().zip(shots) {
                let entry = |(from, to): (&DVec3, &DVec3)| {
                    let (offset, closing) = (start - from, velocity - (to - from) * 60.0);
                    let (b, c) = (offset.dot(closing), offset.length_squared() - 0.16);
                    let time = (-b - (b * b - closing.length_squared() * c).sqrt())
                        / closing.length_squared();
                    if c <= 0.0 {
                        0.0
                    } else if time > 0.0 {
                        time
                    } else {
                        1.0
                    }
                };
                let first = before.iter().zip(&places).map(entry).fold(0.01, f64::min);
                assert_near!(events_of(id, &world)[0].fraction() / 60.0, first, 1e-6);
                hits += usize::from(first < 0.01);
            }
        }
        assert!(hits > 100, "{hits}");
    }
}

#[test]
fn a_distant_edit_leaves_resting_shots_alone() {
    let (mut world, pebble) = range(
        earth().dimensions(2),
        Kind::new().radius(0.1).bounce(Bounce::new(0.0).friction(1.0)),
    );
    let ground = world
        .add_obstacle(Obstacle::tiles(Tiles::new([200, 2], 1.0, |[_, row]| row == 1).unwrap()))
        .unwrap();
    let cart = world.add_obstacle(Obstacle::sphere([190.0, 9.0], 1.0)).unwrap();
    let pebbles =
        world.fire_all((0..100).map(|x| Shot::new(pebble, [f64::from(x) + 0.5, 2.2], O))).unwrap();
    run(&mut world, 1.0);
    world.set_tile(ground, [180, 1], false).unwrap();
    world.move_to(cart, [191.0, 9.0]).unwrap();
    world.step();
    assert_eq!((world.counters().resting, world.counters().tested), (100, 0));

    world.set_tile(ground, [40, 1], false).unwrap();
    let mut loaded =
        World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    for world in [&mut world, &mut loaded] {
        run(world, 1.0);
        let fallen = pebbles.iter().filter(|&&id| !world.shot(id).unwrap().is_resting);
        assert_eq!(fallen.collect::<Vec<_>>(), [&pebbles[40]]);
    }
    assert_eq!(world.hash(), loaded.hash());
}
