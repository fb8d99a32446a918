/* A set of slots in three layers: a bit per slot, per 64 slots and per 4,096.
 * Finding the next member skips empty stretches, so a search costs what it finds. */
#ifndef HOST_WORLD_BITSET_H
#define HOST_WORLD_BITSET_H

#include "base/memory.h"

#define BITSET_END UINT32_MAX

/* Zeroed is empty. */
typedef struct Bitset {
    VEC(uint64_t) layers[3];
    uint32_t count;
} Bitset;

static inline uint64_t bitset_word(const Bitset *set, uint32_t word) {
    return word < set->layers[0].count ? set->layers[0].items[word] : 0;
}

static inline bool bitset_has(const Bitset *set, uint32_t slot) {
    return bitset_word(set, slot / 64) >> slot % 64 & 1;
}

static inline uint32_t lowest_bit(uint64_t word) { return (uint32_t)__builtin_ctzll(word); }

void bitset_put(Bitset *set, uint32_t slot, bool member);
/* The first member, or the first word with a member, at or after `from`; else BITSET_END. */
uint32_t bitset_next(const Bitset *set, uint32_t from);
uint32_t bitset_next_word(const Bitset *set, uint32_t from);
void bitset_free(Bitset *set);

#define EACH_SLOT(slot, set)                                                                       \
    for (uint32_t(slot) = bitset_next(set, 0); (slot) != BITSET_END;                               \
         (slot) = bitset_next(set, (slot) + 1))

#endif
