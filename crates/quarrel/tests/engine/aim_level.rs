//! Aims among obstacles: blocking, bank shots, passes along the ground, and interception.

use quarrel::glam::{DQuat, DVec3, dvec3};
use quarrel::*;

use crate::range::{O, X, Y, Z, earth, range, run, space};

#[test]
fn a_wall_blocks_the_low_arc_and_not_the_high_one() {
    let (mut world, kind) = range(earth(), Kind::new().radius(0.1));
    world.add_obstacle(Obstacle::plane(-Y, Y)).unwrap();
    let wall = world.add_obstacle(Obstacle::cuboid(16.0 * X, [1.0, 12.0, 9.0])).unwrap();
    // The arcs to (32, 0) peak at 4 m and at 16 m, and that to the ground nearby a little lower.
    let target = world.add_target(Target::sphere(32.0 * X, 0.5)).unwrap();
    for mark in [Mark::from(target), Mark::at([30.0, -1.0, 2.0])] {
        let aim = Aim::new(kind, O, mark).speed(20.0);
        let found = world.aim(aim).unwrap();
        let blockers: Vec<_> = found.all().iter().map(Solution::blocker).collect();
        assert_eq!(blockers, [Some(wall.into()), None]);
        assert_eq!(found.first_clear(), found.high());
        assert!(!world.aim(aim.check_obstacles(false)).unwrap().low().unwrap().is_blocked());
    }
}

#[test]
fn blocking_waits_for_the_delay() {
    let (mut world, kind) = range(space(), Kind::new());
    world.add_obstacle(Obstacle::cuboid([10.0, -30.0, 0.0], [2.0; 3]).velocity(10.0 * Y)).unwrap();
    let aim = Aim::new(kind, O, 20.0 * X).speed(10.0);
    let is_blocked = |delay| world.aim(aim.delay(delay)).unwrap().low().unwrap().is_blocked();
    assert_eq!([0.0, 2.0, 4.0].map(is_blocked), [false, true, false]);
}

#[test]
fn meets_a_target_on_waypoints_each_time_that_it_can() {
    let (mut world, kind) = range(space(), Kind::new().lifetime(9.5));
    // Along x: from 10 out to 50 at 20 m/s, back to 10, and out again.
    let patrol = Waypoints::new([50.0 * X], 20.0).repeat(Repeat::BackAndForth);
    let target = world.add_target(Target::sphere(10.0 * X, 0.1).waypoints(patrol)).unwrap();
    let found = world.aim(Aim::new(kind, O, target).speed(5.0)).unwrap();
    // 5t = 90 − 20t, 5t = 20t − 70, 5t = 170 − 20t.
    assert_eq!(found.all().len(), 3, "{found:?}");
    for (solution, time) in found.all().iter().zip([3.6, 14.0 / 3.0, 6.8]) {
        assert_near!(solution.time(), time, 1e-3);
    }
}

/// Fires a bank shot, which must bounce once and then hit a very small target.
#[track_caller]
fn assert_banks(world: &World, solution: &Solution) {
    let mut world = world.clone();
    world.fire(solution.shot()).unwrap();
    assert_eq!(run(&mut world, solution.time() + 0.1), [EventType::Bounce, EventType::Hit]);
    assert_near!(world.events()[0].position(), solution.bank().unwrap());
    assert!(!solution.is_blocked());
}

fn banks(world: &World, aim: Aim) -> Vec<Solution> {
    let found = world.aim(aim.bank(true)).unwrap();
    let banks: Vec<_> = found.all().iter().copied().filter(|it| it.bank().is_some()).collect();
    banks.iter().for_each(|solution| assert_banks(world, solution));
    banks
}

#[test]
fn a_bank_shot_that_falls_on_its_target_before_the_floor_is_blocked() {
    let (mut world, kind) = range(earth(), Kind::new().radius(0.06).bounce(Bounce::new(0.45)));
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    let target = world.add_target(Target::sphere([2.0, 0.4, 0.0], 0.4)).unwrap();
    let found = world.aim(Aim::new(kind, Y * 3.0, target).speed(15.0).bank(true)).unwrap();
    let banks = found.all().iter().filter(|it| it.bank().is_some());
    let (blocked, clear): (Vec<&Solution>, _) = banks.partition(|it| it.is_blocked());
    assert!(!blocked.is_empty() && !clear.is_empty());
    for (solutions, first) in [(blocked, EventType::Hit), (clear, EventType::Bounce)] {
        for solution in solutions {
            let path = world.predict(&solution.shot(), solution.time()).unwrap();
            assert_eq!(path.events()[0].event_type(), first);
        }
    }
}

#[test]
fn banks_off_each_shape_with_a_flat_side_toward_the_image() {
    let dart = [[-2.0, -1.0], [2.0, -1.0], [1.0, 0.0], [2.0, 1.0]];
    let ceiling = Tiles::new([30, 8], 1.0, |[_, row]| row >= 5).unwrap();
    for wall in [
        Obstacle::plane(5.0 * Y, -Y),
        Obstacle::cuboid([7.0, 6.0], [4.0, 2.0]),
        Obstacle::cuboid([7.0, 6.0], [2.0, 4.0]).rotation(std::f64::consts::FRAC_PI_2),
        Obstacle::tiles(ceiling),
        Obstacle::polygon(Polygon::new(dart).unwrap()).position([7.0, 6.0]),
        Obstacle::convex(Hull::new(dart.map(|[x, y]| [y, -x])).unwrap())
            .position([7.0, 6.0])
            .rotation(std::f64::consts::FRAC_PI_2),
    ] {
        let (mut world, kind) = range(space().dimensions(2), Kind::new().bounce(Bounce::new(0.5)));
        world.add_obstacle(wall).unwrap();
        let target = world.add_target(Target::sphere(20.0 * X, 0.002)).unwrap();
        // Half the speed comes back, so the image is 10 m behind the wall: at (20, 15).
        let found = banks(&world, Aim::new(kind, O, target).speed(25.0));
        assert_eq!(found.len(), 1);
        assert_near!(found[0].velocity(), dvec3(20.0, 15.0, 0.0), 2e-3);
        assert_near!(found[0].time(), 1.0, 1e-3);
    }
}

#[test]
fn a_polygon_is_felt_for_once_too_many_sides_have_been_read() {
    let (mut world, kind) = range(space().dimensions(2), Kind::new().bounce(Bounce::new(0.5)));
    let corner = |it: usize| glam::DVec2::from_angle(it as f64 / 2608.0).to_array();
    let disc = Polygon::new((0..limits::BANK_TRIANGLES).map(corner)).unwrap();
    world.add_obstacle(Obstacle::polygon(disc).position(-900.0 * X)).unwrap();
    let wall = Polygon::new([[5.0, 5.0], [9.0, 5.0], [9.0, 7.0]]).unwrap();
    world.add_obstacle(Obstacle::polygon(wall)).unwrap();
    let target = world.add_target(Target::sphere(20.0 * X, 0.002)).unwrap();
    let found = banks(&world, Aim::new(kind, O, target).speed(25.0).horizon(2.0));
    assert_eq!(found.len(), 1);
    assert_near!(found[0].velocity(), dvec3(20.0, 15.0, 0.0), 2e-3);
}

#[test]
fn banks_off_the_near_face_of_a_turned_hull_toward_its_image() {
    let (turn, radius) = (DQuat::from_axis_angle(dvec3(0.6, 0.0, 0.8), 0.7), 0.05);
    let pyramid = [[2.0, 5.0, -3.0], [14.0, 5.0, 0.0], [2.0, 5.0, 3.0], [7.0, 9.0, 0.0]];
    let (mut world, kind) = range(space(), Kind::new().radius(radius).bounce(Bounce::new(1.0)));
    world.add_obstacle(Obstacle::convex(Hull::new(pyramid).unwrap()).rotation(turn)).unwrap();
    let target = world.add_target(Target::sphere(turn * (12.0 * X), 0.002)).unwrap();
    let found = banks(&world, Aim::new(kind, O, target).speed(25.0));
    assert_eq!(found.len(), 1);
    let image = dvec3(12.0, 2.0 * (5.0 - radius), 0.0);
    assert_near!(found[0].velocity(), turn * image.normalize() * 25.0, 5e-3);
}

/// Rectangles, each a corner and two edges, that are cut into `cuts` × `cuts` pairs of triangles.
fn panels(rectangles: &[[DVec3; 3]], cuts: u32) -> Obstacle {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for &[corner, u, v] in rectangles {
        for (row, column) in (0..cuts).flat_map(|row| (0..cuts).map(move |it| (row, it))) {
            let at = |(a, b)| {
                corner + (u * f64::from(row + a) + v * f64::from(column + b)) / f64::from(cuts)
            };
            let first = vertices.len() as u32;
            vertices.extend([(0, 0), (1, 0), (1, 1), (0, 1)].map(at));
            // One of each winding, since a mesh has two sides.
            triangles.extend([[first, first + 1, first + 2], [first, first + 3, first + 2]]);
        }
    }
    Obstacle::mesh(Mesh::new(vertices, triangles).unwrap())
}

#[test]
fn banks_off_each_side_of_a_mesh_room_toward_its_image() {
    let (low, size) = (dvec3(-3.0, -2.0, -4.0), dvec3(16.0, 7.0, 11.0));
    let edges = [size * X, size * Y, size * Z];
    let side = |axis: usize, far: f64| {
        [low + edges[axis] * far, edges[(axis + 1) % 3], edges[(axis + 2) % 3]]
    };
    let room: Vec<_> = (0..3).flat_map(|axis| [side(axis, 0.0), side(axis, 1.0)]).collect();
    let (turn, shift) = (DQuat::from_axis_angle(dvec3(0.6, 0.0, 0.8), 0.7), dvec3(50.0, 9.0, -3.0));
    let (goal, radius) = (dvec3(9.0, 1.0, 2.0), 0.001);
    // The finer room has too many triangles to read, and is felt for.
    const { assert!(12 * 37 * 37 > limits::BANK_TRIANGLES) };
    for cuts in [1, 9, 37] {
        let (mut world, kind) = range(space(), Kind::new().radius(radius).bounce(Bounce::new(1.0)));
        world.add_obstacle(panels(&room, cuts).rotation(turn).position(shift)).unwrap();
        let target = world.add_target(Target::sphere(shift + turn * goal, 0.002)).unwrap();
        let aim = Aim::new(kind, shift, target).speed(25.0);
        let found = banks(&world, aim);
        assert_eq!(found.len(), 6, "{cuts} cuts: {found:?}");
        assert!(!world.aim(aim.bank(true)).unwrap().is_cut_short());
        for axis in 0..3 {
            for wall in [low[axis] + radius, low[axis] + size[axis] - radius] {
                let mut image = goal;
                image[axis] = 2.0 * wall - goal[axis];
                let velocity = turn * image.normalize() * 25.0;
                let bank = found.iter().find(|it| it.velocity().distance(velocity) < 0.005);
                assert_near!(bank.expect("each image has a shot").time(), image.length() / 25.0);
            }
        }
    }
}

#[test]
fn lobs_off_a_mesh_wall_and_a_mesh_floor() {
    let ball = Kind::new().bounce(Bounce::new(1.0)).lifetime(4.0);
    let (mut world, kind) = range(earth(), ball.clone());
    world.add_obstacle(panels(&[[dvec3(0.0, -9.0, 8.0), 30.0 * X, 40.0 * Y]], 4)).unwrap();
    let target = world.add_target(Target::sphere(12.0 * X, 0.002)).unwrap();
    // The image is 20 m off, at (12, 0, 16), so the least speed that reaches it is √200.
    let found = banks(&world, Aim::new(kind, O, target).speed(200f64.sqrt() * 1.25));
    // At 1.25 times that least speed, sin 2θ = 0.64.
    let low = 0.64f64.asin() / 2.0;
    assert_eq!(found.len(), 2);
    for (solution, angle) in found.iter().zip([low, std::f64::consts::FRAC_PI_2 - low]) {
        let direction = dvec3(0.6, 0.0, 0.8) * angle.cos() + Y * angle.sin();
        assert_near!(solution.velocity().normalize(), direction, 1e-3);
    }

    let (mut world, kind) = range(earth(), ball);
    world.add_obstacle(panels(&[[dvec3(-5.0, -5.0, -5.0), 40.0 * X, 9.0 * Z]], 4)).unwrap();
    // Thrown level, it falls 5 m in 1 s, and rises 3.75 m in the next half.
    let target = world.add_target(Target::sphere([15.0, -1.25], 0.002)).unwrap();
    let found = banks(&world, Aim::new(kind, O, target).speed(10.0));
    assert!(found.iter().any(|it| it.velocity().distance(10.0 * X) < 0.02), "{found:?}");
}

#[test]
fn finds_a_small_mirror_among_more_faces_than_can_be_tried() {
    let (mut world, kind) = range(space(), Kind::new().bounce(Bounce::new(1.0)));
    let square = |center: DVec3, size: f64| [center - (X + Z) * size / 2.0, size * X, size * Z];
    // A floor hides a hundred faces that would each make a shorter way.
    let mut level: Vec<_> =
        (0..100).map(|it| square(dvec3(10.0, -1.0 - 0.02 * f64::from(it), 0.0), 30.0)).collect();
    level.push(square(dvec3(10.0, 7.5, 0.0), 0.05));
    world.add_obstacle(panels(&level, 1)).unwrap();
    let target = world.add_target(Target::sphere(20.0 * X, 0.002)).unwrap();
    let aim = Aim::new(kind, O, target).speed(25.0);
    let found = banks(&world, aim);
    assert_eq!(found.len(), 2);
    assert_near!(found[1].velocity(), dvec3(20.0, 15.0, 0.0), 2e-3);
    assert!(world.aim(aim.bank(true)).unwrap().is_cut_short());
}

#[test]
fn the_closest_attempt_stops_at_the_ground() {
    for dimensions in [2, 3] {
        let (mut world, kind) = range(earth().dimensions(dimensions), Kind::new());
        let ground = world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
        let aim = Aim::new(kind, 1e-4 * Y, 100.0 * X).speed(20.0);
        // The greatest range is v²/g = 40 m, at 45°.
        let closest = world.aim(aim).unwrap().closest().unwrap();
        assert_near!(closest.elevation(), std::f64::consts::FRAC_PI_4, 0.01);
        assert_near!(closest.miss(), 60.0, 0.01);
        assert_near!(closest.time(), 8f64.sqrt(), 0.03);
        assert_eq!(closest.blocker(), Some(ground.into()));
        // At 30° it is 40 sin 60°.
        let limited = aim.elevation(0.0, std::f64::consts::FRAC_PI_6);
        let closest = world.aim(limited).unwrap().closest().unwrap();
        assert_near!(closest.miss(), 100.0 - 20.0 * 3f64.sqrt(), 0.01);
        // Through the ground, the path at 45° alone gets to (60, −30).
        assert!(world.aim(aim.check_obstacles(false)).unwrap().closest().unwrap().miss() < 50.0);
    }
}

#[test]
fn banks_under_gravity_drag_and_friction_at_a_moving_target() {
    let bounce = Bounce::new(0.8).friction(0.1);
    let ball = Kind::new().radius(0.001).mass(1e-4).drag_coefficient(0.4).bounce(bounce);
    for wall in [Obstacle::plane(6.0 * Z, -Z), Obstacle::plane(-2.0 * Y, Y)] {
        let (mut world, kind) = range(earth().wind(2.0 * Z), ball.clone().lifetime(8.0));
        world.add_obstacle(wall).unwrap();
        let target = Target::sphere(15.0 * X, 0.001).velocity([1.0, 0.0, -1.0]);
        let target = world.add_target(target).unwrap();
        assert!(banks(&world, Aim::new(kind, O, target).speed(22.0)).len() >= 2);
    }
}

#[test]
fn a_pass_arrives_at_the_speed_that_was_asked_for() {
    let sliding = Bounce::new(0.0).friction(0.2);
    let rolling = Bounce::new(0.0).friction(0.5).ball(true).rolling_resistance(0.05);
    let launch = |bounce: Bounce, mark: Mark, arrival| {
        let (mut world, kind) = range(earth(), Kind::new().radius(0.1).bounce(bounce));
        world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
        let pass = world.aim(Aim::new(kind, 0.1 * Y, mark).arrival_speed(arrival)).unwrap();
        let pass = pass.first_clear().unwrap_or_else(|| panic!("{pass:?}"));
        let there = world.predict(&pass.shot(), 30.0).unwrap().at(pass.time()).unwrap();
        assert_near!(there.position.with_y(0.0), pass.position().with_y(0.0), 1.3e-3);
        assert_near!(there.velocity.length(), arrival, 0.06);
        pass
    };
    // v² = u² − 2μgd
    assert_near!(launch(sliding, Mark::at(16.0 * X), 6.0).velocity(), 10.0 * X, 0.02);
    assert_near!(launch(sliding, Mark::at(16.0 * Z), 0.0).velocity(), 8.0 * Z, 0.02);
    // That first pass takes 2 s, in which this runner gets to the same place.
    let runner = Mark::at([16.0, 0.0, -6.0]).velocity(3.0 * Z);
    assert_near!(launch(sliding, runner, 6.0).velocity(), 10.0 * X, 0.02);
    // A ball keeps 5/7 of its speed when it starts to roll, and loses more from then on.
    assert!(launch(rolling, runner, 5.0).velocity().length() > 7.0);
}

#[test]
fn a_top_down_pass_loses_damping_times_distance_even_through_a_player() {
    let (mut world, kind) = range(space().dimensions(2), Kind::new().radius(6.0).damping(1.2));
    let mate = world.add_target(Target::sphere([120.0, 160.0], 8.0)).unwrap();
    let rival = world.add_target(Target::sphere([60.0, 80.0], 8.0)).unwrap();
    let pass = world.aim(Aim::new(kind, O, mate).arrival_speed(60.0)).unwrap().low().unwrap();
    assert_near!(pass.velocity(), dvec3(180.0, 240.0, 0.0), 0.1);
    assert_eq!(pass.blocker(), Some(rival.into()));
}

#[test]
fn runners_are_listed_by_when_they_get_there() {
    let (world, kind) = range(space().dimensions(2), Kind::new());
    let path = world.predict(&Shot::new(kind, O, 4.0 * X), 10.0).unwrap();
    let runners = [
        // Too slow, and behind.
        Runner::new(-X, 3.9),
        Runner::new(-X * 5.0, 8.0).reaction_time(1.0).acceleration(8.0).reach(1.0),
        // |(4t, −6)| = 5t
        Runner::new(6.0 * Y, 5.0),
        // Standing in the way, with a reach far shorter than the shot's move in a tick.
        Runner::new(4.03 * X, 0.0).reach(0.002),
    ];
    let found = world.intercept(&path, &runners).unwrap();
    assert_eq!(found.iter().map(|it| it.runner).collect::<Vec<_>>(), [3, 2, 1]);
    // The second runner: 4t + 5 = 1 + 8(t − 1.5).
    for (interception, time) in found.iter().zip([1.007, 2.0, 4.0]) {
        assert_near!(interception.time, time);
        assert_near!(interception.position, 4.0 * time * X);
    }
    assert_eq!(world.intercept(&path, &[Runner::new(O, -1.0)]).unwrap_err().field(), "speed");
}

#[test]
fn a_lob_is_out_of_reach_until_it_comes_down_and_a_resting_ball_waits() {
    let (mut world, kind) = range(earth(), Kind::new().bounce(Bounce::new(0.0).friction(9.0)));
    world.add_obstacle(Obstacle::plane(O, Y)).unwrap();
    let path = world.predict(&Shot::new(kind, 1e-3 * Y, [5.0, 10.0, 0.0]), 3.0).unwrap();
    let runners = [Runner::new(6.0 * X, 8.0).reach_height(1.801), Runner::new(60.0 * X, 5.0)];
    let found = world.intercept(&path, &runners).unwrap();
    // 10t − 5t² = 1.8
    assert_near!(found[0].time, 1.8, 1e-3);
    assert_near!(found[1].time, 10.0, 0.01);
    assert_near!(found[1].position, DVec3::X * 10.0, 0.05);
}
