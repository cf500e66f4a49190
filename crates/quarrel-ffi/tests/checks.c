#include "checks.h"

QuarrelWorld new_world(double gravity, QuarrelKindId *plain) {
    QuarrelWorldDef def = quarrel_default_world_def();
    def.gravity.y = -gravity;
    QuarrelWorld world = 0;
    OK(quarrel_world_new(&def, &world));
    if (plain) {
        QuarrelKindDef kind = quarrel_default_kind_def();
        *plain = add_kind(world, &kind);
    }
    return world;
}

QuarrelColliderId add_target(QuarrelWorld world, QuarrelVec3 position, double radius) {
    QuarrelColliderDef def = quarrel_default_collider_def();
    def.position = position;
    def.radius = radius;
    QuarrelColliderId target = 0;
    OK(quarrel_world_add_target(world, &def, &target));
    return target;
}

QuarrelShotId fire(QuarrelWorld world, QuarrelKindId kind, QuarrelVec3 position,
                   QuarrelVec3 velocity) {
    QuarrelShot shot = shot_of(kind, position, velocity);
    QuarrelShotId id = 0;
    OK(quarrel_world_fire(world, &shot, &id));
    return id;
}

QuarrelWorldState state_of(QuarrelWorld world) {
    QuarrelWorldState state;
    OK(quarrel_world_state(world, &state, sizeof state));
    return state;
}

QuarrelEvent run_to(QuarrelWorld world, uint64_t ticks, QuarrelEventType type) {
    QuarrelEvent events[32];
    uint32_t count = 0, index = 0;
    OK(quarrel_world_step(world, ticks));
    OK(quarrel_world_events(world, LIST(events, &count)));
    CHECK(count <= 32);
    while (index < count && events[index].event_type != type)
        index++;
    CHECK(index < count);
    return events[index];
}

int main(void) {
    test_boundary();
    test_changes();
    test_crowds();
    test_arcade();
    test_effects();
    test_formulas();
    test_storing();
    test_level();
    test_shells();
    test_steering();
    test_world();
    CHECK(quarrel_handle_count() == 0);
    puts("the C checks pass");
    return 0;
}
