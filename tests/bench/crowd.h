/* The same work on a crowd of objects, as the plugin `crowd` and its peer each export it. An object
 * has a position, a velocity and health. */
#ifndef TESTS_BENCH_CROWD_H
#define TESTS_BENCH_CROWD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RARE_PARTS = 200, RARITY = 100 };

typedef struct Position {
    int32_t x, y;
} Position;

typedef struct Velocity {
    int32_t x, y;
} Velocity;

typedef struct Health {
    int32_t hp;
} Health;

typedef struct Poison {
    int32_t dose;
} Poison;

typedef struct Rare {
    int32_t a, b;
} Rare;

/* Some of the crowd, by their handles. `world` is a tw_ctx or a registry. */
typedef struct Batch {
    void *world;
    long long *handles;
    size_t count;
    size_t first; /* the number of the first of them */
} Batch;

/* Each returns a sum of what it saw, which must be the same on both sides. */
typedef int64_t (*CrowdWork)(const Batch *batch);

/* What our side's next `use work` does. The plugin exports it as `task`. */
typedef struct Task {
    CrowdWork work;
    Batch batch;
    int64_t sum;
} Task;

typedef struct Crowd {
    CrowdWork create, destroy, add_remove, get, edit;
    CrowdWork iterate;  /* adds each velocity to its position, whatever the batch */
    CrowdWork checksum; /* of all parts of those that live */
    CrowdWork scatter;  /* makes objects with rare parts alone */
    /* The rest are the peer's. `grouped` keeps positions and velocities in the same order, which
     * makes `iterate` faster, and making and destroying slower. */
    void *(*open)(bool grouped);
    void (*tidy)(void *world); /* once all are destroyed: has their ids handed out in order again */
    void (*close)(void *world);
} Crowd;

static inline uint64_t crowd_mix(uint64_t number) {
    number = (number + 1) * 0x9e3779b97f4a7c15U;
    number = (number ^ number >> 32) * 0xd6e8feb86659fd93U;
    return number ^ number >> 32;
}

static inline int has_rare_part(size_t object, size_t part) {
    return crowd_mix(object * RARE_PARTS + part) % RARITY == 0;
}

#endif
