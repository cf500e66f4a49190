/* The jobs of src/lib.rs through the C library. See src/main.rs for the arguments. */
#define _POSIX_C_SOURCE 199309L

#include <quarrel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CROWD 3000

static QuarrelWorld world;
static uint32_t count;
static QuarrelShot mote, spark, ball;
static QuarrelVec3 *places, *launches, *shifted;
/* Of the job's own types. */
static void *questions, *answers;
static QuarrelShot *shots;

static void ok(QuarrelStatus status) {
    if (status != QUARREL_OK) {
        fprintf(stderr, "%s\n", quarrel_last_error());
        exit(1);
    }
}

static void *room(size_t items, size_t size) {
    void *memory = calloc(items, size);
    if (!memory)
        exit(1);
    return memory;
}

static QuarrelVec3 place(uint32_t index) {
    return (QuarrelVec3){index * 37 % 3001 / 10.0 - 150, 15, index * 91 % 2999 / 10.0 - 150};
}

static QuarrelVec3 ahead(uint32_t index, double y) {
    return (QuarrelVec3){places[index].x + launches[index].x, y,
                         places[index].z + launches[index].z};
}

static QuarrelShot like(const char *kind) {
    QuarrelShot shot = quarrel_default_shot();
    ok(quarrel_world_find_kind(world, kind, &shot.kind));
    return shot;
}

static void add_targets(uint32_t wanted, QuarrelColliderId *ids) {
    for (uint32_t i = 0; i < wanted; i++) {
        QuarrelColliderDef target = quarrel_default_collider_def();
        QuarrelColliderId id;
        target.position = place(i);
        target.radius = 0.4;
        ok(quarrel_world_add_target(world, &target, ids ? &ids[i] : &id));
    }
}

static double draw(void) {
    QuarrelInstance *drawn = answers;
    uint32_t listed;
    ok(quarrel_world_step(world, 1));
    ok(quarrel_world_instances(world, mote.kind, 0.5, drawn, count, &listed));
    return drawn[count - 1].position.x;
}

static double step_and_read(void) {
    QuarrelEvent *events = answers;
    uint32_t listed;
    double sum = 0;
    ok(quarrel_world_step(world, 1));
    ok(quarrel_world_events(world, events, sizeof *events, count, &listed));
    for (uint32_t i = 0; i < listed; i++)
        sum += events[i].position.x;
    return sum;
}

static double fire(void) {
    ok(quarrel_world_fire_like(world, &spark, places, launches, NULL, count, NULL));
    return step_and_read();
}

static double fire_single(void) {
    for (uint32_t i = 0; i < count; i++) {
        spark.position = places[i];
        spark.velocity = launches[i];
        ok(quarrel_world_fire(world, &spark, NULL));
    }
    return step_and_read();
}

static double move(void) {
    QuarrelColliderId *ids = questions;
    QuarrelColliderState first;
    QuarrelVec3 *ends = shifted;
    shifted = places;
    places = ends;
    ok(quarrel_world_move_all(world, ids, ends, count));
    ok(quarrel_world_step(world, 1));
    ok(quarrel_world_collider(world, ids[0], &first, sizeof first));
    return first.position.x;
}

static double cast(void) {
    QuarrelCastHit *hits = answers;
    ok(quarrel_world_cast_all(world, questions, count, hits, sizeof *hits));
    return hits[count - 1].distance;
}

static double search(void) {
    QuarrelFound *found = answers;
    uint32_t listed;
    ok(quarrel_world_search_all(world, questions, count, found, sizeof *found, count, &listed));
    return found[count - 1].distance;
}

static double aim(void) {
    QuarrelSolution *found = answers;
    uint32_t listed;
    ok(quarrel_world_aim_all(world, shots, questions, count, found, sizeof *found, count, &listed));
    return found[count - 1].time;
}

static double predict(void) {
    double points = 0;
    for (uint32_t i = 0; i < count; i++) {
        QuarrelPrediction prediction;
        QuarrelPath path;
        ball.position = places[i];
        ball.velocity = launches[i];
        ok(quarrel_world_predict(world, &ball, 3, &prediction));
        ok(quarrel_prediction_path(prediction, &path, sizeof path));
        points += path.count;
        ok(quarrel_free(prediction));
    }
    return points;
}

static double save(void) {
    QuarrelSnapshot saved, loaded;
    uint32_t length;
    ok(quarrel_world_snapshot(world, &saved));
    ok(quarrel_snapshot_to_bytes(saved, answers, (count + 1000) * 256, &length));
    ok(quarrel_snapshot_from_bytes(answers, length, &loaded));
    ok(quarrel_world_restore(world, loaded));
    ok(quarrel_free(saved));
    ok(quarrel_free(loaded));
    return length;
}

typedef double (*Frame)(void);

static Frame prepare(const char *job) {
    if (!strcmp(job, "draw") || !strcmp(job, "save")) {
        ok(quarrel_world_fire_like(world, &mote, places, launches, NULL, count, NULL));
        return strcmp(job, "draw") ? save : draw;
    }
    if (!strcmp(job, "move")) {
        add_targets(count, questions);
        return move;
    }
    if (!strcmp(job, "cast")) {
        QuarrelCast *casts = questions;
        for (uint32_t i = 0; i < count; i++) {
            casts[i] = quarrel_default_cast();
            casts[i].from = places[i];
            casts[i].to = ahead(i, -1);
        }
        return cast;
    }
    if (!strcmp(job, "search")) {
        QuarrelSearch *searches = questions;
        add_targets(CROWD, NULL);
        for (uint32_t i = 0; i < count; i++) {
            searches[i] = quarrel_default_search();
            searches[i].center = ahead(i, 15);
            searches[i].count = 1;
        }
        return search;
    }
    if (!strcmp(job, "aim")) {
        QuarrelAim *aims = questions;
        shots = room(count, sizeof *shots);
        for (uint32_t i = 0; i < count; i++) {
            shots[i] = ball;
            shots[i].position = places[i];
            aims[i] = quarrel_default_aim();
            aims[i].position = ahead(i, 15);
            aims[i].speed = 40;
            aims[i].low_only = 1;
            aims[i].check_obstacles = 0;
        }
        return aim;
    }
    if (!strcmp(job, "predict"))
        return predict;
    return strcmp(job, "fire") ? fire_single : fire;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argument_count, char **arguments) {
    static char scene[4096];
    FILE *file = fopen("xtask/interfaces/arena.toml", "r");
    if (!file)
        return 1;
    size_t length = fread(scene, 1, sizeof scene - 1, file);
    fclose(file);
    if (argument_count != 4 || !length)
        return 1;
    ok(quarrel_world_from_scene(scene, &world));
    ok(quarrel_world_set_threads(world, 1));
    mote = like("mote");
    spark = like("spark");
    ball = like("ball");

    count = (uint32_t)atoi(arguments[2]);
    places = room(count, sizeof *places);
    launches = room(count, sizeof *launches);
    shifted = room(count, sizeof *shifted);
    questions = room(count, sizeof(QuarrelAim));
    answers = room(count + 1000, 256 + sizeof(QuarrelEvent));
    for (uint32_t i = 0; i < count; i++) {
        places[i] = shifted[i] = place(i);
        shifted[i].x += 1.0 / 16;
        launches[i] = (QuarrelVec3){i % 41 - 20.0, 0, i % 43 - 21.5};
    }

    Frame frame = prepare(arguments[1]);
    int frames = atoi(arguments[3]);
    double total = 0, worst = 0, figure = 0;
    for (int i = 0; i < frames; i++)
        frame();
    for (int i = 0; i < frames; i++) {
        double start = now();
        figure = frame();
        double seconds = now() - start;
        total += seconds;
        worst = seconds > worst ? seconds : worst;
    }
    printf("%g %g %.17g\n", total / frames, worst, figure);
    return 0;
}
