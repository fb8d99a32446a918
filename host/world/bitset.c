#include "world/bitset.h"

enum { LAYERS = 3 };

void bitset_reach(Bitset *set, uint32_t slot) {
    for (size_t layer = 0; layer < LAYERS; layer++, slot /= 64)
        VEC_REACH(set->layers[layer], slot / 64);
}

uint32_t bitset_search(const Bitset *set, size_t layer, uint32_t from) {
    uint32_t word = from / 64;
    const uint64_t *words = set->layers[layer].items;
    size_t count = set->layers[layer].count;
    if (word >= count)
        return BITSET_END;
    if (words[word] >> from % 64)
        return from + lowest_bit(words[word] >> from % 64);
    if (layer + 1 < LAYERS)
        word = bitset_search(set, layer + 1, word + 1);
    else
        for (word++; word < count && !words[word];)
            word++;
    return word < count ? word * 64 + lowest_bit(words[word]) : BITSET_END;
}

void bitset_free(Bitset *set) {
    for (size_t layer = 0; layer < LAYERS; layer++)
        VEC_FREE(set->layers[layer]);
    set->count = 0;
}
