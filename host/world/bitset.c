#include "world/bitset.h"

enum { LAYERS = 3 };

void bitset_put(Bitset *set, uint32_t slot, bool member) {
    if (bitset_has(set, slot) == member)
        return;
    set->count = member ? set->count + 1 : set->count - 1;
    for (size_t layer = 0; layer < LAYERS; layer++, slot /= 64) {
        VEC_REACH(set->layers[layer], slot / 64);
        uint64_t *word = &set->layers[layer].items[slot / 64];
        uint64_t before = *word;
        *word ^= (uint64_t)1 << slot % 64;
        if (before && *word)
            return;
    }
}

static uint32_t next_in_layer(const Bitset *set, size_t layer, uint32_t from) {
    uint32_t word = from / 64;
    const uint64_t *words = set->layers[layer].items;
    size_t count = set->layers[layer].count;
    if (word >= count)
        return BITSET_END;
    if (words[word] >> from % 64)
        return from + lowest_bit(words[word] >> from % 64);
    if (layer + 1 < LAYERS)
        word = next_in_layer(set, layer + 1, word + 1);
    else
        for (word++; word < count && !words[word];)
            word++;
    return word < count ? word * 64 + lowest_bit(words[word]) : BITSET_END;
}

uint32_t bitset_next(const Bitset *set, uint32_t from) { return next_in_layer(set, 0, from); }

uint32_t bitset_next_word(const Bitset *set, uint32_t from) { return next_in_layer(set, 1, from); }

void bitset_free(Bitset *set) {
    for (size_t layer = 0; layer < LAYERS; layer++)
        VEC_FREE(set->layers[layer]);
    set->count = 0;
}
