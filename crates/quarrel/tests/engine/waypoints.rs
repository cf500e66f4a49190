//! Colliders that follow routes.

use quarrel::*;

use crate::range::*;

#[test]
fn a_route_ends_loops_or_turns_back() {
    // Round a 3-4-5 triangle at 2 m/s: the places after 2, 9 and 15 m.
    for (repeat, places) in [
        (Repeat::Never, [[2.0, 0.0], [3.0, 4.0], [3.0, 4.0]]),
        (Repeat::Loop, [[2.0, 0.0], [1.8, 2.4], [3.0, 0.0]]),
        (Repeat::BackAndForth, [[2.0, 0.0], [3.0, 2.0], [1.0, 0.0]]),
    ] {
        let mut world = World::new(space()).unwrap();
        run(&mut world, 0.5);
        let route = Waypoints::new([3.0 * X, 3.0 * X, 3.0 * X + 4.0 * Y], 2.0).repeat(repeat);
        let guard = world.add_target(Target::sphere(O, 0.5).waypoints(route)).unwrap();
        for (seconds, [x, y]) in [1.0, 3.5, 3.0].into_iter().zip(places) {
            run(&mut world, seconds);
            assert_near!(world.collider(guard).unwrap().position, x * X + y * Y, 1e-9);
        }
    }
}

#[test]
fn a_target_on_a_route_runs_into_a_shot_at_the_exact_time() {
    let (mut world, kind) = range(space(), Kind::new());
    let route = Waypoints::new([30.0 * X, 30.0 * X + 90.0 * Y], 100.0);
    world.add_target(Target::sphere(O, 0.1).waypoints(route)).unwrap();
    world.fire(Shot::new(kind, 30.0 * X + 41.0 * Y, O)).unwrap();
    assert_eq!(run(&mut world, 2.0), [EventType::Hit]);
    assert_near!(world.events()[0].time(), 0.709, 1e-6);
}

#[test]
fn a_bad_route_is_refused() {
    let mut world = World::new(space()).unwrap();
    let guard = world.add_target(Target::sphere(O, 0.5)).unwrap();
    let hash = world.hash();
    for (field, route) in [
        ("waypoints", Waypoints::new([X; 0], 1.0)),
        ("waypoints", Waypoints::new([X * f64::NAN], 1.0)),
        ("waypoints", Waypoints::new(std::iter::repeat(X), 1.0)),
        ("speed", Waypoints::new([X], 0.0)),
    ] {
        assert_eq!(world.follow(guard, &route).unwrap_err().field(), field);
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn tells_how_much_of_a_route_is_left() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let walker = world.add_target(Target::sphere([0.0, 0.0], 0.5)).unwrap();
    let left = |world: &World| world.collider(walker).unwrap().route_left;
    world.step_ticks(7).unwrap();
    assert_eq!(left(&world), None);
    let route = Waypoints::new([[3.0, 0.0], [3.0, 4.0]], 2.0);
    world.follow(walker, &route).unwrap();
    for metres in [7.0, 5.0, 3.0, 1.0] {
        assert_near!(left(&world).unwrap(), metres);
        world.step_ticks(60).unwrap();
    }
    assert_eq!(left(&world), Some(0.0));
    world.follow(walker, &Waypoints::new([[0.0, 0.0]], 5e-324)).unwrap();
    assert_eq!(left(&world), Some(5.0));
    world.follow(walker, &route.repeat(Repeat::Loop)).unwrap();
    assert_eq!(left(&world), None);
}
