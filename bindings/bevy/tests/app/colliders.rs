use std::f32::consts::{FRAC_PI_2, TAU};

use bevy_ecs::prelude::*;
use bevy_quarrel::{QuarrelObstacle, QuarrelTarget, ShotHit, Teleported};
use bevy_transform::prelude::*;
use quarrel::glam::{DVec3, Quat, Vec3};
use quarrel::{Obstacle, Shot, Target, WorldDef};

use crate::game::{Game, assert_near};

pub(crate) fn ball(radius: f64) -> QuarrelTarget {
    QuarrelTarget(Target::sphere(Vec3::ZERO, radius))
}

#[test]
fn a_collider_is_placed_through_its_parents() {
    let (mut game, kind) = Game::in_space();
    // A quarter turn about y takes +x to −z: the box is centred on z = −3, and 4 deep.
    let turned =
        Transform::from_xyz(10.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    let parent = game.spawn(turned);
    let shape = QuarrelObstacle(Obstacle::cuboid([1.0, 0.0, 0.0], [4.0, 1.0, 1.0]));
    let wall = game.spawn((shape, Transform::from_xyz(2.0, 0.0, 0.0), ChildOf(parent)));
    game.quarrel().fire(Shot::new(kind, [10.0, 0.0, 5.0], [0.0, 0.0, -10.0])).unwrap();
    game.run(10);
    let [hit] = game.messages::<ShotHit>() else { panic!("not one hit") };
    assert_eq!((hit.other_entity, hit.shot_entity), (Some(wall), None));
    assert_near(hit.position(), [10.0, 0.0, -1.0]);
}

#[test]
fn a_move_sweeps_unless_it_is_a_teleport() {
    for (is_teleport, hits) in [(false, 1), (true, 0)] {
        let (mut game, kind) = Game::in_space();
        let parent = game.spawn(Transform::from_xyz(-5.0, 0.0, 0.0));
        let target = game.spawn((ball(1.0), Transform::IDENTITY, ChildOf(parent)));
        game.quarrel().fire(Shot::new(kind, Vec3::ZERO, Vec3::ZERO)).unwrap();
        game.run(1);
        game.transform(parent).translation.x = 5.0;
        if is_teleport {
            game.ecs().entity_mut(parent).insert(Teleported);
        }
        game.run(3);
        assert_eq!(game.messages::<ShotHit>().len(), hits);
        assert!(game.ecs().get::<Teleported>(parent).is_none());
        let quarrel = game.quarrel();
        let state = quarrel.collider(quarrel.target_of(target).unwrap()).unwrap();
        assert_near(state.position, [5.0, 0.0, 0.0]);
        assert_near(state.velocity, [0.0; 3]);
    }
}

#[test]
fn a_turn_sweeps_by_the_shorter_way_unless_it_is_a_teleport() {
    // An arm along x passes a shot at 45° only if its 1.5 rad about z are to the left.
    let cases = [(false, 1.5, 1), (true, 1.5, 0), (false, 1.5 - TAU, 1), (false, -1.5, 0)];
    for (is_teleport, angle, hits) in cases {
        let (mut game, kind) = Game::in_space();
        let shape = QuarrelObstacle(Obstacle::cuboid(Vec3::ZERO, [2.0, 0.1, 0.1]));
        let arm = game.spawn((shape, Transform::IDENTITY));
        game.quarrel().fire(Shot::new(kind, [0.6, 0.6, 0.0], Vec3::ZERO)).unwrap();
        game.run(1);
        game.transform(arm).rotation = Quat::from_rotation_z(angle);
        if is_teleport {
            game.ecs().entity_mut(arm).insert(Teleported);
        }
        game.run(5);
        assert_eq!(game.messages::<ShotHit>().len(), hits, "{angle}");
        let rotation = game.quarrel().colliders().next().unwrap().rotation;
        let (sine, cosine) = f64::from(angle).sin_cos();
        assert_near(rotation * DVec3::X, [cosine, sine, 0.0]);
    }
}

#[test]
fn a_turn_out_of_the_plane_is_refused_and_can_be_mended() {
    let mut game = Game::new(WorldDef::default().dimensions(2), 10.0);
    let shape = QuarrelObstacle(Obstacle::cuboid(Vec3::ZERO, [2.0, 0.1, 0.1]));
    let arm = game.spawn((shape, Transform::IDENTITY));
    for rotation in [Quat::IDENTITY, Quat::from_rotation_x(0.5), Quat::from_rotation_z(FRAC_PI_2)] {
        game.transform(arm).rotation = rotation;
        game.run(1);
    }
    game.run(2);
    assert_eq!(game.refusals(), [(Some(arm), "rotation")]);
    let rotation = game.quarrel().colliders().next().unwrap().rotation;
    assert_near(rotation * DVec3::X, [0.0, 1.0, 0.0]);
}

#[test]
fn colliders_go_with_their_entities_and_components() {
    let (mut game, _) = Game::in_space();
    let [despawned, stripped, replaced] =
        [(); 3].map(|()| game.spawn((ball(1.0), Transform::IDENTITY)));
    game.run(1);
    let old = game.quarrel().target_of(replaced).unwrap();
    game.ecs().despawn(despawned);
    game.ecs().entity_mut(stripped).remove::<QuarrelTarget>();
    game.ecs().entity_mut(replaced).insert(ball(2.0));
    game.run(1);
    let quarrel = game.quarrel();
    let left: Vec<_> = quarrel.colliders().map(|it| quarrel.collider_entity(it.id)).collect();
    assert_eq!(left, [Some(replaced)]);
    assert_eq!((quarrel.collider_entity(old), quarrel.target_of(stripped)), (None, None));
}

#[test]
fn a_bad_collider_is_reported_once_and_can_be_mended() {
    let (mut game, _) = Game::in_space();
    let negative = game.spawn((ball(-1.0), Transform::IDENTITY));
    let nowhere = game.spawn((ball(1.0), Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    let unseen = game.spawn((ball(1.0), Transform::from_scale(Vec3::ZERO)));
    game.run(3);
    assert_eq!(game.refusals(), [(Some(negative), "radius"), (Some(nowhere), "position")]);
    game.ecs().entity_mut(negative).insert(ball(1.0));
    game.run(1);
    let is_there = [negative, nowhere, unseen].map(|it| game.quarrel().target_of(it).is_some());
    assert_eq!(is_there, [true, false, true]);
}
