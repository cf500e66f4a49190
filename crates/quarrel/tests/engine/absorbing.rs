//! Colliders that take only so many hits, and sensors that report each entry.

use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn the_earliest_shots_of_a_tick_get_the_hits_and_the_rest_fly_on() {
    for by_rounds in [false, true] {
        let (mut world, bullet) = range(space(), Kind::new());
        let weak = world.add_target(Target::sphere(5.0 * X, 0.5).absorbs(2).tag(1)).unwrap();
        world.add_obstacle(Obstacle::cuboid(7.0 * X, [0.2; 3]).absorbs(1).tag(2)).unwrap();
        world.add_target(Target::sphere(9.0 * X, 0.5).tag(3)).unwrap();
        let shots = world
            .fire_all([0.0, 0.4, 0.1, 0.3, 0.2].map(|x| Shot::new(bullet, x * X, 600.0 * X)))
            .unwrap();
        if by_rounds {
            world.begin_step().finish()
        } else {
            world.step()
        }
        let struck = shots.iter().map(|&shot| events_of(shot, &world)[0].other_tag());
        assert_eq!(struck.collect::<Vec<_>>(), [3, 1, 3, 1, 2]);
        assert_eq!((world.collider(weak).unwrap().absorbs, world.shot_count()), (Some(0), 0));
        assert_eq!(world.nearest(Search::new(O)).unwrap().unwrap().tag, 3);

        world.set_absorbs(weak, None).unwrap();
        world.fire_all([Shot::new(bullet, O, 600.0 * X); 3]).unwrap();
        world.step();
        assert!(world.events().iter().map(Event::other_tag).eq([1; 3]));
    }
}

#[test]
fn a_shot_that_passes_a_spent_target_is_in_time_for_the_next() {
    for by_rounds in [false, true] {
        let (mut world, bullet) = range(space(), Kind::new());
        let weak =
            [3.0, 5.0].map(|x| world.add_target(Target::sphere(x * X, 0.5).absorbs(1)).unwrap());
        // They come to the first at 0.15 and 0.25 of the tick, and to the second at 0.45 and 0.85.
        let launches = [(X, X), (O, X), (5.0 * X + 9.0 * Y, -Y)];
        let shots = world
            .fire_all(launches.map(|(from, way)| Shot::new(bullet, from, 600.0 * way)))
            .unwrap();
        if by_rounds {
            world.begin_step().finish()
        } else {
            world.step()
        }
        let hits =
            Vec::from_iter(world.events().iter().map(|it| (it.shot(), it.target().unwrap())));
        assert_eq!(hits, [(shots[0], weak[0]), (shots[1], weak[1])]);
    }
}

#[test]
fn a_crowd_absorbs_the_same_hits_on_any_number_of_threads() {
    let hashes = [1, 2].map(|threads| {
        let (mut world, bullet) = range(space().dimensions(2), Kind::new().pierce(1));
        world.set_threads(threads);
        let mut dice = Dice(2);
        (0..300).for_each(|_| {
            _ = world.add_target(Target::sphere(dice.vector(30.0), 0.5).absorbs(3)).unwrap()
        });
        world
            .fire_all(
                (0..20_000)
                    .map(|_| Shot::new(bullet, dice.vector(30.0), dice.vector(60.0)))
                    .collect::<Vec<_>>(),
            )
            .unwrap();
        assert_eq!(run(&mut world, 0.1).len(), 900);
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_sensor_can_report_each_entry() {
    for (each_entry, expected) in [(false, 1), (true, 4)] {
        // Round a circle in a second.
        let (mut world, kind) = range(space(), Kind::new().turn_curve(std::f64::consts::TAU));
        world.add_target(Target::sphere(O, 0.5).sensor(true).each_entry(each_entry)).unwrap();
        world.fire(Shot::new(kind, O, 10.0 * X)).unwrap();
        assert_eq!(run(&mut world, 3.5), vec![EventType::Sense; expected]);
    }
    let mut world = World::new(space()).unwrap();
    assert_eq!(
        world.add_target(Target::sphere(O, 1.0).each_entry(true)).unwrap_err().field(),
        "each_entry"
    );
}
