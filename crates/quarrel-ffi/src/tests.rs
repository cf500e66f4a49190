//! What C cannot test: that defaults are the engine's own, and what a panic does.

use std::ffi::CStr;
use std::fmt::Debug;

use quarrel::glam::DVec3;
use quarrel::*;

use crate::generated::*;
use crate::handles::*;
use crate::session::*;
use crate::status::*;
use crate::world::quarrel_world_step;

#[track_caller]
fn assert_same<T: Debug>(built: Outcome<T>, expected: T) {
    assert_eq!(format!("{:?}", built.unwrap()), format!("{expected:?}"));
}

#[test]
fn defaults_of_worlds_and_kinds_are_the_engines() {
    assert_same(QuarrelWorldDef::default().build(), WorldDef::default());
    assert_same(QuarrelBounce::default().build(), Bounce::default());
    assert_same(QuarrelRocket { thrust: 9.0, ..Default::default() }.build(), Rocket::new(9.0));
    assert_same(
        QuarrelArrive { acceleration: 9.0, ..Default::default() }.build(),
        Arrive::new(9.0),
    );
    assert_same(
        QuarrelHills { width: 8.0, depth: 9.0, ..Default::default() }.build(),
        Hills::new([8.0, 9.0]),
    );
    assert_same(QuarrelColliderDef::default().target(), Target::sphere(DVec3::ZERO, 0.0));
    assert_same(QuarrelColliderDef::default().obstacle(), Obstacle::sphere(DVec3::ZERO, 0.0));
    assert_same(QuarrelRegion::default().build(), Region::everywhere());
    unsafe {
        assert_same(QuarrelKindDef::default().build(), Kind::new());
        assert_same(
            QuarrelHoming { turn_rate: 9.0, ..Default::default() }.build(),
            Homing::new(9.0),
        );
        assert_same(
            QuarrelStage { name: c"a".as_ptr(), ..Default::default() }.build(),
            Stage::coast("a"),
        );
    }
}

#[test]
fn defaults_of_shots_are_the_engines() {
    let (kind, zero) = (KindId::from_bits(1).unwrap(), DVec3::ZERO);
    let shot = Shot::new(kind, zero, zero);
    assert_same(QuarrelShot { kind: kind.to_c(), ..Default::default() }.build(), shot);
    assert_same(QuarrelShotChange::default().build(), ShotChange::new());
    assert_same(QuarrelAim::default().build(shot), Aim::like(shot, zero));
    assert_same(QuarrelCast::default().build(), Cast::new(zero, zero));
    assert_same(QuarrelGameHit::default().build(), GameHit::new(0, 0, 0.0, zero));
    assert_same(QuarrelRunner { speed: 9.0, ..Default::default() }.build(), Runner::new(zero, 9.0));

    let struct_size = size_of::<QuarrelPattern>() as u32;
    let pattern = QuarrelPattern { struct_size, kind: kind.to_c(), ..Default::default() };
    let struct_size = size_of::<QuarrelEmitterDef>() as u32;
    let emitter = QuarrelEmitterDef { struct_size, ..Default::default() };
    let built = unsafe { crate::emitter::build(&emitter, &pattern) };
    assert_same(built, Emitter::new(Pattern::ring(kind, 1), zero));
}

#[test]
fn a_panic_stays_inside_and_leaves_its_world_fit_only_to_be_freed() {
    let world = Session::new(World::new(WorldDef::default()).unwrap()).register().unwrap();
    assert_eq!(changing(world, |_| panic!("on purpose")), QUARREL_PANIC);
    assert_eq!(unsafe { CStr::from_ptr(quarrel_last_error()) }, c"a fault in Quarrel: on purpose");
    assert_eq!(quarrel_world_step(world, 1), QUARREL_PANIC);
    assert_eq!(quarrel_free(world), QUARREL_OK);
}

#[test]
fn a_stale_handle_does_not_wait_for_the_object_that_has_its_slot() {
    let new = || Session::new(World::new(WorldDef::default()).unwrap()).register().unwrap();
    for _ in 0..50 {
        let stale = new();
        assert_eq!(quarrel_free(stale), QUARREL_OK);
        let (world, mut inner) = (new(), QUARREL_OK);
        let outer = changing(world, |_| {
            inner = quarrel_world_step(stale, 1);
            Ok(())
        });
        assert_eq!([outer, inner, quarrel_free(world)], [QUARREL_OK, QUARREL_STALE_ID, QUARREL_OK]);
    }
}

#[test]
fn a_world_is_freed_once_while_other_threads_step_it() {
    let world = Session::new(World::new(WorldDef::default()).unwrap()).register().unwrap();
    let work = move || {
        let mut steps = (0..500).map(|_| quarrel_world_step(world, 1));
        assert!(steps.all(|it| [QUARREL_OK, QUARREL_STALE_ID].contains(&it)));
        quarrel_free(world)
    };
    let frees = [(); 4].map(|()| std::thread::spawn(work)).map(|it| it.join().unwrap());
    assert_eq!(frees.iter().filter(|&&it| it == QUARREL_OK).count(), 1);
}
