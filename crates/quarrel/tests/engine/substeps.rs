//! Drag, damping and spin that are strong for the tick.

use std::f64::consts::PI;

use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

/// With an air density of 2 its deceleration is `drag` times its speed squared.
fn draggy(drag: f64) -> Kind {
    Kind::new().radius(0.01).mass(PI * 1e-4 / drag).drag_coefficient(1.0)
}

#[test]
fn any_drag_stops_a_shot_where_the_logarithm_says() {
    for (drag, rate) in [(0.1, 60.0), (2.5, 60.0), (2.5, 10.0), (100.0, 60.0)] {
        let (mut world, kind) = range(space().air_density(2.0).tick_rate(rate), draggy(drag));
        let shot = world.fire(Shot::new(kind, O, 60.0 * X)).unwrap();
        run(&mut world, 1.0);
        let expected = (1.0 + drag * 60.0).ln() / drag;
        assert_near!(world.shot(shot).unwrap().position.x, expected, 1e-3 * expected);
    }
}

#[test]
fn strong_damping_gives_the_range_and_the_terminal_speed_of_the_exponential() {
    for damping in [4.0, 30.0, 150.0] {
        let (mut world, kind) = range(earth(), Kind::new().damping(damping));
        let shot = world.fire(Shot::new(kind, O, 20.0 * X)).unwrap();
        run(&mut world, 4.0);
        let shot = world.shot(shot).unwrap();
        assert_near!(shot.position.x * damping / 20.0, 1.0, 1e-3);
        assert_near!(shot.velocity.y * damping / -10.0, 1.0, 1e-3);
    }
}

#[test]
fn a_dropped_feather_falls_as_the_hyperbolic_cosine_says() {
    let (mut world, kind) = range(earth().air_density(2.0), draggy(250.0));
    let shot = world.fire(Shot::new(kind, O, O)).unwrap();
    run(&mut world, 1.0);
    let expected = (10f64 * 250.0).sqrt().cosh().ln() / 250.0;
    assert_near!(world.shot(shot).unwrap().position.y, -expected, 1e-3 * expected);
}

#[test]
fn shots_with_and_without_substeps_fly_side_by_side_as_each_is_predicted_alone() {
    let spinning = draggy(0.05).lift_coefficient(0.1).spin_decay(0.5);
    for (simd, kind) in Simd::available().flat_map(|it| [(it, draggy(0.2)), (it, spinning.clone())])
    {
        // Falling takes a slow shot past the speed at which it needs them, while it sleeps.
        let (mut world, kind) =
            range(WorldDef::default().gravity(-80.0 * Y).air_density(2.0), kind);
        world.set_simd(simd).unwrap();
        let dice = &mut Dice(7);
        for _ in 0..60 {
            world
                .add_obstacle(Obstacle::cuboid(dice.vector(15.0) - 18.0 * Y, [3.0, 0.1, 3.0]))
                .unwrap();
        }
        let flights = Vec::from_iter((0..150).map(|_| {
            let velocity = dice.vector(1.0) * dice.pick(&[2.0, 20.0, 300.0]);
            let shot = Shot::new(kind, dice.vector(2.0), velocity).spin(dice.vector(60.0));
            (world.predict(&shot, 2.0).unwrap(), world.fire(shot).unwrap())
        }));
        assert!(run(&mut world, 2.0).len() > 10);
        for (predicted, shot) in flights {
            assert_eq!(events_of(shot, &world), predicted.events(), "{simd}");
            assert!(predicted.has_ended() || world.shot(shot).unwrap() == *predicted.end());
        }
    }
}
