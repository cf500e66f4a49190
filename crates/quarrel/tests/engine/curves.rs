//! Curves over a shot's age, and time scales.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use quarrel::glam::DVec3;
use quarrel::*;

use crate::range::*;

/// Checks a shot that leaves the origin at 4 m/s along +x against its path, for two seconds.
fn follows(def: WorldDef, kind: Kind, tolerance: f64, path: impl Fn(f64) -> DVec3) {
    for fraction in [0.0, 0.4] {
        let (mut world, kind) = range(def, kind.clone());
        let shot = world.fire(Shot::new(kind, O, 4.0 * X).fraction(fraction)).unwrap();
        for _ in 0..120 {
            world.step();
            let age = world.time() - fraction / 60.0;
            assert_near!(world.shot(shot).unwrap().position, path(age), tolerance);
        }
    }
}

#[test]
fn a_speed_curve_moves_a_shot_by_its_integral() {
    let stop_and_go = Curve::new([(0.0, 1.0), (0.5, 0.0), (1.0, 0.0), (1.5, 2.0)]);
    follows(space(), Kind::new().speed_curve(stop_and_go), 1e-3, |t| {
        let (slowing, speeding) = (t.min(0.5), (t - 1.0).clamp(0.0, 0.5));
        4.0 * X
            * (slowing - slowing * slowing + 2.0 * speeding * speeding + 2.0 * (t - 1.5).max(0.0))
    });
}

#[test]
fn a_steady_turn_is_a_circle_about_up_or_in_the_plane() {
    // Its radius is v / ω, and a positive turn about +y takes +x toward −z.
    for (def, side) in [(space().dimensions(2), Y), (space(), -Z)] {
        follows(def, Kind::new().turn_curve(2.0), 1e-3, |t| {
            2.0 * ((2.0 * t).sin() * X + (1.0 - (2.0 * t).cos()) * side)
        });
    }
}

#[test]
fn a_turn_curve_turns_a_shot_by_its_integral() {
    let kind = Kind::new().turn_curve(Curve::new([(0.0, PI), (1.0, 0.0)]));
    let (mut world, kind) = range(space().dimensions(2), kind);
    let shot = world.fire(Shot::new(kind, O, 4.0 * X)).unwrap();
    run(&mut world, 2.0);
    assert_near!(world.shot(shot).unwrap().velocity, 4.0 * heading(FRAC_PI_2));
}

#[test]
fn a_wave_is_a_sine_across_the_path() {
    let widening = Kind::new().wave(Curve::new([(0.0, 0.0), (2.0, 1.0)]), 1.5);
    follows(space().dimensions(2), widening, 1e-4, |t| {
        4.0 * t * X + t / 2.0 * (TAU * 1.5 * t).sin() * Y
    });
}

#[test]
fn a_wave_hits_what_the_straight_path_would_miss() {
    let (mut world, kind) = range(space().dimensions(2), Kind::new().wave(1.0, 0.25));
    world.add_obstacle(Obstacle::plane(0.5 * Y, -Y)).unwrap();
    world.fire(Shot::new(kind, O, 4.0 * X)).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Hit]);
    // sin(πt / 2) = ½
    assert_near!(world.events()[0].time(), 1.0 / 3.0, 1e-3);
}

#[test]
fn a_time_scale_slows_the_flight_and_its_curves() {
    follows(earth(), Kind::new().time_scale(0.25).wave(1.0, 1.0), 1e-4, |t| {
        let t = t / 4.0;
        4.0 * t * X - 5.0 * t * t * Y - (TAU * t).sin() * Z
    });
}

#[test]
fn a_frozen_shot_stands_still_and_its_fuse_waits() {
    let (mut world, kind) = range(earth(), Kind::new().lifetime(2.0));
    let shot = world.fire(Shot::new(kind, O, 4.0 * X)).unwrap();
    run(&mut world, 1.0);
    let before = world.shot(shot).unwrap();
    world.set_time_scale(kind, 0.0).unwrap();
    run(&mut world, 5.0);
    assert_eq!(world.shot(shot).unwrap(), before);
    world.set_time_scale(kind, 2.0).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Expire]);
    assert_near!(world.events()[0].time(), 6.5);
    assert_near!(world.events()[0].position(), 8.0 * X - 20.0 * Y);
}

#[test]
fn a_slowed_shot_bounces_and_slides_along_the_same_path() {
    let puck = Kind::new().bounce(Bounce::new(0.0).friction(0.5)).time_scale(0.5);
    let (mut world, kind) = range(earth(), puck);
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    world.fire(Shot::new(kind, O, 5.0 * X)).unwrap();
    assert_eq!(run(&mut world, 3.0), [EventType::Rest]);
    // v² / 2μg, after twice v / μg.
    assert_near!(world.events()[0].position(), 2.5 * X, 0.01);
    assert_near!(world.events()[0].time(), 2.0, 0.04);
}

#[test]
fn a_moving_wall_bats_a_slowed_shot_as_any_other_and_pushes_a_frozen_one() {
    // The wall comes at 2 m/s from a metre off, and the shot leaves at (1 + e) times that.
    for (scale, restitution, reached) in [(0.25, 1.0, 4.0), (0.5, 0.0, 2.0), (0.0, 1.0, 2.0)] {
        let ball = Kind::new().bounce(Bounce::new(restitution)).time_scale(scale);
        let (mut world, kind) = range(space(), ball);
        world.add_obstacle(Obstacle::plane(-X, X).velocity(2.0 * X)).unwrap();
        let shot = world.fire(Shot::new(kind, O, O)).unwrap();
        let events = run(&mut world, 1.5);
        let contacts = events.into_iter().filter(|&it| it != EventType::Rest);
        assert!(contacts.eq([EventType::Bounce]), "at a scale of {scale}");
        assert_near!(world.shot(shot).unwrap().position, reached * X, 1e-3);
    }
}
