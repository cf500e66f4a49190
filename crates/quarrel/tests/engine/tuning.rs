//! Changing kinds and gravity while shots fly.

use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn shots_in_flight_follow_their_changed_kind_and_gravity() {
    let (mut world, kind) = range(space(), Kind::new().lifetime(9.0));
    let shot = world.fire(Shot::new(kind, O, 10.0 * X).tag(4)).unwrap();
    run(&mut world, 1.0);
    world
        .change_kind(kind, Kind::new().gravity_scale(2.0).bounce(Bounce::new(0.25)).keeps_age(true))
        .unwrap();
    world.set_gravity(-5.0 * Y).unwrap();
    run(&mut world, 1.0);
    let state = world.shot(shot).unwrap();
    assert_near!(state.position, 20.0 * X - 5.0 * Y);
    assert_eq!((state.lifetime, state.tag), (Some(7.0), 4));
    let read = |key| world.kind_number(kind, key).map_err(|error| error.field());
    assert_eq!(
        ["gravity_scale", "bounce.restitution", "lifetime", "gravity"].map(read),
        [Ok(Some(2.0)), Ok(Some(0.25)), Ok(None), Err("key")]
    );

    let before = world.hash();
    assert_eq!(world.change_kind(kind, Kind::new().mass(0.0)).unwrap_err().field(), "mass");
    assert_eq!(world.set_gravity(X * f64::NAN).unwrap_err().field(), "gravity");
    assert_eq!(world.hash(), before);
}

#[test]
fn new_gravity_lifts_what_rests() {
    let (mut world, ball) = range(earth(), Kind::new().radius(0.1).bounce(Bounce::new(0.0)));
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    let shot = world.fire(Shot::new(ball, 0.2 * Y, O)).unwrap();
    assert!(run(&mut world, 1.0).contains(&EventType::Rest));
    world.set_gravity(2.0 * Y).unwrap();
    run(&mut world, 1.0);
    assert_near!(world.shot(shot).unwrap().position.y, 1.1, 1e-3);
}

#[test]
fn a_rocket_that_is_tuned_stays_in_its_stage() {
    let rocket = |thrust| Kind::new().mass(4000.0).steer(Rocket::new(thrust));
    let (mut world, kind) = range(space(), rocket(345_600.0));
    let held = world.fire(Shot::new(kind, O, O).held(true)).unwrap();
    world.change_kind(kind, rocket(100_000.0)).unwrap();
    run(&mut world, 1.0);
    assert_eq!((world.shot(held).unwrap().stage, world.shot(held).unwrap().position), (Some(0), O));
}

#[test]
fn any_kind_can_become_any_other_and_be_saved() {
    let ball = Kind::new().radius(0.1);
    let kinds = [
        Kind::new(),
        ball.clone().bounce(Bounce::new(0.2).ball(true)).keeps_age(true),
        ball.clone().bounce(Bounce::new(0.0).friction(1.0)).interpolate(true),
        ball.clone().on_contact(u32::MAX, Response::Stick).pitch_coefficient(1.0),
        ball.clone().lift_coefficient(0.3).max_distance(50.0).wave(0.2, 1.0),
        ball.clone().steer(Homing::new(2.0)).when_lost(Lost::Nearest).pierce(3),
        ball.clone().steer(Arrive::new(9.0)).on_contact(u32::MAX, Response::Stick),
        ball.mass(4000.0).steer(Rocket::new(345_600.0)),
    ];
    for (from, to) in kinds.iter().flat_map(|from| kinds.iter().map(move |to| (from, to))) {
        let ((mut world, kind), mut dice) = (range(earth(), from.clone()), Dice(1));
        world.add_obstacle(Obstacle::plane(-Y, Y)).unwrap();
        let goal = world.add_target(Target::sphere(9.0 * X, 0.5)).unwrap();
        for _ in 0..40 {
            world.fire(Shot::new(kind, O, dice.vector(5.0)).goal(goal).fraction(0.5)).unwrap();
            world.step_ticks(2).unwrap();
        }
        let places = |world: &World| {
            Vec::from_iter(states(world, kind).iter().map(|it| (it.id, it.position)))
        };
        let before = places(&world);
        world.change_kind(kind, to.clone()).unwrap();
        assert_eq!(places(&world), before);
        let mut loaded =
            World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
        assert_eq!(run(&mut loaded, 0.5), run(&mut world, 0.5));
        assert_eq!(loaded.hash(), world.hash());
    }
}

#[test]
fn a_removed_kind_takes_its_shots_emitters_and_releases_with_it() {
    let (mut world, spark) = range(space(), Kind::new());
    let shell = world.add_kind(Kind::new().lifetime(0.1)).unwrap();
    world.add_release(shell, EventType::Expire, Pattern::ring(spark, 8)).unwrap();
    world.add_emitter(Emitter::new(Pattern::ring(spark, 8), O).rate(60.0)).unwrap();
    world.fire(Shot::new(shell, O, X)).unwrap();
    world.step();
    let before = world.snapshot();
    world.remove_kind(spark).unwrap();
    let mut world =
        World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!(
        (world.kinds().collect::<Vec<_>>(), world.shot_count(), world.emitter_count()),
        (vec![shell], 1, 0)
    );
    assert_eq!(world.fire(Shot::new(spark, O, X)).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(
        (run(&mut world, 1.0), world.shot_count(), world.refused_shots()),
        (vec![EventType::Expire], 0, 0)
    );
    world.restore(&before);
    assert_eq!(world.shots(spark).unwrap().len(), 8);
}
