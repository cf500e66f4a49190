//! Triggers, cover, shots that shoot down shots, and whose shot an event is.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn a_mine_goes_off_when_a_walker_is_near_whether_it_floats_rests_or_is_stuck() {
    let mine = || Kind::new().trigger_radius(2.0).burst_radius(2.1);
    for kind in [
        mine().gravity_scale(0.0),
        mine().bounce(Bounce::new(0.0)),
        mine().on_contact(1, Response::Stick),
    ] {
        let (mut world, kind) = range(earth(), kind);
        world.add_obstacle(Obstacle::plane(-0.01 * Y, Y)).unwrap();
        // Its owner stands beside it all the time.
        let owner = world.add_target(Target::sphere(2.0 * Z, 0.5)).unwrap();
        let walker = world.add_target(Target::sphere(20.0 * X, 0.5).velocity(-5.0 * X)).unwrap();
        let shot = Shot::new(kind, O, O).owner(owner);
        let foreseen = world.predict(&shot, 5.0).unwrap();
        world.fire(shot).unwrap();
        run(&mut world, 5.0);
        assert_eq!(foreseen.events(), world.events());
        let burst = world.events().iter().find(|it| it.ended()).unwrap();
        assert_eq!((burst.target(), burst.owner()), (Some(walker), Some(owner)));
        assert_near!(burst.time(), 3.5);
        assert_near!(burst.caught().unwrap().distance, 2.0);
    }
}

#[test]
fn a_fast_shot_is_set_off_as_it_passes() {
    for (aside, expected) in [(1.4, Some(100.0 - (1.5f64 * 1.5 - 1.4 * 1.4).sqrt())), (1.6, None)] {
        let (mut world, kind) = range(space(), Kind::new().trigger_radius(1.0));
        world.add_target(Target::sphere(100.0 * X + aside * Y, 0.5)).unwrap();
        world.fire(Shot::new(kind, O, 900.0 * X)).unwrap();
        run(&mut world, 1.0);
        assert_eq!(world.events().len(), usize::from(expected.is_some()));
        expected.into_iter().for_each(|x| assert_near!(world.events()[0].position().x, x));
    }
}

#[test]
fn cover_hides_a_share_of_a_body() {
    // Of seven points, the feet are at y = 0.045, five are at 0.9 and the head is at 1.755.
    for (height, expected) in [(0.01, 1.0), (0.3, 6.0 / 7.0), (0.9, 1.0 / 7.0), (3.0, 0.0)] {
        let (mut world, kind) =
            range(space(), Kind::new().lifetime(0.1).burst_radius(6.0).burst_cover(2));
        world.add_obstacle(Obstacle::cuboid(2.0 * X, [0.2, 2.0 * height, 9.0]).layers(2)).unwrap();
        world.add_target(Target::capsule(3.0 * X + 0.2 * Y, 3.0 * X + 1.6 * Y, 0.2)).unwrap();
        world.fire(Shot::new(kind, 0.05 * Y, O)).unwrap();
        run(&mut world, 0.2);
        let caught: Vec<_> = world.events().iter().filter(|it| it.caught().is_some()).collect();
        assert_eq!(caught.len(), usize::from(expected > 0.0));
        caught.into_iter().for_each(|it| assert_near!(it.exposure(), expected));
    }
}

#[test]
fn interception_agrees_with_a_look_at_every_pair() {
    for seed in 0..8 {
        let mut dice = Dice(seed);
        let (mut world, flak) =
            range(space(), Kind::new().radius(0.1).layers(2).intercepts([4, 6][seed as usize % 2]));
        let rocket = Kind::new().radius(0.4).layers(4);
        let rocket = world
            .add_kind(if seed < 4 { rocket } else { rocket.bounce(Bounce::new(0.5)) })
            .unwrap();
        let shots: Vec<_> = (0..300)
            .map(|index| {
                let (kind, speed) = [(flak, 200.0), (rocket, 20.0)][index % 2];
                let (from, velocity) = (dice.vector(6.0), dice.vector(speed).as_vec3().as_dvec3());
                (
                    world.fire(Shot::new(kind, from, velocity).tag(index as u64)).unwrap(),
                    from,
                    velocity,
                )
            })
            .collect();
        let mut pairs = Vec::new();
        for (a, b) in (0..300).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let reach = match a % 2 + b % 2 {
                0 if seed % 2 == 1 => 0.2,
                1 => 0.5,
                _ => continue,
            };
            let (offset, rate): (DVec3, DVec3) = (shots[a].1 - shots[b].1, shots[a].2 - shots[b].2);
            let room = offset.dot(rate).powi(2)
                - rate.length_squared() * (offset.length_squared() - reach * reach);
            if room >= 0.0 && offset.dot(rate) < 0.0 {
                pairs.push((
                    ((-offset.dot(rate) - room.sqrt()) / rate.length_squared()).max(0.0),
                    b,
                    a,
                ));
            }
        }
        pairs.sort_by(|a, b| a.partial_cmp(b).unwrap());
        run(&mut world, 0.5);
        let mut down = Vec::new();
        for (time, a, b) in pairs.into_iter().filter(|it| it.0 < 0.5) {
            if !down.contains(&a) && !down.contains(&b) {
                down.extend([a, b]);
                let event = events_of(shots[a].0, &world)[0];
                assert_eq!((event.other_shot(), event.other_tag()), (Some(shots[b].0), b as u64));
                assert_near!(event.time(), time, 1e-6);
            }
        }
        assert!(
            down.len() > 20
                && world.events().len() == down.len()
                && world.shot_count() == 300 - down.len()
        );
    }
}

/// Pairs are set on courses that just touch, among shots that meet nothing.
#[test]
fn no_grazing_pair_is_lost_among_any_crowd() {
    for seed in 0..48 {
        let (mut dice, is_flat) = (Dice(seed), seed % 4 == 3);
        let def = WorldDef::default().dimensions(if is_flat { 2 } else { 3 }).wind(30.0 * X);
        let air =
            |kind: Kind| kind.mass(0.02).drag_coefficient([0.0, 0.01, 0.5][seed as usize % 3]);
        let (mut world, flak) = range(def, air(Kind::new().radius(0.05).intercepts(4)));
        let rocket = air(Kind::new().radius(0.2).layers(4).damping(seed as f64 % 5.0));
        let rocket = if seed % 7 == 6 { rocket.lift_coefficient(0.1) } else { rocket };
        let rocket = if seed % 5 == 4 { rocket.steer(Homing::new(100.0)) } else { rocket };
        let rocket = world.add_kind(rocket).unwrap();
        let origin = X * [0.0, 3e3, -4e6][seed as usize / 16];
        let seen = |it: DVec3| if is_flat { it.with_z(0.0) } else { it };
        let mut expected = Vec::new();
        for index in 0..200 {
            let is_odd = index % 50 == 0;
            let cell = DVec3::new(f64::from(index % 15), f64::from(index / 15), 0.0);
            let place = origin + cell * 150.0 + Y * if is_odd { 1e5 } else { 0.0 };
            let speeds =
                [if is_odd { 2000.0 } else { 300.0 }, 40.0].map(|it| seen(dice.vector(it)));
            let late = [0.0, 0.3][index as usize % 2];
            let hunter = Shot::new(flak, place, speeds[0]).fraction(late);
            let prey = Shot::new(rocket, place, speeds[1]).goal(Goal::point(9e8 * Y));
            // A tick's path is its chord, and a prediction knows nothing of other shots.
            let chord = |shot: &Shot, from: f64| {
                let points = world.predict(shot, 0.01).unwrap().points().to_vec();
                let step = (points[1] - points[0]) / (1.0 - from);
                (points[0] + step * (0.8 - from), step)
            };
            let (one, other) = (chord(&hunter, late), chord(&prey, 0.0));
            let side =
                (one.1 - other.1).cross(if is_flat { Z } else { dice.vector(1.0) }).normalize();
            let (touches, radius) = (index % 3 != 0, if index == 100 { 3.0 } else { 0.2 });
            let gap = (radius + 0.05) * if touches { 0.99 } else { 1.01 };
            let prey = prey.position(place + one.0 - other.0 + side * gap).radius(radius);
            let ids = [hunter, prey].map(|it| world.fire(it).unwrap());
            expected.extend(ids.into_iter().filter(|_| touches));
        }
        world.step();
        let found: Vec<_> = world.events().iter().map(Event::shot).collect();
        assert_eq!(found.len(), expected.len(), "seed {seed}");
        assert!(expected.iter().all(|it| found.contains(it)), "seed {seed}");
    }
}

#[test]
fn a_shot_is_shot_down_after_a_bounce_and_at_rest_but_not_through_a_wall() {
    for (flak, is_down) in [(Kind::new(), false), (Kind::new().bounce(Bounce::new(1.0)), true)] {
        let (mut world, flak) = range(earth(), flak.gravity_scale(0.0).intercepts(2));
        let mine =
            world.add_kind(Kind::new().radius(0.2).layers(2).bounce(Bounce::new(0.0))).unwrap();
        world.add_obstacle(Obstacle::plane(-0.2 * Y, Y)).unwrap();
        world.add_obstacle(Obstacle::cuboid(X, [0.1, 9.0, 9.0])).unwrap();
        let [behind, beyond] = [-X, 2.0 * X].map(|at| world.fire(Shot::new(mine, at, O)).unwrap());
        run(&mut world, 1.0);
        assert!(world.shot(behind).unwrap().is_resting);
        world.fire(Shot::new(flak, O, 900.0 * X)).unwrap();
        world.step();
        assert_eq!((world.shot(behind).is_err(), world.shot(beyond).is_err()), (is_down, false));
    }
}

#[test]
fn a_shot_leaves_a_turret_whose_tag_it_ignores_and_never_hits_that() {
    let (mut world, kind) = range(space(), Kind::new().radius(0.1).bounce(Bounce::new(1.0)));
    world.add_obstacle(Obstacle::cuboid(O, [2.0; 3]).tag(7)).unwrap();
    world.add_target(Target::sphere(3.0 * X, 0.5).tag(7)).unwrap();
    let wall = world.add_obstacle(Obstacle::cuboid(6.6 * X, [1.0, 9.0, 9.0]).tag(8)).unwrap();
    let shot = world.fire(Shot::new(kind, O, 20.0 * X).ignore_tag(7)).unwrap();
    world.step();
    world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    world.step_ticks(59).unwrap();
    let touched: Vec<_> = world.events().iter().map(Event::other).collect();
    assert_eq!(touched, [Some(wall.into())]);
    // 6 m out, and 14 m back.
    assert_near!(world.shot(shot).unwrap().position.x, -8.0, 1e-2);
}

#[test]
fn fragments_keep_the_owner_of_their_shell() {
    let (mut world, fragment) = range(space(), Kind::new().lifetime(0.5).keeps_distance(true));
    let shell = world.add_kind(Kind::new()).unwrap();
    world.add_release(shell, EventType::Hit, Pattern::ring(fragment, 3).speed(8.0)).unwrap();
    let [owner, _] = [O, 9.0 * X].map(|at| world.add_target(Target::sphere(at, 0.5)).unwrap());
    for (tag, shot) in [Shot::new(shell, O, 50.0 * X).owner(owner), Shot::new(shell, X, 50.0 * X)]
        .into_iter()
        .enumerate()
    {
        world.fire(shot.tag(tag as u64)).unwrap();
    }
    assert_eq!(run(&mut world, 1.0).len(), 8);
    for event in world.events() {
        assert_eq!(event.owner(), (event.tag() == 0).then_some(owner));
        assert_near!(
            event.distance().unwrap_or(-1.0),
            if event.kind() == fragment { 4.0 } else { -1.0 }
        );
    }
}
