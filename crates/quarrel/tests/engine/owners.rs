//! For how long a shot spares its owner, whom a burst catches, and parries.

use quarrel::*;

use crate::range::*;

#[test]
fn a_shot_that_comes_back_spares_its_owner_as_its_kind_says() {
    use SparesOwner::*;
    for (rule, has_wall, hits) in [
        (UntilClear, false, true),
        (UntilBounce, false, false),
        (UntilBounce, true, true),
        (Always, true, false),
    ] {
        let (mut world, ball) =
            range(earth(), Kind::new().bounce(Bounce::new(1.0)).spares_owner(rule));
        let feet = world.add_target(Target::sphere(O, 0.5).body(1)).unwrap();
        world.add_target(Target::sphere(Y, 0.3).body(1)).unwrap();
        if has_wall {
            world.add_obstacle(Obstacle::plane(3.0 * Y, -Y)).unwrap();
        }
        world.fire(Shot::new(ball, O, 10.0 * Y).owner(feet)).unwrap();
        assert_eq!(run(&mut world, 3.0).contains(&EventType::Hit), hits, "{rule:?}");
    }
}

#[test]
fn a_burst_catches_its_own_layers_and_not_an_owner_who_is_always_spared() {
    let mine = Kind::new().hits(1).lifetime(0.1).burst_radius(5.0);
    for (kind, expected) in [
        (mine.clone(), vec![1]),
        (mine.clone().burst_layers(3), vec![1, 2]),
        (mine.burst_layers(3).spares_owner(SparesOwner::Always), vec![2]),
    ] {
        let (mut world, kind) = range(space(), kind);
        let owner = world.add_target(Target::sphere(X, 0.5).tag(1)).unwrap();
        world.add_target(Target::sphere(2.0 * Y, 0.5).layers(2).tag(2)).unwrap();
        world.fire(Shot::new(kind, O, O).owner(owner)).unwrap();
        run(&mut world, 0.2);
        assert_eq!(
            Vec::from_iter(world.events().iter().filter_map(|it| Some(it.caught()?.tag))),
            expected
        );
    }
}

#[test]
fn a_parry_sends_a_seeker_after_the_one_who_fired_it() {
    let (mut world, seeker) =
        range(space(), Kind::new().steer(Homing::new(6.0)).spares_owner(SparesOwner::Always));
    let [boss, hero] = [O, 20.0 * X].map(|it| world.add_target(Target::sphere(it, 0.5)).unwrap());
    world.fire(Shot::new(seeker, O, 10.0 * X).owner(boss).goal(hero)).unwrap();
    run(&mut world, 1.85);
    world.place(boss, Pose::at(6.0 * Z)).unwrap();
    let parried = world
        .reflect_shots_in(&Region::sphere(20.0 * X, 2.0), ShotChange::new().owner(hero).goal(boss))
        .unwrap();
    run(&mut world, 3.0);
    assert_eq!((parried.len(), world.events()[0].target()), (1, Some(boss)));
}
