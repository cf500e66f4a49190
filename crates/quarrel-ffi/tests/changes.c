/* Changing a world while it runs. */
#include "checks.h"

static QuarrelVec3 position_after(QuarrelWorld world, uint64_t ticks, QuarrelColliderId collider) {
    QuarrelColliderState state;
    OK(quarrel_world_step(world, ticks));
    OK(quarrel_world_collider(world, collider, &state, sizeof state));
    return state.position;
}

static void colliders_move_as_they_are_told(void) {
    QuarrelWorld world = new_world(10, NULL);
    QuarrelColliderId target = add_target(world, vec(0, 0, 0), 1);
    QuarrelPose pose = quarrel_default_pose();
    pose.velocity.x = 1;
    pose.acceleration.x = 4;
    OK(quarrel_world_place(world, target, &pose));
    NEAR(position_after(world, 60, target).x, 3, 1e-9);
    OK(quarrel_world_move_to(world, target, vec(7, 0, 0)));
    NEAR(position_after(world, 2, target).x, 7, 1e-9);
    QuarrelVec3 waypoint = vec(7, 2, 0);
    OK(quarrel_world_follow(world, target, &waypoint, 1, 3, QUARREL_REPEAT_BACK_AND_FORTH));
    NEAR(position_after(world, 60, target).y, 1, 1e-6);
    QuarrelColliderState states[2];
    uint32_t count = 0;
    OK(quarrel_world_set_layers(world, target, 6));
    OK(quarrel_world_colliders(world, LIST(states, &count)));
    CHECK(count == 1 && states[0].layers == 6 && states[0].role == QUARREL_ROLE_TARGET);
    OK(quarrel_world_remove_collider(world, target));
    REFUSED(quarrel_world_remove_collider(world, target), QUARREL_STALE_ID, "`target`");
    OK(quarrel_free(world));
}

static void a_parried_shot_flies_back_in_slow_motion(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(0, &kind);
    QuarrelShotId shot = fire(world, kind, vec(-1, 0, 0), vec(4, 0, 0));
    QuarrelRegion shield = quarrel_default_region();
    shield.shape = QUARREL_SHAPE_SPHERE;
    shield.radius = 2;
    QuarrelShotChange change = quarrel_default_shot_change();
    uint32_t count = 0;
    OK(quarrel_world_reflect_shots_in(world, &shield, &change, NULL, 0, 0, &count));
    change.lifetime = 0.5;
    OK(quarrel_world_change_shots_in(world, &shield, &change, NULL, 0, 0, &count));
    OK(quarrel_world_set_time_scale(world, kind, 0.5));
    QuarrelPrediction prediction = 0;
    QuarrelEvent events[2];
    QuarrelFlightReport report;
    OK(quarrel_world_predict_shot(world, shot, 3, &prediction));
    OK(quarrel_prediction_events(prediction, LIST(events, &count)));
    CHECK(count == 1 && events[0].event_type == QUARREL_EVENT_EXPIRE);
    NEAR(events[0].position.x, -3, 1e-3);
    NEAR(events[0].time, 1, 1e-3);
    OK(quarrel_prediction_every(prediction, 0.9, NULL, 0, &count));
    CHECK(count == 3 &&
          quarrel_prediction_report(prediction, &report, sizeof report) == QUARREL_NO_ANSWER);
    OK(quarrel_free(prediction));
    OK(quarrel_free(world));
}

static void a_changed_emitter_fires_shots_that_split(void) {
    QuarrelPattern pattern = quarrel_default_pattern();
    QuarrelWorld world = new_world(0, &pattern.kind);
    QuarrelKindDef def = quarrel_default_kind_def();
    def.lifetime = 0.1;
    QuarrelKindId fused = add_kind(world, &def);
    QuarrelEmitterDef emitter = quarrel_default_emitter_def();
    emitter.rate = 1;
    QuarrelEmitterId id = 0;
    OK(quarrel_world_add_emitter(world, &emitter, &pattern, &id));
    pattern.count = 3;
    OK(quarrel_world_add_release(world, fused, QUARREL_EVENT_EXPIRE, &pattern));
    pattern.kind = fused;
    OK(quarrel_world_change_emitter(world, id, &emitter, &pattern));
    OK(quarrel_world_step(world, 30));
    OK(quarrel_world_remove_emitter(world, id));
    OK(quarrel_world_set_wind(world, vec(2, 0, 0)));
    QuarrelWorldState state = state_of(world);
    CHECK(state.shot_count == 9 && state.emitter_count == 0 && state.wind.x == 2);
    OK(quarrel_free(world));
}

static void predictions_start_when_their_shots_do(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(0, &kind);
    OK(quarrel_world_set_threads(world, 2));
    QuarrelShot shots[] = {shot_of(kind, vec(0, 0, 0), vec(1, 0, 0)),
                           shot_of(kind, vec(0, 0, 0), vec(2, 0, 0))};
    QuarrelPrediction predictions[3];
    OK(quarrel_world_predict_all(world, shots, 2, 1, predictions));
    OK(quarrel_world_predict_from(world, 120, shots, 3, &predictions[2]));
    for (int index = 0; index < 3; index++) {
        QuarrelPath path;
        OK(quarrel_prediction_path(predictions[index], &path, sizeof path));
        NEAR(path.length, index + 1, 1e-4);
        NEAR(path.start_time, index == 2 ? 2 : 0, 1e-9);
        OK(quarrel_free(predictions[index]));
    }
    OK(quarrel_free(world));
}

static void hills_pass_through_their_samples(void) {
    QuarrelHills def = quarrel_default_hills();
    def.columns = def.rows = 3;
    def.width = def.depth = 50;
    QuarrelGeometry hills = 0;
    float heights[9];
    double height = 0;
    uint32_t count = 0;
    OK(quarrel_hills_new(&def, &hills));
    OK(quarrel_heightfield_heights(hills, heights, 9, &count));
    OK(quarrel_heightfield_height_at(hills, 25, 0, &height));
    NEAR(height, heights[5], 1e-5);
    CHECK(quarrel_heightfield_height_at(hills, 26, 0, &height) == QUARREL_NO_ANSWER);
    OK(quarrel_free(hills));
}

static void only_one_diagonal_reaches_a_raised_corner(void) {
    const float heights[] = {0, 0, 0, 4};
    QuarrelGeometry along = 0, across = 0;
    double height = 0;
    OK(quarrel_heightfield_new(heights, 2, 2, 8, 8, &along));
    CHECK(quarrel_heightfield_with_diagonal(along, 2, &across) == QUARREL_INVALID);
    OK(quarrel_heightfield_with_diagonal(along, QUARREL_DIAGONAL_ACROSS, &across));
    OK(quarrel_heightfield_height_at(along, 0, 0, &height));
    NEAR(height, 2, 1e-9);
    OK(quarrel_free(along));
    OK(quarrel_heightfield_height_at(across, 0, 0, &height));
    NEAR(height, 0, 1e-9);
    OK(quarrel_free(across));
}

static void a_mesh_takes_one_material_for_each_triangle(void) {
    const QuarrelVec3f corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3}, materials[] = {7, 3};
    QuarrelGeometry bare = 0, mesh = 0;
    uint32_t listed[2] = {0}, count = 0;
    OK(quarrel_mesh_new(corners, 4, indices, 2, &bare));
    CHECK(quarrel_mesh_with_materials(bare, materials, 1, &mesh) == QUARREL_INVALID);
    CHECK(quarrel_heightfield_with_diagonal(bare, 0, &mesh) == QUARREL_INVALID);
    OK(quarrel_mesh_with_materials(bare, materials, 2, &mesh));
    OK(quarrel_mesh_materials(mesh, listed, 2, &count));
    CHECK(count == 2 && listed[0] == 7 && listed[1] == 3);
    OK(quarrel_mesh_materials(bare, listed, 2, &count));
    CHECK(count == 0);
    OK(quarrel_free(bare));
    OK(quarrel_free(mesh));
}

static void a_triangle_bounces_by_its_material(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelVec3f corners[] = {{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}};
    uint32_t indices[] = {0, 1, 2}, number = 1;
    QuarrelGeometry bare = 0;
    QuarrelColliderDef def = quarrel_default_collider_def();
    QuarrelColliderId ground = 0;
    def.shape = QUARREL_SHAPE_GEOMETRY;
    OK(quarrel_mesh_new(corners, 3, indices, 1, &bare));
    OK(quarrel_mesh_with_materials(bare, &number, 1, &def.geometry));
    OK(quarrel_world_add_obstacle(world, &def, &ground));
    QuarrelMaterial materials[] = {quarrel_default_material(), quarrel_default_material()};
    materials[1].restitution_scale = 0.5;
    OK(quarrel_world_set_materials(world, ground, materials, 2));

    QuarrelBounce bounce = quarrel_default_bounce();
    bounce.restitution = 0.8;
    QuarrelKindDef ball = quarrel_default_kind_def();
    ball.bounce = &bounce;
    QuarrelShotId shot = fire(world, add_kind(world, &ball), vec(0, 1, 0), vec(0, -10, 0));
    QuarrelShotState state;
    OK(quarrel_world_step(world, 12));
    OK(quarrel_world_shot(world, shot, &state, sizeof state));
    NEAR(state.velocity.y, 4, 1e-5);
    OK(quarrel_free(bare));
    OK(quarrel_free(def.geometry));
    OK(quarrel_free(world));
}

void test_changes(void) {
    a_triangle_bounces_by_its_material();
    colliders_move_as_they_are_told();
    a_parried_shot_flies_back_in_slow_motion();
    a_changed_emitter_fires_shots_that_split();
    predictions_start_when_their_shots_do();
    hills_pass_through_their_samples();
    only_one_diagonal_reaches_a_raised_corner();
    a_mesh_takes_one_material_for_each_triangle();
}
