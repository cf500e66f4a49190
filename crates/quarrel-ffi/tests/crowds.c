/* Characters that the game moves, and kinds that change while it runs. */
#include "checks.h"

static void a_batch_is_moved_searched_and_removed(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelColliderDef defs[3];
    for (int index = 0; index < 3; index++) {
        defs[index] = quarrel_default_collider_def();
        defs[index].shape = QUARREL_SHAPE_SPHERE;
        defs[index].radius = 1;
        defs[index].tag = (uint64_t)index;
    }
    QuarrelColliderId ids[3];
    OK(quarrel_world_add_targets(world, defs, 3, ids));
    QuarrelVec3 places[3] = {{9, 0, 0}, {3, 4, 0}, {0, 20, 0}};
    OK(quarrel_world_move_all(world, ids, places, 3));

    QuarrelSearch searches[2] = {quarrel_default_search(), quarrel_default_search()};
    searches[0].range = 10;
    searches[1].center = vec(0, 30, 0);
    searches[1].count = 1;
    QuarrelFound found[4];
    uint32_t count = 0;
    OK(quarrel_world_search_all(world, searches, 2, LIST(found, &count)));
    CHECK(count == 3 && found[0].target == ids[1] && found[1].tag == 0 && found[2].search == 1);
    NEAR(found[0].distance, 4, 1e-9);
    NEAR(found[2].distance, 9, 1e-9);

    uint64_t before = hash_of(world);
    places[2].x = NAN;
    REFUSED(quarrel_world_move_all(world, ids, places, 3), QUARREL_INVALID, "2");
    CHECK(hash_of(world) == before);
    OK(quarrel_world_remove_colliders(world, ids, 2));
    CHECK(quarrel_world_nearest(world, &searches[0], found, sizeof *found) == QUARREL_NO_ANSWER);
    OK(quarrel_free(world));
}

static void a_target_absorbs_two_pellets_of_five(void) {
    QuarrelPattern pellets = quarrel_default_pattern();
    QuarrelWorld world = new_world(0, &pellets.kind);
    pellets.count = 5;
    pellets.speed = 60;
    OK(quarrel_world_set_absorbs(world, add_target(world, vec(0, 0, 0), 3), 2));
    QuarrelShot like = shot_of(pellets.kind, vec(0, 0, 0), vec(1, 0, 0));
    QuarrelShotId ids[5];
    OK(quarrel_world_fire_pattern(world, &like, &pellets, ids));
    OK(quarrel_world_step(world, 1));
    int flying = 0;
    for (int index = 0; index < 5; index++) {
        QuarrelShotState state;
        flying += quarrel_world_shot(world, ids[index], &state, sizeof state) == QUARREL_OK;
    }
    CHECK(flying == 3);
    OK(quarrel_free(world));
}

static void a_reloaded_kind_keeps_its_id(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelKindId dart = 0;
    OK(quarrel_world_reload_kinds(world, "[kind.dart]"));
    OK(quarrel_world_find_kind(world, "dart", &dart));
    OK(quarrel_world_reload_kinds(world, "[kind.axe]\n[kind.dart]\nradius = 2\ndata.icon = 'tip'"));
    double radius = 0;
    char icon[8];
    uint32_t count = 0;
    OK(quarrel_world_kind_number(world, dart, "radius", &radius));
    OK(quarrel_world_kind_text(world, dart, "data.icon", icon, sizeof icon, &count));
    CHECK(radius == 2 && strcmp(icon, "tip") == 0);
    OK(quarrel_free(world));
}

static void a_hull_is_a_hitbox_of_a_body(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(0, &kind);
    QuarrelVec3 points[4] = {{0, -1, -1}, {0, 2, -1}, {0, -1, 2}, {1, 0, 0}};
    QuarrelColliderDef def = quarrel_default_collider_def();
    REFUSED(quarrel_hull_new(points, 3, &def.geometry), QUARREL_INVALID, "no volume");
    OK(quarrel_hull_new(points, 4, &def.geometry));
    def.shape = QUARREL_SHAPE_GEOMETRY;
    def.position.x = 5;
    def.body = 7;
    QuarrelColliderId id;
    OK(quarrel_world_add_targets(world, &def, 1, &id));
    fire(world, kind, vec(0, 0, 0), vec(60, 0, 0));
    QuarrelEvent hit = run_to(world, 9, QUARREL_EVENT_HIT);
    CHECK(hit.other == id && hit.body == 7 && hit.triangle == QUARREL_NO_COUNT);
    NEAR(hit.position.x, 5, 1e-5);
    OK(quarrel_free(def.geometry));
    OK(quarrel_free(world));
}

void test_crowds(void) {
    a_hull_is_a_hitbox_of_a_body();
    a_batch_is_moved_searched_and_removed();
    a_target_absorbs_two_pellets_of_five();
    a_reloaded_kind_keeps_its_id();
}
