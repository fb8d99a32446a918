/* The cells that a search has yet to visit: a bucket queue whose keys never fall.
 * Keys less than FRONTIER_GRAIN apart may come out in either order, the newest first. */
#ifndef PLUGIN_PATHS_FRONTIER_H
#define PLUGIN_PATHS_FRONTIER_H

#include "ground.h"

enum { FRONTIER_GRAIN = TW_ONE / 32, FRONTIER_BUCKETS = 512 };

typedef struct Waiting {
    tw_value key;
    Spot spot;
    uint32_t next;
} Waiting;

/* Zeroed is empty. Lists link by index into `entries`, whose first is not used. */
typedef struct Frontier {
    Waiting *entries;
    uint32_t count, capacity, spare;
    uint32_t current; /* the first bucket that may hold anything */
    tw_value base;    /* the least key of bucket 0 */
    bool out_of_memory;
    uint32_t buckets[FRONTIER_BUCKETS + 1];   /* the last has every key beyond the others */
    uint64_t used[FRONTIER_BUCKETS / 64 + 1]; /* a bit for each that may not be empty */
} Frontier;

bool frontier_grow(Frontier *frontier);
/* Leaves the current bucket, which is empty, for the next that is not; false if there is none. */
bool frontier_advance(Frontier *frontier);
void frontier_free(Frontier *frontier);

static inline void frontier_link(Frontier *frontier, uint32_t index) {
    uint64_t bucket = (uint64_t)(frontier->entries[index].key - frontier->base) / FRONTIER_GRAIN;
    bucket = bucket < FRONTIER_BUCKETS ? bucket : FRONTIER_BUCKETS;
    frontier->entries[index].next = frontier->buckets[bucket];
    frontier->buckets[bucket] = index;
    frontier->used[bucket / 64] |= (uint64_t)1 << bucket % 64;
}

static inline void frontier_push(Frontier *frontier, Spot spot, tw_value key) {
    uint32_t index = frontier->spare;
    if (index)
        frontier->spare = frontier->entries[index].next;
    else if (frontier->count + 1 < frontier->capacity || frontier_grow(frontier))
        index = ++frontier->count;
    else
        return;
    frontier->entries[index].key = key;
    frontier->entries[index].spot = spot;
    frontier_link(frontier, index);
}

/* False when no key is left that could be below `bound`. */
static inline bool frontier_pop(Frontier *frontier, tw_value bound, Waiting *taken) {
    if (!frontier->buckets[frontier->current] && !frontier_advance(frontier))
        return false;
    uint32_t index = frontier->buckets[frontier->current];
    *taken = frontier->entries[index];
    frontier->buckets[frontier->current] = taken->next;
    frontier->entries[index].next = frontier->spare;
    frontier->spare = index;
    return frontier->base + (tw_value)frontier->current * FRONTIER_GRAIN < bound;
}

#endif
