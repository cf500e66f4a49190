//! Meshes whose vertices are too far from their origin for an `f32`.

use std::f64::consts::FRAC_PI_2;

use quarrel::glam::{DQuat, DVec3};
use quarrel::*;

use crate::range::*;

/// Between two `f32`s that are 3 cm apart.
const FAR: f64 = 500_000.23;

fn wall(x: f64) -> [[f64; 3]; 3] {
    [[x, -9.0, -9.0], [x, 9.0, -9.0], [x, 0.0, 9.0]]
}

/// How far along `axis` a ray meets the wall.
fn found(world: &World, axis: DVec3) -> f64 {
    let hit = world.cast(Cast::new(axis * (FAR - 20.0), axis * (FAR + 20.0))).unwrap();
    hit.unwrap().position.dot(axis)
}

#[test]
fn a_far_wall_is_where_its_vertices_say_however_it_is_moved_or_stored() {
    let mut world = World::new(space()).unwrap();
    let mesh = Mesh::new(wall(FAR), [[0, 1, 2]]).unwrap();
    assert_eq!(mesh.vertices()[0][0], FAR as f32);
    let wall = world.add_obstacle(Obstacle::mesh(mesh).position(X)).unwrap();
    assert_near!(found(&world, X), FAR + 1.0, 1e-5);
    assert_near!(world.collider(wall).unwrap().position, X, 1e-9);

    let loaded = World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!((found(&loaded, X), loaded.hash()), (found(&world, X), world.hash()));

    world.place(wall, Pose::at(2.0 * Y).rotation(DQuat::from_rotation_z(FRAC_PI_2))).unwrap();
    assert_near!(found(&world, Y), FAR + 2.0, 1e-5);
    world.move_to(wall, 3.0 * Y).unwrap();
    world.step();
    assert_near!(found(&world, Y), FAR + 3.0, 1e-5);
    world.follow(wall, &Waypoints::new([5.0 * Y], 4.0)).unwrap();
    run(&mut world, 1.0);
    assert_near!(found(&world, Y), FAR + 5.0, 1e-5);
    assert_near!(world.collider(wall).unwrap().position, 5.0 * Y, 1e-6);
}

#[test]
fn small_triangles_too_far_apart_are_refused_and_a_vast_one_is_not() {
    let apart = Mesh::new([wall(-FAR), wall(FAR)].concat(), [[0, 1, 2], [3, 4, 5]]);
    assert_eq!(apart.unwrap_err().field(), "vertices");
    assert!(Mesh::new([-FAR * X, FAR * X, FAR * Z], [[0, 1, 2]]).is_ok());
}
