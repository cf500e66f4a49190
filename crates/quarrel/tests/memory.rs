//! What the engine asks of the allocator. A binary of its own, since it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
    static MOST_HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator as it is, and the counters never allocate.
#[expect(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        MOST_HELD.set(MOST_HELD.get().max(BYTES_HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Keeps about so many shots flying among hills and moving targets, and returns by how much
/// `allocations` rises once the game has warmed up.
fn allocations_in_play(shots: usize, allocations: impl Fn() -> u64) -> u64 {
    let mut world = World::new(WorldDef::default().event_capacity(shots)).unwrap();
    let plain = Kind::new().radius(0.05).drag_coefficient(0.3).lifetime(1.0).capacity(shots);
    let rolling = plain.clone().bounce(Bounce::new(0.4).friction(0.5).ball(true));
    let kinds = [plain.clone(), plain.pierce(2), rolling].map(|it| world.add_kind(it).unwrap());
    let hills = Hills::new([200.0, 200.0]).samples([32, 32]).build().unwrap();
    world.add_obstacle(Obstacle::heightfield(hills)).unwrap();
    let dice = &mut Dice(1);
    let targets = [(); 40].map(|()| {
        let target = Target::sphere(dice.vector(60.0).with_y(20.0), 3.0).velocity(dice.vector(9.0));
        world.add_target(target).unwrap()
    });
    let shard = Kind::new().turn_curve(1.0).lifetime(0.1).capacity(shots).burst_radius(9.0);
    let [shard, spark] = [shard.clone(), shard].map(|it| world.add_kind(it).unwrap());
    world.add_release(shard, EventType::Expire, Pattern::ring(spark, 2)).unwrap();
    let gun = Emitter::new(Pattern::cone(shard, 5, 0.4).spread(0.1), DVec3::ZERO).rate(120.0);
    world.add_emitter(gun.ride(targets[0]).point_at(targets[1])).unwrap();
    let (mut before, mut hits) = (0, 0);
    for tick in 0..100 {
        if tick == 20 {
            (before, hits) = (allocations(), 0);
        }
        while world.shot_count() < shots {
            let position = dice.vector(60.0).with_y(dice.between(12.0, 60.0));
            let shot = Shot::new(dice.pick(&kinds), position, dice.vector(40.0));
            world.fire(shot.owner(dice.pick(&targets)).fraction(dice.between(0.0, 0.9))).unwrap();
        }
        for &target in &targets[..20] {
            let position = world.collider(target).unwrap().position;
            world.move_to(target, position + dice.vector(1.0)).unwrap();
        }
        world.step();
        hits += world.events().iter().filter(|event| event.other().is_some()).count();
    }
    assert!(hits > shots / 20, "{hits} hits");
    assert_ne!(world.shots(spark).unwrap().len(), 0);
    allocations() - before
}

#[test]
fn a_warmed_up_tick_allocates_nothing() {
    assert_eq!(allocations_in_play(2000, || ALLOCATIONS.get()), 0);
}

#[test]
fn shots_that_go_through_a_wall_within_a_tick_allocate_nothing() {
    let mut world = World::new(WorldDef::default().event_capacity(400)).unwrap();
    let kind = world.add_kind(Kind::new().penetration(1.0).lifetime(0.02).capacity(400)).unwrap();
    world.add_obstacle(Obstacle::cuboid([2.0, 0.0, 0.0], [0.2, 9.0, 9.0])).unwrap();
    let allocations = [(); 5].map(|()| {
        (0..100).for_each(|_| _ = world.fire(Shot::new(kind, DVec3::ZERO, 400.0 * DVec3::X)));
        let before = ALLOCATIONS.get();
        world.step();
        let leaves = world.events().iter().filter(|it| it.event_type() == EventType::Leave);
        assert_eq!(leaves.count(), 100);
        ALLOCATIONS.get() - before
    });
    assert_eq!(allocations[3..], [0; 2]);
}

#[cfg(feature = "threads")]
#[test]
fn a_warmed_up_tick_allocates_nothing_in_a_pool() {
    use std::sync::atomic::{AtomicU64, Ordering};

    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    // Asking the threads for their counts allocates, so a count leaves out what asking cost.
    let asking = AtomicU64::new(0);
    let count = || {
        let before = ALLOCATIONS.get();
        let asker = rayon::current_thread_index();
        let counts =
            rayon::broadcast(
                |it| if Some(it.index()) == asker { before } else { ALLOCATIONS.get() },
            );
        counts.iter().sum::<u64>() - asking.fetch_add(ALLOCATIONS.get() - before, Ordering::Relaxed)
    };
    assert_eq!(pool.install(|| allocations_in_play(40_000, count)), 0);
}

fn assert_bytes_of_a_plain_shot(shots: usize, obstacle: Option<Obstacle>) {
    let before = BYTES_HELD.get();
    let mut world = World::new(WorldDef::default()).unwrap();
    world.set_threads(1);
    obstacle.map(|it| world.add_obstacle(it)).transpose().unwrap();
    let kind = Kind::new().radius(0.01).drag_coefficient(0.3).lifetime(9.0).capacity(shots);
    let kind = world.add_kind(kind).unwrap();
    for tag in 0..shots {
        world.fire(Shot::new(kind, DVec3::ZERO, DVec3::X).tag(tag as u64)).unwrap();
    }
    world.step();
    let each = (BYTES_HELD.get() - before) as f64 / shots as f64;
    assert!((24.0..=64.0).contains(&each), "{each} bytes");
}

#[test]
fn a_plain_shot_takes_at_most_64_bytes() {
    assert_bytes_of_a_plain_shot(200_000, None);
    // Among still geometry a shot keeps count of how long it is clear, and a thread has queues.
    assert_bytes_of_a_plain_shot(400_000, Some(Obstacle::cuboid(9.0 * DVec3::X, [1.0; 3])));
}

/// The most bytes that `work` holds at once.
fn peak_bytes(work: impl FnOnce()) -> isize {
    let before = BYTES_HELD.get();
    MOST_HELD.set(before);
    work();
    MOST_HELD.get() - before
}

/// Builds a level of one mesh and moving targets, and plays two ticks in it.
fn play_level([shots, targets, triangles]: [usize; 3]) {
    let (mut world, dice) = (World::new(WorldDef::default()).unwrap(), &mut Dice(2));
    world.set_threads(1);
    let mut vertices = Vec::with_capacity(3 * triangles);
    for _ in 0..triangles {
        let center = dice.vector(200.0);
        vertices.extend([(); 3].map(|()| center + dice.vector(2.0)));
    }
    let faces = (0..triangles as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
    world.add_obstacle(Obstacle::mesh(Mesh::new(vertices, faces).unwrap())).unwrap();
    for _ in 0..targets {
        let target = Target::sphere(dice.vector(200.0), 0.5).velocity(dice.vector(5.0));
        world.add_target(target).unwrap();
    }
    let kind = world.add_kind(Kind::new().radius(0.05).capacity(shots)).unwrap();
    for _ in 0..shots {
        world.fire(Shot::new(kind, dice.vector(200.0), dice.vector(50.0))).unwrap();
    }
    world.step_ticks(2).unwrap();
}

#[test]
fn ten_times_as_much_takes_at_most_twelve_times_the_memory() {
    for (place, name) in ["shots", "targets", "triangles"].into_iter().enumerate() {
        // Lists grow by doubling, so the ratio depends on where between two sizes a count falls.
        for count in [1000, 1700, 4000] {
            let [few, many] = [count, 10 * count].map(|count| {
                let mut counts = [100; 3];
                counts[place] = count;
                peak_bytes(|| play_level(counts))
            });
            println!("{count} {name}: {few} bytes, and {:.2} times that", many as f64 / few as f64);
            assert!(few < many && many <= 12 * few, "{count} {name}: {few} bytes, then {many}");
        }
    }
}

/// Fires and retires shots in every way, and replaces a target and an emitter again and again.
fn assert_memory_stays_flat(ticks: u64) {
    const ROUND: u64 = 1000;
    let mut world = World::new(WorldDef::default().bounds([-9.0; 3], [9.0; 3])).unwrap();
    world.set_threads(1);
    let kinds = [
        Kind::new().lifetime(0.03),
        Kind::new().lifetime(0.05).bounce(Bounce::new(0.5)),
        Kind::new().lifetime(0.05).steer(Homing::new(3.0)),
    ];
    let [plain, ball, missile] = kinds.map(|kind| world.add_kind(kind).unwrap());
    world.add_release(ball, EventType::Bounce, Pattern::ring(plain, 2)).unwrap();
    world.add_obstacle(Obstacle::plane(-DVec3::Y, DVec3::Y)).unwrap();
    let (mut events, mut warmed_up) = (0, None);
    for round in 0..ticks / ROUND {
        let target = world.add_target(Target::sphere(2.0 * DVec3::X, 0.5)).unwrap();
        let gun = Emitter::new(Pattern::ring(plain, 2), DVec3::ZERO).rate(3.0);
        let gun = world.add_emitter(gun.ride(target)).unwrap();
        let shots = [
            Shot::new(plain, DVec3::ZERO, DVec3::Z).report(true),
            Shot::new(plain, DVec3::ZERO, 900.0 * DVec3::Y).owner(target),
            Shot::new(ball, DVec3::ZERO, -90.0 * DVec3::Y),
            Shot::new(missile, DVec3::ZERO, 90.0 * DVec3::X).goal(target),
        ];
        for (tick, shot) in (0..ROUND).zip(shots.iter().cycle()) {
            let id = world.fire(shot.tag(round * ROUND + tick)).unwrap();
            if tick % 7 == 0 {
                world.remove_shot(id).unwrap();
            }
            world.step();
            events += world.events().len() as u64;
        }
        world.remove_emitter(gun).and_then(|()| world.remove_collider(target)).unwrap();
        if round >= 4 {
            assert_eq!(*warmed_up.get_or_insert(BYTES_HELD.get()), BYTES_HELD.get(), "{round}");
        }
    }
    assert!(warmed_up.is_some() && events > ticks, "{events} events");
}

#[test]
fn firing_and_retiring_leaves_memory_flat() {
    assert_memory_stays_flat(20_000);
}

#[test]
#[ignore = "`cargo xtask soak` runs it"]
fn soak_ten_million_ticks() {
    assert_memory_stays_flat(10_000_000);
}
