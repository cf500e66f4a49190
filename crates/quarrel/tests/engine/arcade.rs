//! Upgrades, chains, auras, capsules, tails and orbits.

use std::f64::consts::PI;

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

fn flat() -> WorldDef {
    space().dimensions(2)
}

/// Fires a shot and flies it, and checks that its prediction had the same events.
fn fly(world: &mut World, shot: Shot, seconds: f64) -> Vec<Event> {
    let foreseen = world.predict(&shot, seconds).unwrap();
    world.fire(shot).unwrap();
    run(world, seconds);
    assert_eq!(foreseen.events(), world.events());
    world.events().to_vec()
}

#[test]
fn a_shot_with_upgrades_does_what_one_of_such_a_kind_does() {
    let mut events = 0;
    for seed in 0..20 {
        let mut dice = Dice(seed);
        let mut level = World::new(earth()).unwrap();
        level.add_obstacle(Obstacle::plane(-9.0 * Y, Y)).unwrap();
        for layers in [1, 2, 4].repeat(8) {
            level
                .add_obstacle(Obstacle::cuboid(dice.vector(12.0), [2.0; 3]).layers(layers))
                .unwrap();
            let target = Target::sphere(dice.vector(9.0), 1.0).velocity(dice.vector(2.0));
            level
                .add_target(target.layers(layers).sensor(dice.pick(&[false, false, true])))
                .unwrap();
        }
        let (mut upgraded, mut plain) = (level.clone(), level);
        let base =
            upgraded.add_kind(Kind::new().radius(0.1).hits(1).bounce(Bounce::new(0.8))).unwrap();
        for tick in 0..120 {
            let (radius, pierce, limit) = (dice.between(0.0, 0.9), tick % 3, tick % 4);
            let (hits, position, velocity) =
                (dice.pick(&[1, 3, 6]), dice.vector(8.0), dice.vector(20.0));
            let kind = Kind::new()
                .radius(radius)
                .pierce(pierce)
                .hits(hits)
                .bounce(Bounce::new(0.8).limit(limit));
            let kind = plain.add_kind(kind).unwrap();
            plain.fire(Shot::new(kind, position, velocity).tag(tick.into())).unwrap();
            let shot = Shot::new(base, position, velocity).tag(tick.into());
            upgraded
                .fire(shot.radius(radius).pierce(pierce).bounce_limit(limit).hits(hits))
                .unwrap();
            let [ours, theirs] = [&mut upgraded, &mut plain].map(|world| {
                world.step();
                let mut all = Vec::from_iter(
                    world
                        .events()
                        .iter()
                        .map(|it| (it.tag(), it.time(), it.other(), it.contact_point())),
                );
                all.sort_by_key(|it| it.0);
                all
            });
            assert_eq!(ours, theirs);
            events += ours.len();
        }
    }
    assert!(events > 1000, "{events}");
}

#[test]
fn a_change_and_a_volley_give_upgrades_and_the_air_keeps_to_the_kind() {
    let (mut world, kind) = range(space(), Kind::new().radius(0.1).drag_coefficient(0.5));
    let [small, large] = [(); 2].map(|()| world.fire(Shot::new(kind, O, 30.0 * X)).unwrap());
    world.change_shot(large, ShotChange::new().radius(2.0)).unwrap();
    world.change_shot(large, ShotChange::new().pierce(1)).unwrap();
    world.fire_pattern(Shot::new(kind, O, X), Pattern::ring(kind, 1).radius(0.5)).unwrap();
    run(&mut world, 1.0);
    assert_eq!(world.shot(small).unwrap().position, world.shot(large).unwrap().position);
    assert_eq!(Vec::from_iter(world.radii(kind).unwrap()), [0.1, 2.0, 0.5]);
    let beside = Region::sphere(world.shot(large).unwrap().position + 2.5 * Y, 1.0);
    assert_eq!(Vec::from_iter(world.shots_in(&beside).unwrap().iter().map(|it| it.id)), [large]);
    assert_eq!(world.fire(Shot::new(kind, O, X).radius(-1.0)).unwrap_err().field(), "radius");
}

#[test]
fn a_chain_leads_each_body_once_and_spares_its_owner() {
    for (rate, count, hits) in [(60.0, 9, 3), (7.0, 9, 3), (60.0, 1, 2), (60.0, 0, 1)] {
        let (mut world, kind) =
            range(flat().tick_rate(rate), Kind::new().chain(Chain::new(count, 9.0)));
        let owner = world.add_target(Target::sphere(O, 0.5)).unwrap();
        for y in [0.0, 1.0] {
            world.add_target(Target::sphere([3.0, y], 0.5).body(1).tag(1)).unwrap();
        }
        // From the first hit at (2.5, 0), this one is met at (8.5, 8) a second later, less its radius.
        world.add_target(Target::sphere([1.0, 8.0], 0.01).velocity(6.0 * X).tag(2)).unwrap();
        world.add_target(Target::sphere([15.0, 8.0], 0.5).tag(3)).unwrap();
        let events = fly(&mut world, Shot::new(kind, O, 10.0 * X).owner(owner), 3.0);
        assert_eq!(Vec::from_iter(events.iter().map(Event::other_tag)), [1, 2, 3][..hits]);
        assert!(events[hits - 1].ended());
        if let Some(second) = events.get(1) {
            assert_near!(second.velocity(), DVec3::new(6.0, 8.0, 0.0));
            assert_near!(second.time(), 1.25 - 0.01 / 8.0);
        }
    }
}

#[test]
fn an_aura_hits_at_its_interval_at_any_tick_rate_and_at_rest() {
    for (rate, rests) in [(60.0, false), (3.0, false), (144.0, false), (60.0, true), (7.0, true)] {
        let aura = Kind::new().radius(2.0).on_contact(2, Response::Pierce).rehit_time(0.13);
        let (mut world, kind) = range(
            earth().tick_rate(rate),
            if rests { aura.bounce(Bounce::new(0.0)) } else { aura.gravity_scale(0.0) },
        );
        world.add_obstacle(Obstacle::plane(-2.0001 * Y, Y)).unwrap();
        // It is within reach from 0.5 s to 1.5 s.
        world.add_target(Target::sphere(5.0 * X, 0.5).velocity(-5.0 * X).layers(2)).unwrap();
        let events = fly(&mut world, Shot::new(kind, O, O), 2.0);
        let hits: Vec<_> = events.iter().filter(|it| it.event_type() == EventType::Hit).collect();
        assert_eq!(hits.len(), 8, "at {rate} Hz");
        (0..)
            .zip(hits)
            .for_each(|(number, hit)| assert_near!(hit.time(), 0.5 + 0.13 * f64::from(number)));
    }
}

#[test]
fn what_leaves_an_aura_and_comes_back_is_not_hit_sooner() {
    let (mut world, kind) =
        range(flat(), Kind::new().radius(1.0).on_contact(1, Response::Pierce).rehit_time(1.0));
    let route = Waypoints::new([3.0 * X], 20.0).repeat(Repeat::BackAndForth);
    world.add_target(Target::sphere(O, 0.0).waypoints(route)).unwrap();
    let events = fly(&mut world, Shot::new(kind, O, O), 2.0);
    // It is inside within 0.05 s of each multiple of 0.3 s.
    assert_eq!(events.len(), 2);
    assert_near!(events[1].time(), 1.15);
}

#[test]
fn a_capsule_touches_when_a_row_of_spheres_first_does() {
    let mut hits = 0;
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let (mut world, capsule) = range(
            space().tick_rate(10.0),
            Kind::new().shape(ShotShape::Capsule).radius(0.3).length(4.6),
        );
        let (velocity, center, arm) = (dice.vector(6.0), dice.vector(3.0), dice.vector(1.0));
        let targets = [
            Target::sphere(center, 0.8),
            Target::capsule(center - arm, center + arm, 0.4),
            Target::cuboid(center, [2.0, 1.0, 0.5]),
        ];
        let target =
            dice.pick(&targets).velocity(-center).angular_velocity(dice.pick(&[O, 2.0 * Y]));
        world.add_target(target).unwrap();
        let (mut row, start) = (world.clone(), -velocity);
        let sphere = row.add_kind(Kind::new().radius(0.3)).unwrap();
        for step in -100..=100 {
            row.fire(Shot::new(
                sphere,
                start + velocity.normalize() * f64::from(step) / 50.0,
                velocity,
            ))
            .unwrap();
        }
        run(&mut row, 2.0);
        let (found, expected) =
            (fly(&mut world, Shot::new(capsule, start, velocity), 2.0), row.events()[0]);
        assert_near!(found[0].time(), expected.time(), 1e-3);
        assert_near!(found[0].position(), start + velocity * expected.time(), 1e-2);
        hits += usize::from(
            expected.time() > 0.0
                && found[0].contact_point().distance(expected.contact_point()) < 0.02,
        );
    }
    assert!(hits > 100, "{hits}");
}

#[test]
fn a_capsule_that_pierces_hits_once_and_is_a_sphere_to_walls() {
    let (mut world, kind) =
        range(flat(), Kind::new().shape(ShotShape::Capsule).radius(0.1).length(4.0).pierce(5));
    let owner = world.add_target(Target::sphere(O, 0.5)).unwrap();
    world.add_target(Target::sphere(10.0 * X, 0.5)).unwrap();
    world.add_obstacle(Obstacle::plane(20.0 * X, -X)).unwrap();
    let events = fly(&mut world, Shot::new(kind, O, 20.0 * X).owner(owner), 2.0);
    assert_eq!(events.len(), 2);
    assert_near!(events[0].contact_point(), 9.5 * X);
    assert_near!(events[1].position(), 19.9 * X);
    assert_eq!(
        world.add_kind(Kind::new().shape(ShotShape::Capsule)).unwrap_err().field(),
        "length"
    );
}

#[test]
fn a_tail_touches_along_the_curve_for_as_long_as_it_lasts() {
    // The head is at the top of a circle of 5 m at 1 s, and the runner comes down to it at 1.5 s.
    for (rate, tail_time, hits) in [(60.0, 0.7, 1), (240.0, 0.7, 1), (60.0, 0.3, 0)] {
        let laser = Kind::new()
            .radius(0.1)
            .turn_curve(PI)
            .tail_time(tail_time)
            .on_contact(1, Response::Pierce);
        let (mut world, kind) = range(flat().tick_rate(rate), laser);
        world.add_target(Target::sphere(40.6 * Y, 0.5).velocity(-20.0 * Y)).unwrap();
        let events = fly(&mut world, Shot::new(kind, O, 5.0 * PI * X), 1.6);
        assert_eq!(events.len(), hits);
        for hit in events {
            assert_near!(hit.time(), 1.5, 1e-3);
            assert_near!(hit.contact_point(), 10.1 * Y, 0.05);
        }
        let tail = world.tail(states(&world, kind)[0].id).unwrap();
        assert_near!(
            tail.windows(2).map(|it| it[0].distance(it[1])).sum::<f64>(),
            5.0 * PI * tail_time,
            1e-2
        );
    }
}

#[test]
fn blades_circle_their_owner_from_the_bearings_that_they_were_fired_at() {
    for (rate, dimensions) in [(60.0, 2), (10.0, 2), (60.0, 3)] {
        let orbit =
            Orbit::new(Curve::new([(0.0, 0.0), (1.0, 2.0)]), Curve::new([(0.0, 0.0), (2.0, PI)]));
        let (mut world, kind) = range(
            earth().tick_rate(rate).dimensions(dimensions),
            Kind::new().radius(0.2).steer(orbit),
        );
        let hero = world.add_target(Target::sphere(O, 0.5)).unwrap();
        world.add_emitter(Emitter::new(Pattern::ring(kind, 4), O).ride(hero)).unwrap();
        for tick in 1..=(2.0 * rate) as u32 {
            world.move_to(hero, f64::from(tick) / rate * (X + Y)).unwrap();
            assert_eq!(run(&mut world, 1.0 / rate), []);
        }
        // By then the rate's integral is half a turn.
        let quarter = if dimensions == 2 { Y } else { -Z };
        for (blade, bearing) in states(&world, kind).iter().zip([X, quarter, -X, -quarter]) {
            assert_near!(blade.position, 2.0 * (X + Y) - 2.0 * bearing);
        }
        assert_eq!(world.shot_count(), 4);
    }
}

#[test]
fn a_release_aims_at_where_a_target_is() {
    let (mut world, seed) = range(flat(), Kind::new().lifetime(1.0));
    let needle = world.add_kind(Kind::new()).unwrap();
    let player = world.add_target(Target::sphere([3.0, 0.0], 0.1).velocity(4.0 * Y)).unwrap();
    world
        .add_release(seed, EventType::Expire, Pattern::ring(needle, 1).speed(5.0).point_at(player))
        .unwrap();
    world.fire(Shot::new(seed, O, O)).unwrap();
    run(&mut world, 1.0);
    assert_near!(states(&world, needle)[0].velocity, DVec3::new(3.0, 4.0, 0.0));
}

#[test]
fn a_tail_that_is_still_in_a_hull_does_not_hold_its_shot_up() {
    let mut dice = Dice(5);
    for _ in 0..300 {
        let laser = Kind::new().radius(0.3).tail_time(0.2).pierce(9);
        let (mut world, laser) = range(space().dimensions(2), laser);
        let rock = Hull::new([(); 12].map(|()| dice.vector(4.0).with_z(0.0))).unwrap();
        world.add_target(Target::convex(rock).position(35.0 * X)).unwrap();
        let shot = world.fire(Shot::new(laser, 29.0 * X, 60.0 * X + dice.vector(9.0))).unwrap();
        for _ in 0..15 {
            world.step();
            // One corner for each of its 12 ticks, its tip, the way in and the way out.
            assert!(world.tail(shot).unwrap().len() <= 16);
        }
    }
}
