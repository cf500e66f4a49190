//! Predictions against the flights that follow them, and against the parabola.

use quarrel::*;
use quarrel_cross::{Crowd, Dice, SHEETS, Sheet};

use crate::range::*;
use crate::rooms::{ROOMS, Room, any_kind};

/// A random level in the middle of a game, which has just made its changes.
fn any_crowd(seed: u64) -> Crowd {
    let dice = &mut Dice(seed);
    let def = WorldDef::default()
        .dimensions(2 + seed as u32 % 2)
        .tick_rate(dice.pick(&[20.0, 60.0, 60.0, 144.0]))
        .air_thins(dice.pick(&[false, true]))
        .stepper(dice.pick(&[Stepper::Quarrel, Stepper::Quarrel, Stepper::Godot, Stepper::Rapier]));
    let mut crowd = Crowd::seeded(def, 100, seed).unwrap();
    for _ in 0..dice.between(20.0, 70.0) as u32 {
        // This leaves caches for the ticks ahead, which the game's changes make stale.
        let shot = crowd.any_shot();
        crowd.world.predict(&shot, 0.1).unwrap();
        crowd.play_tick().unwrap();
    }
    // A target that was moved in two ticks in a row would be predicted to go on, and this game stops.
    crowd.world.step();
    crowd.meddle().unwrap();
    // A prediction does not foresee what other shots do: shoot it down, or take hits off a collider.
    for &kind in &crowd.kinds {
        if crowd.world.kind_number(kind, "intercepts").unwrap() != Some(0.0) {
            crowd.world.change_kind(kind, crowd.world.kind(kind).unwrap().intercepts(0)).unwrap();
        }
    }
    let absorbing = crowd.world.colliders().filter(|it| it.absorbs.is_some());
    for id in absorbing.map(|it| it.id).collect::<Vec<_>>() {
        crowd.world.set_absorbs(id, None).unwrap();
    }
    crowd
}

/// All that an event tells but the id, which a shot has only once it is fired.
fn told(it: &Event) -> impl PartialEq + std::fmt::Debug + use<> {
    let what = (it.event_type(), it.ended(), it.kind(), it.tag(), it.other(), it.other_tag());
    (what, it.time(), it.position(), it.contact_point(), it.velocity(), it.normal())
}

/// Flies the world for as long as the predictions last, and compares every bit.
fn fly(mut world: World, sheets: Option<&[Sheet]>, shots: &[(ShotId, Prediction)], seed: u64) {
    let mut events = Vec::new();
    let last_tick =
        |it: &Prediction, rate: f64| ((it.start_time() + it.duration()) * rate - 1e-9).ceil();
    let ends: Vec<u64> =
        shots.iter().map(|it| last_tick(&it.1, world.tick_rate()) as u64).collect();
    for _ in world.tick()..=*ends.iter().max().unwrap() {
        match sheets {
            Some(sheets) => Sheet::step(sheets, &mut world).unwrap(),
            None => world.step(),
        }
        events.extend_from_slice(world.events());
        for ((id, prediction), &end) in shots.iter().zip(&ends) {
            let Some(flown) = world.shot(*id).ok().filter(|_| world.tick() <= end) else {
                continue;
            };
            let time = world.time() - prediction.start_time();
            // A sliding shot has a contact within rounding of the tick's end.
            let [first, last] =
                [-1e-12, 1e-12].map(|by| prediction.times().partition_point(|&it| it < time + by));
            let points = &prediction.points()[first..last];
            assert!(points.contains(&flown.position), "seed {seed}: {points:?} for {flown:?}");
            if world.tick() == end && !prediction.has_ended() {
                let mut foreseen = *prediction.end();
                foreseen.id = *id;
                assert_eq!(foreseen, flown, "seed {seed}");
                assert_eq!(prediction.report(), world.flight_report(*id).ok().as_ref());
            }
        }
    }
    for ((id, prediction), &end) in shots.iter().zip(&ends) {
        let counts = |it: &&Event| it.shot() == *id && (it.tick() < end || prediction.has_ended());
        let flown: Vec<_> = events.iter().filter(counts).map(told).collect();
        assert_eq!(prediction.events().iter().map(told).collect::<Vec<_>>(), flown, "seed {seed}");
    }
}

fn live_shots(crowd: &Crowd) -> Vec<ShotId> {
    crowd.kinds.iter().flat_map(|&kind| crowd.world.shots(kind).unwrap()).collect()
}

#[test]
fn live_resting_and_stuck_shots_fly_as_predicted() {
    let (mut resting, mut stuck) = (0, 0);
    for seed in 0..12 {
        let crowd = any_crowd(seed);
        let (world, hash) = (&crowd.world, crowd.world.hash());
        let shots = live_shots(&crowd).into_iter().map(|id| {
            let state = world.shot(id).unwrap();
            stuck += u32::from(state.stuck_in.is_some());
            resting += u32::from(state.is_resting && state.stuck_in.is_none());
            (id, world.predict_shot(id, 1.5).unwrap())
        });
        let shots: Vec<_> = shots.collect();
        assert_eq!(world.hash(), hash);
        fly(crowd.world, None, &shots, seed);
    }
    assert!(resting > 10 && stuck > 10, "{resting} resting and {stuck} stuck");
}

#[test]
fn shots_that_rattle_in_a_room_of_any_shape_fly_as_predicted() {
    let mut bounces = 0;
    for ((_, build), seed) in ROOMS.into_iter().cycle().zip(0..100) {
        let dice = &mut Dice(seed);
        let center = dice.pick(&[O, X * 300.0, X * 3e6 - Y * 2e5]);
        let Room { walls, is_flat, .. } = build(dice, center);
        let (mut world, kind) =
            range(earth().dimensions(if is_flat { 2 } else { 3 }), any_kind(dice));
        walls.into_iter().for_each(|wall| _ = world.add_obstacle(wall).unwrap());
        let shots = [(); 5].map(|()| {
            let speed = dice.pick(&[0.01, 1.0, 8.0, 200.0]);
            let shot = Shot::new(kind, center + dice.vector(0.5), dice.vector(speed));
            let prediction = world.predict(&shot, 3.0).unwrap();
            bounces += prediction.events().len();
            (world.fire(shot).unwrap(), prediction)
        });
        fly(world, None, &shots, seed);
    }
    assert!(bounces > 2000, "{bounces}");
}

#[test]
fn shots_fired_now_or_later_fly_as_predicted() {
    for seed in 20..32 {
        let mut crowd = any_crowd(seed);
        let shots = [(); 100].map(|()| crowd.any_shot());
        let (mut world, wait) = (crowd.world, seed % 3 * 17);
        let predict = |shot| world.predict_from(world.tick() + wait, shot, 2.0).unwrap();
        let predictions: Vec<_> = shots.iter().map(predict).collect();
        if wait == 0 {
            assert!(world.predict_all(&shots, 2.0).unwrap() == predictions, "seed {seed}");
        }
        world.step_ticks(wait).unwrap();
        let ids = shots.map(|shot| world.fire(shot).unwrap());
        fly(world, None, &ids.into_iter().zip(predictions).collect::<Vec<_>>(), seed);
    }
}

#[test]
fn shots_fly_as_predicted_through_the_games_colliders() {
    let mut touches = 0;
    for seed in 40..48 {
        let mut crowd = any_crowd(seed);
        let (unfired, live) = ([(); 50].map(|()| crowd.any_shot()), live_shots(&crowd));
        let mut world = crowd.world;
        let forecast = world.begin_prediction(&unfired, &live, 1.5).unwrap();
        let predictions = Sheet::predict(&SHEETS, forecast).unwrap();
        let events = predictions.iter().flat_map(Prediction::events);
        touches += events.filter(|it| matches!(it.other(), Some(ColliderId::Game(_)))).count();
        let ids = unfired.map(|shot| world.fire(shot).unwrap()).into_iter().chain(live);
        fly(world, Some(&SHEETS), &ids.zip(predictions).collect::<Vec<_>>(), seed);
    }
    assert!(touches > 200, "{touches}");
}

#[test]
fn a_forecast_that_is_refused_or_left_unanswered_is_a_plain_prediction() {
    let mut crowd = any_crowd(1);
    let shots = [(); 40].map(|()| crowd.any_shot());
    let mut forecast = crowd.world.begin_prediction(&shots, &[], 1.0).unwrap();
    forecast.reply(&[]).unwrap();
    assert_eq!(forecast.reply(&[GameHit::new(0, 1, f64::NAN, Y)]).unwrap_err().field(), "fraction");
    assert!(forecast.finish() == crowd.world.predict_all(&shots, 1.0).unwrap());
}

#[test]
fn a_long_prediction_meets_a_target_that_comes_from_afar() {
    let (mut world, kind) = range(space(), Kind::new());
    world.add_target(Target::sphere(1001.0 * X, 1.0).velocity(-9.0 * X)).unwrap();
    let prediction = world.predict(&Shot::new(kind, O, X), 200.0).unwrap();
    assert_near!(prediction.first_hit().unwrap().time(), 100.0);
    assert_near!(prediction.duration(), 100.0);
}

#[test]
fn a_parabola_is_read_by_time_and_by_plane() {
    let (mut world, kind) = range(earth(), Kind::new());
    world.add_obstacle(Obstacle::plane(-15.0 * Y, Y)).unwrap();
    run(&mut world, 1.0);
    let lob = world.predict(&Shot::new(kind, O, 3.0 * X + 10.0 * Y).fraction(0.3), 9.0).unwrap();
    assert_near!(lob.start_time(), 1.005);
    assert_near!(lob.duration(), 3.0);
    assert!(lob.has_ended() && lob.rest().is_none());
    for t in [0.0, 0.001, 0.777, 2.9] {
        let moment = lob.at(t).unwrap();
        // A tick's chord is at most g dt² / 8 under the arc.
        assert_near!(moment.position, 3.0 * t * X + (10.0 - 5.0 * t) * t * Y, 4e-4);
        assert_near!(moment.velocity, 3.0 * X + (10.0 - 10.0 * t) * Y);
    }
    assert_eq!([-0.1, 3.1, f64::NAN].map(|t| lob.at(t)), [None; 3]);
    // 10t − 5t² = height
    for (height, expected) in [(3.75, &[0.5, 1.5][..]), (0.0, &[2.0]), (5.1, &[])] {
        let crossings: Vec<_> = lob.crossings(height * Y, Y).unwrap().collect();
        assert_eq!(crossings.len(), expected.len());
        for (crossing, &t) in crossings.iter().zip(expected) {
            assert_near!(crossing.time, t);
            assert_near!(crossing.position, 3.0 * t * X + height * Y, 4e-4);
        }
    }
}

#[test]
fn the_time_of_a_hit_is_within_the_prediction() {
    let (mut world, kind) = range(space().tick_rate(1.0), Kind::new());
    world.add_obstacle(Obstacle::plane(X, -X)).unwrap();
    for speed in 1..40 {
        let path = world.predict(&Shot::new(kind, O, f64::from(speed) * X), 2.0).unwrap();
        assert_near!(path.position_at(path.first_hit().unwrap().time()).unwrap(), X);
    }
}

#[test]
fn a_slide_comes_to_rest_where_friction_says() {
    let (mut world, kind) = range(earth(), Kind::new().bounce(Bounce::new(0.0).friction(0.5)));
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    let shot = Shot::new(kind, O, 5.0 * X);
    assert_eq!(world.predict(&shot, 0.5).unwrap().rest(), None);
    // v / μg and v² / 2μg
    let rest = world.predict(&shot, 3.0).unwrap().rest().unwrap();
    assert_near!(rest.time, 1.0, 0.02);
    assert_near!(rest.position, 2.5 * X, 0.01);
    let shot = world.fire(shot).unwrap();
    run(&mut world, 2.0);
    let lying = world.predict_shot(shot, 1.0).unwrap().rest().unwrap();
    assert_eq!((lying.time, lying.position), (0.0, rest.position));
}

#[test]
fn dots_are_evenly_spaced_along_the_path_through_a_bounce() {
    let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(0.5)));
    world.add_obstacle(Obstacle::plane(4.0 * X, -X)).unwrap();
    let path = world.predict(&Shot::new(kind, O, 8.0 * X), 1.0).unwrap();
    assert_near!(path.length(), 6.0);
    let cases: [(_, &[f64]); 4] = [
        (path.evenly_spaced(5), &[0.0, 1.5, 3.0, 3.5, 2.0]),
        (path.evenly_spaced(1), &[0.0]),
        (path.evenly_spaced(0), &[]),
        (path.every(2.5), &[0.0, 2.5, 3.0]),
    ];
    for (dots, expected) in cases {
        let dots = dots.unwrap();
        assert_eq!(dots.len(), expected.len());
        dots.iter().zip(expected).for_each(|(&dot, &x)| assert_near!(dot, x * X));
    }
    let instant = world.predict(&Shot::new(kind, Y, X), 0.0).unwrap();
    assert_eq!(
        (instant.evenly_spaced(2).unwrap(), instant.position_at(0.0)),
        (vec![Y; 2], Some(Y))
    );
}

#[test]
fn bad_requests_are_refused_by_their_field() {
    let (mut world, kind) = range(space(), Kind::new());
    world.step();
    let shot = Shot::new(kind, O, X);
    let path = world.predict(&shot, 1.0).unwrap();
    for (field, error) in [
        ("seconds", world.predict(&shot, f64::NAN).err()),
        ("seconds", world.predict(&shot, 1e9).err()),
        ("seconds", world.predict_all(&[shot; 100], 1e4).err()),
        ("tick", world.predict_from(0, &shot, 1.0).err()),
        ("fraction", world.predict(&shot.fraction(1.0), 1.0).err()),
        ("normal", path.crossings(O, O).err()),
        ("count", path.evenly_spaced(usize::MAX).err()),
        ("spacing", path.every(1e-12).err()),
    ] {
        assert_eq!(error.unwrap().field(), field);
    }
}

#[test]
fn balls_on_coarse_and_fine_meshes_fly_as_predicted_far_from_the_origin() {
    let mut bounces = 0;
    for seed in 0..16 {
        let dice = &mut Dice(seed);
        let (cell, cells) = ([0.05, 0.4, 3.0, 500.0][seed as usize % 4], 24u32);
        // The mesh is either moved there, or has its vertices there.
        let far = [0.0, 3e3, 1e5, 2e7][seed as usize / 4] * X;
        let (inside, moved) = if far.x < 1e6 && seed % 3 == 0 { (far, O) } else { (O, far) };
        let corner = |index: u32| {
            let [x, z] = [index % (cells + 1), index / (cells + 1)].map(|it| f64::from(it) - 12.0);
            inside + (x * X + z * Z + dice.between(-0.1, 0.1) * Y) * cell
        };
        let vertices: Vec<_> = (0..(cells + 1).pow(2)).map(corner).collect();
        let firsts = (0..cells * cells).map(|quad| quad + quad / cells);
        let halves = |a| [[a, a + cells + 1, a + 1], [a + 1, a + cells + 1, a + cells + 2]];
        let mesh = Mesh::new(vertices, firsts.flat_map(halves)).unwrap();
        let ball = Kind::new().radius(0.03).bounce(Bounce::new(0.6).friction(0.3).ball(true));
        let (mut world, ball) = range(WorldDef::default(), ball);
        world.add_obstacle(Obstacle::mesh(mesh).position(moved)).unwrap();
        let shots = [(); 20].map(|()| {
            let shot = Shot::new(ball, far + (0.1 * cell + 0.3) * Y, dice.vector(cell.min(4.0)));
            let prediction = world.predict(&shot, 5.0).unwrap();
            bounces += prediction.events().len();
            (world.fire(shot).unwrap(), prediction)
        });
        fly(world, None, &shots, seed);
    }
    assert!(bounces > 1000, "{bounces}");
}
