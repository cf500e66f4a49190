//! Firing, casting and moving in bulk, against doing so one by one.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::{Crowd, Dice};

use crate::range::*;

#[test]
fn a_batch_of_casts_gives_what_each_gives_alone() {
    for (dimensions, count) in [(2, 300), (3, 1), (3, 300), (3, 9000)] {
        let def = WorldDef::default().dimensions(dimensions);
        let (mut crowd, dice) = (Crowd::seeded(def, 50, count).unwrap(), &mut Dice(count));
        (0..20).for_each(|_| crowd.play_tick().unwrap());
        let casts: Vec<Cast> = (0..count)
            .map(|_| {
                let (from, length) = (dice.vector(30.0), dice.pick(&[0.0, 2.0, 30.0, 400.0]));
                let cast = Cast::new(from, from + dice.vector(length));
                cast.radius(dice.pick(&[0.0, 0.0, 0.4])).hits(dice.pick(&[1, 2, u32::MAX]))
            })
            .collect();
        let alone: Vec<_> = casts.iter().map(|&it| crowd.world.cast(it).unwrap()).collect();
        assert!(alone.iter().flatten().count() as u64 >= count / 10);
        let mut hits = vec![None; 3];
        for simd in Simd::available() {
            crowd.world.set_simd(simd).unwrap();
            crowd.world.cast_all(&casts, &mut hits).unwrap();
            assert!(hits == alone, "{count} casts in {dimensions}D with {simd:?}");
        }
        let bad = [casts[0], Cast::new(O, [f64::NAN, 0.0])];
        assert_eq!(crowd.world.cast_all(&bad, &mut hits).unwrap_err().field(), "to");
        assert!(hits == alone);
    }
}

#[test]
fn a_volley_is_fired_as_its_shots_would_be_one_by_one() {
    let kinds = [Kind::new().lifetime(0.2), Kind::new().radius(0.1).bounce(Bounce::new(0.5))];
    for (seed, (kind, is_recorded)) in
        (0..).zip(kinds.iter().flat_map(|it| [(it, false), (it, true)]))
    {
        let dice = &mut Dice(seed);
        let [(mut bulk, id), (mut single, _)] = [(); 2].map(|()| {
            let (mut world, kind) = range(earth(), kind.clone());
            world.add_obstacle(Obstacle::plane(-4.0 * Y, Y)).unwrap();
            (world, kind)
        });
        if is_recorded {
            bulk.start_recording(1 << 26).unwrap();
        }
        for count in [0, 1, 7, 300, 9000, 40] {
            let options: [fn(Shot) -> Shot; 4] = [
                |it| it,
                |it| it.lifetime(0.1),
                |it| it.fraction(0.5),
                |it| it.carrier_velocity(X),
            ];
            let with_option = dice.pick(&options);
            let like = with_option(Shot::new(id, O, O).tag(5));
            let [positions, velocities] =
                [3.0, 40.0].map(|size| (0..count).map(|_| dice.vector(size)).collect::<Vec<_>>());
            let tags: Vec<u64> = (0..dice.pick(&[0, count])).collect();
            let ids: Vec<_> =
                bulk.fire_like(like, &positions, &velocities, &tags).unwrap().collect();
            assert_eq!(ids.len(), positions.len());
            for (index, fired) in ids.into_iter().enumerate() {
                let shot = with_option(Shot::new(id, positions[index], velocities[index]));
                assert_eq!(single.fire(shot.tag(*tags.get(index).unwrap_or(&5))).unwrap(), fired);
            }
            bulk.step_ticks(8).and_then(|()| single.step_ticks(8)).unwrap();
            assert!(bulk.events() == single.events() && bulk.hash() == single.hash());
            let order = |it: &Event| (it.tick(), it.fraction());
            assert!(bulk.events().iter().map(order).is_sorted());
        }
        if let Some(recording) = bulk.stop_recording() {
            assert_eq!(recording.replay().world.hash(), single.hash());
        }
    }
}

#[test]
fn a_volley_with_one_bad_shot_is_refused_whole() {
    let (mut world, kind) = range(earth().max_shots(50), Kind::new());
    let (like, before) = (Shot::new(kind, O, O), world.snapshot().to_bytes());
    let good = [X; 40];
    let mut bad = good;
    bad[39] = DVec3::NAN;
    let cases: [(_, &[DVec3], &[DVec3], &[u64]); 4] = [
        ("position", &bad, &good, &[]),
        ("velocity", &good, &bad, &[]),
        ("velocities", &good, &good[1..], &[]),
        ("tags", &good, &good, &[1]),
    ];
    for (field, positions, velocities, tags) in cases {
        let error = world.fire_like(like, positions, velocities, tags).map(drop).unwrap_err();
        assert_eq!(error.field(), field);
    }
    assert!(world.fire_like(like, &[X; 51], &[X; 51], &[]).is_err());
    assert!(world.snapshot().to_bytes() == before);
}

/// Lanes take whole registers and single rows the rest, and threads each take a half.
#[test]
fn a_bad_shot_anywhere_in_a_volley_leaves_no_trace() {
    let (dice, pool) =
        (&mut Dice(4), rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    for count in [1, 7, 8, 33, 100, 9001] {
        let (mut world, kind) = range(earth(), Kind::new().max_speed(30.0));
        let (mut single, like) = (world.clone(), Shot::new(kind, O, O));
        let good = Vec::from_iter((0..count).map(|_| dice.vector(40.0)));
        for place in [0, count / 2, count - 1] {
            let mut bad = good.clone();
            bad[place].y = dice.pick(&[f64::NAN, f64::INFINITY, 1e30]);
            pool.install(|| assert!(world.fire_like(like, &bad, &good, &[]).is_err()));
            pool.install(|| assert!(world.fire_like(like, &good, &bad, &[]).is_err()));
        }
        let some = &good[..count.div_ceil(2) + count / 3 + count / 10];
        pool.install(|| {
            assert_eq!(world.fire_like(like, some, some, &[]).unwrap().len(), some.len())
        });
        some.iter().for_each(|&it| _ = single.fire(Shot::new(kind, it, it)).unwrap());
        world.step_ticks(2).and_then(|()| single.step_ticks(2)).unwrap();
        assert_eq!(world.hash(), single.hash(), "{count} shots");
    }
}

#[test]
fn a_crowd_is_moved_alike_in_a_batch_one_by_one_and_by_poses() {
    let play = |way: u32| {
        let (mut world, kind) = range(space().dimensions(2), Kind::new().radius(0.1).pierce(9));
        let dice = &mut Dice(4);
        let mut places = Vec::from_iter((0..60).map(|_| dice.vector(8.0).with_z(0.0)));
        let ids = Vec::from_iter(
            places.iter().map(|&place| world.add_target(Target::sphere(place, 0.5)).unwrap()),
        );
        let mut events = Vec::new();
        for _ in 0..80 {
            // Some stand for a tick, and some leap.
            for place in &mut places {
                *place += dice.vector(1.0).with_z(0.0) * dice.pick(&[0.0, 0.05, 0.05, 0.05, 3.0]);
            }
            match way {
                0 => world.move_all(&ids, &places).unwrap(),
                1 => ids.iter().zip(&places).for_each(|(&id, &to)| world.move_to(id, to).unwrap()),
                _ => world.pose_all(&ids, &places, &[0.0; 60]).unwrap(),
            }
            let [from, velocity] = [8.0, 20.0].map(|reach| dice.vector(reach).with_z(0.0));
            world.fire(Shot::new(kind, from, velocity)).unwrap();
            world.step();
            events.extend_from_slice(world.events());
            for (&id, &place) in ids.iter().zip(&places) {
                assert!(world.collider(id).unwrap().position.distance(place) < 1e-12);
            }
        }
        // A move that is far too long is refused, although the last was a usual one.
        assert_eq!(world.move_to(ids[0], X * 1e8).unwrap_err().field(), "position");
        (world.hash(), events)
    };
    let [batch, single, posed] = [0, 1, 2].map(play);
    assert!(batch.1.len() > 100 && batch == single && batch == posed);
}

/// A nose means nothing to these kinds, but a shot that has one is fired the long way.
#[test]
fn a_shot_that_is_fired_straight_into_its_columns_is_like_any_other() {
    let kinds = [
        Kind::new().penetration(1.0),
        Kind::new().max_distance(9.0).lifetime(2.0),
        Kind::new().pierce(2).rehit_time(0.1),
        Kind::new().bounce(Bounce::new(0.5)),
        Kind::new().keeps_age(true),
        Kind::new().tail_time(0.1),
    ];
    for kind in kinds {
        let (mut whole, kind) = range(earth(), kind);
        let (mut singly, mut together) = (whole.clone(), whole.clone());
        let (like, places) =
            (Shot::new(kind, O, X), Vec::from_iter((0..50).map(|it| f64::from(it) * Z)));
        for _ in 0..2 {
            for &place in &places {
                whole.fire(Shot::new(kind, place, X).nose(Y)).unwrap();
                singly.fire(Shot::new(kind, place, X)).unwrap();
            }
            together.fire_like(like, &places, &[X; 50], &[0; 50]).unwrap();
            [&mut whole, &mut singly, &mut together].into_iter().for_each(World::step);
            assert_eq!([singly.hash(), together.hash()], [whole.hash(); 2]);
        }
        let loaded = Snapshot::from_bytes(&together.snapshot().to_bytes()).unwrap();
        together.restore(&loaded);
        assert_eq!(together.hash(), whole.hash());
    }
}
