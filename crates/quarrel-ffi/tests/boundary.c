/* Bad input, structs of other sizes, and threads. */
#include "checks.h"
#include <pthread.h>
#include <stddef.h>

static void bad_input_is_named_and_changes_nothing(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(10, &kind);
    uint64_t before = hash_of(world);
    QuarrelKindDef def = quarrel_default_kind_def();
    REFUSED(quarrel_world_add_kind(world, NULL, &kind), QUARREL_NULL_POINTER, "`def`");
    REFUSED(quarrel_world_add_kind(world, &def, NULL), QUARREL_NULL_POINTER, "`kind`");
    def.when_lost = 4;
    REFUSED(quarrel_world_add_kind(world, &def, &kind), QUARREL_INVALID, "`when_lost`");
    def.when_lost = 0;
    def.mass = NAN;
    REFUSED(quarrel_world_add_kind(world, &def, &kind), QUARREL_INVALID, "`mass`");
    def.struct_size = 0;
    REFUSED(quarrel_world_add_kind(world, &def, &kind), QUARREL_INVALID, "struct_size");
    def.struct_size = sizeof def + 8;
    REFUSED(quarrel_world_add_kind(world, &def, &kind), QUARREL_INVALID, "later release");
    REFUSED(quarrel_world_add_kinds(world, "[kind.a]\n[kind.b]\nmas = 1"), QUARREL_INVALID, "mass");
    REFUSED(quarrel_world_add_kinds(world, "\xff"), QUARREL_INVALID, "UTF-8");

    QuarrelShot shots[] = {shot_of(kind, vec(0, 0, 0), vec(1, 0, 0)),
                           shot_of(kind, vec(0, 0, 0), vec(NAN, 0, 0))};
    REFUSED(quarrel_world_fire_all(world, shots, 2, NULL), QUARREL_INVALID, "shot 1");
    shots[1].held = 2;
    REFUSED(quarrel_world_fire_all(world, shots, 2, NULL), QUARREL_INVALID, "shots[1]");
    shots[0].goal.target = 1;
    REFUSED(quarrel_world_fire(world, shots, NULL), QUARREL_INVALID, "`goal_type`");
    shots[0].goal.target = 0;
    REFUSED(quarrel_world_fire_all(world, shots, 16000001, NULL), QUARREL_LIMIT, "max_shots");
    CHECK(hash_of(world) == before && quarrel_last_status() == QUARREL_LIMIT);
    quarrel_clear_error();
    CHECK(quarrel_last_status() == QUARREL_OK && *quarrel_last_error() == 0);
    OK(quarrel_free(world));
}

static void stale_handles_and_those_of_other_types_are_refused(void) {
    QuarrelKindId kind;
    QuarrelWorld freed = new_world(10, NULL);
    OK(quarrel_free(freed));
    QuarrelWorld world = new_world(10, &kind);
    REFUSED(quarrel_world_step(freed, 1), QUARREL_STALE_ID, "`world`");
    REFUSED(quarrel_free(freed), QUARREL_STALE_ID, "`handle`");
    REFUSED(quarrel_world_step(0, 1), QUARREL_STALE_ID, "`world`");
    REFUSED(quarrel_world_restore(world, world), QUARREL_WRONG_TYPE, "`snapshot`");
    REFUSED(quarrel_free(kind), QUARREL_WRONG_TYPE, "`handle`");
    uint32_t shell = quarrel_shell_launch((Vector){0, 0, 0}, (Vector){1, 0, 0}, 1);
    REFUSED(quarrel_free(shell), QUARREL_WRONG_TYPE, "`quarrel_shell_free`");
    OK(quarrel_shell_free(shell));
    QuarrelShotId shot = fire(world, kind, vec(0, 0, 0), vec(0, 0, 0));
    REFUSED(quarrel_world_remove_shot(world, kind), QUARREL_WRONG_TYPE, "`shot`");
    for (int bit = 0; bit < 64; bit++) {
        CHECK(quarrel_world_step(world ^ (uint64_t)1 << bit, 1) != QUARREL_OK);
        CHECK(quarrel_world_remove_shot(world, shot ^ (uint64_t)1 << bit) != QUARREL_OK);
    }
    OK(quarrel_world_remove_shot(world, shot));
    REFUSED(quarrel_world_remove_shot(world, shot), QUARREL_STALE_ID, "`shot`");
    OK(quarrel_free(world));
}

static void structs_that_no_release_had_are_refused(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(0, &kind);
    QuarrelShot shot = shot_of(kind, vec(0, 0, 0), vec(3, 0, 0));
    QuarrelWorldState state;
    for (uint32_t size = 0; size < offsetof(QuarrelShot, radius); size++) {
        shot.struct_size = size;
        REFUSED(quarrel_world_fire(world, &shot, NULL), QUARREL_INVALID, "struct_size");
    }
    REFUSED(quarrel_init_shot(&shot, sizeof shot - 4), QUARREL_INVALID, "struct_size");
    REFUSED(quarrel_world_state(world, &state, sizeof &state), QUARREL_INVALID, "struct_size");
    OK(quarrel_free(world));
}

static void a_field_that_would_not_count_is_refused(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(0, &kind);
    QuarrelShotId shot = fire(world, kind, vec(0, 0, 0), vec(0, 0, 0));
    uint64_t before = hash_of(world), id;
    QuarrelShotChange change = quarrel_default_shot_change();
    change.velocity.x = 3;
    REFUSED(quarrel_world_change_shot(world, shot, &change), QUARREL_INVALID, "`sets_velocity`");

    QuarrelColliderDef wall = quarrel_default_collider_def();
    wall.size = vec(1, 1, 1);
    REFUSED(quarrel_world_add_obstacle(world, &wall, &id), QUARREL_INVALID, "`size` is set");
    REFUSED(quarrel_world_add_target(world, &wall, &id), QUARREL_INVALID, "`size` is set");
    wall.shape = QUARREL_SHAPE_BOX;
    wall.body = 1;
    REFUSED(quarrel_world_add_obstacle(world, &wall, &id), QUARREL_INVALID, "`body` is set");

    /* Without its shape, this would be everywhere. */
    QuarrelRegion blast = quarrel_default_region();
    blast.radius = 2;
    uint32_t count;
    REFUSED(quarrel_world_end_shots_in(world, &blast, NULL, 0, 0, &count), QUARREL_INVALID,
            "`radius` is set");

    QuarrelEmitterDef emitter = quarrel_default_emitter_def();
    QuarrelPattern fan = quarrel_default_pattern();
    fan.kind = kind;
    fan.angle = 1;
    REFUSED(quarrel_world_add_emitter(world, &emitter, &fan, &id), QUARREL_INVALID, "`layout`");
    QuarrelKindDef def = quarrel_default_kind_def();
    def.turn_rate = 1;
    REFUSED(quarrel_world_add_kind(world, &def, &id), QUARREL_INVALID, "`stages`");
    CHECK(hash_of(world) == before);
    OK(quarrel_free(world));
}

static void *step_often(void *world) {
    CHECK(quarrel_last_status() == QUARREL_OK);
    for (int tick = 0; tick < 200; tick++)
        OK(quarrel_world_step(*(QuarrelWorld *)world, 1));
    return NULL;
}

static void threads_take_turns_and_have_their_own_errors(void) {
    QuarrelWorld world = new_world(10, NULL);
    CHECK(quarrel_free(0) == QUARREL_STALE_ID);
    pthread_t threads[3];
    for (int index = 0; index < 3; index++)
        CHECK(pthread_create(&threads[index], NULL, step_often, &world) == 0);
    for (int index = 0; index < 3; index++)
        CHECK(pthread_join(threads[index], NULL) == 0);
    CHECK(state_of(world).tick == 600);
    OK(quarrel_free(world));
}

void test_boundary(void) {
    bad_input_is_named_and_changes_nothing();
    stale_handles_and_those_of_other_types_are_refused();
    structs_that_no_release_had_are_refused();
    a_field_that_would_not_count_is_refused();
    threads_take_turns_and_have_their_own_errors();
}
