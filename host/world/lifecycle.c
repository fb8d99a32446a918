/* The coming and going of objects and of their parts. */
#include "world/directions.h"
#include "world/ownership.h"
#include "world/store.h"

static ALWAYS_INLINE void remove_row(World *world, Column *column, tw_object object) {
    const uint32_t slot = slot_of(object);
    uint8_t *page = column_page(column, slot);
    world_journal_row(world, ROW_REMOVED, column, object,
                      LIKELY(page) ? page_row(column, page, slot)
                                   : column_sparse_row(column, slot));
    store_lose(world, column, slot, page);
}

uint8_t *world_add(World *world, Column *column, tw_object object, const void *row) {
    const uint32_t size = column->size;
    store_gain(world, column, slot_of(object));
    uint8_t *own = store_claim(world, column, slot_of(object));
    world->revision++;
    if (UNLIKELY(size > SHORT_ROW)) {
        world_journal_rows(world, ROW_ADDED, column, object, own, 1);
        return memcpy(own, row, size);
    }
    journal_value(world, ROW_ADDED, column->id, object, 0, 0);
    if (UNLIKELY(column->watched))
        world->observed = true;
    copy_short_row(own, row, size);
    return own;
}

void world_remove(World *world, Column *column, tw_object object) {
    world->revision++;
    remove_row(world, column, object);
}

/* Everything but its kind and its parts. */
NOT_INLINE static void clear_attributes(World *world, tw_object object) {
    const Object *own = &world->objects.items[slot_of(object)];
    while (own->contents)
        world_delete(world, handle_at(world, own->contents));
    if (own->at != NOWHERE)
        world_set(world, object, ATTR_AT, NOWHERE);
    if (own->holder)
        world_set(world, object, ATTR_INSIDE, 0);
    for (Attribute attribute = ATTR_NAME; attribute < ATTR_END; attribute++)
        if (own->labels[attribute - ATTR_NAME])
            world_set(world, object, attribute, 0);
    world_disown_all(world, object);
}

static ALWAYS_INLINE void clear_parts(World *world, tw_object object) {
    const uint32_t slot = slot_of(object);
    const uint32_t mask = world->slots.items[slot].parts;
    const uint32_t *used = world->used.items;
    world->slots.items[slot].parts = 0;
    for (size_t i = 0, count = world->used.count; i < count; i++) {
        for (uint32_t bits = mask & used[i]; bits; bits &= bits - 1) {
            Column *column = world->columns.items[i * MASK_BITS + lowest_bit(bits)];
            if (bitset_has(&column->has, slot))
                remove_row(world, column, object);
        }
    }
}

static ALWAYS_INLINE void end_life(World *world, tw_object object, uint32_t generation) {
    const uint32_t slot = slot_of(object);
    if (world->slot_kinds[slot].has_attributes)
        clear_attributes(world, object);
    const tw_name kind = world->slot_kinds[slot].kind;
    world->slot_kinds[slot] = (SlotKind){0};
    if (kind) {
        journal_value(world, CHANGE_FIELD, ATTR_KIND, object, kind, 0);
        world->observed |= world->attributes_watched;
        bitset_take(&world->groups[ATTR_KIND].items[kind], slot);
    }
    clear_parts(world, object);
    VEC_PUSH(world->freed, slot);
    world->unsettled = true;
    journal_value(world, CHANGE_LIFE, 0, object, object >> 32, generation);
    store_life(world, slot, generation | DEAD);
}

static inline uint32_t generation_at(const World *world, uint32_t slot) {
    return slot < world->slots.count ? world->slots.items[slot].generation : DEAD;
}

void world_set_life(World *world, uint32_t slot, uint32_t generation) {
    if (generation & DEAD) {
        end_life(world, handle_at(world, slot), generation);
        return;
    }
    journal_value(world, CHANGE_LIFE, 0, (tw_object)generation << 32 | slot,
                  generation_at(world, slot), generation);
    store_life(world, slot, generation);
}

/* A name that is taken is left out. */
NOT_INLINE static void give_attributes(World *world, tw_object object, const Kind *kind) {
    for (Attribute attribute = ATTR_NAME; attribute < ATTR_END; attribute++) {
        tw_value value = kind->attributes[attribute];
        if (value && (attribute != ATTR_NAME || !world_named(world, (tw_name)value)))
            world_set(world, object, attribute, value);
    }
}

static ALWAYS_INLINE void give_kind(World *world, tw_object object, const Kind *kind) {
    const tw_name id = kind->decl.id;
    const uint32_t slot = slot_of(object);
    world->slot_kinds[slot] = (SlotKind){.kind = id & INT32_MAX};
    store_regroup(world, slot, ATTR_KIND, 0, id);
    world->observed |= world->attributes_watched;
    const KindPart *each = kind->parts.items;
    for (size_t left = kind->parts.count; left; left--, each++) {
        Column *column = world->column_of.items[each->part->decl.id];
        copy_row(store_claim(world, column, slot), each->row, column->size);
        store_gain(world, column, slot);
    }
    tw_value others = 0;
#pragma GCC unroll 8
    for (Attribute attribute = ATTR_NAME; attribute < ATTR_END; attribute++)
        others |= kind->attributes[attribute];
    if (others)
        give_attributes(world, object, kind);
    if (UNLIKELY(geometry_is_hex(world->geometry)))
        object_renumber(renumbering_of_content(world), world, object);
}

tw_object world_spawn(World *world, const Kind *kind) {
    const uint32_t slot = world->vacant.count ? bitset_next(&world->vacant, world->least_vacant)
                                              : (uint32_t)world->slots.count;
    if (slot >= MOST_OBJECTS)
        return 0;
    world->least_vacant = slot + 1;
    const uint32_t before = generation_at(world, slot);
    const uint32_t next = (before + 1) & ~DEAD;
    const tw_object object = (tw_object)(next ? next : 1) << 32 | slot;
    journal_value(world, kind ? OBJECT_SPAWNED : CHANGE_LIFE, 0, object, before,
                  kind ? (tw_value)(intptr_t)kind : object >> 32);
    store_life(world, slot, (uint32_t)(object >> 32) & ~DEAD);
    if (kind)
        give_kind(world, object, kind);
    return object;
}

void world_delete(World *world, tw_object object) {
    end_life(world, object, (uint32_t)(object >> 32) | DEAD);
}

void world_release(World *world, size_t freed_from) {
    for (size_t i = freed_from; i < world->freed.count; i++)
        if (world->slots.items[world->freed.items[i]].generation & DEAD)
            store_vacancy(world, world->freed.items[i]);
    world->freed.count = freed_from;
}

void world_settle(World *world) {
    world_release(world, 0);
    for (size_t i = 0; world->needs_compaction && i < world->columns.count; i++)
        if (world->columns.items[i]->needs_compaction)
            column_compact(world->columns.items[i]);
    world->needs_compaction = world->unsettled = false;
}
