//! Aims whose answers are known from mathematics.

use quarrel::glam::dvec3;
use quarrel::*;

use crate::range::{O, earth, range, space};

fn falling(kind: Kind) -> (World, KindId) {
    range(earth(), kind)
}

fn weightless() -> (World, KindId) {
    range(space(), Kind::new().lifetime(10.0))
}

#[track_caller]
fn assert_launch(solution: Option<Solution>, velocity: [f64; 3], time: f64, within: f64) {
    let solution = solution.unwrap();
    assert!(solution.velocity().distance(velocity.into()) <= within, "{solution:?}");
    assert_near!(solution.time(), time, 0.002);
}

#[test]
fn leads_a_target_in_a_straight_line() {
    let (world, kind) = weightless();
    let aim = |at: [f64; 2], velocity: [f64; 2], speed| {
        world.aim(Aim::new(kind, O, Mark::at(at).velocity(velocity)).speed(speed)).unwrap()
    };
    assert_launch(
        aim([100.0, 0.0], [-10.0, 0.0], 20.0).low(),
        [20.0, 0.0, 0.0],
        100.0 / 30.0,
        0.002,
    );
    assert_launch(aim([10.0, 10.0], [-5.0, 0.0], 5.0).low(), [0.0, 5.0, 0.0], 2.0, 0.002);
    // A faster target is met as it comes, and again as it overtakes.
    let twice = aim([-30.0, 0.0], [20.0, 0.0], 10.0);
    assert_eq!(twice.all().len(), 2);
    assert_launch(twice.low(), [-10.0, 0.0, 0.0], 1.0, 0.002);
    assert_launch(twice.high(), [10.0, 0.0, 0.0], 3.0, 0.002);
    // After 10 s the target is at (60, 10), and the shot has flown 50 m.
    let closest = aim([10.0, 10.0], [5.0, 0.0], 5.0).closest().unwrap();
    assert_near!(closest.velocity().length(), 5.0, 1e-9);
    assert_near!(closest.miss(), 3700f64.sqrt() - 50.0, 0.01);
}

#[test]
fn cancels_the_shooters_own_velocity() {
    let (world, kind) = weightless();
    let aim = Aim::new(kind, O, [40.0, 0.0]).speed(10.0).carrier_velocity([0.0, 6.0]);
    assert_launch(world.aim(aim).unwrap().low(), [8.0, -6.0, 0.0], 5.0, 0.002);
}

#[test]
fn finds_both_arcs_up_to_the_greatest_range() {
    let (world, kind) = falling(Kind::new());
    let aim = |at: [f64; 2]| world.aim(Aim::new(kind, O, at).speed(20.0)).unwrap();
    for (at, degrees, within) in [
        ([20.0, 10.0], [45.0, 71.565051], 0.01),
        ([32.0, 0.0], [26.565051, 63.434949], 0.01),
        ([39.9, 0.0], [42.973866, 47.026134], 0.05),
        ([0.0, 15.0], [90.0, 90.0], 0.005),
    ] {
        let found = aim(at);
        assert_eq!((found.all().len(), found.closest(), found.is_cut_short()), (2, None, false));
        for (solution, degrees) in found.all().iter().zip(degrees) {
            assert_near!(solution.elevation().to_degrees(), degrees, within);
            assert_near!(solution.velocity().length(), 20.0, 1e-9);
            assert_eq!(solution.velocity().z, 0.0);
        }
    }
    assert_near!(aim([20.0, 10.0]).high().unwrap().time(), 10f64.sqrt(), 0.001);
    assert_launch(aim([0.0, 15.0]).low(), [0.0, 20.0, 0.0], 1.0, 0.002);
    // The distance from (41, 0) to the envelope y = 20 − x²/80.
    let beyond = aim([41.0, 0.0]);
    assert_eq!(beyond.all(), []);
    assert_near!(beyond.closest().unwrap().miss(), 0.70932, 0.01);
}

#[test]
fn curls_a_pass_to_a_runner() {
    // The target is placed by Runge and Kutta's method on the continuous law.
    let def = earth().wind([-3.0, 0.0, 6.0]);
    let ball = Kind::new().radius(0.11).mass(0.43).drag_coefficient(0.25).lift_coefficient(0.1);
    let (mut world, ball) = range(def, ball);
    let runner = Target::sphere([21.7755727, 2.3762166, -7.84963244], 0.1);
    let runner = runner.velocity([3.0, 0.0, 2.0]).acceleration([0.0, 0.0, 1.0]);
    let runner = world.add_target(runner).unwrap();
    let aim = Aim::new(ball, O, runner).speed(29.6816442).spin([0.0, 30.0, 0.0]);
    assert_launch(world.aim(aim).unwrap().low(), [28.0, 9.0, -4.0], 1.2, 0.02);
}

#[test]
fn aims_for_a_body_that_unity_moves() {
    let def = earth().tick_rate(50.0).stepper(Stepper::Unity);
    let (world, kind) = range(def, Kind::new().damping(1.0));
    let found = world.aim(Aim::new(kind, O, [20.0, 0.0]).speed(27.0067256)).unwrap();
    assert_launch(found.all().get(1).copied(), [23.528503, 13.257933, 0.0], 2.0, 0.02);
}

#[test]
fn fixes_the_time_or_the_apex() {
    let (world, kind) = falling(Kind::new());
    let aim = Aim::new(kind, O, Mark::at([8.0, 0.0, 0.0]).velocity([0.0, 0.0, 3.0]));
    assert_launch(world.aim(aim.time(2.0)).unwrap().low(), [4.0, 10.0, 3.0], 2.0, 0.002);
    assert_launch(world.aim(aim.apex(5.0)).unwrap().low(), [4.0, 10.0, 3.0], 2.0, 0.002);
    // Up by 20 m in 2 s, and down by 5 m in 1 s.
    let raised = Aim::new(kind, O, [9.0, 15.0]);
    assert_launch(world.aim(raised.apex(20.0)).unwrap().low(), [3.0, 20.0, 0.0], 3.0, 0.005);
    assert!(world.aim(raised.apex(10.0)).unwrap().closest().unwrap().miss() >= 4.99);

    let (world, kind) = weightless();
    let slow = world.aim(Aim::new(kind, O, [30.0, 0.0]).time(2.0).elevation(0.5, 1.0));
    assert_near!(slow.unwrap().closest().unwrap().elevation(), 0.5, 1e-9);
    let (world, kind) = range(space(), Kind::new().max_speed(10.0));
    let capped = world.aim(Aim::new(kind, O, [30.0, 0.0]).time(2.0)).unwrap();
    assert_near!(capped.closest().unwrap().miss(), 10.0, 0.01);
}

#[test]
fn starts_at_the_muzzle_after_the_delay() {
    let (world, kind) = weightless();
    let fleeing = Mark::at([20.0, 0.0]).velocity([4.0, 0.0]);
    let aim = Aim::new(kind, O, fleeing).speed(14.0).barrel(2.0).delay(0.5);
    let solution = world.aim(aim).unwrap().low().unwrap();
    // 2 + 14t = 22 + 4t
    assert_launch(Some(solution), [14.0, 0.0, 0.0], 2.0, 1e-6);
    assert_eq!((solution.tick(), solution.muzzle()), (30, dvec3(2.0, 0.0, 0.0)));
}

#[test]
fn keeps_to_the_elevation_limits_and_the_horizon() {
    let (world, kind) = falling(Kind::new());
    let aim = Aim::new(kind, O, [20.0, 10.0]).speed(20.0);
    let times = |aim: Aim| -> Vec<f64> {
        world.aim(aim).unwrap().all().iter().map(|it| it.time().powi(2).round()).collect()
    };
    assert_eq!(times(aim.elevation(1.0, 1.5)), [10.0]);
    assert_eq!(times(aim.elevation(1.0, 1.5).low_only(true)), [10.0]);
    assert_eq!(times(aim.low_only(true)), [2.0]);
    assert_eq!(times(aim.horizon(3.0)), [2.0]);
    assert_eq!(times(aim.horizon(1.0)), [0.0; 0]);
    // Fired level, the shot is at (20t, −5t²).
    let level = world.aim(aim.elevation(-0.2, 0.0)).unwrap().closest().unwrap();
    let miss_at = |step| dvec3(0.02 * step - 20.0, 5e-6 * step * step + 10.0, 0.0).length();
    assert_near!(level.elevation(), 0.0, 1e-9);
    assert_near!(level.miss(), (0..2000).map(f64::from).map(miss_at).fold(99.0, f64::min), 0.01);
}

#[test]
fn reaches_a_target_at_the_very_end_of_the_lifetime_or_at_once() {
    let (world, kind) = weightless();
    let aim = |x: f64| world.aim(Aim::new(kind, O, [x, 0.0]).speed(10.0)).unwrap();
    assert_launch(aim(100.0).low(), [10.0, 0.0, 0.0], 10.0, 1e-6);
    assert_near!(aim(100.01).closest().unwrap().miss(), 0.01, 1e-3);
    assert_eq!(aim(0.0).all().iter().map(Solution::time).collect::<Vec<_>>(), [0.0]);
}

#[test]
fn a_warm_start_stays_on_its_arc() {
    let (world, kind) = falling(Kind::new().radius(0.05).drag_coefficient(0.5));
    let aim = |x: f64| Aim::new(kind, O, [x, 0.0]).speed(30.0);
    let earlier = world.aim(aim(50.0)).unwrap().high().unwrap();
    let warm = world.aim(aim(50.3).warm_start(&earlier)).unwrap();
    let cold = world.aim(aim(50.3)).unwrap().high().unwrap();
    assert_eq!(warm.all().len(), 1);
    assert_launch(warm.low(), cold.velocity().into(), cold.time(), 0.002);
    assert_eq!(world.aim(aim(500.0).warm_start(&earlier)), world.aim(aim(500.0)));
}

#[test]
fn refuses_bad_questions_by_name() {
    let (mut world, kind) = weightless();
    let gone = world.add_target(Target::sphere(O, 1.0)).unwrap();
    world.remove_collider(gone).unwrap();
    let unset = Aim::new(kind, O, [5.0, 0.0]);
    let aim = unset.speed(10.0);
    for (field, aim) in [
        ("speed", unset),
        ("speed", aim.speed(0.0)),
        ("speed", aim.speed(f64::NAN)),
        ("time", unset.time(11.0)),
        ("time", aim.time(1.0)),
        ("time", unset.time(1.0).speed(10.0).time(2.0)),
        ("apex", unset.apex(3.0)),
        ("bank", aim.bank(true)),
        ("arrival_speed", unset.arrival_speed(-1.0)),
        ("barrel", aim.barrel(-1.0)),
        ("delay", aim.delay(f64::INFINITY)),
        ("horizon", aim.horizon(1e12)),
        ("elevation", aim.elevation(0.5, 0.4)),
        ("spin", aim.spin([f64::NAN; 3])),
        ("from", Aim::new(kind, [1e10, 0.0], O).speed(1.0)),
        ("target", Aim::new(kind, O, [f64::NAN, 0.0]).speed(1.0)),
        ("target", Aim::new(kind, O, gone).speed(1.0)),
    ] {
        assert_eq!(world.aim(aim).unwrap_err().field(), field);
        assert_eq!(world.aim_all(&[aim]).unwrap_err().field(), field);
    }
}

#[test]
fn extreme_questions_get_finite_answers() {
    ask_extreme_questions([Kind::new(), Kind::new().max_speed(1e-3)]);
}

/// Each tick of these takes the most substeps.
#[test]
#[ignore = "`cargo xtask soak` runs it"]
fn soak_extreme_questions_in_the_thickest_air() {
    let heavy_air = Kind::new().radius(1.0).mass(1e-3).drag_coefficient(1.0).lift_coefficient(1.0);
    ask_extreme_questions([Kind::new().damping(1e6), heavy_air]);
}

fn ask_extreme_questions(kinds: [Kind; 2]) {
    for kind in kinds {
        let (world, kind) = falling(kind.lifetime(2.0));
        for size in [1e-300, 1e-6, 1.0, 9e5] {
            for at in [[0.0; 3], [1e-9, 0.0, 0.0], [0.0, -1.0, 0.0], [1e9, 1e9, -1e9]] {
                let aim = Aim::new(kind, O, at).spin([0.0, size, 0.0]);
                for aim in [aim.speed(size), aim.time(size.min(2.0)), aim.apex(size)] {
                    let found = world.aim(aim).unwrap();
                    let launch =
                        found.low().or(found.closest()).unwrap_or_else(|| panic!("{aim:?}"));
                    assert!((launch.miss() + launch.time()).is_finite(), "{aim:?} {launch:?}");
                    world.clone().fire(launch.shot()).unwrap();
                }
            }
        }
    }
}

#[test]
fn the_least_speed_falls_short_by_a_finite_distance() {
    let (world, kind) = weightless();
    for speed in [5e-324, 1e-160, 1e-40] {
        let closest =
            world.aim(Aim::new(kind, O, [9.0, 0.0]).speed(speed)).unwrap().closest().unwrap();
        assert_near!(closest.velocity(), O);
        assert_near!(closest.miss(), 9.0);
    }
}
