//! Where shots are drawn between ticks, and what a game can show of the engine's work.

use std::collections::BTreeMap;

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn instances_lie_on_each_shots_own_path() {
    let (mut world, ball) = range(space(), Kind::new().bounce(Bounce::new(1.0)));
    for side in [X, -X, Y, -Y] {
        world.add_obstacle(Obstacle::plane(2.0 * side, -side)).unwrap();
    }
    let (mut dice, mut paths, mut checked) = (Dice(7), BTreeMap::new(), 0);
    for _ in 0..300 {
        for _ in 0..dice.pick(&[0, 1, 3]) {
            let shot = Shot::new(ball, dice.vector(1.9), dice.vector(200.0))
                .fraction(dice.pick(&[0.0, 0.6]));
            let path = world.predict(&shot, 6.0).unwrap();
            paths.insert(world.fire(shot).unwrap(), path);
        }
        let live: Vec<_> = world.shots(ball).unwrap().collect();
        if live.len() > 12 {
            world.remove_shot(dice.pick(&live)).unwrap();
            _ = world.change_shot(dice.pick(&live), ShotChange::new().tag(1));
        }
        for _ in 0..2 {
            let time = world.time() - (1.0 - world.interpolation()) / 60.0;
            for (id, drawn) in world
                .shots(ball)
                .unwrap()
                .zip(world.instances(ball, world.interpolation()).unwrap())
            {
                let expected =
                    paths[&id].position_at((time - paths[&id].start_time()).max(0.0)).unwrap();
                assert_near!(drawn.position.as_dvec3(), expected, 1e-3);
                checked += 1;
            }
            world.advance(dice.pick(&[0.003, 0.007, 0.02])).unwrap();
        }
    }
    assert!(checked > 5000);
}

#[test]
fn columns_give_each_shots_tag_speed_and_age() {
    let (mut world, kind) = range(space(), Kind::new().keeps_age(true));
    for number in 1..=3 {
        world
            .fire(
                Shot::new(kind, O, f64::from(number) * DVec3::new(3.0, 4.0, 0.0))
                    .tag(number as u64),
            )
            .unwrap();
        run(&mut world, 0.5);
    }
    assert_eq!(world.tags(kind).unwrap().collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(world.speeds(kind).unwrap().collect::<Vec<_>>(), [5.0, 10.0, 15.0]);
    assert_eq!(world.ages(kind).unwrap().collect::<Vec<_>>(), [1.5, 1.0, 0.5]);
    let plain = world.add_kind(Kind::new()).unwrap();
    assert_eq!(world.ages(plain).err().unwrap().field(), "kind");
}

#[test]
fn debug_lines_outline_colliders_and_follow_a_bounce() {
    let (mut world, ball) = range(space().history_ticks(5), Kind::new().bounce(Bounce::new(1.0)));
    world.add_obstacle(Obstacle::cuboid(2.0 * X, [2.0; 3])).unwrap();
    world.add_obstacle(Obstacle::sphere(500.0 * X, 1.0)).unwrap();
    let guard = world.add_target(Target::capsule(4.0 * Z - Y, 4.0 * Z + Y, 0.5)).unwrap();
    world.fire(Shot::new(ball, O, 120.0 * X)).unwrap();
    world.move_to(guard, 6.0 * Z).unwrap();
    world.step();
    let mut lines = Vec::new();
    for (ticks, z) in [(1, 4.0), (0, 6.0)] {
        world.debug_lines(O, 20.0, ticks, &mut lines).unwrap();
        let outline: Vec<_> = lines.iter().filter(|it| it.sort == LineSort::Target).collect();
        assert!(outline.len() > 50);
        outline.iter().for_each(|it| {
            assert_near!(it.from.distance(z * Z + it.from.y.clamp(-1.0, 1.0) * Y), 0.5)
        });
    }
    let lengths = |sort| {
        Vec::from_iter(
            lines
                .iter()
                .filter(|it| it.sort == sort)
                .map(|it| (it.to.distance(it.from) * 1e3).round()),
        )
    };
    assert_eq!(
        [LineSort::Obstacle, LineSort::Path, LineSort::Contact].map(lengths),
        [vec![2e3; 12], vec![1e3; 2], vec![400.0]]
    );
    let Counters { flying, resting, tested, events, collider_changes, .. } = world.counters();
    assert_eq!((flying, resting, tested, events, collider_changes), (1, 0, 1, 1, 4));
}

#[test]
fn a_transform_is_the_least_turn_on_to_the_nose() {
    let (mut world, dart) = range(space(), Kind::new());
    let mut dice = Dice(3);
    let mut ways = vec![X, -X, Y, -X + 1e-6 * Y, -X - 1e-3 * Z];
    ways.extend((0..200).map(|_| dice.vector(9.0)));
    world.fire_all(ways.iter().map(|&way| Shot::new(dart, Z, way))).unwrap();
    let mut instances = world.instances(dart, 1.0).unwrap();
    // By `next`, and then by `fold` from the middle of a batch.
    let mut placed = vec![instances.next().unwrap().transform()];
    instances.for_each(|it| placed.push(it.transform()));
    assert_eq!(placed.len(), ways.len());
    for (transform, way) in placed.into_iter().map(|it| it.as_daffine3()).zip(ways) {
        let (turn, axis) = (transform.matrix3, X.cross(way).normalize_or(Y));
        assert_near!(transform.transform_point3(X), Z + way.normalize(), 1e-6);
        assert_near!(turn * axis, axis, 1e-6);
        assert_near!(turn.x_axis.cross(turn.y_axis), turn.z_axis, 1e-6);
    }
}
