//! Shots that are fired late or sent between worlds, and the rollback check.

use quarrel::*;
use quarrel_cross::{Crowd, Dice};

use crate::range::{events_of, range};

fn with_history() -> WorldDef {
    WorldDef::default().history_ticks(40)
}

/// Changes the colliders and the wind in every way, by `dice` alone.
fn stir(world: &mut World, dice: &mut Dice) {
    let ids: Vec<ColliderId> = world.colliders().skip(2).map(|it| it.id).collect();
    let (id, spot) = (dice.pick(&ids), dice.vector(12.0) + glam::DVec3::Y * 8.0);
    match dice.between(0.0, 7.0) as u32 {
        0 => world.set_wind(dice.vector(15.0)).unwrap(),
        1 => world.place(id, Pose::at(spot).velocity(dice.vector(9.0))).unwrap(),
        2 => world.move_to(id, spot).unwrap(),
        3 => world.remove_collider(id).unwrap(),
        4 => drop(world.add_target(Target::sphere(spot, 3.0).body(1)).unwrap()),
        5 => drop(world.add_obstacle(Obstacle::sphere(spot, 3.0)).unwrap()),
        _ => world.set_layers(id, dice.pick(&[0, 1, 3])).unwrap(),
    }
}

/// The crowd's level and kinds, with room for one shot, so that emitters and releases add none.
fn level(seed: u64) -> (World, Vec<KindId>) {
    let Crowd { mut world, kinds, .. } = Crowd::seeded(with_history(), 0, seed).unwrap();
    (1..=world.emitter_count() as u64).for_each(|it| {
        world.remove_emitter(EmitterId::from_bits(it).unwrap()).unwrap();
    });
    (world, kinds)
}

#[test]
fn a_late_shot_is_the_shot_fired_on_time() {
    let mut eventful = 0;
    for seed in 0..12 {
        let (start, kinds) = level(seed);
        let mut dice = Dice(seed);
        for &kind in &kinds {
            let (mut prompt, mut late) = (start.clone(), start.clone());
            let targets = start.colliders().filter_map(|it| match it.id {
                ColliderId::Target(target) => Some(target),
                _ => None,
            });
            let goal = dice.pick(&targets.collect::<Vec<_>>());
            let from = dice.vector(6.0) + glam::DVec3::Y * 10.0;
            let shot = Shot::new(kind, from, dice.vector(30.0)).goal(goal).tag(7);
            let shot = shot.fraction(dice.pick(&[0.0, 0.3]));

            let (id, mut events) = (prompt.fire(shot).unwrap(), Vec::new());
            for tick in 0..40 {
                prompt.step();
                late.step();
                events.extend(events_of(id, &prompt));
                for world in [&mut prompt, &mut late] {
                    let mut same = Dice(dice.0 + tick);
                    (0..3).for_each(|_| stir(world, &mut same));
                    if tick == 25 && seed % 2 == 0 {
                        _ = world.remove_collider(goal);
                    }
                }
            }
            let flight = late.fire_late(shot, 40).unwrap();
            assert_eq!((flight.end().id, flight.events()), (id, &events[..]), "{seed} {kind:?}");
            eventful += usize::from(!events.is_empty());
            if !flight.has_ended() {
                assert_eq!(late.shot(id), prompt.shot(id), "seed {seed}");
                prompt.step_ticks(30).unwrap();
                late.step_ticks(30).unwrap();
                assert_eq!(events_of(id, &late), events_of(id, &prompt));
            }
            assert_eq!(late.shot(id), prompt.shot(id));
        }
    }
    assert!(eventful > 50, "{eventful}");
}

/// A world keeps the colliders of its latest look into the past. A clone starts without.
#[test]
fn a_late_shot_does_not_depend_on_the_late_shots_before_it() {
    let mut eventful = 0;
    for seed in 0..6 {
        let ((mut world, kinds), dice) = (level(seed), &mut Dice(seed));
        world.step_ticks(12).unwrap();
        let mut saved = world.snapshot();
        for _ in 0..60 {
            match dice.between(0.0, 8.0) as u32 {
                0 => saved = world.snapshot(),
                1 => world.restore(&saved),
                _ => (0..dice.pick(&[0, 1, 4])).for_each(|_| stir(&mut world, dice)),
            }
            world.step();
            let targets = world.colliders().filter_map(|it| it.id.target());
            let from = dice.vector(6.0) + glam::DVec3::Y * 10.0;
            let shot = Shot::new(kinds[0], from, dice.vector(90.0)).lifetime(0.3);
            let owner = dice.pick(&Vec::from_iter(targets.map(Some).chain([None])));
            let (shot, ticks) = (owner.map_or(shot, |it| shot.owner(it)), dice.pick(&[1, 5, 12]));
            let mut fresh = world.clone();
            let flight = world.fire_late(shot, ticks);
            assert_eq!(flight, fresh.fire_late(shot, ticks), "seed {seed}");
            assert!(world.colliders().eq(fresh.colliders()) && world.hash() == fresh.hash());
            eventful += usize::from(flight.is_ok_and(|it| it.first_hit().is_some()));
        }
    }
    assert!(eventful > 30, "{eventful}");
}

#[test]
fn a_late_shot_hits_where_the_target_stood() {
    let (mut world, bolt) = range(with_history(), Kind::new().gravity_scale(0.0));
    let runner = world.add_target(Target::sphere([10.0, 0.0], 0.5)).unwrap();
    for tick in 0..100 {
        world.move_to(runner, [10.0, f64::from(tick.max(92) - 92)]).unwrap();
        world.step();
    }
    let shot = Shot::new(bolt, [0.0, 0.0], [300.0, 0.0]);
    assert!(world.predict(&shot, 1.0).unwrap().events().is_empty());
    let flight = world.fire_late(shot, 10).unwrap();
    // 9.5 m at 300 m/s, from tick 90 on.
    assert_near!(flight.events()[0].time(), 1.5 + 9.5 / 300.0, 1e-6);
    assert_eq!((flight.events()[0].target(), world.shot_count()), (Some(runner), 0));
    assert_eq!(world.collider(runner).unwrap().position.y, 7.0);
}

#[test]
fn a_refused_late_shot_changes_nothing() {
    let (mut world, bolt) = range(with_history().max_shots(1), Kind::new());
    let shot = Shot::new(bolt, [0.0, 0.0], [1.0, 0.0]);
    world.step_ticks(5).unwrap();
    let passer_by = world.add_target(Target::sphere([9.0, 0.0], 1.0)).unwrap();
    world.remove_collider(passer_by).unwrap();
    world.set_wind([1.0, 0.0]).unwrap();
    let refusal = |world: &mut World, shot, ticks| {
        let hash = world.hash();
        let error = world.fire_late(shot, ticks).unwrap_err();
        assert_eq!(world.hash(), hash);
        error.field()
    };
    assert_eq!(refusal(&mut world, shot, 6), "ticks");
    assert_eq!(refusal(&mut world, shot.owner(passer_by), 3), "owner");
    assert_eq!(refusal(&mut world, shot.spin([f64::NAN, 0.0]), 3), "spin");
    world.step_ticks(50).unwrap();
    assert_eq!(refusal(&mut world, shot, 41), "ticks");
    world.fire(shot).unwrap();
    assert_eq!(refusal(&mut world, shot, 3), "max_shots");
    let endless = World::new(WorldDef::default().history_ticks(u64::MAX));
    assert_eq!(endless.unwrap_err().field(), "history_ticks");
}

#[test]
fn an_imported_shot_goes_on_as_it_would_have() {
    let mut crowd = Crowd::new(with_history(), 250).unwrap();
    (0..70).for_each(|_| crowd.play_tick().unwrap());
    let Crowd { world: mut server, kinds, .. } = crowd;
    let shots: Vec<ShotId> = kinds.iter().flat_map(|&kind| server.shots(kind).unwrap()).collect();
    for (&shot, tag) in shots.iter().zip(1 << 40..) {
        server.change_shot(shot, ShotChange::new().tag(tag)).unwrap();
    }
    let messages: Vec<_> = shots.iter().map(|&it| server.export_shot(it).unwrap()).collect();
    let mut client = server.clone();
    for &shot in &shots {
        client
            .change_shot(
                shot,
                ShotChange::new()
                    .position([0.0, 50.0])
                    .velocity([0.0, 0.0])
                    .lifetime(9.0)
                    .kind(kinds[0]),
            )
            .unwrap();
    }
    server.step_ticks(9).unwrap();
    client.step_ticks(9).unwrap();
    for (&shot, message) in shots.iter().zip(&messages) {
        let flight = client.import_shot(message, 9).unwrap();
        assert_eq!(flight.events(), events_of(shot, &server));
        assert_eq!(client.shot(shot), server.shot(shot));
    }
}

#[test]
fn an_imported_shot_finds_its_goal_by_tag_in_a_world_with_another_clock() {
    let missile = Kind::new().steer(Homing::new(3.0)).when_lost(Lost::Burst);
    let (mut server, kind) = range(WorldDef::default(), missile);
    let (mut client, mut stranger) = (server.clone(), server.clone());
    let drone = Target::sphere([20.0, 10.0], 0.5).tag(4);
    let goal = server.add_target(drone.clone()).unwrap();
    server.step_ticks(500).unwrap();
    let shot = server.fire(Shot::new(kind, [0.0, 0.0], [30.0, 0.0]).goal(goal).tag(9)).unwrap();
    let message = server.export_shot(shot).unwrap();

    client.add_target(Target::sphere([20.0, -10.0], 0.5).tag(5)).unwrap();
    client.add_target(drone).unwrap();
    for world in [&mut client, &mut stranger, &mut server] {
        world.import_shot(&message, 0).unwrap();
        assert_eq!(world.shot_count(), 1);
        world.step_ticks(120).unwrap();
    }
    let (here, there) = (client.events()[0], server.events()[0]);
    assert_eq!((here.other_tag(), here.position()), (4, there.position()));
    assert_eq!(
        (stranger.events()[0].event_type(), stranger.events()[0].tick()),
        (EventType::Burst, 0)
    );
}

#[test]
fn a_refused_import_changes_nothing() {
    let (mut world, kind) = range(WorldDef::default(), Kind::new());
    let shot = Shot::new(kind, [0.0, 0.0], [1.0, 0.0]).tag(3);
    let first = world.fire(shot).unwrap();
    let message = world.export_shot(first).unwrap();
    world.fire(shot).unwrap();
    let hash = world.hash();
    assert_eq!(world.export_shot(first).unwrap_err().field(), "tag");
    let mut slower = range(WorldDef::default().tick_rate(30.0), Kind::new()).0;
    assert_eq!(slower.import_shot(&message, 0).unwrap_err().field(), "tick_rate");
    let snapshot = world.snapshot().to_bytes();
    for (bytes, ticks, field) in [
        (&message[..], 0, "tag"),
        (&message, 1, "ticks"),
        (&message[..40], 0, "shot"),
        (&snapshot, 0, "shot"),
    ] {
        assert_eq!(world.import_shot(bytes, ticks).unwrap_err().field(), field);
    }
    assert_eq!(world.hash(), hash);
    let mut empty = World::new(WorldDef::default()).unwrap();
    assert_eq!(empty.import_shot(&message, 0).unwrap_err().field(), "kind");
}

#[test]
fn the_history_is_stored_and_late_shots_are_recorded() {
    let ((mut world, kinds), mut dice) = (level(5), Dice(5));
    for _ in 0..60 {
        (0..3).for_each(|_| stir(&mut world, &mut dice));
        world.step();
    }
    let mut loaded =
        World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    world.start_recording(1 << 24).unwrap();
    for &kind in &kinds {
        let shot = Shot::new(kind, [0.0, 9.0], dice.vector(20.0));
        let [flight, _] = [&mut world, &mut loaded].map(|it| it.fire_late(shot, 40).unwrap());
        if let Ok(message) = world.export_shot(flight.end().id) {
            world.import_shot(&message, 7).unwrap();
            loaded.import_shot(&message, 7).unwrap();
        }
    }
    assert_eq!(loaded.hash(), world.hash());
    let recording = Recording::from_bytes(&world.stop_recording().unwrap().to_bytes()).unwrap();
    assert_eq!(
        (recording.replay().divergence, recording.replay().world.hash()),
        (None, world.hash())
    );
}

#[test]
fn a_rollback_restores_the_history() {
    let ((mut world, kinds), mut dice) = (level(3), Dice(3));
    let mut check = RollbackCheck::new(5).unwrap();
    for _ in 0..60 {
        let divergence = check.play(&mut world, &mut dice, |world, dice| {
            (0..3).for_each(|_| stir(world, dice));
            let shot = Shot::new(dice.pick(&kinds), [0.0, 9.0], dice.vector(40.0));
            world.fire_late(shot, world.tick().min(12))?;
            world.step_ticks(1)
        });
        assert_eq!(divergence, Ok(None));
    }
}

#[test]
fn the_check_passes_the_crowd() {
    let mut crowd = Crowd::new(WorldDef::default(), 100).unwrap();
    let (mut world, mut check) = (crowd.world.clone(), RollbackCheck::new(3).unwrap());
    let expected = crowd.clone().hash_after(45).unwrap();
    for _ in 0..45 {
        let divergence = check.play(&mut world, &mut crowd, |world, crowd| {
            std::mem::swap(world, &mut crowd.world);
            let outcome = crowd.play_tick();
            std::mem::swap(world, &mut crowd.world);
            outcome
        });
        assert_eq!(divergence, Ok(None));
    }
    assert_eq!(world.hash(), expected);
}

#[test]
fn the_check_names_the_tick_and_shot_of_state_that_is_not_saved() {
    let (mut world, bullet) = range(WorldDef::default(), Kind::new());
    world.fire(Shot::new(bullet, [0.0, 0.0], [1.0, 0.0])).unwrap();
    let (mut check, mut unsaved_speed, mut culprit) = (RollbackCheck::new(4).unwrap(), 0.0, None);
    let mut found = Vec::new();
    for _ in 0..20 {
        let divergence = check.play(&mut world, &mut (), |world, ()| {
            if world.tick() == 9 {
                unsaved_speed += 1.0;
                culprit = Some(world.fire(Shot::new(bullet, [0.0, 0.0], [unsaved_speed, 0.0]))?);
            }
            world.step_ticks(1)
        });
        found.extend(divergence.unwrap().map(|it| (it.tick, it.shot)));
    }
    assert_eq!((found, world.tick()), (vec![(9, culprit)], 20));
    assert_eq!(RollbackCheck::<()>::new(0).unwrap_err().field(), "depth");
}
