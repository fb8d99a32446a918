/* What changes add to the state hash. */
#include "world/journal.h"

#include <endian.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* As hash_pair. Inline, the two terms of a change share most of their work. */
static ALWAYS_INLINE uint64_t hash_term(uint64_t key, uint64_t a, uint64_t b) {
    const uint64_t words[2] = {htole64(a), htole64(b)};
    return XXH3_64bits_withSeed(words, sizeof words, key);
}

static uint64_t other_hash(const Catalog *catalog, const Change *change) {
    const Names *names = &catalog->pool->names;
    uint64_t subject = (uint64_t)change->object;
    switch (change->op) {
    case CHANGE_LIFE: return (change->after & DEAD ? UINT64_MAX : 1) * hash_term(1, subject, 0);
    case CHANGE_PART:
        return (change->after ? 1 : UINT64_MAX) *
               hash_term(names_entry(names, change->id)->hash, subject, 0);
    case CHANGE_TERRAIN:
        return hash_term(2, subject, names_entry(names, (tw_name)change->after)->hash) -
               hash_term(2, subject, names_entry(names, (tw_name)change->before)->hash);
    case CHANGE_KNOWN:
        subject = hash_term(names_entry(names, change->id)->hash, subject, change->index);
        return hash_term(4, subject, names_entry(names, (tw_name)change->after)->hash) -
               hash_term(4, subject, names_entry(names, (tw_name)change->before)->hash);
    case CHANGE_LEVEL:
        return hash_term(3, change->id, (uint64_t)change->after) -
               hash_term(3, change->id, (uint64_t)change->before);
    default: return 0;
    }
}

static ALWAYS_INLINE uint64_t field_hash(const Catalog *catalog, const Change *change) {
    const Field *field = field_path(catalog, change->id)->field;
    if (UNLIKELY(field->dormant))
        return 0;
    uint64_t place = (uint64_t)change->index << 32 | slot_of(change->object);
    uint64_t sum = 0;
    if (change->presence != FIELD_LEAVES)
        sum += hash_term(field->key, place,
                         value_hash(catalog->pool, field->type, field->item_type, change->after));
    if (change->presence != FIELD_ARRIVES)
        sum -= hash_term(field->key, place,
                         value_hash(catalog->pool, field->type, field->item_type, change->before));
    return sum;
}

__attribute__((flatten)) uint64_t changes_hash(const Catalog *catalog, const Change *changes,
                                               size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (changes[i].op == CHANGE_FIELD)
            sum += field_hash(catalog, &changes[i]);
        else if (changes[i].op < NOTE_STEP)
            sum += other_hash(catalog, &changes[i]);
    }
    return sum;
}
