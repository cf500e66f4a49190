//! Bouncing, sliding, rolling and resting.

use quarrel::EventType::{Bounce as Bounced, Limit, Rest};
use quarrel::glam::{DQuat, DVec3, dvec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

const RADIUS: f64 = 0.1;

/// A shot of `RADIUS` that starts on a plane through the origin.
fn on_plane(normal: DVec3, bounce: Bounce, velocity: DVec3) -> (World, ShotId, ObstacleId) {
    let (mut world, kind) = range(earth(), Kind::new().radius(RADIUS).bounce(bounce));
    let ground = world.add_obstacle(Obstacle::plane(O, normal)).unwrap();
    let shot = world.fire(Shot::new(kind, normal * RADIUS, velocity)).unwrap();
    (world, shot, ground)
}

/// A 3-4-5 slope: its normal, and the way down it.
const SLOPE: (DVec3, DVec3) = (dvec3(0.6, 0.8, 0.0), dvec3(0.8, -0.6, 0.0));

fn rolling() -> Bounce {
    Bounce::new(0.0).friction(0.5).ball(true)
}

#[test]
fn a_bounce_takes_restitution_and_friction_and_flies_the_rest_of_the_tick() {
    let (mut world, kind) =
        range(space().tick_rate(1.0), Kind::new().bounce(Bounce::new(0.5).friction(0.2)));
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    let [fast, slow] =
        [8.0, 1.0].map(|x| world.fire(Shot::new(kind, Y * 2.5, [x, -10.0])).unwrap());
    assert_eq!(run(&mut world, 1.0), [Bounced; 2]);
    assert_near!(world.events()[0].time(), 0.25);
    assert_near!(world.events()[0].velocity(), dvec3(8.0, -10.0, 0.0));
    // The normal speed changes by 15, so friction takes up to 3.
    assert_near!(world.shot(fast).unwrap().position, dvec3(2.0 + 5.0 * 0.75, 5.0 * 0.75, 0.0));
    assert_near!(world.shot(slow).unwrap().velocity, Y * 5.0);
}

#[test]
fn a_moving_wall_bats_a_standing_shot_away_at_twice_its_speed() {
    for wall in [Obstacle::plane(-X, X), Obstacle::cuboid(-1.5 * X, DVec3::ONE)] {
        let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(1.0)));
        world.add_obstacle(wall.velocity(X * 4.0)).unwrap();
        let shot = world.fire(Shot::new(kind, O, O)).unwrap();
        assert_eq!(run(&mut world, 1.0), [Rest, Bounced]);
        assert_near!(world.shot(shot).unwrap().position, X * 6.0);
    }
}

#[test]
fn a_dropped_ball_bounces_in_a_geometric_series_and_rests_once() {
    let (mut world, shot, ground) = on_plane(Y, Bounce::new(0.5), O);
    world.change_shot(shot, ShotChange::new().position(Y * (5.0 + RADIUS))).unwrap();
    let types = run(&mut world, 5.0);
    assert_eq!(types.iter().position(|&it| it != Bounced), Some(types.len() - 1));
    for (event, time) in world.events().iter().zip([1.0, 2.0, 2.5, 2.75]) {
        assert_near!(event.time(), time, 5e-3);
    }
    let last = world.events().last().unwrap();
    assert_eq!((last.event_type(), last.obstacle()), (Rest, Some(ground)));
    assert_near!(last.time(), 3.0, 0.06);
    assert_near!(world.shot(shot).unwrap().position, Y * RADIUS);
}

#[test]
fn a_shot_slides_to_rest_in_the_distance_that_friction_gives() {
    let (mut world, shot, _) = on_plane(Y, Bounce::new(0.5).friction(0.5), X * 10.0);
    assert_eq!(run(&mut world, 3.0), [Rest]);
    // v² / 2μg
    assert_near!(world.shot(shot).unwrap().position, X * 10.0 + Y * RADIUS, 5e-3);
}

#[test]
fn a_shot_slides_down_a_slope_unless_friction_holds_it() {
    // g (sin − μ cos), and μ = 0.75 just holds.
    for (friction, acceleration) in [(0.0, 6.0), (0.5, 2.0), (0.74, 0.08), (0.76, 0.0)] {
        let (mut world, shot, _) = on_plane(SLOPE.0, Bounce::new(0.5).friction(friction), O);
        assert_eq!(run(&mut world, 2.0), [Rest][..usize::from(acceleration == 0.0)]);
        let expected = SLOPE.0 * RADIUS + SLOPE.1 * 2.0 * acceleration;
        assert_near!(world.shot(shot).unwrap().position, expected, 5e-3);
    }
}

#[test]
fn a_shot_slides_along_a_crease_against_the_friction_of_both_sides() {
    let (mut world, shot, _) = on_plane(SLOPE.0, Bounce::new(0.5).friction(0.4), O);
    world.add_obstacle(Obstacle::plane(O, [-0.6, 0.8])).unwrap();
    let seat = Y * RADIUS / 0.8;
    world.change_shot(shot, ShotChange::new().position(seat).velocity(Z * 10.0)).unwrap();
    assert_eq!(run(&mut world, 3.0), [Rest]);
    // The sides push with g / 0.8 together, so it slows by 5 m/s².
    assert_near!(world.shot(shot).unwrap().position, seat + Z * 10.0, 1e-2);
}

#[test]
fn a_shot_slides_over_seams_without_a_bounce() {
    let corners = (0..441).map(|at| [f64::from(at % 21) - 10.0, 0.0, f64::from(at / 21) - 10.0]);
    let cells = (0..420).filter(|at| at % 21 < 20);
    let triangles = cells.flat_map(|at| [[at, at + 22, at + 1], [at, at + 21, at + 22]]);
    let mesh = Obstacle::mesh(Mesh::new(corners, triangles).unwrap());
    let ground = Obstacle::heightfield(Heightfield::new(21, [0.0; 441], [20.0, 20.0]).unwrap());
    let tiles = (-10..10).map(|x| Obstacle::cuboid([f64::from(x), -0.5], [1.0, 1.0, 30.0]));
    for floor in [vec![mesh], vec![ground], tiles.collect()] {
        for (radius, velocity) in [
            (0.0, X * 4.0),
            (RADIUS, X * 4.0),
            (0.0, dvec3(3.0, 0.0, 1.3)),
            (0.7, dvec3(3.0, 0.0, 3.0)),
        ] {
            let (mut world, kind) =
                range(earth(), Kind::new().radius(radius).bounce(Bounce::new(0.8)));
            floor.iter().for_each(|part| _ = world.add_obstacle(part.clone()).unwrap());
            let start = dvec3(-8.0, radius, -8.0);
            let shot = world.fire(Shot::new(kind, start, velocity)).unwrap();
            assert_eq!(run(&mut world, 4.0), []);
            assert_near!(world.shot(shot).unwrap().position, start + velocity * 4.0, 5e-3);
        }
    }
}

#[test]
fn a_shot_that_slides_over_hills_stays_above_them_and_gains_no_energy() {
    let hills = Hills::new([60.0, 60.0]).samples([48, 48]).height(3.0).build().unwrap();
    let (mut world, kind) = range(earth(), Kind::new().radius(RADIUS).bounce(Bounce::new(0.3)));
    world.add_obstacle(Obstacle::heightfield(hills.clone())).unwrap();
    let dice = &mut Dice(1);
    let shots =
        [(); 30].map(|()| world.fire(Shot::new(kind, dice.vector(8.0).with_y(3.2), O)).unwrap());
    for _ in 0..40 {
        assert!(!run(&mut world, 0.1).contains(&Limit));
        for ShotState { position, velocity, .. } in shots.map(|shot| world.shot(shot).unwrap()) {
            assert!(position.y >= hills.height_at(position.x, position.z).unwrap() + RADIUS - 1e-4);
            assert!(10.0 * position.y + velocity.length_squared() / 2.0 < 32.01);
        }
    }
}

#[test]
fn a_sliding_ball_ends_up_rolling_at_five_sevenths_of_its_speed() {
    for (inertia, speed) in [(0.4, 5.0), (2.0 / 3.0, 4.2)] {
        let (mut world, shot, _) = on_plane(Y, rolling().ball_inertia(inertia), X * 7.0);
        assert_eq!(run(&mut world, 2.0), []);
        assert_near!(world.shot(shot).unwrap().velocity, X * speed, 1e-3);
        assert_near!(world.shot(shot).unwrap().spin, -Z * speed / RADIUS, 1e-2);
    }
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_of_the_pull() {
    let (mut world, shot, _) = on_plane(SLOPE.0, rolling(), O);
    assert_eq!(run(&mut world, 2.0), []);
    assert_near!(world.shot(shot).unwrap().position, SLOPE.0 * RADIUS + SLOPE.1 * 60.0 / 7.0, 5e-3);
}

#[test]
fn rolling_resistance_stops_a_ball() {
    let (mut world, shot, _) = on_plane(Y, rolling().rolling_resistance(0.1), X * 3.0);
    world.change_shot(shot, ShotChange::new().spin(-Z * 3.0 / RADIUS)).unwrap();
    assert_eq!(run(&mut world, 4.0), [Rest]);
    assert_near!(world.shot(shot).unwrap().position.x, 4.5, 5e-3);
}

#[test]
fn a_top_down_ball_rests_with_no_surface() {
    let (mut world, kind) =
        range(space().dimensions(2), Kind::new().damping(1.0).bounce(Bounce::default()));
    let shot = world.fire(Shot::new(kind, O, X * 5.0)).unwrap();
    assert_eq!(run(&mut world, 6.0), [Rest]);
    assert_near!(world.events()[0].time(), 100f64.ln(), 1.0 / 60.0);
    assert_near!(world.shot(shot).unwrap().position.x, 4.95, 2e-3);
}

#[test]
fn a_resting_shot_wakes_when_kicked_or_unsupported_and_not_otherwise() {
    type Edit = fn(&mut World, ShotId, ObstacleId) -> Result<()>;
    let edits: [(Edit, f64); 7] = [
        (|world, shot, _| world.change_shot(shot, ShotChange::new().velocity(Y * 6.0)), 1.0),
        (|world, _, ground| world.remove_collider(ground), -5.0),
        (|world, _, ground| world.set_layers(ground, 0), -5.0),
        (|world, _, ground| world.place(ground, Pose::at(-9.0 * Y)), -5.0),
        (|world, _, ground| world.place(ground, Pose::at(O)), 0.0),
        (|world, _, _| world.add_obstacle(Obstacle::sphere(X * 9.0, 1.0)).map(drop), 0.0),
        (|world, _, _| world.set_wind(X), 0.0),
    ];
    for (edit, rise) in edits {
        let (mut world, shot, ground) = on_plane(Y, Bounce::default(), O);
        assert_eq!(run(&mut world, 1.0), [Rest]);
        edit(&mut world, shot, ground).unwrap();
        assert_eq!(run(&mut world, 1.0), []);
        let state = world.shot(shot).unwrap();
        assert_near!(state.position.y, RADIUS + rise);
        assert_eq!(state.is_resting, rise == 0.0);
    }
}

#[test]
fn a_resting_shot_expires_and_is_hit_by_a_passing_target() {
    let (mut world, shot, _) = on_plane(Y, Bounce::default(), O);
    let kind = world.shot(shot).unwrap().kind;
    world.fire(Shot::new(kind, Z * 5.0 + Y * RADIUS, O).lifetime(2.51)).unwrap();
    world.add_target(Target::sphere(Y * RADIUS - X * 5.0, 0.9).velocity(X * 3.0)).unwrap();
    assert_eq!(run(&mut world, 3.0), [Rest, Rest, EventType::Hit, EventType::Expire]);
    assert_near!(world.events()[2].time(), 4.0 / 3.0);
    assert_near!(world.events()[3].time(), 2.51);
}

#[test]
fn a_lift_and_a_belt_carry_a_shot() {
    for velocity in [Y, -Y, X] {
        let (mut world, shot, ground) = on_plane(Y, Bounce::new(0.0).friction(0.8), O);
        run(&mut world, 0.5);
        world.place(ground, Pose::at(O).velocity(velocity)).unwrap();
        run(&mut world, 2.0);
        let state = world.shot(shot).unwrap();
        assert_near!(state.velocity, velocity, 1e-3);
        assert_near!(state.position.y, RADIUS + 2.0 * velocity.y, 1e-3);
    }
}

#[test]
fn a_ball_dropped_into_a_crack_wedges_and_rests() {
    for bounce in [Bounce::new(0.0), Bounce::new(0.6), rolling()] {
        for sine in [0.05f64, 0.3, 0.7] {
            let (mut world, kind) = range(earth(), Kind::new().radius(RADIUS).bounce(bounce));
            for side in [1.0, -1.0] {
                world.add_obstacle(Obstacle::plane(O, [side * sine.asin().cos(), sine])).unwrap();
            }
            let shot = world.fire(Shot::new(kind, [0.01, 3.0], O)).unwrap();
            let types = run(&mut world, 8.0);
            assert_eq!(types.last(), Some(&Rest), "{bounce:?} at {sine}: {:?}", world.shot(shot));
            assert_near!(world.shot(shot).unwrap().position, Y * RADIUS / sine, 1e-3);
        }
    }
}

#[test]
fn too_many_contacts_in_a_tick_are_reported() {
    let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(1.0)));
    world.add_obstacle(Obstacle::plane(-X, X)).unwrap();
    world.add_obstacle(Obstacle::plane(X, -X)).unwrap();
    let shot = world.fire(Shot::new(kind, O, X * 1e5)).unwrap();
    let types = run(&mut world, 1.0 / 60.0);
    assert_eq!((types.len(), types.last()), (limits::CONTACTS as usize + 1, Some(&Limit)));
    assert!(world.shot(shot).unwrap().position.x.abs() <= 1.0);
}

#[test]
fn a_shot_with_too_many_contacts_goes_along_with_a_wall_only_as_far_as_the_next() {
    // Whichever wall has its last contact, the gap that is left is from 0 to 0.1.
    for side in [1.0, -1.0] {
        let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(1.0)));
        world.add_obstacle(Obstacle::plane(O, X)).unwrap();
        world.add_obstacle(Obstacle::plane(0.2 * X, -X).velocity(-6.0 * X)).unwrap();
        let shot = world.fire(Shot::new(kind, 0.1 * X, side * 1e5 * X)).unwrap();
        assert_eq!(run(&mut world, 1.0 / 60.0).last(), Some(&Limit));
        let place = world.shot(shot).unwrap().position.x;
        assert!((0.0..=0.1).contains(&place), "{place}");
    }
    // A wall that comes all the way takes it to the still one, and passes over it there.
    for side in [1.0, -1.0] {
        let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(1.0)));
        world.add_obstacle(Obstacle::plane(O, X)).unwrap();
        world.add_obstacle(Obstacle::cuboid(0.7 * X, [1.0; 3]).velocity(-30.0 * X)).unwrap();
        let shot = world.fire(Shot::new(kind, 0.1 * X, side * 1e5 * X)).unwrap();
        assert_eq!(run(&mut world, 1.0 / 60.0).last(), Some(&Limit));
        assert_near!(world.shot(shot).unwrap().position.x, 0.0, 1e-4);
    }
}

#[test]
fn no_shot_leaks_out_of_a_closed_mesh() {
    let corners = [X, -X, Y, -Y, Z, -Z].map(|corner| corner * 4.0);
    let faces = (0..8).map(|face| [face & 1, 2 + (face >> 1 & 1), 4 + (face >> 2)]);
    let (mesh, dice) = (Mesh::new(corners, faces).unwrap(), &mut Dice(5));
    for case in 0..24 {
        let bounce = [Bounce::new(1.0), Bounce::new(0.5).friction(0.3), Bounce::new(0.0)][case % 3];
        let (radius, center) = ([0.0, 0.05][case / 3 % 2], [O, DVec3::splat(3e6)][case / 6 % 2]);
        let turn = DQuat::from_scaled_axis(dice.vector((case / 12) as f64));
        let (mut world, kind) = range(earth(), Kind::new().radius(radius).bounce(bounce));
        world.add_obstacle(Obstacle::mesh(mesh.clone()).position(center).rotation(turn)).unwrap();
        let shots = [(); 40].map(|()| {
            // Straight at corners and edges, where triangles meet, and anywhere.
            let aims = [
                dice.pick(&corners),
                dice.pick(&corners[..2]) + dice.pick(&corners[2..]),
                dice.vector(1.0),
            ];
            let velocity = turn * dice.pick(&aims).normalize() * dice.pick(&[3.0, 300.0, 9e5]);
            world.fire(Shot::new(kind, center, velocity)).unwrap()
        });
        for _ in 0..100 {
            world.step();
            for shot in shots {
                let local = turn.inverse() * (world.shot(shot).unwrap().position - center);
                assert!(local.abs().element_sum() <= 4.0 + 1e-5, "case {case}: out at {local}");
            }
        }
    }
}

#[test]
fn a_fast_target_or_bat_cannot_pass_through_a_shot_that_rests_on_the_ground() {
    for is_target in [true, false] {
        let (mut world, shot, _) = on_plane(Y, Bounce::new(0.5), O);
        assert_eq!(run(&mut world, 0.5), [Rest]);
        let (center, velocity) = (Y * RADIUS - X * 5.0, X * 1000.0);
        if is_target {
            world.add_target(Target::sphere(center, 0.9).velocity(velocity)).unwrap();
            assert_eq!(run(&mut world, 0.5), [EventType::Hit]);
        } else {
            world.add_obstacle(Obstacle::sphere(center, 0.9).velocity(velocity)).unwrap();
            assert_eq!(run(&mut world, 0.5), [Bounced]);
            assert_near!(world.shot(shot).unwrap().velocity, X * 1500.0, 1e-2);
        }
        assert_near!(world.events()[0].time(), 0.504);
    }
}

#[test]
fn a_ball_rolls_along_a_gutter_on_both_of_its_sides() {
    let (mut world, shot, _) = on_plane(SLOPE.0, rolling(), O);
    world.add_obstacle(Obstacle::plane(O, [-0.6, 0.8])).unwrap();
    let seat = Y * RADIUS / 0.8;
    world.change_shot(shot, ShotChange::new().position(seat).velocity(Z * 6.5)).unwrap();
    assert_eq!(run(&mut world, 4.0), []);
    // It rolls on 0.8 of its radius, so it keeps 0.8² / (0.8² + 0.4) = 4 / 6.5 of its speed.
    assert_near!(world.shot(shot).unwrap().velocity, Z * 4.0, 2e-2);
}

#[test]
fn a_wall_pushes_a_shot_along_the_floor() {
    let (mut world, shot, _) = on_plane(Y, Bounce::new(0.0).friction(0.5), O);
    world.add_obstacle(Obstacle::cuboid(-X * 1.6, [1.0, 4.0, 4.0]).velocity(X * 2.0)).unwrap();
    assert_eq!(run(&mut world, 3.0), [Rest, Bounced]);
    assert_near!(world.shot(shot).unwrap().position, X * 5.0 + Y * RADIUS, 1e-3);
}

#[test]
fn a_shot_in_the_corner_of_a_tilted_room_rests_on_three_walls() {
    for bounce in [Bounce::new(0.4), Bounce::new(0.4).friction(0.1), rolling().friction(0.1)] {
        let (mut world, kind) =
            range(earth().gravity([-4.0, -8.0, -5.0]), Kind::new().radius(RADIUS).bounce(bounce));
        let walls = [X, Y, Z].map(|normal| world.add_obstacle(Obstacle::plane(O, normal)).unwrap());
        let shot = world.fire(Shot::new(kind, [1.0, 2.0, 3.0], O)).unwrap();
        assert_eq!(run(&mut world, 10.0).last(), Some(&Rest), "{bounce:?}");
        assert_near!(world.shot(shot).unwrap().position, DVec3::splat(RADIUS));
        world.remove_collider(walls[0]).unwrap();
        run(&mut world, 1.0);
        assert!(world.shot(shot).unwrap().position.x < -1.0);
    }
}
