//! One `Material`, on colliders, on triangles and on the game's own hits.

use quarrel::*;

/// A world with no gravity, and a kind whose bounces keep 0.8 of their speed.
fn world() -> (World, KindId) {
    let mut world = World::new(WorldDef::default().gravity([0.0; 3])).unwrap();
    let kind = world.add_kind(Kind::new().bounce(Bounce::new(0.8))).unwrap();
    (world, kind)
}

/// Triangle 0 has the side where z > x, and the material number 0; the other has the number 1.
fn floor() -> Obstacle {
    let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
    Obstacle::mesh(
        Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap().with_materials([0, 1]).unwrap(),
    )
}

/// Checks the speeds after drops at 10 m/s on the two triangles.
fn assert_rebounds(mut world: World, kind: KindId, speeds: [f64; 2]) {
    let shots =
        [-4.0, 4.0].map(|x| world.fire(Shot::new(kind, [x, 1.0, 0.0], [0.0, -10.0, 0.0])).unwrap());
    world.step_ticks(12).unwrap();
    for (shot, speed) in shots.into_iter().zip(speeds) {
        let found = world.shot(shot).unwrap().velocity.y;
        assert!((found - speed).abs() < 1e-5, "{found} m/s, not {speed}");
    }
}

#[test]
fn a_triangle_has_the_material_of_its_number_or_else_the_obstacles() {
    let scaled = |scale| Material::new().restitution_scale(scale);
    let (mut world, kind) = world();
    let floor = world.add_obstacle(floor().material(scaled(0.5))).unwrap();
    assert_rebounds(world.clone(), kind, [4.0, 4.0]);
    world.set_materials(floor, &[scaled(0.25)]).unwrap();
    assert_rebounds(world.clone(), kind, [2.0, 4.0]);
    world.set_materials(floor, &[scaled(0.25), scaled(1.0)]).unwrap();
    let stored = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
    assert_rebounds(World::from_snapshot(&stored), kind, [2.0, 8.0]);
}

#[test]
fn the_games_own_hit_has_a_material() {
    let (mut world, kind) = world();
    let shot = world.fire(Shot::new(kind, [0.0, 0.1, 0.0], [0.0, -10.0, 0.0])).unwrap();
    let mut step = world.begin_step();
    step.reply(&[
        GameHit::new(0, 7, 0.6, [0.0, 1.0]).material(Material::new().restitution_scale(0.25))
    ])
    .unwrap();
    step.finish();
    assert!((world.shot(shot).unwrap().velocity.y - 2.0).abs() < 1e-5);
}

#[test]
fn bad_materials_are_refused_and_change_nothing() {
    let (mut world, _) = world();
    let floor = world.add_obstacle(floor()).unwrap();
    let ball = world.add_obstacle(Obstacle::sphere([0.0; 3], 1.0)).unwrap();
    let hash = world.hash();
    let refusal = world
        .set_materials(floor, &[Material::new(), Material::new().friction_scale(-1.0)])
        .unwrap_err();
    assert!(
        refusal.field() == "friction_scale" && refusal.to_string().contains("material 1"),
        "{refusal}"
    );
    assert_eq!(world.set_materials(ball, &[]).unwrap_err().field(), "obstacle");
    assert_eq!(world.hash(), hash);
}
