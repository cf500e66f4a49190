//! Choosing a goal, keeping it in view, and flying on without one.

use super::*;
use crate::range::*;

#[test]
fn a_seeker_spares_all_of_its_owners_body_and_of_the_one_that_it_has_pierced() {
    let seeker = Kind::new().radius(0.1).pierce(1).steer(Homing::new(8.0)).when_lost(Lost::Nearest);
    let (mut world, kind) = range(space(), seeker);
    let parts = [(O, 1), (Y, 1), (6.0 * X, 2), (6.0 * X - Y, 2), (14.0 * X + 5.0 * Y, 3)];
    let [owner, _, near, _, far] =
        parts.map(|(at, body)| world.add_target(Target::sphere(at, 0.4).body(body)).unwrap());
    world.fire(Shot::new(kind, X, 10.0 * X).owner(owner)).unwrap();
    run(&mut world, 3.0);
    assert_eq!(Vec::from_iter(world.events().iter().filter_map(Event::target)), [near, far]);
}

#[test]
fn lead_and_wobble_keep_a_goal_in_a_narrow_view() {
    // Meeting it takes a lead of asin(8 / 20) = 24°, and the view reaches 10° to each side.
    let narrow = Homing::new(6.0).view(20f64.to_radians());
    for homing in [narrow.clone().lead(true), narrow.wobble(0.6, 1.0)] {
        let (mut world, kind) = range(space(), Kind::new().radius(0.1).steer(homing));
        let goal = world.add_target(Target::sphere(40.0 * X, 0.5).velocity(8.0 * Y)).unwrap();
        world.fire(Shot::new(kind, O, 20.0 * X).goal(goal)).unwrap();
        assert_eq!(run(&mut world, 5.0), [EventType::Hit]);
    }
}

#[test]
fn a_rocket_never_circles_the_lead_point_of_a_goal_that_is_gone_or_too_fast() {
    for is_removed in [true, false] {
        let (mut world, kind) =
            range(space(), Kind::new().mass(4000.0).steer(Rocket::new(345_600.0)));
        let ship = world.add_target(Target::sphere(2000.0 * X, 3.0)).unwrap();
        let rocket = world.fire(Shot::new(kind, O, O).goal(ship)).unwrap();
        run(&mut world, 10.0);
        if is_removed {
            world.remove_collider(ship).unwrap();
        } else {
            world.place(ship, Pose::at(2000.0 * X).velocity(300.0 * X)).unwrap();
        }
        run(&mut world, 60.0);
        // A minute at its top speed of 100 m/s.
        assert!(world.shot(rocket).unwrap().position.x > 5900.0);
    }
}
