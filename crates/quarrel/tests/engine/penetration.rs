//! Shots that go through obstacles, or glance off them.

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

fn hull_of(size: DVec3) -> Hull {
    let corner = |it: u32| size * (DVec3::from([1, 2, 4].map(|bit| f64::from(it / bit % 2))) - 0.5);
    Hull::new((0..8).map(corner)).unwrap()
}

/// The same box round the origin, in each shape that can be one.
fn boxes(size: DVec3) -> [Obstacle; 3] {
    let hull = hull_of(size);
    let triangles = (0..hull.triangles().len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]);
    let mesh = Mesh::new(hull.triangles().as_flattened().iter().copied(), triangles).unwrap();
    [Obstacle::cuboid(O, size), Obstacle::convex(hull), Obstacle::mesh(mesh)]
}

/// 0.2 m thick, from `x` on.
fn walls(x: f64) -> [Obstacle; 3] {
    boxes(DVec3::new(0.2, 18.0, 18.0)).map(|it| it.position((x + 0.1) * X))
}

#[test]
fn a_shot_goes_through_wood_and_not_steel_at_any_angle_speed_and_size() {
    use EventType::{Enter, Hit, Leave};
    for (wood, steel) in walls(5.0).into_iter().zip(walls(6.0)) {
        for (angle, speed, radius) in [(0.0, 400.0, 0.0), (0.6, 5.0, 0.0), (0.3, 60.0, 0.05)] {
            let (mut world, kind) = range(space(), Kind::new().radius(radius).penetration(0.5));
            world.add_obstacle(wood.clone()).unwrap();
            world.add_obstacle(steel.clone().resistance(2.0)).unwrap();
            let shot = Shot::new(kind, O, speed * heading(angle));
            let foreseen = world.predict(&shot, 3.0).unwrap();
            world.fire(shot).unwrap();
            assert_eq!(run(&mut world, 3.0), [Enter, Leave, Hit]);
            assert_eq!(foreseen.events(), world.events());
            let (leave, hit, cosine) = (world.events()[1], world.events()[2], f64::cos(angle));
            assert_near!(leave.position().x, 5.2);
            assert_near!(leave.normal(), X);
            assert_near!(hit.velocity().length() / speed, (1.0 - 0.4 / cosine).sqrt());
            assert_near!(hit.distance().unwrap(), (6.0 - radius) / cosine);
        }
    }
}

#[test]
fn a_plate_in_a_wall_stops_a_shot_that_was_saved_on_its_way_there() {
    let (mut world, kind) = range(earth(), Kind::new().penetration(3.0));
    world.add_obstacle(Obstacle::cuboid(X, [2.0, 9.0, 9.0])).unwrap();
    let plate =
        world.add_obstacle(Obstacle::cuboid(1.5 * X, [0.1, 9.0, 9.0]).resistance(20.0)).unwrap();
    world.fire(Shot::new(kind, -1e-3 * X, 10.0 * X)).unwrap();
    assert_eq!(run(&mut world, 0.1), [EventType::Enter]);
    world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!(run(&mut world, 1.0), [EventType::Hit]);
    assert_eq!(world.events()[0].obstacle(), Some(plate));
    assert_near!(world.events()[0].position(), 1.45 * X, 1e-3);
}

#[test]
fn a_sheet_has_the_stated_thickness_and_its_triangles_resistance() {
    let corners = [[5.0, -9.0, -9.0], [5.0, 9.0, -9.0], [5.0, 9.0, 9.0], [5.0, -9.0, 9.0]];
    let sheet = Mesh::new(corners, [[0, 1, 2], [0, 3, 2]]).unwrap().with_materials([1, 0]).unwrap();
    let (mut world, kind) = range(space(), Kind::new().penetration(4.0 * limits::SHEET_THICKNESS));
    let sheet = world.add_obstacle(Obstacle::mesh(sheet)).unwrap();
    world.set_materials(sheet, &[3.0, 5.0].map(|it| Material::new().resistance(it))).unwrap();
    let [stopped, through] = [Y, Z].map(|at| world.fire(Shot::new(kind, at, 100.0 * X)).unwrap());
    run(&mut world, 0.2);
    let hit = events_of(stopped, &world)[0];
    assert_eq!((hit.ended(), hit.triangle(), hit.material()), (true, Some(0), Some(1)));
    assert_near!(world.shot(through).unwrap().velocity, 50.0 * X);
}

#[test]
fn a_sheet_is_as_thick_in_a_world_of_centimetres() {
    let corners = [[500.0, -900.0, -900.0], [500.0, 900.0, -900.0], [500.0, 0.0, 900.0]];
    let kind = Kind::new().penetration(400.0 / 3.0 * limits::SHEET_THICKNESS);
    let (mut world, kind) = range(space().units_per_meter(100.0), kind);
    world.add_obstacle(Obstacle::mesh(Mesh::new(corners, [[0, 1, 2]]).unwrap())).unwrap();
    let shot = world.fire(Shot::new(kind, O, 1e4 * X)).unwrap();
    run(&mut world, 0.2);
    // It spends three quarters of its budget, and so keeps half of its speed.
    assert_near!(world.shot(shot).unwrap().velocity, 5e3 * X, 1e-2);
}

#[test]
fn a_shallow_shot_glances_off_and_a_steep_one_penetrates_or_ends() {
    use EventType::{Bounce as Glance, Enter, Hit, Leave};
    let bounce = Bounce::new(0.8).max_angle(20f64.to_radians());
    for (degrees, expected) in [(19.0, &[Glance][..]), (21.0, &[Hit]), (60.0, &[Enter, Leave])] {
        let (mut world, kind) = range(space(), Kind::new().bounce(bounce).penetration(0.2));
        world.add_obstacle(Obstacle::cuboid(O, [99.0, 0.1, 99.0])).unwrap();
        world.fire(Shot::new(kind, Y, 100.0 * heading(-f64::to_radians(degrees)))).unwrap();
        assert_eq!(run(&mut world, 0.5), expected);
    }
}

/// Runs a tick among the game's walls, which are numbered from 1 and given by where they start and end along x.
fn step_among(world: &mut World, walls: &[[f64; 2]]) {
    let walls = Vec::from_iter((1..).zip(walls));
    let mut step = world.begin_step();
    while let [segment] = step.segments() {
        let (from, travel) = (segment.start.x, segment.end.x - segment.start.x);
        let open = walls.iter().filter(|wall| !segment.ignored().contains(&wall.0));
        let faces =
            open.map(|(wall, faces)| (*wall, (faces[usize::from(travel < 0.0)] - from) / travel));
        let hits = faces.filter(|it| (0.0..=1.0).contains(&it.1));
        let hits: Vec<_> = hits.map(|(wall, at)| GameHit::new(0, wall, at, -X * travel)).collect();
        step.reply(&hits).unwrap();
    }
}

#[test]
fn a_thin_wall_of_the_games_is_penetrated_with_many_others_behind_it() {
    use EventType::{Enter, Hit, Leave, Limit};
    for (behind, expected) in [(200, [Enter, Leave]), (limits::IN_THE_WAY + 1, [Limit, Hit])] {
        let (mut world, kind) = range(space(), Kind::new().penetration(20.0));
        world.fire(Shot::new(kind, O, 360.0 * X)).unwrap();
        let others = (0..behind).map(|it| [7.0, 7.005].map(|x| x + 0.01 * it as f64));
        step_among(&mut world, &Vec::from_iter(others.chain([[5.0, 5.2]])));
        assert_eq!(Vec::from_iter(world.events().iter().map(Event::event_type)), expected);
    }
}

#[test]
fn the_game_is_asked_for_the_way_out() {
    let (mut world, kind) = range(space(), Kind::new().penetration(0.5));
    world.fire(Shot::new(kind, O, 400.0 * X)).unwrap();
    step_among(&mut world, &[[5.0, 5.2], [5.4, 7.0]]);
    let told: Vec<_> = world.events().iter().map(|it| (it.event_type(), it.other_tag())).collect();
    assert_eq!(told, [(EventType::Enter, 1), (EventType::Leave, 1), (EventType::Hit, 2)]);
    assert_near!(world.events()[2].velocity().x, 400.0 * 0.6f64.sqrt(), 0.01);
}

#[test]
fn an_aim_is_clear_through_what_its_shot_penetrates() {
    for (resistance, is_clear) in [(1.0, true), (3.0, false)] {
        let (mut world, kind) = range(space(), Kind::new().penetration(0.5));
        let [wall, ..] = walls(5.0);
        world.add_obstacle(wall.resistance(resistance)).unwrap();
        let target = world.add_target(Target::sphere(30.0 * X, 0.3)).unwrap();
        for mark in [Mark::from(target), Mark::at(20.0 * X + Y)] {
            let solutions = world.aim(Aim::new(kind, O, mark).speed(100.0)).unwrap();
            assert_eq!(solutions.first_clear().is_some(), is_clear);
        }
    }
}

#[test]
fn a_turned_wall_costs_its_thickness_over_the_cosine() {
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let (thickness, turn) =
            (dice.between(0.01, 0.3), DQuat::from_scaled_axis(dice.vector(2.0)));
        let wall = dice.pick(&boxes(DVec3::new(thickness, 30.0, 30.0)));
        let (mut world, kind) = range(space(), Kind::new().penetration(1.0));
        world.add_obstacle(wall.rotation(turn)).unwrap();
        // The first crosses both faces of a mesh on the edge between their triangles.
        let slants =
            Vec::from_iter((0..20).map(|it| (X + dice.vector(f64::from(it) / 30.0)).normalize()));
        let fire = |slant: &DVec3| Shot::new(kind, turn * (-3.0 * slant), turn * (300.0 * slant));
        let shots = Vec::from_iter(slants.iter().map(|it| world.fire(fire(it)).unwrap()));
        run(&mut world, 0.1);
        for (shot, slant) in shots.into_iter().zip(slants) {
            let speed = world.shot(shot).map_or(0.0, |it| it.velocity.length());
            assert_near!((speed / 300.0).powi(2), (1.0 - thickness / slant.x).max(0.0));
        }
    }
}

/// Solids, sheets and hills that overlap, with a few things that move.
fn cluttered(dice: &mut Dice, middle: DVec3) -> World {
    let def = dice.pick(&[space(), earth(), earth().wind(9.0 * Z).tick_rate(20.0)]);
    let mut world = World::new(def).unwrap();
    for number in 0..40 {
        let size = dice.vector(1.0).abs() * DVec3::new(0.5, 12.0, 12.0) + 0.01;
        let sheet = Mesh::new([(); 3].map(|()| dice.vector(9.0)), [[0, 1, 2]]).unwrap();
        let [cuboid, hull, mesh] = boxes(size);
        let others = [Obstacle::mesh(sheet), Obstacle::sphere(O, 2.0 * size.x)];
        let obstacle = dice.pick(&[[cuboid, hull], [mesh.clone(), mesh], others].concat());
        let obstacle = obstacle.position(middle + dice.vector(9.0)).tag(number);
        let obstacle = obstacle.rotation(DQuat::from_scaled_axis(dice.vector(2.0)));
        let velocity = if number < 2 { dice.vector(5.0) } else { O };
        world.add_obstacle(obstacle.velocity(velocity).resistance(dice.pick(&[0.2, 1.0]))).unwrap();
    }
    let hills = Hills::new([30.0, 30.0]).samples([12, 12]).height(3.0).build().unwrap();
    world
        .add_obstacle(Obstacle::heightfield(hills).position(middle - 8.0 * Y).resistance(0.1))
        .unwrap();
    world
}

/// A prediction takes none of the world's short ways, and searches the level for itself.
#[test]
fn a_crowd_goes_through_a_cluttered_level_as_each_shot_was_foreseen_to() {
    let mut left = 0;
    for seed in 0..24 {
        let dice = &mut Dice(seed);
        let middle = dice.pick(&[0.0, 0.0, 3e3, 1e6]) * X;
        let mut world = cluttered(dice, middle);
        world.set_simd(dice.pick(&Vec::from_iter(Simd::available()))).unwrap();
        let owner = world.add_target(Target::sphere(middle, 1.0).velocity(X)).unwrap();
        let point = Kind::new().penetration(dice.pick(&[0.3, 2.0, 20.0]));
        let kinds = [
            point.clone(),
            point.clone().damping(0.5).max_distance(14.0),
            point.clone().lifetime(0.11).spares_owner(SparesOwner::Always),
            point.clone().radius(0.04).mass(0.1).drag_coefficient(0.3),
            point.bounce(Bounce::new(0.6).max_angle(0.3)),
        ];
        let kinds = kinds.map(|it| world.add_kind(it).unwrap());
        let shots = Vec::from_iter((0..300).map(|number| {
            let velocity = dice.vector(1.0) * dice.pick(&[20.0, 100.0, 900.0]);
            let shot = Shot::new(kinds[number % 5], middle + dice.vector(9.0), velocity);
            let shot = dice.pick(&[shot, shot, shot.owner(owner), shot.ignore_tag(7)]);
            (world.predict(&shot, 0.3).unwrap(), world.fire(shot).unwrap())
        }));
        left += run(&mut world, 0.3).iter().filter(|&&it| it == EventType::Leave).count();
        for (foreseen, shot) in shots {
            assert_eq!(foreseen.events(), events_of(shot, &world), "seed {seed}");
            if let Ok(flown) = world.shot(shot) {
                assert_eq!(foreseen.points().last(), Some(&flown.position), "seed {seed}");
            }
        }
    }
    assert!(left > 4000, "{left}");
}

/// Slabs across x, each with its least x, its thickness and its resistance, as one mesh.
fn slabs(kind: Kind, slabs: &[[f64; 3]]) -> (World, KindId) {
    let (mut world, kind) = range(space(), kind);
    let (mut vertices, mut materials) = (Vec::new(), Vec::new());
    for &[from, thickness, resistance] in slabs {
        let (middle, size) = ((from + thickness / 2.0) * X, DVec3::new(thickness, 64.0, 64.0));
        let faces = hull_of(size).triangles().as_flattened().to_vec();
        vertices.extend(faces.into_iter().map(|it| DVec3::from(it) + middle));
        materials.extend([resistance as u32; 12]);
    }
    let triangles = (0..materials.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]);
    let mesh = Mesh::new(vertices, triangles).unwrap().with_materials(materials).unwrap();
    let mesh = world.add_obstacle(Obstacle::mesh(mesh)).unwrap();
    let numbered = Vec::from_iter((0..10).map(|it| Material::new().resistance(it.into())));
    world.set_materials(mesh, &numbered).unwrap();
    (world, kind)
}

#[test]
fn solids_of_one_mesh_that_touch_or_overlap_cost_what_the_hardest_does_at_each_place() {
    // Sixty-fourths of a metre, so that faces meet exactly, and the cost is a sum over such steps.
    for seed in 0..300 {
        let dice = &mut Dice(seed);
        let mut steps = |least, most| dice.between(least, most).floor();
        let layers = [(); 3].map(|()| [steps(0.0, 8.0), steps(1.0, 8.0), steps(1.0, 4.0)]);
        let hardest = |at: f64| {
            let here = layers.iter().filter(|it| (it[0]..it[0] + it[1]).contains(&at));
            here.fold(0.0, |most, it| it[2].max(most))
        };
        let cost: f64 = (0..16).map(|at| hardest(at.into()) / 64.0).sum();
        let layers =
            layers.map(|[from, thickness, hard]| [4.0 + from / 64.0, thickness / 64.0, hard]);
        let kind = Kind::new().radius(dice.pick(&[0.0, 0.004, 0.05])).penetration(0.33);
        let (mut world, kind) = slabs(kind, &layers);
        // The first goes through the edge between the triangles of each face.
        for slant in [X, (X + dice.vector(0.7)).normalize()] {
            let shot = world.fire(Shot::new(kind, O, 400.0 * slant)).unwrap();
            run(&mut world, 0.05);
            let speed = world.shot(shot).map_or(0.0, |it| it.velocity.length());
            let left = (1.0 - cost / slant.x / 0.33).max(0.0);
            assert!(((speed / 400.0).powi(2) - left).abs() < 1e-4, "seed {seed}: {speed}");
        }
    }
}

#[test]
fn a_sheet_before_a_solid_of_its_own_mesh_is_still_a_sheet() {
    let mut vertices = vec![[-4.0, -9.0, -9.0], [-4.0, 0.0, 9.0], [-4.0, 9.0, -9.0]];
    vertices.extend(hull_of(DVec3::new(0.25, 9.0, 9.0)).triangles().as_flattened());
    let mesh = Mesh::new(vertices, (0..13).map(|it| [3 * it, 3 * it + 1, 3 * it + 2])).unwrap();
    for way in [X, -X] {
        let (mut world, kind) = range(space(), Kind::new().penetration(1.0));
        world.add_obstacle(Obstacle::mesh(mesh.clone())).unwrap();
        let shot = world.fire(Shot::new(kind, -9.0 * way, 100.0 * way)).unwrap();
        assert_eq!(run(&mut world, 0.5).len(), 4);
        assert_near!(world.shot(shot).unwrap().velocity, 100.0 * 0.65_f64.sqrt() * way, 1e-3);
    }
}

#[test]
fn no_ricochet_off_a_floor_takes_a_shot_through_a_wall_that_it_cannot_pay_for() {
    let (dice, mut entered) = (&mut Dice(1), 0);
    for (shape, radius, gap) in (0..18).map(|it| (it % 3, [0.0, 0.004, 0.05][it / 3 % 3], it / 9)) {
        let bounce = dice.pick(&[Bounce::new(0.6), Bounce::new(0.6).max_angle(0.3)]);
        let (mut world, kind) =
            range(earth(), Kind::new().radius(radius).penetration(1.0).bounce(bounce));
        let floor = boxes(DVec3::new(60.0, 1.0, 60.0))[shape].clone().position(-0.5 * Y);
        world.add_obstacle(floor.resistance(1e6)).unwrap();
        // A gap that is narrower than the shot's radius is no way under it.
        let middle = DVec3::new(5.25, 9.0 + 0.9 * radius * gap as f64, 0.0);
        let wall = boxes(DVec3::new(0.5, 18.0, 60.0))[shape].clone().position(middle);
        world.add_obstacle(wall.resistance(3.0)).unwrap();
        for _ in 0..300 {
            let (from, foot) =
                (dice.between(0.3, 1.5) * Y, 5.0 * X + (radius + dice.between(0.0, 0.05)) * Y);
            world
                .fire(Shot::new(kind, from, 160.0 * (foot - from + dice.between(-1.0, 1.0) * Z)))
                .unwrap();
        }
        entered += run(&mut world, 0.1).iter().filter(|&&it| it == EventType::Enter).count();
        assert!(
            world.positions(kind).unwrap().x.iter().all(|&x| x < 5.5),
            "{shape} {radius} {gap}"
        );
    }
    assert!(entered > 500, "{entered}");
}

#[test]
fn neither_steering_nor_slow_motion_changes_the_way_that_a_shot_has_paid_for() {
    let (mut world, kind) = range(space(), Kind::new().penetration(4.0).steer(Homing::new(9.0)));
    world.add_obstacle(Obstacle::cuboid(1.5 * X, [3.0, 99.0, 99.0])).unwrap();
    let shot =
        world.fire(Shot::new(kind, -1e-3 * X, 10.0 * X).goal(Goal::point(99.0 * X))).unwrap();
    assert_eq!(run(&mut world, 0.1), [EventType::Enter]);
    world.set_goal(shot, Goal::point(X + 40.0 * Y)).unwrap();
    world.set_time_scale(kind, 0.25).unwrap();
    assert_eq!(run(&mut world, 0.81), [EventType::Leave]);
    assert_near!(world.events()[0].position(), 3.0 * X);
    assert_near!(world.events()[0].velocity(), 5.0 * X);
}

#[test]
fn a_shot_that_the_game_turns_in_a_wall_comes_out_where_it_has_paid_to() {
    use EventType::{Enter, Leave};
    for wall in boxes(DVec3::new(3.0, 99.0, 99.0)) {
        let (mut world, kind) = range(space(), Kind::new().penetration(4.0));
        let plain = world.add_kind(Kind::new()).unwrap();
        world.add_obstacle(wall.position(1.5 * X)).unwrap();
        for (change, leaving) in [
            (ShotChange::new().velocity(20.0 * Y), 10.0 * Y),
            (ShotChange::new().velocity(O), O),
            (ShotChange::new().spin(Z), 5.0 * X),
            (ShotChange::new().kind(plain), 5.0 * X),
        ] {
            let mut world = world.clone();
            let shot = world.fire(Shot::new(kind, -1e-3 * X, 10.0 * X)).unwrap();
            assert_eq!(run(&mut world, 0.1), [Enter]);
            world.change_shot(shot, change).unwrap();
            let foreseen = world.predict_shot(shot, 1.0).unwrap();
            world.step();
            world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
            assert_eq!(run(&mut world, 1.0), [Leave]);
            assert_eq!(foreseen.events(), world.events());
            // Three quarters are spent, which halves the speed.
            assert_near!(world.events()[0].position(), 3.0 * X);
            assert_near!(world.shot(shot).unwrap().velocity, leaving);
        }
    }
}

#[test]
fn a_turn_in_two_walls_that_overlap_is_slowed_by_both() {
    use EventType::{Enter, Leave};
    for second in [2.5, 4.0] {
        let (mut world, kind) = range(space(), Kind::new().penetration(9.0));
        world.add_obstacle(Obstacle::cuboid(1.5 * X, [3.0, 99.0, 99.0])).unwrap();
        let (middle, thickness) = ((2.0 + second) / 2.0, second - 2.0);
        world.add_obstacle(Obstacle::cuboid(middle * X, [thickness, 99.0, 99.0])).unwrap();
        let shot = world.fire(Shot::new(kind, -1e-3 * X, 10.0 * X)).unwrap();
        assert_eq!(run(&mut world, 0.1), [Enter]);
        world.change_shot(shot, ShotChange::new().velocity(9.0 * Y)).unwrap();
        assert_eq!(run(&mut world, 1.0), [Enter, Leave, Leave]);
        assert_near!(world.events()[2].position(), second.max(3.0) * X);
        let kept = ((9.0 - 3.0 - thickness) / 9.0).sqrt();
        assert_near!(world.shot(shot).unwrap().velocity, 9.0 * kept * Y);
    }
}

#[test]
fn changes_to_a_shot_in_a_wall_add_up() {
    let (mut world, kind) = range(space(), Kind::new().penetration(4.0));
    world.add_obstacle(Obstacle::cuboid(1.5 * X, [3.0, 99.0, 99.0])).unwrap();
    let shot = world.fire(Shot::new(kind, -1e-3 * X, 10.0 * X)).unwrap();
    for _ in 0..4 {
        world.step();
        let velocity = world.shot(shot).unwrap().velocity;
        world.change_shot(shot, ShotChange::new().velocity(velocity + Y)).unwrap();
    }
    assert_eq!(run(&mut world, 1.0), [EventType::Leave]);
    assert_near!(world.events()[0].position(), 3.0 * X);
    assert_near!(world.events()[0].velocity(), 5.0 * X + 2.0 * Y);
}

#[test]
fn a_sphere_that_strikes_a_corner_pays_for_all_that_its_centre_goes_through() {
    // Its corner is just under the x axis, which is inside it from x = 1 to 2.5.
    let wedge = [[0.9, -0.1], [2.5, 0.0], [2.5, 1.5]];
    let prism = wedge.iter().flat_map(|&[x, y]| [[x, y, -9.0], [x, y, 9.0]]);
    let shapes = [
        (2, Obstacle::polygon(Polygon::new(wedge).unwrap())),
        (3, Obstacle::convex(Hull::new(prism).unwrap())),
    ];
    for (dimensions, wall) in shapes {
        for (budget, radius) in [(1.0, 0.1), (1.0, 0.3), (2.0, 0.1), (2.0, 0.3)] {
            let kind = Kind::new().penetration(budget).radius(radius);
            let (mut world, kind) = range(space().dimensions(dimensions), kind);
            world.add_obstacle(wall.clone()).unwrap();
            world.fire(Shot::new(kind, O, 100.0 * X)).unwrap();
            if budget < 1.5 {
                assert_eq!(run(&mut world, 0.2), [EventType::Hit]);
            } else {
                assert_eq!(run(&mut world, 0.2), [EventType::Enter, EventType::Leave]);
                assert_near!(world.events()[1].position(), 2.5 * X, 1e-3);
                assert_near!(world.events()[1].velocity() / 100.0, 0.5 * X);
            }
        }
    }
}

/// From 5 m away toward a cube of 2 m round the origin: the start, the direction, and the chord of the cube by
/// its slabs, which is below 0 for a miss.
fn line_at_cube(dice: &mut Dice) -> (DVec3, DVec3, f64) {
    let mut point = || DVec3::from([(); 3].map(|()| dice.between(-1.4, 1.4)));
    let (from, to) = (5.0 * point().normalize(), point());
    let along = (to - from).normalize();
    let [low, high] = [-1.0, 1.0].map(|side| (side - from) / along);
    (from, along, low.max(high).min_element() - low.min(high).max_element())
}

/// By a shot of 100 m/s with this budget, if it came out.
fn paid(events: &[Event], budget: f64) -> Option<f64> {
    let last = events.last().filter(|it| !it.ended())?;
    Some(budget * (1.0 - last.velocity().length_squared() / 1e4))
}

#[test]
fn a_sphere_goes_through_a_cube_once_and_pays_for_its_centre_however_it_clips_it() {
    for (shape, wall) in boxes(DVec3::splat(2.0)).into_iter().enumerate() {
        for (radius, budget) in [(0.02, 4.0), (0.4, 4.0), (0.4, 1.0)] {
            let (mut world, kind) = range(space(), Kind::new().penetration(budget).radius(radius));
            world.add_obstacle(wall.clone()).unwrap();
            let (dice, mut clips) = (&mut Dice(7), 0);
            for _ in 0..1000 {
                let (from, along, chord) = line_at_cube(dice);
                let path = world.predict(&Shot::new(kind, from, 100.0 * along), 2.0).unwrap();
                let types = Vec::from_iter(path.events().iter().map(Event::event_type));
                let Some(paid) = paid(path.events(), budget) else {
                    // No chord of the cube is 4 m long.
                    assert!(
                        types.is_empty() && chord < 0.0
                            || types == [EventType::Hit] && budget < 4.0
                    );
                    continue;
                };
                assert_eq!(types, [EventType::Enter, EventType::Leave], "{from} along {along}");
                assert!(paid > chord - 1e-3, "{paid} for {chord}, from {from} along {along}");
                if shape == 2 {
                    assert_near!(paid, if chord > 0.0 { chord } else { 0.1 }, 1e-3);
                }
                clips += u32::from(chord < 0.0);
            }
            assert!(clips > 5, "{clips}");
        }
    }
}

#[test]
fn a_sphere_pays_for_its_centre_in_a_cube_of_the_games() {
    let (blank, kind) = range(space(), Kind::new().penetration(2.0).radius(0.4));
    let (mut level, dice, mut passed) = (blank.clone(), &mut Dice(7), 0);
    level.add_obstacle(Obstacle::cuboid(O, [2.0; 3])).unwrap();
    for _ in 0..1000 {
        let ((from, along, chord), mut world) = (line_at_cube(dice), blank.clone());
        world.fire(Shot::new(kind, from, 100.0 * along)).unwrap();
        let mut events = Vec::new();
        for _ in 0..30 {
            let mut step = world.begin_step();
            while let [segment] = step.segments() {
                let cast = Cast::new(segment.start, segment.end).radius(segment.radius);
                let hit = level.cast(cast).unwrap().filter(|_| segment.ignored().is_empty());
                let hit = hit.map(|it| GameHit::new(0, 1, it.fraction, it.normal));
                step.reply(hit.as_slice()).unwrap();
            }
            drop(step);
            events.extend_from_slice(world.events());
        }
        if let Some(paid) = paid(&events, 2.0) {
            assert!(paid > chord - 2e-3, "{paid} for {chord}, from {from} along {along}");
            passed += 1;
        }
    }
    assert!(passed > 300, "{passed}");
}

#[test]
fn a_shot_leaves_a_mesh_that_turns_round_it_once_and_only_when_it_is_out() {
    let (spin, dice, mut passed) = (DVec3::new(1.0, 2.0, 0.5), &mut Dice(7), 0);
    let turn = |time: f64| DQuat::from_scaled_axis(spin * time);
    for is_posed in [false, true].repeat(200) {
        let [.., cube] = boxes(DVec3::splat(2.0));
        let (mut world, kind) = range(space(), Kind::new().penetration(8.0));
        let cube = world.add_obstacle(if is_posed { cube } else { cube.angular_velocity(spin) });
        let ((from, along, _), mut events) = (line_at_cube(dice), Vec::new());
        let cube = cube.unwrap();
        world.fire(Shot::new(kind, from, 100.0 * along)).unwrap();
        for tick in 1..12 {
            if is_posed {
                world.pose_all(&[cube], &[O], &[turn(f64::from(tick) / 60.0)]).unwrap();
            }
            world.step();
            events.extend_from_slice(world.events());
        }
        let Some(last) = events.last() else { continue };
        let types = Vec::from_iter(events.iter().map(Event::event_type));
        assert_eq!(types, [EventType::Enter, EventType::Leave], "{from} along {along}");
        let within = turn(last.time()).inverse() * last.position();
        assert!(within.abs().max_element() > 1.0 - 1e-4, "{within}");
        passed += 1;
    }
    assert!(passed > 200, "{passed}");
}
