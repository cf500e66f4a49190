//! The fuses of shots that are stuck.

use super::*;
use crate::range::*;

/// Thrown at a wall 1 m off, where it sticks after 0.1 s.
fn sticky(stage: Stage) -> (World, Shot) {
    let kind = Kind::new().on_contact(1, Response::Stick).steer(Steer::stages([stage]));
    let (mut world, kind) = range(space(), kind);
    world.add_obstacle(Obstacle::plane(X, -X)).unwrap();
    (world, Shot::new(kind, O, 10.0 * X))
}

#[test]
fn a_stuck_grenade_bursts_on_time_as_predicted_and_after_loading() {
    let (mut world, shot) = sticky(Stage::coast("lit").until(Until::Time(2.0)));
    let predicted = world.predict(&shot, 3.0).unwrap();
    world.fire(shot).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Stage, EventType::Stick]);
    let loaded = World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    for mut world in [world, loaded] {
        assert_eq!(run(&mut world, 2.0), [EventType::Burst]);
        assert_near!(world.events()[0].time(), 2.0);
        assert_eq!(world.events(), &predicted.events()[2..]);
    }
}

#[test]
fn a_stuck_mine_bursts_when_a_point_comes_within_its_distance() {
    let (mut world, shot) = sticky(Stage::coast("armed").burst_distance(2.0));
    world.fire(shot.goal(Goal::moving(X + 10.0 * Y, -3.0 * Y))).unwrap();
    run(&mut world, 4.0);
    assert_near!(of_type(&world, EventType::Burst)[0].time(), 8.0 / 3.0);
}
