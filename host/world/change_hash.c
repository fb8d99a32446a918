/* What changes add to the state hash. */
#include "base/hash.h"
#include "world/journal.h"
#include "world/store.h"

#include <endian.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* As hash_pair. Inline, the two terms of a change share most of their work. */
static ALWAYS_INLINE uint64_t hash_term(uint64_t key, uint64_t a, uint64_t b) {
    const uint64_t words[2] = {htole64(a), htole64(b)};
    return XXH3_64bits_withSeed(words, sizeof words, key);
}

NOT_INLINE static uint64_t other_hash(const Catalog *catalog, const Change *change) {
    const Names *names = &catalog->pool->names;
    uint64_t subject = (uint64_t)change->object;
    switch (change->op) {
    case CHANGE_LIFE: return (change->after & DEAD ? UINT64_MAX : 1) * hash_pair(1, subject, 0);
    case CHANGE_PART:
        return (change->after ? 1 : UINT64_MAX) *
               hash_pair(names_entry(names, change->id)->hash, subject, 0);
    case CHANGE_TERRAIN:
        return hash_pair(2, subject, names_entry(names, (tw_name)change->after)->hash) -
               hash_pair(2, subject, names_entry(names, (tw_name)change->before)->hash);
    case CHANGE_KNOWN:
        subject = hash_pair(names_entry(names, change->id)->hash, subject, change->index);
        return hash_pair(4, subject, names_entry(names, (tw_name)change->after)->hash) -
               hash_pair(4, subject, names_entry(names, (tw_name)change->before)->hash);
    case CHANGE_LEVEL:
        return hash_pair(3, change->id, (uint64_t)change->after) -
               hash_pair(3, change->id, (uint64_t)change->before);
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

NOT_INLINE static uint64_t record_any(World *world, size_t from, Changes *changes) {
    const size_t first = changes->count;
    journal_changes(world, from, changes);
    return changes->count > first
               ? changes_hash(world->catalog, changes->items + first, changes->count - first)
               : 0;
}

/* The commonest action edits one small part of plain integers, which takes no call and no look at a
 * field's type. */
__attribute__((flatten)) uint64_t journal_record(World *world, size_t from, Changes *changes) {
    if (UNLIKELY(world->journal.count != from + 1))
        return world->journal.count > from ? record_any(world, from, changes) : 0;
    const Change *entry = &world->journal.items[from];
    if (entry->op != ROW_EDITED || entry->index)
        return record_any(world, from, changes);
    const Column *column = world->column_of.items[entry->id];
    const tw_object object = entry->object;
    uint8_t *page = column_page(column, slot_of(object));
    if (!page || !column->only_ints || changes->count + SHORT_ROW / 4 > changes->capacity)
        return record_any(world, from, changes);
    const uint8_t *before = (const uint8_t *)entry + offsetof(Change, before);
    const uint8_t *after = page_row(column, page, slot_of(object));
    const Field *field = column->part->schema.fields.items;
    uint64_t sum = 0;
    for (size_t left = column->part->schema.fields.count; left; left--, field++) {
        const tw_value old = *(const int32_t *)(before + field->offset);
        const tw_value now = *(const int32_t *)(after + field->offset);
        if (old == now)
            continue;
        sum += hash_term(field->key, slot_of(object), (uint64_t)now) -
               hash_term(field->key, slot_of(object), (uint64_t)old);
        changes->items[changes->count++] =
            (Change){CHANGE_FIELD, FIELD_STAYS, 0, field->path, object, old, now};
    }
    return sum;
}
