//! Aiming at what the game moves, with kinds that have their own time or curves, and picking a target.

use quarrel::glam::DVec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

#[test]
fn aim_leads_a_target_that_the_game_has_been_moving() {
    for (rate, aims_after_moving) in
        [20.0, 60.0, 75.0, 240.0, 0.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let (mut world, arrow) = range(earth(), Kind::new());
        let runner = world.add_target(Target::sphere(30.0 * X, 0.01)).unwrap();
        let (seconds, mut hits) = (if rate == 0.0 { 1.0 / 60.0 } else { 1.0 / rate }, 0);
        for frame in 1..(3.0 / seconds) as u32 {
            for is_move in [aims_after_moving, !aims_after_moving] {
                if is_move {
                    world.move_to(runner, 30.0 * X + 5.0 * f64::from(frame) * seconds * Z).unwrap();
                } else if frame == 11 {
                    let shot = world
                        .aim(Aim::new(arrow, O, runner).speed(40.0))
                        .unwrap()
                        .first_clear()
                        .unwrap()
                        .shot();
                    assert_eq!(
                        world.predict(&shot, 2.0).unwrap().first_hit().unwrap().target(),
                        Some(runner)
                    );
                    world.fire(shot).unwrap();
                }
            }
            if rate == 0.0 {
                world.step()
            } else {
                _ = world.advance(seconds).unwrap()
            }
            hits += world.events().iter().filter(|event| event.target() == Some(runner)).count();
        }
        assert_eq!(hits, 1, "{rate} {aims_after_moving}");
    }
}

#[test]
fn one_move_is_foreseen_for_its_tick_alone() {
    let (mut world, arrow) = range(space(), Kind::new());
    let dummy = world.add_target(Target::sphere(30.0 * X, 0.1)).unwrap();
    world.move_to(dummy, 30.0 * X + Z).unwrap();
    let solution = world.aim(Aim::new(arrow, O, dummy).speed(40.0)).unwrap().low().unwrap();
    assert_near!(solution.position(), 30.0 * X + Z);
}

#[test]
fn a_body_does_not_block_a_point_inside_itself() {
    let (mut world, bullet) = range(earth(), Kind::new());
    world.add_target(Target::capsule(20.0 * X - Y, 20.0 * X + Y, 0.3).body(1)).unwrap();
    world.add_target(Target::sphere(19.4 * X, 0.2).body(1)).unwrap();
    let aim = Aim::new(bullet, O, Mark::at(20.0 * X)).speed(300.0).low_only(true);
    assert!(world.aim(aim).unwrap().first_clear().is_some());
    let marker = world.add_target(Target::sphere(20.0 * X, 0.1).layers(0)).unwrap();
    assert!(world.aim(Aim::new(bullet, O, marker).speed(300.0)).unwrap().first_clear().is_some());
    let bystander = world.add_target(Target::sphere(10.0 * X, 0.3)).unwrap();
    assert_eq!(world.aim(aim).unwrap().low().unwrap().blocker(), Some(bystander.into()));
}

#[test]
fn a_time_scale_stretches_the_textbook_arcs() {
    for scale in [0.05, 0.5, 3.0] {
        let (world, stone) = range(earth(), Kind::new().time_scale(scale));
        let aim = Aim::new(stone, O, 20.0 * X);
        // sin 2θ = 20 · 10 / 20², and each flight takes 4 sin θ.
        let (found, angles) =
            (world.aim(aim.speed(20.0)).unwrap(), [15f64, 75.0].map(f64::to_radians));
        assert_eq!(found.all().len(), 2);
        for (solution, angle) in found.all().iter().zip(angles) {
            assert_near!(solution.elevation(), angle, 1e-3);
            assert_near!(solution.time() * scale, 4.0 * angle.sin(), 1e-2);
        }
        for aim in [aim.apex(5.0), aim.time(2.0 / scale)] {
            assert_near!(world.aim(aim).unwrap().low().unwrap().velocity(), 10.0 * (X + Y), 0.02);
        }
    }
    let (world, frozen) = range(earth(), Kind::new().time_scale(0.0));
    assert_eq!(world.aim(Aim::new(frozen, O, X).speed(1.0)).unwrap_err().field(), "kind");
}

#[test]
fn a_place_that_some_shot_passes_is_found_under_curves_and_time_scales() {
    let (mut dice, mut solved) = (Dice(8), 0);
    const TRIALS: u32 = 150;
    for trial in 0..TRIALS {
        let kind = Kind::new()
            .radius(0.05)
            .mass(0.2)
            .drag_coefficient(dice.pick(&[0.0, 0.4]))
            .lifetime(3.0);
        let kind = match trial % 4 {
            0 => kind,
            1 => kind.speed_curve(Curve::new([
                (0.0, dice.between(0.3, 1.0)),
                (1.0, dice.between(0.5, 2.0)),
            ])),
            2 => kind.turn_curve(dice.between(-0.8, 0.8)),
            _ => kind.wave(dice.between(0.1, 1.0), dice.between(0.5, 2.0)),
        };
        let scale = dice.pick(&[0.3, 1.0, 2.0]);
        let (mut world, kind) =
            range(earth(), kind.time_scale(scale).gravity_scale(dice.pick(&[0.0, 1.0])));
        let launch = (dice.vector(1.0) * DVec3::new(1.0, 0.4, 1.0)).normalize() * 30.0;
        let (time, drift) = (dice.between(0.3, 1.5) / scale, dice.vector(3.0 * scale));
        let place = world
            .predict(&Shot::new(kind, O, launch), time + 0.1)
            .unwrap()
            .position_at(time)
            .unwrap();
        let target =
            world.add_target(Target::sphere(place - drift * time, 0.01).velocity(drift)).unwrap();
        if let Some(solution) =
            world.aim(Aim::new(kind, O, target).speed(30.0)).unwrap().first_clear()
        {
            world.fire(solution.shot()).unwrap();
            run(&mut world, solution.time() + 0.1);
            assert_eq!(world.events()[0].target(), Some(target), "{trial}");
            solved += 1;
        }
    }
    assert!(solved >= TRIALS * 99 / 100, "{solved}");
}

#[test]
fn a_pick_passes_over_what_is_hidden_out_of_range_or_beside_a_friend() {
    const FOES: u32 = 2;
    const FRIENDS: u32 = 4;
    let (mut world, rocket) =
        range(space(), Kind::new().burst_radius(3.0).hits(1 | FOES).burst_layers(FOES | FRIENDS));
    let foes = world
        .add_targets(&[5.0 * X, 10.0 * Y, 15.0 * Z].map(|it| Target::sphere(it, 0.5).layers(FOES)))
        .unwrap();
    world.add_obstacle(Obstacle::cuboid(3.0 * X, [0.5; 3])).unwrap();
    world.add_target(Target::sphere(10.0 * Y + 2.0 * X, 0.5).layers(FRIENDS)).unwrap();
    let aim = Aim::at_nearest(Shot::new(rocket, O, O), FOES).speed(50.0);
    let picked = |aim| world.aim_all(&[aim]).unwrap()[0].low().and_then(|it| it.target());
    assert_eq!(picked(aim), Some(foes[1]));
    assert_eq!(picked(aim.spares(FRIENDS)), Some(foes[2]));
    assert_eq!(picked(aim.spares(FRIENDS).range(12.0)), None);
    assert_eq!(
        world.aim(Aim::new(rocket, O, foes[0]).speed(50.0).picks(FOES)).unwrap_err().field(),
        "picks"
    );
}
