/* A world as the changes that build it. */
#include "world/journal.h"
#include "world/known.h"
#include "world/ownership.h"
#include "world/store.h"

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
             (Change){.op = CHANGE_LEVEL,
                      .id = (tw_name)number,
                      .after = level_value(extent, world->levels.items[number].geometry)});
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
    world_describe_owned(world, object, changes);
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

void world_stream_objects(const World *world, void (*visit)(void *data, Changes *some),
                          void *data) {
    Stream stream = {.visit = visit, .data = data};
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

void world_stream(const World *world, void (*visit)(void *data, Changes *some), void *data) {
    Stream stream = {.visit = visit, .data = data};
    for (size_t level = 0; level < world->levels.count; level++)
        describe_level(world, (int32_t)level, &stream);
    flush(&stream, 1);
    VEC_FREE(stream.some);
    world_stream_objects(world, visit, data);
}

static void append(void *all, Changes *some) { VEC_APPEND_IN(NULL, *(Changes *)all, *some); }

void world_describe(const World *world, Changes *changes) { world_stream(world, append, changes); }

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
    CLEANUP(vec_free) Changes some = {0};
    EACH_SLOT (slot, &column->has) {
        some.count = 0;
        changes_add_part(&some, column->part, handle_at(world, slot), column_row(column, slot));
        add_up(&sum, &some);
    }
    return sum.hash;
}
