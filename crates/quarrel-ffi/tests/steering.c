#include "checks.h"

static void stages_run_in_order(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelArrive arrive = quarrel_default_arrive();
    arrive.acceleration = 10;
    QuarrelStage stages[] = {quarrel_default_stage(), quarrel_default_stage()};
    stages[0].name = "idle";
    stages[0].until_time = 0.5;
    stages[1].name = "dock";
    stages[1].arrive = &arrive;
    QuarrelKindDef def = quarrel_default_kind_def();
    def.stages = stages;
    def.stage_count = 2;
    QuarrelKindId kind = add_kind(world, &def);
    QuarrelShotId shot = fire(world, kind, vec(0, 0, 0), vec(0, 0, 0));
    QuarrelGoal goal = {.goal_type = QUARREL_GOAL_POINT, .position = {10, 0, 0}}, kept;
    OK(quarrel_world_set_goal(world, shot, &goal));
    OK(quarrel_world_goal(world, shot, &kept));
    CHECK(kept.goal_type == QUARREL_GOAL_POINT && kept.position.x == 10);
    /* Half a second idle, one speeding up and one braking. */
    NEAR(run_to(world, 200, QUARREL_EVENT_ARRIVE).time, 2.5, 0.2);

    char name[4];
    uint32_t count = 0;
    OK(quarrel_world_stage_name(world, kind, 1, name, sizeof name, &count));
    CHECK(count == 5 && strcmp(name, "doc") == 0);
    def.arrive = &arrive;
    REFUSED(quarrel_world_add_kind(world, &def, &kind), QUARREL_INVALID, "only one");
    OK(quarrel_free(world));
}

static void a_salvo_bursts_together(void) {
    QuarrelWorld world = new_world(0, NULL);
    QuarrelRocket rocket = quarrel_default_rocket();
    rocket.thrust = 50;
    QuarrelKindDef def = quarrel_default_kind_def();
    def.rocket = &rocket;
    QuarrelShot shots[2];
    shots[0] = shot_of(add_kind(world, &def), vec(0, 0, 0), vec(0, 0, 0));
    shots[0].goal = (QuarrelGoal){.goal_type = QUARREL_GOAL_POINT, .position = {500, 0, 0}};
    OK(quarrel_parse_station("30,0,6,480,5", &shots[0].station));
    CHECK(shots[0].station.boost_time == 0.5);
    shots[1] = shots[0];
    shots[1].position.x = 200;
    QuarrelStation stations[2];
    OK(quarrel_world_time_salvo(world, shots, 2, 30, stations));
    double times[2];
    for (int index = 0; index < 2; index++) {
        QuarrelShotId id = 0;
        uint32_t obeyed = 1;
        shots[index].held = 1;
        double start = state_of(world).time;
        OK(quarrel_world_fire(world, &shots[index], &id));
        OK(quarrel_world_set_station(world, id, &stations[index]));
        OK(quarrel_world_command(world, id, QUARREL_COMMAND_DETONATE, &obeyed));
        CHECK(!obeyed);
        OK(quarrel_world_command_text(world, id, "MissileLaunch", &obeyed));
        CHECK(obeyed);
        times[index] = run_to(world, 1200, QUARREL_EVENT_BURST).time - start;
    }
    NEAR(times[0], times[1], 0.05);
    OK(quarrel_free(world));
}

void test_steering(void) {
    stages_run_in_order();
    a_salvo_bursts_together();
}
