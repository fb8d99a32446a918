#include "frontier.h"

#include <stdlib.h>

bool frontier_grow(Frontier *frontier) {
    uint32_t capacity = frontier->capacity ? 2 * frontier->capacity : 64;
    Waiting *entries = capacity ? realloc(frontier->entries, capacity * sizeof *entries) : NULL;
    if (!entries) {
        frontier->out_of_memory = true;
        return false;
    }
    frontier->entries = entries;
    frontier->capacity = capacity;
    return true;
}

/* Spreads the last bucket over the others; false if it is empty. */
static bool spread(Frontier *frontier) {
    uint32_t first = frontier->buckets[FRONTIER_BUCKETS];
    if (!first)
        return false;
    frontier->buckets[FRONTIER_BUCKETS] = 0;
    frontier->current = 0;
    frontier->base = INT64_MAX;
    for (uint32_t index = first; index; index = frontier->entries[index].next)
        if (frontier->entries[index].key < frontier->base)
            frontier->base = frontier->entries[index].key;
    for (uint32_t index = first, next; index; index = next) {
        next = frontier->entries[index].next;
        frontier_link(frontier, index);
    }
    return true;
}

bool frontier_advance(Frontier *frontier) {
    frontier->used[frontier->current / 64] &= ~((uint64_t)1 << frontier->current % 64);
    for (uint32_t word = frontier->current / 64; word < FRONTIER_BUCKETS / 64; word++) {
        if (frontier->used[word]) {
            frontier->current = word * 64 + (uint32_t)__builtin_ctzll(frontier->used[word]);
            return true;
        }
    }
    return spread(frontier);
}

void frontier_free(Frontier *frontier) { free(frontier->entries); }
