/* Scripts, upgrades and fields. */
#include "checks.h"

static void a_script_fires_what_it_says(void) {
    QuarrelKindId kind = 0;
    QuarrelWorld world = new_world(0, &kind);
    QuarrelEmitterDef def = quarrel_default_emitter_def();
    QuarrelPattern pattern = quarrel_default_pattern();
    pattern.kind = kind;
    REFUSED(quarrel_world_add_script(world, "<bulletml>\n<fire", NULL), QUARREL_INVALID, "line 2");
    OK(quarrel_world_add_script(world,
                                "<bulletml><action label='top'><repeat><times>3</times><action>"
                                "<fire><bullet/></fire><wait>2</wait>"
                                "</action></repeat></action></bulletml>",
                                &def.script));
    OK(quarrel_world_add_emitter(world, &def, &pattern, NULL));
    OK(quarrel_world_step(world, 20));
    CHECK(state_of(world).shot_count == 3);
    OK(quarrel_free(world));
}

static void a_shot_has_its_own_radius(void) {
    QuarrelKindId kind = 0;
    QuarrelWorld world = new_world(0, &kind);
    add_target(world, vec(5, 0, 0), 1);
    QuarrelShot shot = shot_of(kind, vec(0, 0, 0), vec(10, 0, 0));
    shot.radius = 1.5;
    OK(quarrel_world_fire(world, &shot, NULL));
    NEAR(run_to(world, 60, QUARREL_EVENT_HIT).position.x, 2.5, 1e-4);
    OK(quarrel_free(world));
}

static void a_shot_falls_into_a_medium(void) {
    QuarrelKindId kind = 0;
    QuarrelWorld world = new_world(0, &kind);
    QuarrelField pull = quarrel_default_field(), pool = quarrel_default_field();
    pull.field_type = QUARREL_FIELD_UNIFORM;
    pull.acceleration = vec(0, -8, 0);
    QuarrelRegion region = quarrel_default_region();
    region.shape = QUARREL_SHAPE_SPHERE;
    region.radius = 1;
    pool.field_type = QUARREL_FIELD_MEDIUM;
    pool.region = &region;
    QuarrelFieldId id = 0;
    OK(quarrel_world_add_field(world, &pull, NULL));
    OK(quarrel_world_add_field(world, &pool, &id));
    fire(world, kind, vec(0, 5, 0), vec(0, 0, 0));
    QuarrelEvent entry = run_to(world, 90, QUARREL_EVENT_ENTER);
    CHECK(entry.field == id);
    NEAR(entry.time, 1, 1e-3);
    pool.density = -1;
    REFUSED(quarrel_world_change_field(world, id, &pool), QUARREL_INVALID, "density");
    OK(quarrel_world_remove_field(world, id));
    OK(quarrel_free(world));
}

void test_arcade(void) {
    a_script_fires_what_it_says();
    a_shot_has_its_own_radius();
    a_shot_falls_into_a_medium();
}
