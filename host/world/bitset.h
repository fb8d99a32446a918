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

/* Without a CPU flag that not every machine has, the builtin is a call into a library. */
static inline uint32_t count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (uint32_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

void bitset_reach(Bitset *set, uint32_t slot); /* makes room for it */

/* Adds a slot that is no member. */
static inline void bitset_add(Bitset *set, uint32_t slot) {
    if (UNLIKELY(slot / 64 >= set->layers[0].count))
        bitset_reach(set, slot);
    uint64_t *word = &set->layers[0].items[slot / 64];
    const uint64_t before = *word;
    *word = before | (uint64_t)1 << slot % 64;
    set->count++;
    if (UNLIKELY(!before)) {
        set->layers[1].items[slot / 4096] |= (uint64_t)1 << slot / 64 % 64;
        set->layers[2].items[slot / 4096 / 64] |= (uint64_t)1 << slot / 4096 % 64;
    }
}

/* Takes out a slot that is a member. */
static inline void bitset_take(Bitset *set, uint32_t slot) {
    set->count--;
    if (UNLIKELY(!(set->layers[0].items[slot / 64] ^= (uint64_t)1 << slot % 64)) &&
        !(set->layers[1].items[slot / 4096] ^= (uint64_t)1 << slot / 64 % 64))
        set->layers[2].items[slot / 4096 / 64] ^= (uint64_t)1 << slot / 4096 % 64;
}

static inline void bitset_put(Bitset *set, uint32_t slot, bool member) {
    if (bitset_has(set, slot) == member)
        return;
    if (member)
        bitset_add(set, slot);
    else
        bitset_take(set, slot);
}

uint32_t bitset_search(const Bitset *set, size_t layer, uint32_t from);

static inline uint32_t bitset_next_in(const Bitset *set, size_t layer, uint32_t from) {
    if (from / 64 >= set->layers[layer].count)
        return BITSET_END;
    const uint64_t rest = set->layers[layer].items[from / 64] >> from % 64;
    if (rest)
        return from + lowest_bit(rest);
    return from / 64 + 1 == set->layers[layer].count ? BITSET_END : bitset_search(set, layer, from);
}

/* The first member, or the first word with a member, at or after `from`; else BITSET_END. */
static inline uint32_t bitset_next(const Bitset *set, uint32_t from) {
    return bitset_next_in(set, 0, from);
}

static inline uint32_t bitset_next_word(const Bitset *set, uint32_t from) {
    return bitset_next_in(set, 1, from);
}

void bitset_free(Bitset *set);

#define EACH_SLOT(slot, set)                                                                       \
    for (uint32_t(slot) = bitset_next(set, 0); (slot) != BITSET_END;                               \
         (slot) = bitset_next(set, (slot) + 1))

#endif
