//! What shots that come out of another shot spare.

use quarrel::*;

use crate::range::*;

/// A shell of radius 0.1 whose hit releases a fan of three shots.
fn splitter(radius: f64) -> (World, KindId, KindId) {
    let (mut world, shell) = range(space(), Kind::new().radius(0.1));
    let bit = world.add_kind(Kind::new().radius(radius)).unwrap();
    world.add_release(shell, EventType::Hit, Pattern::fan(bit, 3, 1.0).speed(30.0)).unwrap();
    (world, shell, bit)
}

#[test]
fn fragments_of_any_size_spare_what_their_parent_hit_however_it_moves() {
    for radius in [0.0, 0.1, 0.3] {
        for velocity in [O, 5.0 * X, -5.0 * X, 0.5 * Y] {
            for is_wall in [false, true] {
                let (mut world, shell, bit) = splitter(radius);
                if is_wall {
                    world
                        .add_obstacle(Obstacle::cuboid(5.0 * X, [1.0, 9.0, 9.0]).velocity(velocity))
                        .unwrap();
                } else {
                    world.add_target(Target::sphere(5.0 * X, 0.5).velocity(velocity)).unwrap();
                }
                world.fire(Shot::new(shell, O, 23.0 * X)).unwrap();
                assert_eq!(run(&mut world, 1.0), [EventType::Hit], "{radius} {velocity} {is_wall}");
                assert_eq!(states(&world, bit).len(), 3);
            }
        }
    }
}

#[test]
fn fragments_spare_their_parents_owner_until_they_have_left_it() {
    let (mut world, shell) = range(space(), Kind::new().lifetime(0.05));
    let bit = world.add_kind(Kind::new().bounce(Bounce::new(1.0))).unwrap();
    world.add_release(shell, EventType::Expire, Pattern::fan(bit, 1, 0.0).speed(10.0)).unwrap();
    let owner = world.add_target(Target::sphere(O, 1.0)).unwrap();
    world.add_obstacle(Obstacle::plane(3.0 * X, -X)).unwrap();
    world.fire(Shot::new(shell, O, 10.0 * X).owner(owner)).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Expire, EventType::Bounce, EventType::Hit]);
    // 3 m out and 2 m back, at 10 m/s.
    assert_near!(world.events()[2].time(), 0.5, 0.02);
}

#[test]
fn an_offset_takes_no_fragment_through_a_wall() {
    for radius in [0.0, 0.1] {
        let (mut world, shell) = range(space(), Kind::new().lifetime(0.01));
        let bit = world.add_kind(Kind::new().radius(radius)).unwrap();
        let pair = Pattern::ring(bit, 2).direction(X).speed(1.0).offset(2.0);
        world.add_release(shell, EventType::Expire, pair).unwrap();
        world.add_obstacle(Obstacle::cuboid(X, [0.2, 9.0, 9.0])).unwrap();
        world.fire(Shot::new(shell, O, O)).unwrap();
        world.step();
        assert_eq!(run(&mut world, 1.0), [EventType::Hit]);
        assert_near!(world.events()[0].position(), (0.9 - radius) * X);
        assert_near!(states(&world, bit)[0].position, -3.0 * X);
    }
}

#[test]
fn making_room_for_a_large_fragment_takes_it_through_no_ceiling() {
    let (mut world, shell) = range(space(), Kind::new());
    let ball = world.add_kind(Kind::new().radius(0.5).bounce(Bounce::new(0.0))).unwrap();
    world.add_release(shell, EventType::Hit, Pattern::ring(ball, 1).speed(1.0)).unwrap();
    let sheet = |y: f64| [[-9.0, y, -9.0], [9.0, y, -9.0], [0.0, y, 9.0]];
    let slot = Mesh::new([sheet(0.0), sheet(0.2)].concat(), [[0, 1, 2], [3, 4, 5]]).unwrap();
    world.add_obstacle(Obstacle::mesh(slot)).unwrap();
    world.fire(Shot::new(shell, 0.1 * Y, -9.0 * Y)).unwrap();
    run(&mut world, 1.0);
    assert!((0.0..0.2).contains(&states(&world, ball)[0].position.y));
}

#[test]
fn seekers_out_of_a_missile_do_not_turn_on_who_fired_it() {
    let (mut world, missile) = range(space(), Kind::new().lifetime(0.3).steer(Homing::new(1.0)));
    let seeker =
        world.add_kind(Kind::new().steer(Homing::new(8.0)).when_lost(Lost::Nearest)).unwrap();
    world
        .add_release(missile, EventType::Expire, Pattern::fan(seeker, 2, 1.0).speed(10.0))
        .unwrap();
    let [owner, enemy] = [O, 20.0 * X].map(|at| world.add_target(Target::sphere(at, 0.5)).unwrap());
    world.fire(Shot::new(missile, O, 10.0 * X).owner(owner)).unwrap();
    run(&mut world, 3.0);
    assert_eq!(Vec::from_iter(world.events().iter().filter_map(Event::target)), [enemy; 2]);
}
