//! Bad input is refused by the name of its field, and changes nothing.

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;

use crate::range::*;

/// Not one of these is in the range of any number that cannot be negative.
const BAD_NUMBERS: [f64; 5] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e300];

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, field: &str) -> ErrorKind {
    let Err(error) = outcome else { panic!("a bad `{field}` is accepted") };
    assert_eq!(error.field(), field, "{error}");
    assert!(error.to_string().len() < 200, "{error}");
    error.kind()
}

/// Gives `$bad` to each of the setters of `$good`, and the outcome to `$call`.
macro_rules! each_refused {
    ($call:expr, $good:expr, $bad:expr => $($field:ident)*) => {
        $(assert_refused($call($good.$field($bad)), stringify!($field));)*
    };
}

/// Runs `calls` on a world with a shot and a target, which must stay as it is, next ids included.
fn assert_unchanged(def: WorldDef, calls: impl Fn(&mut World, KindId, ShotId, TargetId)) {
    let (mut world, kind) = range(def, Kind::new());
    let target = world.add_target(Target::sphere(X * 9.0, 1.0)).unwrap();
    let shot = world.fire(Shot::new(kind, O, X)).unwrap();
    let hash = world.hash();
    calls(&mut world, kind, shot, target);
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_bad_world_is_refused() {
    let good = WorldDef::default();
    for bad in BAD_NUMBERS {
        each_refused!(World::new, good, bad => tick_rate air_density air_viscosity);
        each_refused!(World::new, good, [0.0, bad] => gravity wind up);
    }
    each_refused!(World::new, good, 0.0 => tick_rate air_viscosity);
    each_refused!(World::new, good, O => up);
    each_refused!(World::new, good, 4 => dimensions);
    each_refused!(World::new, good, usize::MAX => max_shots max_events event_capacity);
}

#[test]
fn a_bad_kind_is_refused() {
    assert_unchanged(earth(), |world, _, _, _| {
        let mut add = |kind| world.add_kind(kind);
        for bad in BAD_NUMBERS.into_iter().chain([-1e7]) {
            each_refused!(add, Kind::new(), bad => radius mass length max_speed gravity_scale damping
                drag_coefficient lift_coefficient spin_decay pitch_coefficient drift_coefficient
                inertia angular_damping);
            let mut bouncing = |bounce| add(Kind::new().bounce(bounce));
            each_refused!(bouncing, Bounce::default(), bad => friction rest_speed ball_inertia rolling_resistance);
            assert_refused(bouncing(Bounce::new(bad)), "restitution");
            for point in [(bad, 1.0), (1.0, bad)] {
                each_refused!(add, Kind::new(), DragTable::by_speed([point]) => drag_table);
            }
        }
        each_refused!(add, Kind::new(), 0.0 => mass max_speed inertia lifetime);
        each_refused!(add, Kind::new(), f64::NAN => lifetime);
        each_refused!(add, Kind::new(), usize::MAX => capacity);
        let endless = DragTable::by_speed((0..).map(|speed| (f64::from(speed), 1.0)));
        for table in [DragTable::by_speed([]), DragTable::by_speed([(1.0, 1.0); 2]), endless] {
            each_refused!(add, Kind::new(), table => drag_table);
        }
        each_refused!(add, Kind::new().drag_coefficient(1.0), DragTable::smooth_sphere() => drag_table);
        assert_refused(add(Kind::new().bounce(Bounce::default().ball(true))), "radius");
        assert_refused(add(Kind::new().drag_coefficient(0.4)), "radius");
        assert_refused(add(Kind::new().drag_table(DragTable::smooth_sphere())), "radius");
        assert_refused(add(Kind::new().lift_coefficient(-0.1)), "radius");
    });
}

#[test]
fn a_bad_shot_change_or_step_is_refused() {
    assert_unchanged(earth(), |world, kind, shot, _| {
        let (good, change) = (Shot::new(kind, O, X), ShotChange::new().tag(1));
        for bad in BAD_NUMBERS {
            assert_refused(world.fire(Shot::new(kind, [bad, 0.0], O)), "position");
            assert_refused(world.fire(Shot::new(kind, O, [bad, 0.0])), "velocity");
            let mut fire = |shot| world.fire(shot);
            each_refused!(fire, good, [0.0, 0.0, bad] => carrier_velocity spin nose);
            each_refused!(fire, good, bad => fraction);
            let mut apply = |change| world.change_shot(shot, change);
            each_refused!(apply, change, [bad, 0.0] => position velocity spin nose);
            assert_refused(world.set_wind([bad, 0.0]), "wind");
            assert_refused(world.advance(bad), "seconds");
            assert_refused(world.instances(kind, bad), "interpolation");
        }
        for bad in [f64::NAN, 0.0, -1.0, 1e9, f64::MAX] {
            assert_refused(world.fire(good.lifetime(bad)), "lifetime");
            assert_refused(world.change_shot(shot, change.lifetime(bad)), "lifetime");
        }
        assert_refused(world.fire(good.fraction(1.0)), "fraction");
        assert_refused(world.fire(good.nose(O)), "nose");
        assert_refused(world.fire(good.carrier_velocity(X * limits::SPEED)), "velocity");
        assert_refused(world.step_ticks(limits::TICKS + 1), "ticks");
        assert_refused(world.advance(1e7), "seconds");
        assert_refused(world.flight_report(shot), "shot");
        let foreign = if cfg!(target_arch = "aarch64") { Simd::Avx2 } else { Simd::Neon };
        assert_refused(world.set_simd(foreign), "simd");
    });
}

#[test]
fn a_full_world_refuses_to_fire() {
    assert_unchanged(earth().max_shots(1), |world, kind, _, _| {
        assert_eq!(
            assert_refused(world.fire(Shot::new(kind, O, O)), "max_shots"),
            ErrorKind::Limit
        );
    });
}

#[test]
fn a_bad_collider_is_refused() {
    assert_unchanged(earth(), |world, _, _, target| {
        for bad in BAD_NUMBERS {
            let vector = DVec3::new(1.0, bad, 1.0);
            for (obstacle, field) in [
                (Obstacle::plane(vector, Y), "point"),
                (Obstacle::plane(O, vector), "normal"),
                (Obstacle::plane(O, O), "normal"),
                (Obstacle::sphere(vector, 1.0), "center"),
                (Obstacle::sphere(O, bad), "radius"),
                (Obstacle::sphere(O, -1.0), "radius"),
                (Obstacle::cuboid(O, vector), "size"),
                (Obstacle::capsule(vector, -vector, 1.0), "ends"),
                (Obstacle::capsule(O, X, bad), "radius"),
            ] {
                assert_refused(world.add_obstacle(obstacle), field);
            }
            let mut add = |target| world.add_target(target);
            each_refused!(add, Target::sphere(O, 1.0), vector => velocity acceleration);
            let mut place = |pose| world.place(target, pose);
            each_refused!(place, Pose::at(O), vector => velocity acceleration);
            assert_refused(place(Pose::at(vector)), "position");
            assert_refused(world.move_to(target, vector), "position");
        }
        for bad in [0.0, f64::NAN, f64::INFINITY] {
            assert_refused(
                world.place(target, Pose::at(O).rotation(DQuat::from_array([bad; 4]))),
                "rotation",
            );
        }
        assert_refused(world.move_to(target, X * 1e8), "position");
    });
}

#[test]
fn a_flat_world_refuses_what_needs_three_dimensions() {
    assert_unchanged(earth().dimensions(2), |world, _, _, _| {
        for (obstacle, field) in [
            (Obstacle::mesh(Mesh::new([X, Y, Z], [[0, 1, 2]]).unwrap()), "shape"),
            (Obstacle::heightfield(Hills::new([9.0; 2]).build().unwrap()), "shape"),
            (Obstacle::plane(O, Z), "normal"),
            (Obstacle::cuboid(O, X + Y).rotation(DQuat::from_rotation_x(1.0)), "rotation"),
        ] {
            assert_refused(world.add_obstacle(obstacle), field);
        }
    });
}

#[test]
fn broken_geometry_is_refused() {
    assert_refused(Mesh::new([X, Y, Z], []), "triangles");
    assert_refused(Mesh::new([X, Y, Z], [[0, 1, 3]]), "triangles");
    assert_refused(Mesh::new([X, Y, Z], std::iter::repeat([0, 1, 2])), "triangles");
    for (columns, samples) in [(0, 4), (1, 4), (2, 0), (2, 5), (2, usize::MAX)] {
        assert_refused(
            Heightfield::new(columns, std::iter::repeat_n(0.0, samples), [1.0; 2]),
            "heights",
        );
    }
    let (build, hills) = (|hills: Hills| hills.build(), Hills::new([9.0; 2]));
    for bad in BAD_NUMBERS {
        assert_refused(Mesh::new([X, Y, Z * bad], [[0, 1, 2]]), "vertices");
        assert_refused(Heightfield::new(2, [0.0, bad as f32], [1.0; 2]), "heights");
        assert_refused(Heightfield::new(2, [0.0; 2], [1.0, bad]), "size");
        assert_refused(Hills::new([9.0, bad]).build(), "size");
        each_refused!(build, hills, bad => height wavelength);
    }
    for bad in [[0, 0], [1, 9], [usize::MAX; 2]] {
        each_refused!(build, hills, bad => samples);
    }
}

#[test]
fn stale_and_made_up_ids_are_refused() {
    let (mut world, kind) = range(earth(), Kind::new());
    let good = Shot::new(kind, O, O);
    let (shot, target) =
        (world.fire(good).unwrap(), world.add_target(Target::sphere(X, 0.1)).unwrap());
    world.remove_shot(shot).unwrap();
    world.remove_collider(target).unwrap();
    let obstacle = world.add_obstacle(Obstacle::sphere(X, 0.1)).unwrap();
    let hash = world.hash();
    // The first two are the old ids, and the next ids of their slots.
    for bits in [shot.to_bits(), obstacle.to_bits(), 1 << 32, u64::MAX] {
        let (shot, target) = (ShotId::from_bits(bits).unwrap(), TargetId::from_bits(bits).unwrap());
        for (outcome, field) in [
            (world.remove_shot(shot), "shot"),
            (world.change_shot(shot, ShotChange::new()), "shot"),
            (world.flight_report(shot).map(drop), "shot"),
            (world.remove_collider(target), "target"),
            (world.place(target, Pose::at(O)), "target"),
            (world.move_to(target, O), "target"),
            (world.set_layers(target, 1), "target"),
            (world.fire(good.owner(target)).map(drop), "owner"),
            (world.fire(Shot::new(KindId::from_bits(bits | 2).unwrap(), O, O)).map(drop), "kind"),
        ] {
            assert_eq!(assert_refused(outcome, field), ErrorKind::StaleId);
        }
    }
    assert_eq!(world.hash(), hash);
}
