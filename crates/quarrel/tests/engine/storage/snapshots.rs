use quarrel::*;
use quarrel_cross::Dice;

use super::{HEADER, crowd, mutated, mutations, resealed};

fn refusal(bytes: &[u8]) -> String {
    Snapshot::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_world_that_is_stored_and_loaded_at_every_tick_equals_an_unbroken_one() {
    for dimensions in [2, 3] {
        let (mut unbroken, mut broken) = (crowd(dimensions, 200, 0), crowd(dimensions, 200, 0));
        for _ in 0..120 {
            let bytes = broken.world.snapshot().to_bytes();
            broken.world = World::from_snapshot(&Snapshot::from_bytes(&bytes).unwrap());
            assert!(bytes == unbroken.world.snapshot().to_bytes());
            assert_eq!(broken.world.hash(), unbroken.world.hash());
            broken.play_tick().unwrap();
            unbroken.play_tick().unwrap();
            assert_eq!(broken.world.events(), unbroken.world.events());
        }
    }
}

#[test]
fn restoring_undoes_new_kinds_edits_emitters_and_stages() {
    let mut crowd = crowd(2, 200, 10);
    let (before, mut unbroken) = (crowd.world.snapshot(), crowd.clone());
    let bytes = before.to_bytes();
    let kind = crowd.world.add_kind(Kind::new().lifetime(0.1)).unwrap();
    crowd.world.add_release(crowd.kinds[0], EventType::Hit, Pattern::ring(kind, 2)).unwrap();
    crowd.world.add_emitter(Emitter::new(Pattern::ring(kind, 3), [0.0, 9.0]).rate(9.0)).unwrap();
    (0..40).for_each(|_| crowd.play_tick().unwrap());
    crowd.world.restore(&before);
    assert!(crowd.world.snapshot().to_bytes() == bytes);
    for world in [&mut crowd.world, &mut unbroken.world] {
        world.step_ticks(40).unwrap();
    }
    assert_eq!(crowd.world.hash(), unbroken.world.hash());
}

#[test]
fn geometry_is_stored_once() {
    let size = |copies: u32| {
        let mut world = World::new(WorldDef::default()).unwrap();
        for _ in 0..copies {
            let hills = Hills::new([9.0, 9.0]).samples([50, 50]).build().unwrap();
            world.add_obstacle(Obstacle::heightfield(hills)).unwrap();
        }
        world.snapshot().to_bytes().len()
    };
    assert!(size(1) > 50 * 50 * 4 && size(5) < size(1) + 1000);
}

#[test]
fn a_cut_altered_or_foreign_snapshot_is_refused() {
    let (mut world, kind) = crate::range::range(WorldDef::default(), Kind::new());
    world.fire(Shot::new(kind, [1.0, 2.0], [3.0, 4.0])).unwrap();
    let bytes = world.snapshot().to_bytes_with(b"score");
    assert_eq!(Snapshot::from_bytes_with(&bytes).unwrap().1, b"score");
    assert_eq!(Snapshot::simulation_version_of(&bytes), Ok(SIMULATION_VERSION));
    for length in 1..bytes.len() {
        assert!(refusal(&bytes[..length]).starts_with("`snapshot` is cut short"));
    }
    for bit in 0..8 * bytes.len() {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(bit < 8 * HEADER || refusal(&altered).contains("checksum"));
        assert!(Snapshot::from_bytes(&altered).is_err());
    }
    let with = |at: usize, part: &[u8]| {
        refusal(&resealed([&bytes[..at], part, &bytes[at + part.len()..]].concat()))
    };
    assert!(refusal(b"").contains("is empty"));
    assert!(refusal(b"[world]").contains("not in any of Quarrel's"));
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("too long"));
    assert!(with(8, b"RECD").contains("recording, not snapshot"));
    assert!(with(12, &[99]).contains("format version 99"));
    assert!(with(HEADER, &[0xff, 0xff, 0xff, 0xff, 0x0f]).contains("`length` is 4294967295"));
    let velocity = bytes.windows(4).position(|it| it == 3f32.to_le_bytes()).unwrap();
    assert!(with(velocity, &f32::NAN.to_le_bytes()).contains("`velocity` must hold finite"));
}

#[test]
fn a_mutated_snapshot_with_a_right_checksum_is_refused_or_runs() {
    let mut dice = Dice(6);
    for dimensions in [2, 3] {
        let bytes = crowd(dimensions, 30, 14).world.snapshot().to_bytes();
        let (count, mut loaded) = (mutations(300), 0);
        for _ in 0..count {
            let altered = mutated(&bytes, HEADER, &mut dice);
            let Ok(snapshot) = Snapshot::from_bytes(&altered) else { continue };
            let mut world = World::from_snapshot(&snapshot);
            world.step_ticks(3).unwrap();
            // In a debug build the hash refuses a NaN in any column.
            world.hash();
            assert!(
                world.events().iter().all(|it| (it.contact_point() + it.velocity()).is_finite())
            );
            loaded += 1;
        }
        assert!(loaded > count / 10 && loaded < count * 9 / 10, "{loaded} of {count}");
    }
}

#[test]
fn no_field_of_a_stored_shot_lets_a_nan_in() {
    let quarrel_cross::Crowd { world, kinds, .. } = crowd(3, 60, 3);
    let firsts = kinds.iter().filter_map(|&kind| world.shots(kind).unwrap().next());
    let messages: Vec<_> = firsts.filter_map(|shot| world.export_shot(shot).ok()).collect();
    assert!(messages.len() > 10);
    let (mut world, mut accepted, mut refused) = (world, 0, 0);
    for message in messages {
        world.import_shot(&resealed(message.clone()), 0).expect("the shot as it was is taken");
        for at in HEADER..message.len() - 12 {
            let mut altered = message.clone();
            altered[at..at + 4].copy_from_slice(&f32::NAN.to_le_bytes());
            if let Ok(flight) = world.import_shot(&resealed(altered), 0) {
                let shot = world.shot(flight.end().id).unwrap();
                assert!((shot.position + shot.velocity + shot.spin + shot.nose).is_finite());
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    // Bytes that straddle two numbers, or lie in a tag, are no NaN, and are taken.
    assert!(accepted > 100 && refused > 100, "{accepted} were taken, and {refused} refused");
}
