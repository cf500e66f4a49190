//! Hulls, polygons, box hitboxes and one-way platforms.

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;
use quarrel_cross::Dice;

use crate::range::*;

fn alone(def: WorldDef, obstacle: Obstacle) -> World {
    let mut world = World::new(def).unwrap();
    world.add_obstacle(obstacle).unwrap();
    world
}

/// Casts from outside must find the same in both worlds.
fn compare(ours: &World, theirs: &World, dice: &mut Dice, center: DVec3, within: f64) -> u32 {
    let seen = |it: DVec3| if ours.dimensions() == 2 { it.with_z(0.0) } else { it };
    let hits = (0..60).map(|_| {
        let from = center + seen(dice.vector(1.0)).normalize() * 12.0;
        let cast =
            Cast::new(from, center + seen(dice.vector(3.0))).radius(dice.pick(&[0.0, 0.05, 1.0]));
        let [found, expected] = [ours, theirs].map(|world| world.cast(cast).unwrap());
        assert_eq!(found.is_some(), expected.is_some(), "{cast:?}");
        found.zip(expected).map_or(0, |(found, expected)| {
            assert_near!(found.position, expected.position, within);
            assert_near!(found.normal, expected.normal, 100.0 * within);
            1
        })
    });
    hits.sum()
}

#[test]
fn the_hull_of_a_turned_boxes_corners_is_that_box() {
    let (mut dice, mut hits) = (Dice(1), 0);
    for _ in 0..30 {
        let (half, center) =
            (dice.vector(2.0).abs() + 0.01, dice.vector(1.0) * dice.pick(&[0.0, 1e4]));
        let turn = DQuat::from_scaled_axis(dice.vector(1.0) * dice.pick(&[0.0, 3.0]));
        // With points inside, on the faces and on the edges, and each twice.
        let grid = (0..54)
            .map(|it| DVec3::new(f64::from(it % 3), f64::from(it / 3 % 3), f64::from(it / 9 % 3)));
        let hull = Hull::new(grid.map(|it| center + turn * ((it - 1.0) * half))).unwrap();
        let cuboid = alone(space(), Obstacle::cuboid(center, 2.0 * half).rotation(turn));
        hits += compare(&alone(space(), Obstacle::convex(hull)), &cuboid, &mut dice, center, 1e-7);
    }
    assert!(hits > 300, "{hits}");
}

#[test]
fn a_hull_is_all_the_triangles_of_its_points() {
    let (mut dice, mut hits) = (Dice(2), 0);
    for _ in 0..30 {
        let points = [(); 9].map(|()| dice.vector(3.0).as_vec3());
        let all = (0..9).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        let mesh = alone(space(), Obstacle::mesh(Mesh::new(points, all).unwrap()));
        let hull = alone(space(), Obstacle::convex(Hull::new(points).unwrap()));
        hits += compare(&hull, &mesh, &mut dice, O, 1e-6);
    }
    assert!(hits > 300, "{hits}");
}

const ELL: [[f64; 2]; 6] =
    [[-2.0, -2.0], [2.0, -2.0], [2.0, -1.0], [-1.0, -1.0], [-1.0, 2.0], [-2.0, 2.0]];

#[test]
fn an_ell_is_two_rectangles_in_either_winding() {
    let (flat, mut dice) = (|| space().dimensions(2), Dice(3));
    let mut boxes = alone(flat(), Obstacle::cuboid([0.0, -1.5], [4.0, 1.0]));
    boxes.add_obstacle(Obstacle::cuboid([-1.5, 0.5], [1.0, 3.0])).unwrap();
    for corners in [ELL.to_vec(), ELL.iter().chain(&ELL[..1]).rev().copied().collect()] {
        let ell =
            alone(flat(), Obstacle::polygon(Polygon::new(corners).unwrap()).position(5.0 * Z));
        assert!((0..5).map(|_| compare(&ell, &boxes, &mut dice, O, 1e-9)).sum::<u32>() > 100);
        let is_solid = |at: [f64; 2]| ell.cast(Cast::new(at, at)).unwrap().is_some();
        assert_eq!(
            [[0.0, -1.5], [-1.5, -1.0], [0.0, 0.0], [-3.0, -1.0]].map(is_solid),
            [true, true, false, false]
        );
    }
}

#[test]
fn a_ball_rests_in_the_corner_of_a_polygon_also_if_it_is_born_inside() {
    let ball = Kind::new().radius(0.1).bounce(Bounce::new(0.3).friction(0.1));
    let (mut world, kind) = range(WorldDef::default().dimensions(2).gravity([-7.0, -7.0]), ball);
    world.add_obstacle(Obstacle::polygon(Polygon::new(ELL).unwrap())).unwrap();
    for start in [[1.0, 0.5], [0.5, -1.2]] {
        let shot = world.fire(Shot::new(kind, start, O)).unwrap();
        run(&mut world, 5.0);
        assert!(world.shot(shot).unwrap().is_resting);
        assert_near!(world.shot(shot).unwrap().position, -0.9 * (X + Y));
    }
}

#[test]
fn shapes_with_no_inside_are_refused() {
    let cause = |error: Error| (error.field().to_owned(), error.to_string());
    let slanted = [X, Y, Z, (X + Y + Z) / 3.0, X + Y - Z];
    let (field, words) = cause(Hull::new(slanted).unwrap_err());
    assert!(field == "points" && words.contains("no volume"), "{words}");
    let flat = Obstacle::convex(Hull::new([O, X, Y]).unwrap());
    assert!(
        cause(World::new(space()).unwrap().add_obstacle(flat).unwrap_err()).1.contains("no volume")
    );
    let (field, words) = cause(Polygon::new([O, X + Y, X, Y]).unwrap_err());
    assert!(field == "points" && words.contains("crosses itself at [0.500, 0.500]"), "{words}");
    for points in [vec![], vec![X], vec![O, X, 2.0 * X], vec![O, X, Y, Z * f64::NAN]] {
        assert!(Hull::new(points.clone()).is_err() && Polygon::new(points).is_err());
    }
}

#[test]
fn solid_hitboxes_are_hit_found_and_saved() {
    let (mut world, kind) = range(space(), Kind::new());
    let turned = DQuat::from_rotation_y(std::f64::consts::FRAC_PI_4);
    let cube = world.add_target(Target::cuboid(10.0 * X, [2.0; 3]).rotation(turned)).unwrap();
    let tip = Hull::new([O, X, Y, Z].map(|it| it + 20.0 * Y)).unwrap();
    let tip = world.add_target(Target::convex(tip).body(4)).unwrap();
    let bytes = world.snapshot().to_bytes();
    let mut world = World::new(space()).unwrap();
    world.restore(&Snapshot::from_bytes(&bytes).unwrap());

    assert_near!(world.nearest(Search::new(O)).unwrap().unwrap().distance, 10.0 - 2f64.sqrt());
    assert_near!(world.nearest(Search::new(17.0 * Y)).unwrap().unwrap().distance, 3.0);
    let mut found = Vec::new();
    for (region, expected) in [
        (Region::sphere(10.0 * X, 0.1), Some(cube)),
        (Region::cuboid(10.0 * X, [9.0, 0.1, 0.1]), Some(cube)),
        (Region::cuboid(20.0 * Y, [5.0; 3]), Some(tip)),
        (Region::sphere(9.0 * X + Z, 0.3), None),
    ] {
        world.targets_in(&region, &mut found).unwrap();
        assert_eq!(found.first().map(|it| it.target), expected);
    }
    let shots =
        [X, Y].map(|way| world.fire(Shot::new(kind, 0.01 * (X + Z) * way.y, 100.0 * way)).unwrap());
    run(&mut world, 0.3);
    let [first, second] = shots.map(|shot| events_of(shot, &world)[0]);
    assert_near!(first.position().x, 10.0 - 2f64.sqrt());
    assert_eq!((second.target(), second.body(), first.body()), (Some(tip), Some(4), None));
}

#[test]
fn a_ball_rises_through_a_one_way_platform_of_any_shape_and_rests_on_it() {
    let square = [[-2.0, 2.1, -2.0], [2.0, 2.1, -2.0], [2.0, 2.1, 2.0], [-2.0, 2.1, 2.0]];
    let shelf = [[-2.0, 1.9], [2.0, 1.9], [2.0, 2.1], [-2.0, 2.1]];
    for (dimensions, platform) in [
        (2, Obstacle::cuboid(2.0 * Y, [4.0, 0.2])),
        (2, Obstacle::polygon(Polygon::new(shelf).unwrap())),
        (2, Obstacle::tiles(Tiles::new([8, 1], 0.5, |_| true).unwrap()).position([-2.0, 1.6])),
        (3, Obstacle::mesh(Mesh::new(square, [[0, 1, 2], [0, 2, 3]]).unwrap())),
        (3, Obstacle::plane(2.1 * Y, Y)),
    ] {
        let (mut world, kind) =
            range(earth().dimensions(dimensions), Kind::new().radius(0.1).bounce(Bounce::new(0.3)));
        world.add_obstacle(platform.one_way(Y)).unwrap();
        // The second has its top 5 cm short of being clear.
        let [high, low] = [9.0, 43f64.sqrt()]
            .map(|speed| world.fire(Shot::new(kind, 0.2 * X, speed * Y)).unwrap());
        run(&mut world, 4.0);
        assert_near!(world.shot(high).unwrap().position.y, 2.2);
        assert!(world.shot(high).unwrap().is_resting, "{:?}", world.colliders().next());
        assert_eq!(events_of(low, &world), []);
    }
}

#[test]
fn a_cast_at_a_star_stops_where_it_is_first_within_its_radius_of_a_side() {
    let (dice, mut hits) = (&mut Dice(4), 0);
    // Few sides are tested one by one, and more are found in a tree.
    for count in [5, 24, 25, 90] {
        let corner = |it: u32| heading(std::f64::consts::TAU * f64::from(it) / f64::from(count));
        let corners = Vec::from_iter((0..count).map(|it| dice.between(1.0, 4.0) * corner(it)));
        let mut world = World::new(space().dimensions(2)).unwrap();
        world.add_obstacle(Obstacle::polygon(Polygon::new(corners.clone()).unwrap())).unwrap();
        let distance = |point: DVec3| {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let along = |a: DVec3, b: DVec3| (point - a).dot(b - a) / (b - a).length_squared();
            let nearest = sides.map(|(&a, &b)| a.lerp(b, along(a, b).clamp(0.0, 1.0)));
            nearest.map(|it| it.distance(point)).fold(f64::MAX, f64::min)
        };
        for _ in 0..200 {
            let [from, to] = [6.0, 4.0].map(|far| far * heading(dice.between(0.0, 7.0)));
            let radius = dice.between(0.02, 0.5);
            let hit = world.cast(Cast::new(from, to).radius(radius)).unwrap();
            let end = hit.map_or(to, |it| it.position);
            let way = (0..=300).map(|it| from.lerp(end, f64::from(it) / 300.0));
            assert!(way.map(distance).all(|it| it > radius - 1e-6), "{from} {to} {radius}");
            assert!(hit.is_none() || distance(end) < radius + 1e-6, "{from} {to} {radius}");
            hits += u32::from(hit.is_some());
        }
        let inside = world.cast(Cast::new(O, 0.01 * X)).unwrap();
        assert_eq!(inside.map(|it| it.fraction), Some(0.0));
    }
    assert!((300..750).contains(&hits), "{hits}");
}
