//! A solution that is called clear arrives when it is fired.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

/// A floor at height 0, a ceiling, and some boxes and balls, of which a few move.
fn room(dice: &mut Dice, radius: f64) -> (World, KindId) {
    let kind = Kind::new().radius(radius).lifetime(8.0);
    let kind = if dice.pick(&[true, false]) { kind.bounce(Bounce::new(0.5)) } else { kind };
    let (mut world, kind) = range(earth(), kind);
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    world.add_obstacle(Obstacle::plane(dice.between(3.0, 12.0) * Y, -Y)).unwrap();
    for _ in 0..8 {
        let (at, size) = (spot(dice), dice.vector(3.0).abs() + 0.05);
        let obstacle = dice.pick(&[Obstacle::cuboid(at, size), Obstacle::sphere(at, size.x / 2.0)]);
        let velocity = dice.vector(2.0) * dice.pick(&[0.0, 0.0, 1.0]);
        world.add_obstacle(obstacle.velocity(velocity)).unwrap();
    }
    (world, kind)
}

fn spot(dice: &mut Dice) -> DVec3 {
    dice.vector(6.0).with_y(dice.between(0.0, 3.0))
}

#[test]
fn a_clear_solution_touches_its_target_first_and_a_blocked_one_does_not() {
    let (dice, mut tally) = (&mut Dice(1), [0, 0]);
    for _ in 0..2000 {
        let radius = dice.pick(&[0.0, 0.05, 0.3]);
        let (mut world, kind) = room(dice, radius);
        let target = Target::sphere(spot(dice), 0.1).velocity(dice.vector(1.0).with_y(0.0));
        let target = world.add_target(target).unwrap();
        let aim = Aim::new(kind, spot(dice), target).speed(dice.between(6.0, 16.0));
        for solution in world.aim(aim).unwrap().all() {
            let mut fired = world.clone();
            fired.fire(solution.shot()).unwrap();
            run(&mut fired, solution.time() + 0.05);
            let arrives = fired.events().first().is_some_and(|it| it.target() == Some(target));
            // A shot that starts in a solid is blocked, even if it is pushed out on to its way.
            let is_buried =
                world.cast(Cast::new(solution.muzzle(), solution.muzzle())).unwrap().is_some();
            assert!(arrives != solution.is_blocked() || arrives && is_buried, "{solution:?}");
            tally[usize::from(arrives)] += 1;
        }
    }
    assert!(tally[0] > 500 && tally[1] > 500, "{tally:?}");
}

#[test]
fn a_clear_solution_gets_to_a_point_in_the_open_untouched() {
    let (dice, mut clear) = (&mut Dice(2), 0);
    for _ in 0..2000 {
        let (world, kind) = room(dice, 0.3);
        let (from, point) = (spot(dice), spot(dice));
        let aim = Aim::new(kind, from, point).speed(dice.between(6.0, 16.0)).barrel(0.8);
        for solution in world.aim(aim).unwrap().all().iter().filter(|it| !it.is_blocked()) {
            let mut fired = world.clone();
            fired.fire(solution.shot().lifetime(solution.time().max(1e-6))).unwrap();
            run(&mut fired, solution.time() + 0.02);
            let first = fired.events()[0];
            // Otherwise it has landed, on a surface that is within its radius of the point.
            let height = (point - first.contact_point()).dot(first.normal());
            assert!(first.position().distance(point) < 0.31 || height.abs() < 0.31, "{solution:?}");
            clear += u32::from(first.other().is_none());
        }
    }
    assert!(clear > 500, "{clear}");
}

#[test]
fn a_ball_may_land_short_of_a_point_on_the_floor_but_not_before_a_pit_or_a_kerb() {
    let is_blocked = |obstacles: &[Obstacle]| {
        let (mut world, kind) = range(space(), Kind::new().radius(0.3));
        obstacles.iter().for_each(|it| _ = world.add_obstacle(it.clone()).unwrap());
        // At a slope of 1 in 10 it lands 3 m short.
        world.aim(Aim::new(kind, Y, 10.0 * X).speed(20.0)).unwrap().low().unwrap().is_blocked()
    };
    assert!(!is_blocked(&[Obstacle::plane(O, Y)]));
    assert!(is_blocked(&[Obstacle::cuboid(4.0 * X - Y, [8.0, 2.0, 2.0])]));
    assert!(is_blocked(&[Obstacle::plane(O, Y), Obstacle::cuboid(9.0 * X, [0.1, 1.0, 2.0])]));
}

#[test]
fn a_barrel_is_blocked_by_what_it_reaches_into_but_not_by_its_mount() {
    let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(0.5)));
    world.add_obstacle(Obstacle::cuboid(O, [0.4; 3])).unwrap();
    let wall = world.add_obstacle(Obstacle::cuboid(X, [0.2, 4.0, 4.0])).unwrap();
    let blocker = |toward: DVec3, barrel| {
        let aim = Aim::new(kind, O, 9.0 * toward).speed(40.0).barrel(barrel);
        world.aim(aim).unwrap().low().unwrap().blocker()
    };
    assert_eq!([blocker(X, 1.08), blocker(X, 2.0)], [Some(wall.into()); 2]);
    assert_eq!(blocker(-X, 2.0), None);
}

#[test]
fn the_high_arc_is_the_lob_even_if_that_lasts_a_minute() {
    let (world, kind) = range(earth(), Kind::new());
    let lob = world.aim(Aim::new(kind, O, 4500.0 * X).speed(300.0)).unwrap().high().unwrap();
    // sin 2a = g x / v² = ½
    assert_near!(lob.elevation(), 75f64.to_radians());
}

#[test]
fn a_fast_shot_at_a_near_target_is_sent_straight_up_only_on_request() {
    let (world, kind) = range(earth(), Kind::new());
    let aim = Aim::new(kind, O, 80.0 * X).speed(300.0);
    assert_eq!(world.aim(aim).unwrap().all().len(), 1);
    // 2v / g, within the cosine of a quarter of a degree
    assert_near!(world.aim(aim.horizon(99.0)).unwrap().high().unwrap().time(), 60.0, 1e-2);
}

/// Aim leaps over most ticks of a long flight. A plain prediction, which runs each, must find the same.
#[test]
fn a_lob_is_stopped_and_comes_nearest_where_its_prediction_does() {
    let (dice, mut tally) = (&mut Dice(3), [0; 3]);
    let hills = Hills::new([400.0, 400.0]).samples([64, 64]).height(9.0).build().unwrap();
    for _ in 0..40 {
        let kind = Kind::new().radius(dice.pick(&[0.02, 0.05])).mass(0.2).drag_coefficient(0.3);
        let (mut world, kind) = range(earth().wind(dice.vector(8.0)), kind);
        world.add_obstacle(Obstacle::heightfield(hills.clone())).unwrap();
        for _ in 0..dice.pick(&[0, 300]) {
            let (at, half) = (dice.vector(40.0) + 40.0 * Y, dice.vector(30.0));
            let wire = Obstacle::capsule(at - half, at + half, 0.05);
            world
                .add_obstacle(wire.velocity(dice.vector(1.0) * dice.pick(&[0.0, 0.0, 0.0, 1.0])))
                .unwrap();
        }
        let aims = [(); 30].map(|()| {
            let (from, to) = (dice.vector(30.0).with_y(10.0), dice.vector(70.0).with_y(12.0));
            let mark = Mark::at(to).velocity(dice.vector(2.0).with_y(0.0) * dice.pick(&[0.0, 1.0]));
            Aim::new(kind, from, mark)
                .speed(dice.between(15.0, 35.0))
                .delay(dice.pick(&[0.0, 0.01]))
        });
        for answer in world.aim_all(&aims).unwrap() {
            for solution in answer.all() {
                let path = world.predict(&solution.shot(), solution.time()).unwrap();
                let is_early = |it: &&Event| it.time() - path.start_time() < solution.time() - 1e-3;
                if let Some(hit) = path.first_hit().filter(is_early) {
                    assert_eq!(solution.blocker(), hit.other(), "{solution:?}");
                } else if path.events().is_empty() {
                    assert!(!solution.is_blocked(), "{solution:?}");
                }
                tally[usize::from(solution.is_blocked())] += 1;
            }
            if let Some(attempt) = answer.closest().filter(|_| answer.all().is_empty()) {
                let path = world.predict(&attempt.shot(), attempt.time() + 0.1).unwrap();
                let nearest = path.position_at(attempt.time()).unwrap();
                assert_near!(nearest.distance(attempt.position()), attempt.miss(), 1e-3);
                tally[2] += 1;
            }
        }
    }
    assert!(tally.iter().all(|&count| count > 50), "{tally:?}");
}
