//! One surface gives one result, whatever it is made of and whatever the tick rate.

use quarrel::EventType::{Bounce as Bounced, Hit, Limit};
use quarrel::glam::{DQuat, DVec3, dvec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

/// The twelve triangles of a box round the origin.
fn box_mesh(size: DVec3) -> Obstacle {
    let corner =
        |at: u32| (dvec3((at & 1).into(), (at >> 1 & 1).into(), (at >> 2).into()) - 0.5) * size;
    let faces = [[1, 2, 4], [2, 4, 1], [4, 1, 2]].into_iter().flat_map(|[out, u, v]| {
        [0, out]
            .into_iter()
            .flat_map(move |at| [[at, at + u, at + u + v], [at, at + u + v, at + v]])
    });
    Obstacle::mesh(Mesh::new((0..8).map(corner), faces).unwrap())
}

/// The events of one shot in so many seconds, and where it then is.
fn throw(
    def: WorldDef,
    kind: &Kind,
    obstacles: &[Obstacle],
    [from, velocity]: [DVec3; 2],
    seconds: f64,
) -> (Vec<Event>, DVec3) {
    let (mut world, kind) = range(def, kind.clone());
    obstacles.iter().for_each(|it| _ = world.add_obstacle(it.clone()).unwrap());
    let shot = world.fire(Shot::new(kind, from, velocity)).unwrap();
    run(&mut world, seconds);
    (world.events().to_vec(), world.shot(shot).map_or(O, |it| it.position))
}

fn assert_alike(case: u32, [a, b]: [&(Vec<Event>, DVec3); 2], seconds: f64, metres: f64) {
    let types = |events: &[Event]| events.iter().map(Event::event_type).collect::<Vec<_>>();
    assert_eq!(types(&a.0), types(&b.0), "case {case}");
    for (a, b) in a.0.iter().zip(&b.0) {
        assert!((a.time() - b.time()).abs() <= seconds, "case {case}: {a:?} and {b:?}");
    }
    assert!(a.1.distance(b.1) <= metres, "case {case}: at {} and {}", a.1, b.1);
}

fn any_grenade(dice: &mut Dice) -> Kind {
    let radius = dice.pick(&[0.0, 0.05, 0.3]);
    let bounce = Bounce::new(dice.between(0.0, 0.7)).friction(dice.between(0.1, 0.6));
    let ball = bounce.ball(radius > 0.0 && dice.pick(&[false, true])).rolling_resistance(0.1);
    Kind::new().radius(radius).bounce(ball)
}

#[test]
fn a_box_and_its_mesh_give_the_same_bounces() {
    let (dice, size) = (&mut Dice(1), dvec3(4.0, 1.0, 3.0));
    for case in 0..200 {
        let (turn, kind) = (DQuat::from_scaled_axis(dice.vector(0.4)), any_grenade(dice));
        let launch = [dice.vector(1.8).with_y(2.5), dice.vector(1.5)];
        let [solid, hollow] = [Obstacle::cuboid(O, size), box_mesh(size)]
            .map(|it| throw(earth(), &kind, &[it.rotation(turn)], launch, 3.0));
        assert_alike(case, [&solid, &hollow], 1e-3, 1e-2);
    }
}

#[test]
fn a_floor_is_the_same_as_a_plane_boxes_a_mesh_a_heightfield_and_tiles() {
    let boxes: Vec<_> =
        (-40..40).map(|x| Obstacle::cuboid([f64::from(x) / 2.0, -0.5], [0.5, 1.0, 9.0])).collect();
    let slabs =
        (-10..10).map(|x| box_mesh(dvec3(2.0, 1.0, 8.0)).position([f64::from(2 * x), -0.5]));
    let tiles =
        Obstacle::tiles(Tiles::new([80, 2], 0.5, |_| true).unwrap()).position([-20.0, -1.0]);
    let ground = |samples| {
        Obstacle::heightfield(Heightfield::new(41, vec![0.0; samples], [40.0; 2]).unwrap())
    };
    let floors = [
        (3, boxes.clone()),
        (2, boxes),
        (3, slabs.collect()),
        (3, vec![ground(41 * 41)]),
        (2, vec![ground(41)]),
        (2, vec![tiles]),
    ];
    let dice = &mut Dice(2);
    for case in 0..40 {
        let (kind, velocity) = (any_grenade(dice), dice.vector(4.0).with_z(0.0));
        let launch = [dice.pick(&[O, X * 0.25, X * 0.37]) + Y * dice.pick(&[0.3, 1.0]), velocity];
        let on_plane = throw(earth(), &kind, &[Obstacle::plane(O, Y)], launch, 4.0);
        for (dimensions, floor) in &floors {
            let found = throw(earth().dimensions(*dimensions), &kind, floor, launch, 4.0);
            assert_alike(case, [&on_plane, &found], 1e-3, 1e-3);
        }
    }
}

#[test]
fn the_events_are_the_same_at_20_60_and_240_ticks_a_second() {
    let (dice, room) = (&mut Dice(3), [box_mesh(dvec3(6.0, 8.0, 5.0)).position(Y * 4.0)]);
    for case in 0..200 {
        let (kind, launch) = (any_grenade(dice), [dice.vector(0.5) + Y, dice.vector(4.0)]);
        let [slow, usual, fast] = [20.0, 60.0, 240.0]
            .map(|rate| throw(earth().tick_rate(rate), &kind, &room, launch, 12.0));
        // An impact at just the rest speed may fall on either side of it.
        let is_marginal = |it: &Event| (it.velocity().dot(it.normal()) + 0.05).abs() < 5e-4;
        if [&slow, &usual, &fast].iter().any(|it| it.0.iter().any(is_marginal)) {
            continue;
        }
        // A shot is seen to have stopped at the end of a tick.
        assert_alike(case, [&slow, &fast], 0.06, 0.02);
        assert_alike(case, [&usual, &fast], 0.02, 0.01);
    }
}

#[test]
fn each_wall_of_one_collider_is_pierced_once_at_any_speed() {
    let walls = [2.0, 5.0, 8.0].map(|x| [[x, -9.0, -9.0], [x, 9.0, -9.0], [x, 0.0, 9.0]]);
    let mesh = Mesh::new(walls.concat(), [[0, 1, 2], [3, 4, 5], [6, 7, 8]]).unwrap();
    let tiles = Tiles::new([20, 4], 0.5, |[column, _]| column > 3 && (column + 2) % 6 < 3).unwrap();
    let ridges =
        (0..=24).map(|x| if (2..10).contains(&(x - 12)) && x % 3 != 1 { 4.0 } else { -4.0 });
    let ridges = Heightfield::new(25, ridges, [24.0, 9.0]).unwrap();
    let levels = [
        (3, Obstacle::mesh(mesh)),
        (2, Obstacle::tiles(tiles).position(-Y)),
        (2, Obstacle::heightfield(ridges)),
    ];
    for (dimensions, level) in levels {
        for (radius, speed) in [(0.0, 20.0), (0.0, 9e3), (0.1, 20.0), (0.1, 900.0)] {
            let kind = Kind::new().radius(radius).on_contact(1, Response::Pierce);
            let level = std::slice::from_ref(&level);
            let (events, end) =
                throw(space().dimensions(dimensions), &kind, level, [O, X * speed], 1.0);
            assert_eq!(
                events.iter().map(Event::event_type).collect::<Vec<_>>(),
                [Hit; 3],
                "{level:?}"
            );
            assert_near!(end, X * speed, 1e-2);
        }
    }
}

#[test]
fn a_trodden_ball_leaves_at_a_few_times_the_speed_of_the_foot_or_stays() {
    let dice = &mut Dice(4);
    for case in 0..200 {
        let bounce = Bounce::new(dice.between(0.0, 1.0)).friction(dice.pick(&[0.0, 0.5]));
        let kind = Kind::new().radius(0.05).bounce(bounce.ball(dice.pick(&[false, true])));
        let (mut world, kind) = range(earth().tick_rate(dice.pick(&[20.0, 60.0, 240.0])), kind);
        world.add_obstacle(box_mesh(dvec3(64.0, 1.0, 64.0)).position(-0.5 * Y)).unwrap();
        let (over, tilt) =
            (dice.vector(0.2).with_y(1.0), DQuat::from_scaled_axis(dice.vector(0.4)));
        let feet =
            [Obstacle::sphere(over, 0.3), Obstacle::cuboid(over, [2.0, 0.2, 2.0]).rotation(tilt)];
        world.add_obstacle(dice.pick(&feet).velocity(-Y)).unwrap();
        let shot = world.fire(Shot::new(kind, Y * 0.05, O)).unwrap();
        for _ in 0..40 {
            assert!(!run(&mut world, 0.05).contains(&Limit), "case {case}");
            let state = world.shot(shot).unwrap();
            assert!(
                state.velocity.length() < 5.0 && state.position.y > 0.049,
                "case {case}: {state:?}"
            );
        }
    }
}

#[test]
fn a_shot_is_left_behind_by_what_has_crushed_it_solid_or_hollow() {
    let size = dvec3(3.0, 0.5, 3.0);
    for press in [Obstacle::cuboid(O, size), box_mesh(size)] {
        let route = Waypoints::new([O], 1.0).repeat(Repeat::BackAndForth);
        let obstacles = [Obstacle::plane(O, Y), press.position(Y).waypoints(route)];
        let kind = Kind::new().radius(0.05).bounce(Bounce::new(0.3));
        assert_near!(throw(earth(), &kind, &obstacles, [Y * 0.05, O], 2.0).1, Y * 0.05);
    }
}

#[test]
fn friction_never_jams_a_ball_under_a_slanted_press_or_sinks_it_in_the_floor() {
    let (mut dice, size, mut jams) = (Dice(14), dvec3(4.0, 1.0, 4.0), 0);
    for case in 0..40 {
        let bounce = Bounce::new(dice.between(0.3, 0.9)).friction(0.5).ball(true);
        let (mut world, kind) = range(earth(), Kind::new().radius(0.06).bounce(bounce));
        let press = if case % 2 == 0 { Obstacle::cuboid(O, size) } else { box_mesh(size) };
        let slant = DQuat::from_rotation_z(dice.between(15.0, 45.0).to_radians());
        let route = Waypoints::new([Y * 0.3], dice.between(2.0, 6.0));
        world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
        world.add_obstacle(press.position(Y * 3.0).rotation(slant).waypoints(route)).unwrap();
        let place = |_| Shot::new(kind, [dice.between(-2.0, 2.0), 0.1, 0.0], O);
        let shots: Vec<_> = (0..40).map(place).map(|it| world.fire(it).unwrap()).collect();
        for _ in 0..100 {
            world.step();
            jams += world.events().iter().filter(|it| it.event_type() == Limit).count();
            for &shot in &shots {
                assert!(world.shot(shot).unwrap().position.y > 0.0599, "case {case}");
            }
        }
    }
    assert_eq!(jams, 0);
}

#[test]
fn a_frozen_shot_is_pushed_and_keeps_its_own_velocity() {
    let kind = Kind::new().radius(0.5).time_scale(0.0).bounce(Bounce::new(1.0).friction(0.5));
    let (mut world, kind) = range(earth(), kind);
    world.add_obstacle(Obstacle::cuboid(-2.0 * X, [1.0, 9.0, 9.0]).velocity(X * 3.0 + Y)).unwrap();
    let shot = world.fire(Shot::new(kind, O, Z * 7.0 - X)).unwrap();
    assert_eq!(run(&mut world, 1.0), [Bounced]);
    assert_near!(world.shot(shot).unwrap().position, X * 2.0);
    assert_eq!(world.shot(shot).unwrap().velocity, Z * 7.0 - X);
}

#[test]
fn a_ball_rolls_off_a_dome_without_a_bounce_and_leaves_it_where_the_textbook_says() {
    for rate in [60.0, 240.0] {
        let (mut world, kind) =
            range(earth().tick_rate(rate), Kind::new().radius(0.1).bounce(Bounce::new(0.8)));
        world.add_obstacle(Obstacle::sphere(O, 1.9)).unwrap();
        let shot = world.fire(Shot::new(kind, Y * 2.0, X * 0.1)).unwrap();
        while world.shot(shot).unwrap().position.y > -1.0 {
            world.step();
            assert!(world.events().iter().all(|it| it.event_type() != Bounced));
        }
        // Without friction it leaves at cos θ = ⅔, at a speed of √(⅔gr), and keeps the level part.
        assert_near!(
            world.shot(shot).unwrap().velocity.x,
            (40f64 / 3.0).sqrt() * 2.0 / 3.0,
            6.0 / rate
        );
    }
}

#[test]
fn a_shot_born_on_a_seam_or_in_it_comes_to_lie_on_the_floor() {
    let floor = [-2.0, 2.0].map(|x| Obstacle::cuboid([x, -0.5], [4.0, 1.0, 4.0]));
    for (radius, depth) in [(0.0, 0.0), (0.1, 0.0), (0.0, 0.2), (0.1, 0.2)] {
        let kind = Kind::new().radius(radius).bounce(Bounce::new(0.3));
        assert_near!(throw(earth(), &kind, &floor, [-Y * depth, O], 1.0).1, Y * radius);
    }
}

#[test]
fn a_shot_that_starts_behind_a_plane_hits_it_on_its_way_out_in_lanes_too() {
    for (out, gravity) in [X, -X, Y, -Y, Z, -Z].into_iter().zip([O, -Y].into_iter().cycle()) {
        let (mut world, kind) = range(earth().gravity(gravity), Kind::new().radius(0.1));
        world.add_obstacle(Obstacle::plane(O, out)).unwrap();
        (0..32).for_each(|_| _ = world.fire(Shot::new(kind, -out, out * 600.0)).unwrap());
        let expected = world.predict(&Shot::new(kind, -out, out * 600.0), 0.01).unwrap();
        world.step();
        assert_eq!((expected.events().len(), world.events().len()), (1, 32), "{out}");
    }
}
