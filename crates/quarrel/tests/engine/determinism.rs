//! The same bits at every instruction set and thread count, alone or in a crowd, and after a restore.

use quarrel::*;
use quarrel_cross::Crowd;

use crate::range::*;

#[test]
fn every_instruction_set_gives_the_same_hash() {
    let usual = WorldDef::default();
    for def in [usual, usual.dimensions(2).air_thins(true), usual.stepper(Stepper::Godot)] {
        let hashes: Vec<u64> = Simd::available()
            .map(|simd| {
                let mut crowd = Crowd::new(def, 700).unwrap();
                crowd.world.set_simd(simd).unwrap();
                crowd.hash_after(90).unwrap()
            })
            .collect();
        assert!(hashes.iter().all(|&hash| hash == hashes[0]), "{hashes:x?}");
    }
}

#[cfg(feature = "threads")]
#[test]
fn every_thread_count_gives_the_same_hash_and_events() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for most_events in [100, 1 << 20] {
        let crowd = Crowd::new(WorldDef::default().max_events(most_events), 40_000).unwrap();
        let play = |threads| {
            let mut crowd = crowd.clone();
            crowd.world.set_threads(threads);
            let ticks = (0..6).map(|_| {
                crowd.play_tick().unwrap();
                (crowd.world.hash(), crowd.world.events().to_vec(), crowd.world.dropped_events())
            });
            ticks.collect::<Vec<_>>()
        };
        let alone = play(1);
        assert!(alone.iter().all(|(_, events, _)| !events.is_empty()));
        for threads in [2, 3, 4] {
            assert!(pool.install(|| play(threads)) == alone, "{threads} threads");
        }
        assert!(play(0) == alone, "from outside a pool");
    }
}

#[test]
fn a_shot_alone_in_a_copy_flies_as_it_does_in_the_crowd() {
    let mut crowd = Crowd::new(WorldDef::default(), 600).unwrap();
    (0..10).for_each(|_| crowd.play_tick().unwrap());
    let Crowd { mut world, kinds, .. } = crowd;
    let shots: Vec<ShotId> = kinds.iter().flat_map(|&kind| world.shots(kind).unwrap()).collect();
    let before = world.clone();
    world.step_ticks(150).unwrap();
    for &shot in shots.iter().step_by(5) {
        let mut copy = before.clone();
        shots.iter().filter(|&&other| other != shot).for_each(|&it| copy.remove_shot(it).unwrap());
        copy.step_ticks(150).unwrap();
        assert_eq!(copy.shot(shot), world.shot(shot));
        assert_eq!(events_of(shot, &copy), events_of(shot, &world));
    }
}

#[test]
fn rolling_back_and_playing_again_gives_the_same_hash_and_events() {
    let mut crowd = Crowd::new(WorldDef::default(), 300).unwrap();
    // It starts as another world altogether, and runs ahead each time with caches of its own.
    let mut other =
        Crowd::new(WorldDef::default().dimensions(2).tick_rate(25.0), 50).unwrap().world;
    let mut snapshot = other.snapshot();
    for _ in 0..100 {
        other.step_ticks(5).unwrap();
        crowd.world.snapshot_into(&mut snapshot);
        other.restore(&snapshot);
        assert_eq!((other.hash(), other.events()), (crowd.world.hash(), &[][..]));
        other.step();
        crowd.world.step();
        assert_eq!((other.hash(), other.events()), (crowd.world.hash(), crowd.world.events()));
        crowd.play_tick().unwrap();
    }
}

#[test]
fn worlds_that_have_parted_take_each_others_colliders() {
    type Change = fn(&mut World, TargetId, f64) -> Result<()>;
    let changes: [Change; 5] = [
        |_, _, _| Ok(()),
        |world, id, x| world.move_to(id, [x, 0.0]),
        |world, id, x| world.set_layers(id, x as u32),
        |world, id, _| world.remove_collider(id),
        |world, _, x| world.add_target(Target::sphere([x, 9.0], 1.0)).map(drop),
    ];
    for (ours, theirs) in changes.into_iter().flat_map(|ours| changes.map(|it| (ours, it))) {
        let mut world = World::new(WorldDef::default()).unwrap();
        let id = world.add_target(Target::sphere([0.0, 0.0], 1.0)).unwrap();
        let mut snapshot = world.snapshot();
        let mut other = World::from_snapshot(&snapshot);
        // The second time, they part from a restore.
        for x in [2.0, 4.0] {
            let start = world.snapshot();
            other.restore(&start);
            ours(&mut world, id, x).unwrap();
            theirs(&mut other, id, x + 1.0).unwrap();
            world.snapshot_into(&mut snapshot);
            other.restore(&snapshot);
            assert_eq!(other.snapshot().to_bytes(), world.snapshot().to_bytes());
            world.restore(&start);
        }
    }
}

#[test]
fn the_crowd_has_events_of_every_type() {
    use EventType::*;
    for dimensions in [2, 3] {
        let mut crowd = Crowd::new(WorldDef::default().dimensions(dimensions), 700).unwrap();
        let mut missing = vec![Hit, Bounce, Rest, Expire, Exit, Stick, Sense, Burst];
        for _ in 0..90 {
            crowd.play_tick().unwrap();
            missing.retain(|&it| crowd.world.events().iter().all(|event| event.event_type() != it));
        }
        assert_eq!(missing, []);
    }
}

#[test]
fn the_hash_tells_one_bit_of_velocity_apart() {
    let hash = |speed: f32| {
        let (mut world, kind) = crate::range::range(WorldDef::default(), Kind::new());
        world.fire(Shot::new(kind, [0.0, 0.0], [speed, 0.0])).unwrap();
        world.hash()
    };
    assert_ne!(hash(1.0), hash(1f32.next_up()));
}

#[test]
fn a_shot_that_an_obstacle_has_pushed_does_not_depend_on_caches() {
    let ball = Kind::new().radius(0.1).interpolate(true).bounce(Bounce::new(0.0).friction(1.0));
    let (mut world, ball) = range(earth(), ball);
    let floor = world.add_obstacle(Obstacle::cuboid(-Y, [9.0, 2.0, 9.0])).unwrap();
    let shot = world.fire(Shot::new(ball, 0.2 * Y, O)).unwrap();
    run(&mut world, 1.0);
    world.place(floor, Pose::at(-0.95 * Y)).unwrap();
    world.step();
    for _ in 0..20 {
        let mut fresh = World::from_snapshot(&world.snapshot());
        fresh.step();
        world.step();
        assert_eq!(fresh.hash(), world.hash());
    }
    assert!(world.shot(shot).unwrap().is_resting);
    // The floor's top is at 0.05, and a ball at rest is drawn in one place all through a tick.
    assert_near!(
        f64::from(world.instances(ball, 0.0).unwrap().next().unwrap().position.y),
        0.15,
        1e-3
    );
}
