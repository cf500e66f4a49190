#include "checks.h"

static void a_snapshot_comes_back_from_its_bytes(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(10, &kind), copy = 0;
    QuarrelSnapshot taken = 0, loaded = 0;
    OK(quarrel_world_snapshot(world, &taken));
    QuarrelShotId shot = fire(world, kind, vec(0, 0, 0), vec(1, 2, 3));
    OK(quarrel_world_step(world, 5));
    OK(quarrel_world_snapshot_into(world, taken));

    uint8_t bytes[4096];
    uint32_t count = 0;
    uint64_t tick = 0;
    OK(quarrel_snapshot_to_bytes(taken, bytes, sizeof bytes, &count));
    CHECK(count <= sizeof bytes &&
          quarrel_snapshot_from_bytes(bytes, count - 1, &loaded) == QUARREL_INVALID);
    OK(quarrel_snapshot_from_bytes(bytes, count, &loaded));
    OK(quarrel_snapshot_tick(loaded, &tick));
    OK(quarrel_world_from_snapshot(loaded, &copy));
    CHECK(tick == 5 && hash_of(copy) == hash_of(world));
    OK(quarrel_world_remove_shot(copy, shot));

    QuarrelHandle handles[] = {world, copy, taken, loaded};
    for (int index = 0; index < 4; index++)
        OK(quarrel_free(handles[index]));
}

static void a_recording_and_its_inputs_lead_to_the_same_world(void) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(10, &kind), follower = new_world(10, &kind), replayed = 0;
    uint8_t bytes[8192];
    uint32_t count = 0;
    REFUSED(quarrel_world_recording(world, NULL, 0, &count), QUARREL_OUT_OF_TURN, "recorded");
    OK(quarrel_world_start_recording(world, sizeof bytes));
    OK(quarrel_world_add_kinds(world, "[kind.dart]"));
    fire(world, kind, vec(0, 0, 0), vec(1, 2, 3));
    OK(quarrel_world_step(world, 5));
    OK(quarrel_world_inputs_since(world, 0, bytes, sizeof bytes, &count));
    OK(quarrel_world_apply(follower, bytes, count));
    OK(quarrel_world_recording(world, bytes, sizeof bytes, &count));
    OK(quarrel_world_stop_recording(world));
    QuarrelReplay replay;
    OK(quarrel_world_from_recording(bytes, count, &replayed, &replay, sizeof replay));
    CHECK(!replay.diverged && !replay.is_cut_short);
    CHECK(hash_of(replayed) == hash_of(world) && hash_of(follower) == hash_of(world));
    OK(quarrel_free(world));
    OK(quarrel_free(follower));
    OK(quarrel_free(replayed));
}

static void a_late_shot_catches_up_and_can_be_sent_on(void) {
    QuarrelWorldDef def = quarrel_default_world_def();
    def.history_ticks = 30;
    QuarrelWorld world = 0;
    OK(quarrel_world_new(&def, &world));
    QuarrelKindDef kind = quarrel_default_kind_def();
    QuarrelShot shot = shot_of(add_kind(world, &kind), vec(0, 0, 0), vec(10, 0, 0));
    shot.tag = 4;
    QuarrelPrediction flight = 0;
    QuarrelShotState state;
    OK(quarrel_world_step(world, 30));
    OK(quarrel_world_fire_late(world, &shot, 30, &flight));
    OK(quarrel_prediction_end(flight, &state, sizeof state));
    NEAR(state.position.x, 5, 1e-4);

    uint8_t bytes[1024];
    uint32_t count = 0;
    OK(quarrel_world_export_shot(world, state.id, bytes, sizeof bytes, &count));
    OK(quarrel_world_remove_shot(world, state.id));
    OK(quarrel_world_step(world, 6));
    OK(quarrel_world_import_shot(world, bytes, count, 6, NULL));
    OK(quarrel_world_shot_with_tag(world, 4, &state.id));
    OK(quarrel_world_shot(world, state.id, &state, sizeof state));
    NEAR(state.position.x, 6, 1e-4);
    OK(quarrel_free(flight));
    OK(quarrel_free(world));
}

static void a_save_carries_the_games_bytes_and_its_version(void) {
    QuarrelWorld world = new_world(10, NULL);
    QuarrelSnapshot taken = 0;
    uint8_t own[] = {3, 1, 4}, bytes[4096], back[8];
    uint32_t count = 0, own_count = 0, version = 0;
    OK(quarrel_world_snapshot(world, &taken));
    OK(quarrel_snapshot_to_bytes_with(taken, own, 3, bytes, sizeof bytes, &count));
    OK(quarrel_snapshot_attachment(bytes, count, back, sizeof back, &own_count));
    CHECK(own_count == 3 && memcmp(own, back, 3) == 0);
    OK(quarrel_snapshot_simulation_version_of(bytes, count, &version));
    CHECK(version > 0 && version == quarrel_simulation_version());
    OK(quarrel_free(taken));
    OK(quarrel_free(world));
}

/* The game's tags come from the tick, or from a counter that it forgets to roll back. */
static QuarrelStatus divergence_of_a_game(int forgets) {
    QuarrelKindId kind;
    QuarrelWorld world = new_world(10, &kind);
    QuarrelRollbackCheck rollback = 0;
    QuarrelDivergence divergence;
    QuarrelStatus status = QUARREL_NO_ANSWER;
    QuarrelShot shot = shot_of(kind, vec(0, 0, 0), vec(1, 0, 0));
    OK(quarrel_rollback_check_new(2, &rollback));
    for (uint32_t tick = 0; tick < 5 && status == QUARREL_NO_ANSWER; tick++) {
        for (uint32_t plays = 0;;) {
            OK(quarrel_rollback_check_next_tick(rollback, world, &plays));
            if (!plays)
                break;
            shot.tag = forgets ? shot.tag + 1 : state_of(world).tick;
            OK(quarrel_world_fire(world, &shot, NULL));
            OK(quarrel_world_step(world, 1));
        }
        status = quarrel_rollback_check_divergence(rollback, &divergence, sizeof divergence);
    }
    CHECK(forgets || state_of(world).tick == 5);
    OK(quarrel_free(rollback));
    OK(quarrel_free(world));
    return status;
}

static void kinds_from_text_have_their_names(void) {
    QuarrelWorld world = new_world(10, NULL);
    QuarrelKindId kinds[4];
    char name[8];
    uint32_t count = 0;
    OK(quarrel_world_add_kinds(world, "[kind.dart]\n[kind.arrow]"));
    OK(quarrel_world_added_kinds(world, kinds, 4, &count));
    CHECK(count == 2);
    OK(quarrel_world_kind_name(world, kinds[1], name, sizeof name, &count));
    CHECK(strcmp(name, "arrow") == 0);
    OK(quarrel_free(world));
}

void test_storing(void) {
    a_save_carries_the_games_bytes_and_its_version();
    CHECK(divergence_of_a_game(0) == QUARREL_NO_ANSWER && divergence_of_a_game(1) == QUARREL_OK);
    kinds_from_text_have_their_names();
    a_late_shot_catches_up_and_can_be_sent_on();
    a_snapshot_comes_back_from_its_bytes();
    a_recording_and_its_inputs_lead_to_the_same_world();
}
