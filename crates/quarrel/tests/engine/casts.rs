//! Rays and swept spheres, and the cover that they give from bursts.

use quarrel::glam::dvec3;
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::{O, X, Y, Z, earth, range, space};

fn first(world: &World, cast: Cast) -> Option<ColliderId> {
    world.cast(cast).unwrap().map(|hit| hit.collider)
}

fn floor() -> Mesh {
    let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
    Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap()
}

#[test]
fn a_ray_and_a_sphere_meet_each_shape_where_geometry_says() {
    let tiles = Tiles::new([8, 2], 1.0, |_| true).unwrap();
    // The top of each is at the origin.
    for (dimensions, shape) in [
        (3, Obstacle::plane(O, Y)),
        (3, Obstacle::sphere(-2.0 * Y, 2.0)),
        (3, Obstacle::capsule(-Y - Z, Z - Y, 1.0)),
        (3, Obstacle::cuboid(-Y, [2.0; 3])),
        (3, Obstacle::mesh(floor())),
        (2, Obstacle::tiles(tiles).position([-4.0, -2.0])),
    ] {
        let mut world = World::new(earth().dimensions(dimensions)).unwrap();
        let id = world.add_obstacle(shape.tag(7)).unwrap();
        for radius in [0.0, 0.5] {
            // Along a 3-4-5 triangle, and through the seam of the mesh and of the tiles.
            let (touching, way) = (radius * Y, dvec3(3.0, -4.0, 0.0));
            let cast = Cast::new(touching - way, touching + 3.0 * way).radius(radius);
            let hit = world.cast(cast).unwrap().unwrap();
            assert_eq!((hit.collider.obstacle(), hit.collider.target()), (Some(id), None));
            assert_eq!(hit.tag, 7);
            assert_near!(hit.fraction, 0.25, 1e-7);
            assert_near!(hit.distance, 5.0, 1e-6);
            assert_near!(hit.position, touching, 1e-6);
            assert_near!(hit.contact_point, O, 1e-6);
            assert_near!(hit.normal, Y, 1e-6);
            let short = Cast::new(touching - way, touching - 0.001 * way);
            assert_eq!(first(&world, short.radius(radius)), None);
            let onward = Cast::new(hit.position, dvec3(3.0, 4.0, 0.0));
            assert_eq!(first(&world, onward.radius(radius)), None);
        }
    }
}

#[test]
fn sees_colliders_where_they_are_now_and_changes_nothing() {
    let mut world = World::new(space()).unwrap();
    let runner = world.add_target(Target::sphere([5.0, -60.0], 0.1).velocity(60.0 * Y)).unwrap();
    let look = Cast::new(O, 10.0 * X);
    for tick in 0..63 {
        let hash = world.hash();
        assert_eq!(first(&world, look), (tick == 60).then_some(runner.into()));
        assert_eq!(world.hash(), hash);
        world.step();
    }
    let before = world.snapshot();
    world.place(runner, Pose::at(5.0 * X)).unwrap();
    assert_eq!(first(&world, look), Some(runner.into()));
    world.move_to(runner, [5.0, 9.0]).unwrap();
    assert_eq!(first(&world, look), None);
    world.move_to(runner, [6.0, 0.0]).unwrap();
    assert_eq!(first(&world, look), Some(runner.into()));
    world.restore(&before);
    assert_eq!(first(&world, look), None);
}

#[test]
fn passes_sensors_its_owner_and_other_layers() {
    for sensors in [1, 40] {
        let mut world = World::new(space()).unwrap();
        let head = world.add_target(Target::sphere(O, 0.2).body(1)).unwrap();
        world.add_target(Target::sphere(X, 0.2).body(1)).unwrap();
        for _ in 0..sensors {
            world.add_target(Target::sphere(2.0 * X, 0.5).sensor(true)).unwrap();
        }
        let wall = world.add_obstacle(Obstacle::plane(6.0 * X, -X)).unwrap();
        let glass = world.add_obstacle(Obstacle::plane(4.0 * X, -X).layers(2)).unwrap();
        let look = Cast::new(O, 10.0 * X);
        let inside = world.cast(look).unwrap().unwrap();
        assert_eq!((inside.collider.target(), inside.distance), (Some(head), 0.0));
        assert_eq!(first(&world, look.owner(head)), Some(glass.into()));
        assert_eq!(first(&world, look.owner(head).hits(1)), Some(wall.into()));
        assert_eq!(first(&world, look.hits(0)), None);
    }
}

#[test]
fn finds_the_nearest_of_many_spheres() {
    let (mut dice, mut world, mut hits) = (Dice(11), World::new(space()).unwrap(), 0);
    let mut point =
        || dvec3(dice.between(-20.0, 20.0), dice.between(-20.0, 20.0), dice.between(-4.0, 4.0));
    let centers: Vec<_> = (0..100).map(|_| point()).collect();
    for pair in centers.chunks(2) {
        world.add_target(Target::sphere(pair[0], 1.0)).unwrap();
        world.add_obstacle(Obstacle::sphere(pair[1], 1.0)).unwrap();
    }
    for _ in 0..200 {
        let (from, to) = (point() + 6.0 * Z, point() - 6.0 * Z);
        if centers.iter().any(|center| center.distance(from) < 1.25) {
            continue;
        }
        // The lesser root of |from + t·along − center| = 1.25
        let along = (to - from).normalize();
        let roots = centers.iter().map(|&center| {
            let nearest = (center - from).dot(along);
            nearest - (1.25f64.powi(2) - center.distance_squared(from) + nearest.powi(2)).sqrt()
        });
        let expected = roots.filter(|it| (0.0..from.distance(to)).contains(it)).reduce(f64::min);
        let found = world.cast(Cast::new(from, to).radius(0.25)).unwrap();
        assert_near!(found.map_or(-1.0, |it| it.distance), expected.unwrap_or(-1.0), 1e-6);
        hits += u32::from(found.is_some());
    }
    assert!((40..160).contains(&hits), "{hits}");
}

#[test]
fn a_bad_cast_is_refused_by_name() {
    let mut world = World::new(space()).unwrap();
    let gone = world.add_target(Target::sphere(O, 1.0)).unwrap();
    world.remove_collider(gone).unwrap();
    for (field, cast) in [
        ("from", Cast::new([f64::NAN, 0.0], X)),
        ("to", Cast::new(O, 1e10 * X)),
        ("radius", Cast::new(O, X).radius(-1.0)),
        ("owner", Cast::new(O, X).owner(gone)),
    ] {
        assert_eq!(world.cast(cast).unwrap_err().field(), field);
    }
}

#[test]
fn a_burst_on_the_ground_reaches_along_it_and_not_through_it() {
    for radius in [0.0, 0.1] {
        let (mut world, shell) = range(space(), Kind::new().radius(radius).burst_radius(5.0));
        world.add_obstacle(Obstacle::mesh(floor()).layers(2)).unwrap();
        let beside = world.add_target(Target::sphere([3.0, radius, 0.0], 0.5).tag(4)).unwrap();
        let below = world.add_target(Target::sphere((radius - 4.0) * Y, 0.5)).unwrap();
        world.fire(Shot::new(shell, Y, -120.0 * Y)).unwrap();
        world.step();
        let [hit, near, far] = world.events() else { panic!("{:?}", world.events()) };
        assert_eq!(hit.caught(), None);
        for (event, target, tag, distance, direction, is_covered) in
            [(near, beside, 4, 2.5, X, false), (far, below, 0, 3.5, -Y, true)]
        {
            let caught = event.caught().unwrap();
            assert_eq!((caught.target, caught.tag), (target, tag));
            assert_near!(caught.distance, distance);
            assert_near!(caught.direction, direction);
            let line = Cast::new(event.position(), event.contact_point()).hits(2);
            assert_eq!(first(&world, line).is_some(), is_covered);
        }
    }
}

#[test]
fn a_missile_that_bursts_tells_how_near_its_goal_was() {
    for (fuse, distance) in [(0.0, 0.1), (2.0, 1.5)] {
        let homing = Homing::new(1.0).burst_distance(fuse);
        let (mut world, kind) =
            range(space(), Kind::new().radius(0.1).burst_radius(3.0).steer(homing));
        let goal = world.add_target(Target::sphere(10.0 * X, 0.5)).unwrap();
        world.fire(Shot::new(kind, O, 20.0 * X).goal(goal)).unwrap();
        world.step_ticks(60).unwrap();
        let caught: Vec<Caught> = world.events().iter().filter_map(Event::caught).collect();
        assert_eq!(caught.len(), 1);
        assert_near!(caught[0].distance, distance);
        assert_near!(caught[0].direction, X);
    }
}

/// The world, after it has been saved and loaded.
fn reloaded(world: &World) -> World {
    World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap())
}

#[test]
fn a_hit_on_a_mesh_names_its_triangle_and_material() {
    assert_eq!(floor().with_materials([1]).unwrap_err().field(), "materials");
    let mut world = World::new(space()).unwrap();
    world.add_obstacle(Obstacle::mesh(floor().with_materials([70, 3]).unwrap())).unwrap();
    world.add_obstacle(Obstacle::mesh(floor()).position(30.0 * X)).unwrap();
    world.add_obstacle(Obstacle::sphere(60.0 * X, 0.5)).unwrap();
    for world in [reloaded(&world), world] {
        for (place, expected) in [
            (Z, (Some(0), Some(70))),
            (X, (Some(1), Some(3))),
            (31.0 * X, (Some(1), None)),
            (60.0 * X, (None, None)),
        ] {
            let hit = world.cast(Cast::new(place + Y, place - Y)).unwrap().unwrap();
            assert_eq!((hit.triangle, hit.material), expected);
        }
    }
}

#[test]
fn a_cell_folds_along_the_diagonal_that_is_chosen() {
    // Only the corner of least x and z is raised, so the middle is half as high or on the ground.
    for (diagonal, height) in [(Diagonal::LowToHigh, 2.0), (Diagonal::Across, 0.0)] {
        let field = Heightfield::new(2, [4.0, 0.0, 0.0, 0.0], [6.0, 6.0]).unwrap();
        let field = field.with_diagonal(diagonal);
        assert_eq!(field.height_at(0.0, 0.0), Some(height));
        let (mut world, kind) = range(space(), Kind::new());
        world.add_obstacle(Obstacle::heightfield(field)).unwrap();
        for mut world in [reloaded(&world), world] {
            let hit = world.cast(Cast::new(9.0 * Y, -Y)).unwrap().unwrap();
            assert_near!(hit.position, height * Y, 1e-5);
            world.fire(Shot::new(kind, 9.0 * Y, -20.0 * Y)).unwrap();
            world.step_ticks(60).unwrap();
            assert_near!(world.events()[0].position(), height * Y, 1e-5);
        }
    }
}
