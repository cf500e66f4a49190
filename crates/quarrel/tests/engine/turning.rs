//! Colliders whose turn is swept.

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn a_blade_sends_a_ball_off_at_twice_its_own_speed_at_any_tick_rate() {
    for rate in [20.0, 60.0, 240.0] {
        for is_posed in [false, true] {
            let ball = Kind::new().radius(0.1).bounce(Bounce::new(1.0));
            let (mut world, kind) = range(space().dimensions(2).tick_rate(rate), ball);
            let spin = if is_posed { O } else { 10.0 * Z };
            let blade =
                world.add_obstacle(Obstacle::cuboid(O, [4.0, 0.2]).angular_velocity(spin)).unwrap();
            let shot = world.fire(Shot::new(kind, 1.5 * Y, O)).unwrap();
            let mut times = Vec::new();
            while world.time() < 0.3 {
                if is_posed {
                    world.pose_all(&[blade], &[O], &[10.0 * (world.time() + 1.0 / rate)]).unwrap();
                }
                world.step();
                let bounces =
                    world.events().iter().filter(|it| it.event_type() == EventType::Bounce);
                times.extend(bounces.map(Event::time));
            }
            // They meet when 1.5 cos θ = 0.2, at 1.5 sin θ along the blade.
            let angle = (0.2f64 / 1.5).acos();
            assert_eq!(times.len(), 1, "{times:?} at {rate} Hz, {is_posed}");
            assert_near!(times[0], angle / 10.0, 1e-6);
            assert_near!(world.shot(shot).unwrap().velocity.length(), 30.0 * angle.sin(), 1e-3);
            assert_near!(
                world.collider(blade).unwrap().rotation * X,
                heading(10.0 * world.time()),
                1e-6
            );
        }
    }
}

#[test]
fn a_turning_collider_is_met_when_one_of_1000_still_ones_is() {
    let (mut dice, mut hits) = (Dice(5), 0);
    for _ in 0..60 {
        let points = [(); 6].map(|()| dice.vector(2.0));
        let shape = match dice.pick(&[0, 1, 2, 3]) {
            0 => Obstacle::cuboid(O, points[0].abs() * 2.0),
            1 => Obstacle::capsule(points[0], -points[0], 0.2),
            2 => Obstacle::convex(Hull::new(points).unwrap()),
            _ => Obstacle::mesh(Mesh::new(points, [[0, 1, 2], [3, 4, 5]]).unwrap()),
        };
        let (spin, drift, from) =
            (dice.vector(3.0), dice.vector(1.0), dice.vector(1.0).normalize() * 5.0);
        let velocity = 1.5 * (dice.vector(1.0) - from);
        let (mut world, kind) = range(space().tick_rate(1.0), Kind::new().radius(0.2));
        let mut still = world.clone();
        world.add_obstacle(shape.clone().angular_velocity(spin).velocity(drift)).unwrap();
        let foreseen = world.predict(&Shot::new(kind, from, velocity), 1.0).unwrap();
        world.fire(Shot::new(kind, from, velocity)).unwrap();
        world.step();
        let found = world.events().first().map(Event::time);
        assert_eq!(found, foreseen.first_hit().map(Event::time));

        let id = still.add_obstacle(shape).unwrap();
        let expected = (0..1000).map(|step| (f64::from(step) + 0.5) / 1e3).find(|&time| {
            still
                .place(id, Pose::at(drift * time).rotation(DQuat::from_scaled_axis(spin * time)))
                .unwrap();
            let [start, end] = [-5e-4, 5e-4].map(|by| from + velocity * (time + by));
            still.cast(Cast::new(start, end).radius(0.2)).unwrap().is_some()
        });
        assert_eq!(found.is_some(), expected.is_some());
        if let Some((found, expected)) = found.zip(expected) {
            assert_near!(found, expected, 3e-3);
            hits += 1;
        }
    }
    assert!(hits > 25, "{hits}");
}

#[test]
fn nothing_leaks_from_a_turning_room() {
    let mut dice = Dice(6);
    let corners = (0..8)
        .map(|it: u32| DVec3::from([1, 2, 4].map(|bit| if it & bit == 0 { -2.0 } else { 2.0 })));
    let sides =
        [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let room =
        Mesh::new(corners, sides.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])).unwrap();
    for round in 0..12 {
        let bounce = Bounce::new(dice.pick(&[0.0, 0.5, 0.9])).friction(dice.pick(&[0.0, 0.6]));
        let (mut world, kind) =
            range(earth(), Kind::new().radius([0.0, 0.1][round % 2]).bounce(bounce));
        let spin = dice.vector(1.0) * [0.5, 4.0, 15.0][round % 3];
        let id = world.add_obstacle(Obstacle::mesh(room.clone()).angular_velocity(spin)).unwrap();
        for _ in 0..4 {
            world.fire(Shot::new(kind, dice.vector(1.5), dice.vector(20.0))).unwrap();
        }
        for _ in 0..90 {
            world.step();
            let back = world.collider(id).unwrap().rotation.inverse();
            for shot in states(&world, kind) {
                assert!(
                    (back * shot.position).abs().max_element() < 2.0,
                    "round {round}: {shot:?}"
                );
            }
        }
    }
}

#[test]
fn a_turntable_takes_round_what_grips_it_or_is_stuck_in_it() {
    let grip = Kind::new().radius(0.1).bounce(Bounce::new(0.0).friction(1.0));
    for kind in [grip, Kind::new().radius(0.1).on_contact(1, Response::Stick)] {
        for table in [Obstacle::cuboid(-Y, [9.0, 2.0, 9.0]), Obstacle::plane(O, Y)] {
            let (mut world, kind) = range(earth(), kind.clone());
            world.add_obstacle(table.angular_velocity(Y)).unwrap();
            let shot = world.fire(Shot::new(kind, 2.0 * X + 0.1001 * Y, -2.0 * Z)).unwrap();
            run(&mut world, 3.0);
            let state = world.shot(shot).unwrap();
            assert_near!(state.position, DQuat::from_rotation_y(3.0) * (2.0 * X + 0.1 * Y), 0.05);
            assert_near!(state.velocity.length(), 2.0, 0.05);
        }
    }
}

#[test]
fn a_spin_is_checked_and_a_move_ends_it_where_it_is() {
    let mut world = World::new(space().dimensions(2)).unwrap();
    for spin in [1001.0 * Z, X, Z * f64::NAN] {
        let refusal =
            world.add_obstacle(Obstacle::sphere(O, 1.0).angular_velocity(spin)).unwrap_err();
        assert_eq!(refusal.field(), "angular_velocity");
    }
    let door = world.add_target(Target::cuboid(O, [2.0, 0.1]).angular_velocity(Z)).unwrap();
    run(&mut world, 1.0);
    world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    world.move_to(door, X).unwrap();
    run(&mut world, 1.0);
    assert_near!(world.collider(door).unwrap().rotation * X, heading(1.0), 1e-9);
}
