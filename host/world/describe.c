/* A world as the changes that build it, and the hash of changes. */
#include "base/hash.h"
#include "world/journal.h"
#include "world/known.h"
#include "world/store.h"

#include <endian.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BATCH = 512 };

typedef struct Stream {
    Changes some;
    void (*visit)(void *data, Changes *some);
    void *data;
} Stream;

static void flush(Stream *stream, size_t least) {
    if (stream->some.count >= least) {
        stream->visit(stream->data, &stream->some);
        stream->some.count = 0;
    }
}

static void describe_level(const World *world, int32_t number, Stream *stream) {
    tw_extent extent = world->levels.items[number].extent;
    VEC_PUSH(stream->some,
             (Change){.op = CHANGE_LEVEL, .id = (tw_name)number, .after = extent_value(extent)});
    for (tw_cell cell = {0, 0, number}; cell.y < extent.height; cell.y++) {
        for (cell.x = 0; cell.x < extent.width; cell.x++)
            if (world_cell(world, cell)->terrain)
                VEC_PUSH(stream->some, (Change){.op = CHANGE_TERRAIN,
                                                .object = tw_from_cell(cell),
                                                .after = world_cell(world, cell)->terrain});
        for (cell.x = 0; world->levels.items[number].memories.count && cell.x < extent.width;
             cell.x++)
            world_describe_known(world, cell, &stream->some);
        flush(stream, BATCH);
    }
}

static void describe_object(const World *world, uint32_t slot, Changes *changes) {
    tw_object object = handle_at(world, slot);
    for (Attribute attribute = ATTR_AT; attribute < ATTR_END; attribute++) {
        Change change = {.op = CHANGE_FIELD,
                         .id = attribute,
                         .object = object,
                         .before = world_attribute(world, 0, attribute),
                         .after = world_attribute(world, object, attribute)};
        if (change.before != change.after)
            VEC_PUSH(*changes, change);
    }
    EACH_PART (column, world, slot)
        changes_add_part(changes, column->part, object, column_row(column, slot));
}

/* A dead slot's generation is state too: it decides the next handle there. */
static void describe_life(const World *world, uint32_t slot, Changes *changes) {
    uint32_t generation = world->slots.items[slot].generation;
    Change life = {.op = CHANGE_LIFE,
                   .object = handle_at(world, slot),
                   .before = DEAD,
                   .after = generation & ~DEAD};
    if (generation == DEAD)
        return;
    VEC_PUSH(*changes, life);
    life.before = life.after;
    life.after = generation;
    if (generation & DEAD)
        VEC_PUSH(*changes, life);
}

void world_stream(const World *world, void (*visit)(void *data, Changes *some), void *data) {
    Stream stream = {.visit = visit, .data = data};
    for (size_t level = 0; level < world->levels.count; level++)
        describe_level(world, (int32_t)level, &stream);
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        describe_life(world, slot, &stream.some);
        flush(&stream, BATCH);
    }
    EACH_SLOT (slot, &world->alive) {
        describe_object(world, slot, &stream.some);
        flush(&stream, BATCH);
    }
    flush(&stream, 1);
    VEC_FREE(stream.some);
}

static void append(void *all, Changes *some) {
    EACH (change, *some)
        VEC_PUSH(*(Changes *)all, *change);
}

void world_describe(const World *world, Changes *changes) { world_stream(world, append, changes); }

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

typedef struct Sum {
    const Catalog *catalog;
    uint64_t hash;
} Sum;

static void add_up(void *data, Changes *some) {
    Sum *sum = data;
    sum->hash += changes_hash(sum->catalog, some->items, some->count);
}

uint64_t world_hash(const World *world) {
    Sum sum = {world->catalog, 0};
    world_stream(world, add_up, &sum);
    return sum.hash;
}

uint64_t column_hash(const World *world, const Column *column) {
    Sum sum = {world->catalog, 0};
    Changes some = {0};
    EACH_SLOT (slot, &column->has) {
        some.count = 0;
        changes_add_part(&some, column->part, handle_at(world, slot), column_row(column, slot));
        add_up(&sum, &some);
    }
    VEC_FREE(some);
    return sum.hash;
}
