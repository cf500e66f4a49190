use std::f64::consts::{PI, TAU};

use quarrel::glam::dvec3;

use super::*;
use crate::range::*;

/// Fires one missile along +x from the origin.
fn chase(def: WorldDef, kind: Kind, speed: f64, target: Target) -> (World, ShotId, TargetId) {
    let (mut world, kind) = range(def, kind);
    let target = world.add_target(target).unwrap();
    let shot = world.fire(Shot::new(kind, O, speed * X).goal(target)).unwrap();
    (world, shot, target)
}

fn missile(homing: Homing) -> Kind {
    Kind::new().steer(homing)
}

#[test]
fn flies_an_arc_and_then_its_tangent_at_any_tick_rate() {
    // The tangent from (0, 12) to the circle of radius r about (0, r), less the target's radius.
    let r = 3.0 / PI;
    let (arc, tangent) = (PI - (r / (12.0 - r)).acos(), (144.0 - 24.0 * r).sqrt());
    for rate in [30.0, 240.0] {
        let target = Target::sphere(12.0 * Y, 0.25);
        let (mut world, ..) = chase(space().tick_rate(rate), missile(Homing::new(PI)), 3.0, target);
        assert_eq!(run(&mut world, 10.0), [EventType::Hit]);
        assert_near!(world.events()[0].time(), arc / PI + (tangent - 0.25) / 3.0, 1.0 / rate);
    }
}

#[test]
fn turns_toward_y_for_a_target_dead_astern() {
    let (mut world, ..) =
        chase(space(), missile(Homing::new(PI)), 3.0, Target::sphere(-8.0 * X, 0.25));
    assert_eq!(run(&mut world, 10.0), [EventType::Hit]);
    let hit = world.events()[0].position();
    assert!(hit.y > 0.0 && hit.z == 0.0, "{hit}");
}

#[test]
fn dead_astern_it_climbs_in_3d_and_turns_from_x_toward_y_in_2d() {
    for (dimensions, side) in [(3, 1.0), (2, -1.0)] {
        let (def, target) = (space().dimensions(dimensions), Target::sphere(8.0 * X, 0.25));
        let (mut world, shot, _) = chase(def, missile(Homing::new(PI)), -3.0, target);
        world.step_ticks(30).unwrap();
        // Half a second is a quarter turn.
        assert_near!(world.shot(shot).unwrap().velocity.y, 3.0 * side, 1e-3);
    }
}

#[test]
fn flies_clear_of_a_target_inside_its_turning_circle() {
    let (mut world, ..) =
        chase(space(), missile(Homing::new(2.0)), 10.0, Target::sphere(5.0 * Y, 0.25));
    assert_eq!(run(&mut world, 20.0), [EventType::Hit]);
    // At best, half a second straight on and then three quarters of a turn.
    assert_near!(world.events()[0].time(), 0.5 + 0.75 * PI, 0.1);
    assert_near!(world.events()[0].velocity().length(), 10.0, 1e-3);
}

#[test]
fn ignores_gravity_and_flies_straight_until_its_delay_is_over() {
    let kind = missile(Homing::new(PI).delay(1.0));
    let (mut world, shot, _) = chase(earth(), kind, 10.0, Target::sphere(30.0 * Y, 0.25));
    run(&mut world, 1.0);
    assert_near!(world.shot(shot).unwrap().position, 10.0 * X);
    run(&mut world, 0.25);
    assert_near!(world.shot(shot).unwrap().velocity, dvec3(1.0, 1.0, 0.0).normalize() * 10.0);
}

#[test]
fn leads_a_crossing_target() {
    // |(40, 6t)| = 10t at 5 s; pursuit takes 40 · 10 / (10² − 6²).
    for (lead, time) in [(true, 5.0), (false, 6.25)] {
        let target = Target::sphere(40.0 * X, 0.25).velocity(6.0 * Y);
        let (mut world, ..) = chase(space(), missile(Homing::new(TAU).lead(lead)), 10.0, target);
        assert_eq!(run(&mut world, 10.0), [EventType::Hit]);
        assert_near!(world.events()[0].time(), time, 0.08);
    }
}

#[test]
fn hits_every_still_target_from_every_direction() {
    let mut dice = Dice(5);
    let plain = || Homing::new(PI).burst_distance(0.01);
    for rate in [30.0, 60.0, 240.0] {
        for (def, homing, gravity_scale) in [
            (space(), plain(), 0.0),
            (space().dimensions(2), plain(), 0.0),
            (earth(), plain().lead(true), 1.0),
            (space(), plain().wobble(0.5, 2.0), 0.0),
        ] {
            let kind = ghost().gravity_scale(gravity_scale).steer(homing);
            let (mut world, kind) = range(def.tick_rate(rate), kind);
            let in_world = if world.dimensions() == 2 { X + Y } else { X + Y + Z };
            for seed in 0..400 {
                let goal = Goal::point(dice.vector(3.0) * in_world);
                let velocity = (direction(&mut dice) * in_world).normalize() * 3.0;
                world.fire(Shot::new(kind, O, velocity).goal(goal).seed(seed)).unwrap();
            }
            // Clear of the circle, once round it, and across the box.
            assert_eq!(run(&mut world, 6.0), [EventType::Burst; 400], "{def:?} at {rate} Hz");
            world.events().iter().for_each(|it| assert_near!(it.velocity().length(), 3.0, 1e-3));
        }
    }
}

#[test]
fn homes_as_well_far_from_the_origin() {
    let (mut world, kind) = range(space(), missile(Homing::new(PI)));
    let far = dvec3(9e7, -3e7, 5e7);
    let target = world.add_target(Target::sphere(far + dvec3(1.0, 7.0, 2.0), 0.01)).unwrap();
    (0..40).for_each(|_| _ = world.fire(Shot::new(kind, far, 3.0 * X).goal(target)).unwrap());
    assert_eq!(run(&mut world, 4.0), [EventType::Hit; 40]);
}

#[test]
fn turns_by_the_area_under_its_curve() {
    let kind = missile(Homing::new(Curve::new([(0.0, 0.0), (1.0, 2.0)])));
    let (mut world, shot, _) = chase(space(), kind, 1.0, Target::sphere(1e4 * Y, 1.0));
    run(&mut world, 1.0);
    assert_near!(world.shot(shot).unwrap().velocity.angle_between(X), 1.0);
}

#[test]
fn turns_only_for_a_target_in_view() {
    for (view, events) in [(1.5, &[][..]), (1.7, &[EventType::Hit])] {
        let target = Target::sphere([10.0, 10.0], 0.25);
        let (mut world, ..) = chase(space(), missile(Homing::new(PI).view(view)), 5.0, target);
        assert_eq!(run(&mut world, 5.0), events);
    }
}

#[test]
fn bursts_at_its_distance_within_the_tick_and_tells_each_target_once() {
    let kind = missile(Homing::new(PI).burst_distance(2.0)).burst_radius(4.0);
    let (mut world, _, goal) =
        chase(space(), kind, 900.0, Target::sphere(100.0 * X, 0.1).velocity(-80.0 * X));
    let near = world.add_target(Target::sphere([90.0, 3.0], 0.1)).unwrap();
    assert_eq!(run(&mut world, 1.0), [EventType::Burst; 2]);
    let told: Vec<_> = world.events().iter().map(|it| (it.target(), it.ended())).collect();
    assert_eq!(told, [(Some(goal), true), (Some(near), false)]);
    assert_near!(world.events()[0].time(), 98.0 / 980.0, 1e-6);
}

#[test]
fn wobbles_by_its_seed() {
    let place = |seed| {
        let (mut world, kind) =
            range(space().dimensions(2), missile(Homing::new(9.0).wobble(0.4, 1.0)));
        let shot =
            world.fire(Shot::new(kind, O, 9.0 * X).goal(Goal::point(1e3 * X)).seed(seed)).unwrap();
        let widest = (0..120).fold(0.0, |widest: f64, _| {
            world.step();
            widest.max(world.shot(shot).unwrap().velocity.angle_between(X))
        });
        assert_near!(widest, 0.4, 0.02);
        world.shot(shot).unwrap().position
    };
    assert!(place(1) == place(1) && place(1) != place(2) && place(1).z == 0.0);
}

#[test]
fn does_as_its_kind_says_when_its_target_is_removed() {
    let lose = |lost, place: DVec3| {
        let kind = missile(Homing::new(PI)).when_lost(lost);
        let (mut world, shot, target) = chase(space(), kind, 10.0, Target::sphere(place, 0.1));
        run(&mut world, 0.5);
        world.remove_collider(target).unwrap();
        // The first of these takes the slot of the old one.
        let others =
            [[10.0, 30.0], [10.0, 10.0]].map(|at| world.add_target(Target::sphere(at, 0.1)));
        run(&mut world, 2.5);
        (world, shot, others[1].clone().unwrap())
    };
    let (world, shot, _) = lose(Lost::FlyOn, 20.0 * X);
    assert_near!(world.shot(shot).unwrap().position, 30.0 * X, 1e-3);
    let (world, _, nearest) = lose(Lost::Nearest, 20.0 * X);
    assert_eq!(world.events()[0].target(), Some(nearest));
    let (world, ..) = lose(Lost::Burst, 20.0 * X);
    assert_eq!((world.events()[0].event_type(), world.events()[0].time()), (EventType::Burst, 0.5));
    let place = dvec3(-5.0, -12.0, 0.0);
    let (world, shot, _) = lose(Lost::LastPlace, place);
    let ShotState { position, velocity, .. } = world.shot(shot).unwrap();
    assert_near!((position - place).normalize(), velocity / 10.0, 1e-3);
    assert_eq!(world.goal(shot), Ok(None));
}

#[test]
fn stands_still_at_no_speed_and_flies_on_from_its_goal() {
    let (mut world, kind) = range(space(), missile(Homing::new(PI).lead(true)));
    let still = world.fire(Shot::new(kind, O, O).goal(Goal::point(Y))).unwrap();
    let leaving = world.fire(Shot::new(kind, O, X).goal(Goal::point(O))).unwrap();
    world.step();
    assert_eq!(world.shot(still).unwrap().position, O);
    assert_eq!(world.shot(leaving).unwrap().velocity, X);
}

#[test]
fn a_swarm_flies_the_same_in_lanes_as_one_at_a_time() {
    for dimensions in [2, 3] {
        let fly = |simd: Simd| {
            let dice = &mut Dice(7);
            let kind = ghost().steer(Homing::new(4.0).delay(0.05).burst_distance(0.7));
            let def = space().dimensions(dimensions);
            let (mut world, kind) = range(def, kind.when_lost(Lost::LastPlace));
            world.set_simd(simd).unwrap();
            let targets = [(); 20].map(|()| {
                let target = Target::sphere(dice.vector(30.0), 0.1).velocity(dice.vector(9.0));
                world.add_target(target).unwrap()
            });
            let mut bursts = 0;
            for tick in 0..120 {
                for _ in 0..if tick == 0 { 500 } else { 3 } {
                    let shot = Shot::new(kind, dice.vector(30.0), 25.0 * direction(dice));
                    let goal = dice.pick(&targets[usize::from(tick >= 60)..]);
                    world.fire(shot.goal(goal).fraction(dice.pick(&[0.0, 0.0, 0.4]))).unwrap();
                }
                if tick == 59 {
                    world.remove_collider(targets[0]).unwrap();
                }
                world.step();
                bursts += of_type(&world, EventType::Burst).len();
            }
            assert!(bursts > 50, "{bursts}");
            world.hash()
        };
        let one_at_a_time = fly(Simd::Scalar);
        assert!(Simd::available().all(|simd| fly(simd) == one_at_a_time), "{dimensions}D");
    }
}

#[test]
fn keeps_its_speed_through_a_minute_of_turning() {
    for dimensions in [2, 3] {
        let kind = ghost().steer(Homing::new(3.0));
        let target = Target::sphere(dvec3(9.0, 4.0, 2.0), 0.1).velocity(dvec3(1.0, -2.0, 0.5));
        let (mut world, shot, _) = chase(space().dimensions(dimensions), kind, 20.0, target);
        world.step_ticks(3600).unwrap();
        assert_near!(world.shot(shot).unwrap().velocity.length(), 20.0, 2e-3);
    }
}
