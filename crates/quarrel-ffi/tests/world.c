#include "checks.h"
#include <stddef.h>

static void every_shape_stops_a_shot_at_five_metres(void) {
    QuarrelVec3f corners[] = {{5, -9, -9}, {5, 9, -9}, {5, 0, 9}};
    uint32_t indices[] = {0, 1, 2};
    QuarrelColliderDef defs[QUARREL_SHAPE_GEOMETRY + 1];
    for (QuarrelShape shape = 0; shape <= QUARREL_SHAPE_GEOMETRY; shape++) {
        defs[shape] = quarrel_default_collider_def();
        defs[shape].shape = shape;
    }
    defs[QUARREL_SHAPE_SPHERE].position.x = 6;
    defs[QUARREL_SHAPE_SPHERE].radius = defs[QUARREL_SHAPE_CAPSULE].radius = 1;
    defs[QUARREL_SHAPE_CAPSULE].from = vec(6, -1, 0);
    defs[QUARREL_SHAPE_CAPSULE].to = vec(6, 1, 0);
    defs[QUARREL_SHAPE_BOX].position.x = 7;
    defs[QUARREL_SHAPE_BOX].size = vec(4, 4, 4);
    defs[QUARREL_SHAPE_PLANE].position.x = 5;
    defs[QUARREL_SHAPE_PLANE].normal = vec(-1, 0, 0);
    OK(quarrel_mesh_new(corners, 3, indices, 1, &defs[QUARREL_SHAPE_GEOMETRY].geometry));
    for (QuarrelShape shape = 0; shape <= QUARREL_SHAPE_GEOMETRY; shape++) {
        QuarrelKindId kind;
        QuarrelWorld world = new_world(0, &kind);
        QuarrelColliderState state;
        QuarrelColliderId id = 0;
        OK(quarrel_world_add_obstacle(world, &defs[shape], &id));
        OK(quarrel_world_collider(world, id, &state, sizeof state));
        fire(world, kind, vec(0, 0, 0), vec(7, 0, 0));
        QuarrelEvent hit = run_to(world, 60, QUARREL_EVENT_HIT);
        NEAR(hit.position.x, 5, 1e-3);
        CHECK(hit.other == id && hit.other_type == QUARREL_COLLIDER_OBSTACLE &&
              state.shape == shape);
        OK(quarrel_free(world));
    }
    OK(quarrel_free(defs[QUARREL_SHAPE_GEOMETRY].geometry));
}

static void tiles_break_in_a_world_from_scene_text(void) {
    QuarrelWorld world = 0;
    OK(quarrel_world_from_scene("[world]\ndimensions = 2\ngravity = [0, 0]\n[[target]]\nname = "
                                "'bat'\nposition = [9, 1.5]\nradius = 1",
                                &world));
    OK(quarrel_world_add_kinds(world, "[kind.dart]\nradius = 0.25"));
    QuarrelKindId dart = 0;
    QuarrelColliderId bat = 0, wall = 0;
    OK(quarrel_world_find_kind(world, "dart", &dart));
    OK(quarrel_world_find_collider(world, "bat", &bat));
    uint8_t solid[] = {0, 0, 0, 0, 0, 1};
    QuarrelColliderDef def = quarrel_default_collider_def();
    def.shape = QUARREL_SHAPE_GEOMETRY;
    OK(quarrel_tiles_new(solid, 3, 2, 1, &def.geometry));
    OK(quarrel_world_add_obstacle(world, &def, &wall));
    OK(quarrel_free(def.geometry));
    fire(world, dart, vec(0, 1.5, 0), vec(10, 0, 0));
    NEAR(run_to(world, 60, QUARREL_EVENT_HIT).position.x, 1.75, 1e-3);
    uint32_t column = 0, row = 0;
    OK(quarrel_world_tile_of(world, 0, &column, &row));
    CHECK(column == 2 && row == 1);
    OK(quarrel_world_set_tile(world, wall, column, row, 0));
    fire(world, dart, vec(0, 1.5, 0), vec(10, 0, 0));
    CHECK(run_to(world, 60, QUARREL_EVENT_HIT).other == bat);
    OK(quarrel_free(world));
}

static void shots_are_fired_and_read_in_bulk(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(10, &kind);
    QuarrelShot like = shot_of(kind, vec(0, 0, 0), vec(0, 0, 0));
    QuarrelVec3 positions[] = {{0, 0, 1}, {0, 0, 2}}, velocities[] = {{3, 10, 0}, {4, 10, 0}};
    uint64_t tags[] = {5, 6}, fired[2], listed[2], ticks = 0;
    OK(quarrel_world_fire_like(world, &like, positions, velocities, tags, 2, fired));
    OK(quarrel_world_advance(world, 1.001, &ticks));
    QuarrelPositions columns;
    QuarrelInstance instances[2];
    float matrices[32];
    uint32_t count = 0;
    OK(quarrel_world_positions(world, kind, &columns, sizeof columns));
    OK(quarrel_world_shots(world, kind, listed, 2, &count));
    OK(quarrel_world_instances(world, kind, 1, instances, 2, &count));
    OK(quarrel_world_transforms(world, kind, 1, matrices, 2, &count));
    CHECK(ticks == 60 && count == 2 && columns.count == 2 && listed[1] == fired[1]);
    NEAR(columns.x[1], 4, 1e-4);
    NEAR(columns.y[1], 5, 1e-4);
    CHECK(instances[1].position.z == 2 && matrices[16 + 14] == 2);

    QuarrelShotChange change = quarrel_default_shot_change();
    change.sets_position = 1;
    QuarrelShotState state;
    OK(quarrel_world_change_shot(world, fired[1], &change));
    OK(quarrel_world_shot(world, fired[1], &state, sizeof state));
    CHECK(state.position.x == 0 && state.tag == 6 && state.lifetime == QUARREL_UNSET);
    OK(quarrel_free(world));
}

static void a_region_ends_half_of_an_emitters_rings(void) {
    QuarrelPattern ring = quarrel_default_pattern();
    QuarrelWorld world = new_world(0, &ring.kind);
    ring.count = 4;
    ring.direction = vec(1, 0, 1);
    QuarrelEmitterDef emitter = quarrel_default_emitter_def();
    emitter.rate = 10;
    emitter.volleys = 3;
    OK(quarrel_world_add_emitter(world, &emitter, &ring, NULL));
    OK(quarrel_world_step(world, 60));
    QuarrelRegion left = quarrel_default_region();
    left.shape = QUARREL_SHAPE_PLANE;
    left.normal = vec(1, 0, 0);
    uint32_t count = 0;
    OK(quarrel_world_end_shots_in(world, &left, NULL, 0, 0, &count));
    CHECK(count == 6 && state_of(world).shot_count == 6);
    QuarrelCaught caught[2];
    QuarrelColliderId target = add_target(world, vec(0, 5, 0), 1);
    OK(quarrel_world_targets_within(world, vec(0, 0, 0), 9, 1, LIST(caught, &count)));
    CHECK(count == 1 && caught[0].target == target && caught[0].distance == 4);
    OK(quarrel_free(world));
}

static void aims_predicts_and_intercepts_a_parabola(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(10, &kind);
    QuarrelShot shots[] = {shot_of(kind, vec(0, 0, 0), vec(10, 10, 0)),
                           shot_of(kind, vec(0, 0, 0), vec(0, 0, 0))};
    QuarrelAim aims[] = {quarrel_default_aim(), quarrel_default_aim()};
    aims[0].position = aims[1].position = vec(20, 10, 0);
    aims[0].speed = 20;
    aims[1].speed = 1;
    QuarrelSolution found[4];
    uint32_t count = 0;
    OK(quarrel_world_aim_all(world, shots, aims, 2, LIST(found, &count)));
    CHECK(count == 3 && found[1].reaches && !found[2].reaches && found[2].aim == 1);
    NEAR(found[1].time, sqrt(10), 1e-3);

    QuarrelPrediction prediction = 0;
    QuarrelPath path;
    QuarrelMoment moment;
    QuarrelVec3 dots[3];
    OK(quarrel_world_predict(world, shots, 2, &prediction));
    OK(quarrel_prediction_path(prediction, &path, sizeof path));
    CHECK(path.count == 121);
    NEAR(path.points[60].y, 5, 1e-4);
    OK(quarrel_prediction_crossings(prediction, vec(5, 0, 0), vec(1, 0, 0), &moment, 1, &count));
    NEAR(moment.time, 0.5, 1e-4);
    OK(quarrel_prediction_evenly_spaced(prediction, dots, 3));
    NEAR(dots[1].x, 10, 1e-3);
    CHECK(quarrel_prediction_at(prediction, 3, &moment) == QUARREL_NO_ANSWER);
    QuarrelRunner runner = quarrel_default_runner();
    runner.position.x = 20;
    runner.speed = 10;
    runner.reach = 1;
    QuarrelInterception met[1];
    OK(quarrel_world_intercept(world, prediction, &runner, 1, LIST(met, &count)));
    NEAR(met[0].time, 0.95, 1e-3);
    OK(quarrel_free(world));
    OK(quarrel_free(prediction));
}

static void a_long_batch_of_aims_keeps_its_numbers(void) {
    enum { AIMS = 300 };
    static QuarrelShot shots[AIMS];
    static QuarrelAim aims[AIMS];
    static QuarrelSolution found[AIMS];
    QuarrelKindId kind;
    QuarrelWorld world = new_world(0, &kind);
    for (uint32_t i = 0; i < AIMS; i++) {
        shots[i] = shot_of(kind, vec(-(double)i, 0, 0), vec(0, 0, 0));
        aims[i] = quarrel_default_aim();
        aims[i].position = vec(i + 1, 0, 0);
        aims[i].speed = 100;
    }
    uint32_t count = 0;
    OK(quarrel_world_aim_all(world, shots, aims, AIMS, LIST(found, &count)));
    CHECK(count == AIMS);
    for (uint32_t i = 0; i < AIMS; i++) {
        CHECK(found[i].aim == i);
        NEAR(found[i].time, (2 * i + 1) / 100.0, 1e-3);
    }
    aims[AIMS - 1].target = UINT64_MAX;
    CHECK(quarrel_world_aim_all(world, shots, aims, AIMS, LIST(found, &count)) != QUARREL_OK);
    aims[AIMS - 1].target = 0;
    aims[200].struct_size = 1;
    CHECK(quarrel_world_aim_all(world, shots, aims, AIMS, LIST(found, &count)) != QUARREL_OK);
    CHECK(strstr(quarrel_last_error(), "aims[200]") != NULL);
    OK(quarrel_free(world));
}

static void a_cast_passes_its_owner_and_stops_at_the_next_target(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelCast look = quarrel_default_cast();
    QuarrelCastHit hit;
    look.owner = add_target(world, vec(0, 0, 0), 1);
    look.to.x = 20;
    look.radius = 0.5;
    CHECK(quarrel_world_cast(world, &look, &hit, sizeof hit) == QUARREL_NO_ANSWER);
    QuarrelColliderId thief = add_target(world, vec(10, 0, 0), 1);
    OK(quarrel_world_cast(world, &look, &hit, sizeof hit));
    CHECK(hit.collider == thief && hit.collider_type == QUARREL_COLLIDER_TARGET);
    NEAR(hit.distance, 8.5, 1e-4);
    NEAR(hit.contact_point.x, 9, 1e-4);
    look.hits = 2;
    CHECK(quarrel_world_cast(world, &look, &hit, sizeof hit) == QUARREL_NO_ANSWER);
    look.radius = -1;
    REFUSED(quarrel_world_cast(world, &look, &hit, sizeof hit), QUARREL_INVALID, "`radius`");
    OK(quarrel_free(world));
}

static void a_batch_of_casts_tells_each_triangle_and_material(void) {
    /* A square of floor, whose first triangle is where z > x. */
    const QuarrelVec3f corners[] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3}, materials[] = {7, 3};
    QuarrelWorld world = new_world(0, NULL);
    QuarrelGeometry bare = 0;
    QuarrelColliderId ground = 0;
    QuarrelColliderDef def = quarrel_default_collider_def();
    def.shape = QUARREL_SHAPE_GEOMETRY;
    OK(quarrel_mesh_new(corners, 4, indices, 2, &bare));
    OK(quarrel_mesh_with_materials(bare, materials, 2, &def.geometry));
    OK(quarrel_world_add_obstacle(world, &def, &ground));
    QuarrelColliderId ball = add_target(world, vec(9, 0, 2), 1);

    QuarrelCast casts[4];
    QuarrelCastHit hits[4];
    for (int i = 0; i < 4; i++) {
        const double x[] = {1, 3, 6, 9};
        casts[i] = quarrel_default_cast();
        casts[i].from = vec(x[i], 5, 2);
        casts[i].to = vec(x[i], -5, 2);
    }
    OK(quarrel_world_cast_all(world, casts, 4, hits, sizeof *hits));
    CHECK(hits[0].collider == ground && hits[0].triangle == 0 && hits[0].material == 7);
    CHECK(hits[1].collider == ground && hits[1].triangle == 1 && hits[1].material == 3);
    CHECK(hits[2].collider_type == QUARREL_COLLIDER_NONE && hits[2].material == QUARREL_NO_COUNT);
    CHECK(hits[3].collider == ball && hits[3].triangle == QUARREL_NO_COUNT);
    NEAR(hits[0].distance, 5, 1e-4);
    NEAR(hits[3].distance, 4, 1e-4);

    /* A program that was built before hits had a triangle has no room for one. */
    hits[0].triangle = 99;
    OK(quarrel_world_cast(world, casts, hits, offsetof(QuarrelCastHit, triangle)));
    CHECK(hits[0].collider == ground && hits[0].triangle == 99);

    OK(quarrel_world_cast_all(world, NULL, 0, NULL, sizeof *hits));
    REFUSED(quarrel_world_cast_all(world, NULL, 4, hits, sizeof *hits), QUARREL_NULL_POINTER,
            "`casts`");
    REFUSED(quarrel_world_cast_all(world, casts, 4, NULL, sizeof *hits), QUARREL_NULL_POINTER,
            "`hits`");
    REFUSED(quarrel_world_cast_all(world, casts, 4, hits, 8), QUARREL_INVALID, "`struct_size`");
    casts[2].to.y = NAN;
    REFUSED(quarrel_world_cast_all(world, casts, 4, hits, sizeof *hits), QUARREL_INVALID, "cast 2");
    CHECK(hits[0].triangle == 99);
    OK(quarrel_free(def.geometry));
    OK(quarrel_free(bare));
    OK(quarrel_free(world));
}

static void a_burst_and_a_route_tell_their_distances(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelKindDef mine = quarrel_default_kind_def();
    mine.lifetime = 0.01;
    mine.burst_radius = 4;
    QuarrelColliderId walker = add_target(world, vec(3.5, 0, 0), 0.5);
    fire(world, add_kind(world, &mine), vec(0, 0, 0), vec(0, 0, 0));
    NEAR(run_to(world, 1, QUARREL_EVENT_BURST).caught_distance, 3, 1e-4);

    QuarrelColliderState state;
    OK(quarrel_world_collider(world, walker, &state, sizeof state));
    CHECK(state.route_left == QUARREL_UNSET);
    QuarrelVec3 end = vec(3.5, 10, 0);
    OK(quarrel_world_follow(world, walker, &end, 1, 2, QUARREL_REPEAT_NEVER));
    OK(quarrel_world_step(world, 60));
    OK(quarrel_world_collider(world, walker, &state, sizeof state));
    NEAR(state.route_left, 8, 1e-4);
    OK(quarrel_free(world));
}

void test_world(void) {
    a_cast_passes_its_owner_and_stops_at_the_next_target();
    a_batch_of_casts_tells_each_triangle_and_material();
    a_burst_and_a_route_tell_their_distances();
    every_shape_stops_a_shot_at_five_metres();
    tiles_break_in_a_world_from_scene_text();
    shots_are_fired_and_read_in_bulk();
    a_region_ends_half_of_an_emitters_rings();
    aims_predicts_and_intercepts_a_parabola();
    a_long_batch_of_aims_keeps_its_numbers();
}
