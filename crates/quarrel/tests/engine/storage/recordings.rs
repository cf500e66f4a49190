use quarrel::*;
use quarrel_cross::Dice;

use super::{HEADER, crowd, mutated, mutations, resealed};
use crate::range::range;

const ROOM: usize = 1 << 26;

fn reloaded(recording: &Recording) -> Recording {
    Recording::from_bytes(&recording.to_bytes()).unwrap()
}

/// The calls that the crowd does not make, and some that are refused.
fn make_other_calls(world: &mut World) -> Result<()> {
    let kind = world.add_kind(Kind::new().steer(Homing::new(2.0)).capacity(4))?;
    world.add_release(kind, EventType::Hit, Pattern::ring(kind, 1))?;
    let emitter = Emitter::new(Pattern::ring(kind, 2), [0.0, 20.0]).rate(30.0);
    let id = world.add_emitter(emitter)?;
    let hills = Hills::new([9.0, 9.0]).samples([9, 1]).build()?;
    let hills = world.add_obstacle(Obstacle::heightfield(hills))?;
    world.advance(0.04)?;
    world.change_emitter(id, emitter.rate(60.0))?;
    world.set_layers(hills, 2)?;
    let before = world.snapshot();
    world.step_ticks(3)?;
    world.restore(&before);
    let shot = Shot::new(kind, [0.0, 30.0], [1.0, 0.0]).goal(Goal::point([0.0, 50.0]));
    let (first, second) = (world.fire(shot)?, world.fire(shot)?);
    world.clear_goal(first)?;
    world.remove_shot(second)?;
    assert!(world.remove_shot(second).is_err() && world.set_wind([f64::NAN, 0.0]).is_err());
    assert!(world.add_kind(Kind::new().capacity(usize::MAX)).is_err());
    world.step();
    world.remove_emitter(id)
}

#[test]
fn a_replay_gives_the_recorded_world_and_recording_changes_nothing() {
    for dimensions in [2, 3] {
        let [mut recorded, mut plain] = [(); 2].map(|()| crowd(dimensions, 150, 3));
        recorded.world.start_recording(ROOM).unwrap();
        for crowd in [&mut recorded, &mut plain] {
            (0..70).for_each(|_| crowd.play_tick().unwrap());
            make_other_calls(&mut crowd.world).unwrap();
        }
        let replay = reloaded(&recorded.world.stop_recording().unwrap()).replay();
        assert_eq!((replay.divergence, replay.world.hash()), (None, plain.world.hash()));
        assert!(replay.world.snapshot().to_bytes() == recorded.world.snapshot().to_bytes());
        assert!(recorded.world.recording().is_none());
    }
}

/// With the first `f64` that is `from` made `to`.
fn edited(recording: &Recording, from: f64, to: f64) -> Recording {
    let mut bytes = recording.to_bytes();
    let at = bytes.windows(8).position(|it| it == from.to_le_bytes()).unwrap();
    bytes[at..at + 8].copy_from_slice(&to.to_le_bytes());
    Recording::from_bytes(&resealed(bytes)).unwrap()
}

#[test]
fn a_replay_names_the_first_tick_and_the_shot_that_diverge() {
    for count in [1, 10, 3000] {
        let (mut world, plain) = range(WorldDef::default(), Kind::new());
        let airy = world.add_kind(Kind::new().radius(0.1).drag_coefficient(0.4)).unwrap();
        world.start_recording(ROOM).unwrap();
        let shots: Vec<ShotId> = (0..count)
            .map(|tag| Shot::new([airy, plain][tag % 2], [0.0, 0.0], [9.0, 0.0]).tag(tag as u64))
            .map(|shot| world.fire(shot).unwrap())
            .collect();
        world.step_ticks(7).unwrap();
        world.change_shot(shots[count / 2], ShotChange::new().velocity([12.3, 0.0])).unwrap();
        world.step_ticks(4).unwrap();
        world.set_wind([45.6, 0.0]).unwrap();
        world.step_ticks(4).unwrap();
        world.add_target(Target::sphere([0.0, 78.9], 1.0)).unwrap();
        let recording = world.stop_recording().unwrap();
        let diverging = |from| edited(&recording, from, from + 0.01).replay().divergence.unwrap();

        let one = diverging(12.3);
        assert_eq!((one.tick, one.shot, one.tag), (7, Some(shots[count / 2]), count as u64 / 2));
        // The wind moves every shot that has drag, and no other.
        let many = diverging(45.6);
        assert_eq!((many.tick, many.shot, many.tag % 2), (11, Some(shots[many.tag as usize]), 0));
        let none = diverging(78.9);
        assert_eq!((none.tick, none.shot, none.recorded_hash), (15, None, world.hash()));
    }
}

#[test]
fn a_full_recording_is_cut_short_and_replays_up_to_there() {
    let mut crowd = crowd(2, 50, 0);
    assert_eq!(crowd.world.start_recording(100).unwrap_err().field(), "max_bytes");
    crowd.world.start_recording(60_000).unwrap();
    (0..60).for_each(|_| crowd.play_tick().unwrap());
    let recording = reloaded(&crowd.world.stop_recording().unwrap());
    assert!(recording.is_cut_short() && (50_000..=60_000).contains(&recording.to_bytes().len()));
    let replay = recording.replay();
    assert!(replay.divergence.is_none() && (1..60).contains(&replay.world.tick()));
    assert_eq!(recording.inputs_since(0).unwrap_err().field(), "recording");
}

#[test]
fn a_snapshot_and_the_inputs_since_give_the_same_world() {
    let mut host = crowd(2, 100, 0);
    host.world.start_recording(ROOM).unwrap();
    let mut snapshots = Vec::new();
    for _ in 0..3 {
        snapshots.push(host.world.snapshot().to_bytes());
        (0..11).for_each(|_| host.play_tick().unwrap());
    }
    make_other_calls(&mut host.world).unwrap();
    let recording = host.world.recording().unwrap();
    for bytes in snapshots {
        let mut guest = World::from_snapshot(&Snapshot::from_bytes(&bytes).unwrap());
        let sent = recording.inputs_since(guest.tick()).unwrap().to_bytes();
        let inputs = Inputs::from_bytes(&sent).unwrap();

        let mut stranger = guest.clone();
        stranger.set_wind([1.0, 2.0]).unwrap();
        let hash = stranger.hash();
        assert!(stranger.apply(&inputs).unwrap_err().cause().contains("do not suit"));
        assert_eq!(stranger.hash(), hash);

        guest.start_recording(ROOM).unwrap();
        guest.apply(&inputs).unwrap();
        assert_eq!(guest.hash(), host.world.hash());
        assert_eq!(guest.recording().unwrap().replay().world.hash(), guest.hash());
        assert!(guest.apply(&inputs).unwrap_err().cause().contains("start at tick"));
    }
    assert_eq!(recording.inputs_since(999).unwrap_err().field(), "tick");
}

#[test]
fn idle_ticks_take_no_room_and_can_be_joined_in() {
    let (mut host, kind) = range(WorldDef::default(), Kind::new());
    let mut guest = host.clone();
    host.start_recording(1000).unwrap();
    host.step_ticks(limits::TICKS).unwrap();
    host.fire(Shot::new(kind, [0.0, 0.0], [1.0, 0.0])).unwrap();
    host.step();
    guest.step_ticks(500).unwrap();
    guest.apply(&host.recording().unwrap().inputs_since(500).unwrap()).unwrap();
    assert_eq!(guest.hash(), host.hash());
}

#[test]
fn a_mutated_recording_with_a_right_checksum_is_refused_or_replays() {
    let (mut crowd, mut dice) = (crowd(2, 0, 0), Dice(7));
    crowd.world.start_recording(ROOM).unwrap();
    let start = crowd.world.snapshot().to_bytes().len() - 9;
    (0..6).for_each(|_| crowd.play_tick().unwrap());
    make_other_calls(&mut crowd.world).unwrap();
    let bytes = crowd.world.stop_recording().unwrap().to_bytes();
    let replays = (0..mutations(300)).filter_map(|_| {
        let first = dice.pick(&[HEADER, start, start]);
        Some(Recording::from_bytes(&mutated(&bytes, first, &mut dice)).ok()?.replay())
    });
    assert!(replays.filter(|replay| replay.divergence.is_some()).count() > 30);
}
