/* Checks that end the program when they fail, and what the tests start from. */
#ifndef CHECKS_H
#define CHECKS_H

#include <math.h>
#include <quarrel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, what, quarrel_last_error());
        exit(1);
    }
}

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define OK(call) CHECK((call) == QUARREL_OK)
#define NEAR(value, expected, tolerance) CHECK(fabs((value) - (expected)) <= (tolerance))
#define REFUSED(call, status, word) CHECK((call) == (status) && strstr(quarrel_last_error(), word))
/* The four arguments of a list of structs that can grow. */
#define LIST(array, count) array, sizeof *(array), sizeof(array) / sizeof *(array), count

static inline QuarrelVec3 vec(double x, double y, double z) {
    return (QuarrelVec3){x, y, z};
}

static inline QuarrelKindId add_kind(QuarrelWorld world, const QuarrelKindDef *def) {
    QuarrelKindId kind = 0;
    OK(quarrel_world_add_kind(world, def, &kind));
    return kind;
}

static inline QuarrelShot shot_of(QuarrelKindId kind, QuarrelVec3 position, QuarrelVec3 velocity) {
    QuarrelShot shot = quarrel_default_shot();
    shot.kind = kind;
    shot.position = position;
    shot.velocity = velocity;
    return shot;
}

static inline uint64_t hash_of(QuarrelWorld world) {
    uint64_t hash = 0;
    OK(quarrel_world_hash(world, &hash));
    return hash;
}

/* With this gravity along -y, and a default kind if `plain` is not NULL. */
QuarrelWorld new_world(double gravity, QuarrelKindId *plain);
QuarrelColliderId add_target(QuarrelWorld world, QuarrelVec3 position, double radius);
QuarrelShotId fire(QuarrelWorld world, QuarrelKindId kind, QuarrelVec3 position,
                   QuarrelVec3 velocity);
QuarrelWorldState state_of(QuarrelWorld world);
/* Runs ticks, and returns the first event of this type in them, which there must be. */
QuarrelEvent run_to(QuarrelWorld world, uint64_t ticks, QuarrelEventType type);

void test_arcade(void);
void test_boundary(void);
void test_changes(void);
void test_crowds(void);
void test_effects(void);
void test_formulas(void);
void test_storing(void);
void test_level(void);
void test_shells(void);
void test_steering(void);
void test_world(void);

#endif
