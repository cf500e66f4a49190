//! Shots and casts in the past, among characters that the game moves.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn a_late_shot_never_hits_its_own_shooter() {
    let (mut world, rocket) =
        range(space().history_ticks(20), Kind::new().radius(0.05).lifetime(0.6));
    let parts = [O, Y].map(|it| world.add_target(Target::sphere(it, 0.5).body(9)).unwrap());
    let (mut dice, mut place) = (Dice(4), O);
    for tick in 0..400 {
        place += 0.15 * heading(f64::from(tick) / 30.0);
        world.move_all(&parts, &[place, place + Y]).unwrap();
        world.step();
        assert!(world.events().iter().all(|event| event.target().is_none()));
        let shot = Shot::new(rocket, place, 40.0 * dice.vector(1.0).normalize()).owner(parts[0]);
        let flight =
            world.fire_late(shot, (dice.between(0.0, 20.0) as u64).min(world.tick())).unwrap();
        assert_eq!(flight.first_hit(), None);
    }
}

#[test]
fn a_late_burst_catches_its_shooter_where_he_is() {
    let (mut world, charge) =
        range(space().history_ticks(20), Kind::new().lifetime(0.05).burst_radius(3.0));
    let shooter = world.add_target(Target::sphere(O, 0.5).velocity(60.0 * X)).unwrap();
    world.step_ticks(20).unwrap();
    let flight = world.fire_late(Shot::new(charge, 22.0 * X, O).owner(shooter), 15).unwrap();
    assert_near!(flight.events()[1].caught().unwrap().distance, 1.5);
    assert_near!(world.collider(shooter).unwrap().velocity, 60.0 * X);
}

/// A world in which much has changed in each of its last ticks, and `fire` is called before tick 8.
fn busy(seed: u64, fire: impl FnOnce(&mut World, KindId)) -> (World, KindId) {
    let (mut world, pellet) =
        range(earth().history_ticks(16), Kind::new().radius(0.1).drag_coefficient(0.5).pierce(2));
    let (mut dice, mut fire) = (Dice(seed), Some(fire));
    let limb = |dice: &mut Dice| Target::capsule(dice.vector(3.0), dice.vector(3.0), 0.2);
    let mut limbs: Vec<_> = (0..30).map(|_| world.add_target(limb(&mut dice)).unwrap()).collect();
    for tick in 0..20 {
        let some: Vec<_> =
            limbs.iter().copied().filter(|_| dice.pick(&[true, true, false])).collect();
        let places: Vec<DVec3> = some
            .iter()
            .map(|&id| world.collider(id).unwrap().position + dice.vector(0.2))
            .collect();
        world
            .pose_all(&some, &places, &Vec::from_iter(some.iter().map(|_| dice.between(0.0, 0.5))))
            .unwrap();
        world.remove_collider(limbs.remove(tick)).unwrap();
        limbs.push(world.add_target(limb(&mut dice)).unwrap());
        match tick % 5 {
            0 => world.set_gravity(dice.vector(30.0)).unwrap(),
            1 => world.set_wind(dice.vector(30.0)).unwrap(),
            _ => {}
        }
        if let Some(fire) = fire.take_if(|_| tick == 8) {
            fire(&mut world, pellet);
        }
        world.step();
    }
    (world, pellet)
}

#[test]
fn a_late_pattern_is_the_one_that_would_have_been_fired_on_time() {
    let mut hits = 0;
    for seed in 0..10 {
        let volley = |kind| {
            (
                Shot::new(kind, -4.0 * X, X).tag(3),
                Pattern::cone(kind, 12, 1.0).speed(30.0).spread(0.1),
            )
        };
        let (on_time, kind) = busy(seed, |world, kind| {
            _ = world.fire_pattern(volley(kind).0, volley(kind).1).unwrap()
        });
        let (mut late, _) = busy(seed, |_, _| {});
        let flights = late.fire_pattern_late(volley(kind).0, volley(kind).1, 12).unwrap();
        assert_eq!(states(&late, kind), states(&on_time, kind));
        assert!(late.colliders().eq(on_time.colliders()) && late.gravity() == on_time.gravity());
        hits += flights.iter().map(|flight| flight.events().len()).sum::<usize>();
    }
    assert!(hits > 50, "{hits}");
}

#[test]
fn a_cast_in_the_past_gives_what_it_gave_then() {
    let (mut world, mut dice) = (World::new(space().history_ticks(10)).unwrap(), Dice(6));
    let mut ids: Vec<ColliderId> = Vec::new();
    let casts: Vec<_> = (0..30).map(|_| Cast::new(dice.vector(9.0), dice.vector(9.0))).collect();
    let (mut then, mut hits) = (Vec::new(), Vec::new());
    for tick in 0..25 {
        ids.push(
            world
                .add_target(Target::sphere(dice.vector(6.0), 1.0).velocity(dice.vector(9.0)))
                .unwrap()
                .into(),
        );
        ids.push(world.add_obstacle(Obstacle::cuboid(dice.vector(6.0), [1.5; 3])).unwrap().into());
        world.remove_collider(ids.swap_remove(tick)).unwrap();
        world.cast_all(&casts, &mut hits).unwrap();
        then.push(hits.clone());
        for ticks in 1..=tick.min(10) {
            world
                .cast_all(
                    &Vec::from_iter(casts.iter().map(|it| it.ticks_ago(ticks as u32))),
                    &mut hits,
                )
                .unwrap();
            assert_eq!(hits, then[tick - ticks]);
        }
        world.move_to(dice.pick(&ids), dice.vector(6.0)).unwrap();
        world.step();
    }
    assert!(then.iter().flatten().flatten().count() > 50);
    assert_eq!(world.cast(casts[0].ticks_ago(11)).unwrap_err().field(), "ticks_ago");
}

#[test]
fn a_late_shot_meets_the_tiles_as_they_were() {
    let (mut world, bullet) = range(space().dimensions(2).history_ticks(10), Kind::new());
    let wall = world
        .add_obstacle(Obstacle::tiles(Tiles::new([300, 300], 1.0, |tile| tile == [5, 0]).unwrap()))
        .unwrap();
    let mut hits = Vec::new();
    for (tile, is_solid) in [([5, 0], false), ([200, 0], true), ([100, 0], true)] {
        world.step();
        world.set_tile(wall, tile, is_solid).unwrap();
    }
    world.step();
    for ticks in 1..=4 {
        let flight = world.fire_late(Shot::new(bullet, [-1.0, 0.5], 18_000.0 * X), ticks).unwrap();
        hits.push(flight.first_hit().map(|hit| hit.position().x.round()));
    }
    assert_eq!(hits, [Some(100.0), Some(200.0), None, Some(5.0)]);
}
