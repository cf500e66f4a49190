//! Each call that changes a world is recorded.

use quarrel::*;

/// A world with something for each call to change.
struct Props {
    kind: KindId,
    shot: ShotId,
    rocket: ShotId,
    target: TargetId,
    /// Tiles in 2D, and a mesh in 3D.
    level: ObstacleId,
    emitter: EmitterId,
    field: FieldId,
    earlier: Snapshot,
    inputs: Inputs,
    exported: Vec<u8>,
}

fn stage(dimensions: u32) -> Result<(World, Props)> {
    let mut world = World::new(WorldDef::default().dimensions(dimensions).history_ticks(4))?;
    let kind = world.add_kind(Kind::new().on_contact(u32::MAX, Response::Stick))?;
    let steered = world.add_kind(Kind::new().mass(4000.0).steer(Rocket::new(345_600.0)))?;
    world.add_release(kind, EventType::Exit, Pattern::ring(kind, 1))?;
    let earlier = world.snapshot();
    // This one sticks in the game's collider 7.
    world.fire(Shot::new(kind, [50.0, 0.0], [9.0, 0.0]))?;
    world.begin_step().reply(&[GameHit::new(0, 7, 0.5, [-1.0, 0.0])])?;
    let target = world.add_target(Target::sphere([0.0, 90.0], 1.0))?;
    let tiles = Obstacle::tiles(Tiles::new([2, 1], 1.0, |tile| tile == [0, 0])?);
    let mesh = Obstacle::mesh(Mesh::new(
        [[0.0, 0.0, -1.0], [9.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
        [[0, 1, 2]],
    )?);
    let level =
        world.add_obstacle(if dimensions == 2 { tiles } else { mesh }.position([90.0, 0.0]))?;
    let emitter = world.add_emitter(Emitter::new(Pattern::ring(kind, 1), [0.0, 40.0]).rate(1.0))?;
    let field = world.add_field(Field::medium().region(Region::sphere([0.0, 70.0], 1.0)))?;
    let shot = world.fire(Shot::new(kind, [1.0, 0.0], [-1.0, 0.0]))?;
    let rocket = world.fire(Shot::new(steered, [0.0, 20.0], [0.0, 0.0]).held(true).goal(target))?;
    let (exported, mut other) = (world.export_shot(shot)?, world.clone());
    other.start_recording(1 << 20)?;
    other.set_wind([1.0, 0.0])?;
    let inputs = other.recording().unwrap().inputs_since(world.tick())?;
    Ok((
        world,
        Props { kind, shot, rocket, target, level, emitter, field, earlier, inputs, exported },
    ))
}

macro_rules! calls {
    ($props:ident: $($name:ident($($argument:expr),*);)*) => {
        [$((stringify!($name), (|world, $props| { let _ = $props; _ = world.$name($($argument),*) }) as fn(&mut World, &Props))),*]
    };
}

fn near() -> Region {
    Region::sphere([0.0, 0.0], 2.0)
}

fn shot(props: &Props) -> Shot {
    Shot::new(props.kind, [0.0, 5.0], [1.0, 0.0])
}

#[test]
fn each_call_that_changes_a_world_replays_to_the_same_world() {
    let calls = calls! { it:
        step(); step_ticks(3);
        set_gravity([0.0, -1.0]);
        change_kind(it.kind, Kind::new().radius(0.5));
        remove_kind(it.kind);
        remove_releases(it.kind);
        fire_pattern(shot(it), Pattern::fan(it.kind, 3, 0.2));
        fire_pattern_late(shot(it), Pattern::fan(it.kind, 3, 0.2), 1);
        add_targets(&[Target::sphere([0.0, 9.0], 1.0)]);
        remove_colliders(&[it.target]);
        move_all(&[it.target], &[[1.0, 90.0]]);
        pose_all(&[it.target], &[[1.0, 90.0]], &[0.5]);
        resize(it.target, 2.0, 0.0);
        set_absorbs(it.target, Some(3)); advance(0.001); begin_step(); restore(&it.earlier); apply(&it.inputs);
        add_kind(Kind::new()); set_time_scale(it.kind, 0.5); set_wind([2.0, 0.0]);
        fire(shot(it)); fire_all([shot(it)]); fire_like(shot(it), &[[0.0, 7.0]], &[[1.0, 0.0]], &[]);
        fire_late(shot(it), 1); import_shot(&it.exported, 0);
        change_shot(it.shot, ShotChange::new().tag(5)); remove_shot(it.shot); wake_shots_on(7);
        end_shots_in(&near()); change_shots_in(&near(), ShotChange::new().tag(5));
        reflect_shots_in(&near(), ShotChange::new());
        add_target(Target::sphere([0.0, 9.0], 1.0)); add_obstacle(Obstacle::sphere([0.0, 9.0], 1.0));
        remove_collider(it.target); place(it.target, Pose::at([1.0, 90.0])); move_to(it.target, [1.0, 90.0]);
        follow(it.target, &Waypoints::new([[5.0, 90.0]], 1.0)); set_layers(it.target, 2);
        set_tile(it.level, [1, 0], true); set_materials(it.level, &[Material::new().friction_scale(2.0)]);
        add_script(quarrel_cross::SCRIPT);
        add_field(Field::medium()); change_field(it.field, Field::uniform([1.0, 0.0])); remove_field(it.field);
        add_emitter(Emitter::new(Pattern::ring(it.kind, 2), [0.0, 9.0])); remove_emitter(it.emitter);
        change_emitter(it.emitter, Emitter::new(Pattern::ring(it.kind, 2), [0.0, 9.0]));
        add_release(it.kind, EventType::Expire, Pattern::ring(it.kind, 2));
        set_goal(it.rocket, Goal::point([9.0, 9.0])); clear_goal(it.rocket); command(it.rocket, Command::Launch);
        set_station(it.rocket, Station::new().wait_time(2.0));
    };
    for (name, call) in calls {
        let (start, props) = stage(if name == "set_tile" { 2 } else { 3 }).unwrap();
        let mut world = start.clone();
        world.start_recording(1 << 20).unwrap();
        call(&mut world, &props);
        let replay =
            Recording::from_bytes(&world.stop_recording().unwrap().to_bytes()).unwrap().replay();
        let [before, after, replayed] =
            [&start, &world, &replay.world].map(|it| it.snapshot().to_bytes());
        assert!(after != before, "`{name}` has changed nothing, so this proves nothing");
        assert!(replay.divergence.is_none() && replayed == after, "`{name}` is not recorded");
    }

    // The listing is made from the compiler's own view of the API.
    let listing = include_str!("../../../../../api/quarrel.txt");
    let changing = listing.lines().filter(|line| line.contains("(&mut self"));
    let names =
        changing.filter_map(|line| line.strip_prefix("World: pub fn ")?.split(['(', '<']).next());
    let untried: Vec<_> = names.filter(|name| !calls.iter().any(|call| call.0 == *name)).collect();
    assert_eq!(
        untried,
        ["set_simd", "set_threads", "start_recording", "stop_recording"],
        "these change no state"
    );
}
