/* Writes to the world that bypass the journal, keeping the indexes right. For this layer only. */
#ifndef HOST_WORLD_STORE_H
#define HOST_WORLD_STORE_H

#include "world/world.h"

void store_add_slots(World *world, uint32_t last);
void store_name(World *world, uint32_t slot, tw_name before, tw_name name);
void store_open_group(World *world, Attribute attribute, tw_name name);
void store_place(World *world, uint32_t slot, Attribute attribute, tw_value value);
void store_size(World *world, uint32_t slot, tw_name size);
void store_level(World *world, uint32_t number, tw_value value);
/* After a change of the levels or the catalog. It indexes the large objects afresh. */
void store_geometry(World *world);
void store_known(World *world, tw_name seat, tw_cell cell, uint16_t fact, tw_name value);
void store_owned(World *world, uint32_t slot, uint16_t sort, tw_name name, bool owned);

/* The slot goes from dead to alive, or back. A dead one is not yet vacant. */
static ALWAYS_INLINE void store_life(World *world, uint32_t slot, uint32_t generation) {
    if (UNLIKELY(slot >= world->slots.count))
        store_add_slots(world, slot);
    world->slots.items[slot].generation = generation;
    world->revision++;
    if (generation & DEAD) {
        bitset_take(&world->alive, slot);
    } else {
        bitset_add(&world->alive, slot);
        bitset_put(&world->vacant, slot, false);
    }
}

/* For the attributes by which objects are grouped: kind, side and seat. */
static ALWAYS_INLINE void store_regroup(World *world, uint32_t slot, Attribute attribute,
                                        tw_name before, tw_name name) {
    if (before)
        bitset_take(&world->groups[attribute].items[before], slot);
    if (!name)
        return;
    if (UNLIKELY(name >= world->groups[attribute].count ||
                 !world->groups[attribute].items[name].layers[0].count))
        store_open_group(world, attribute, name);
    bitset_add(&world->groups[attribute].items[name], slot);
}

static ALWAYS_INLINE void store_kind(World *world, uint32_t slot, tw_name kind) {
    const tw_name before = world->slot_kinds[slot].kind;
    world->slot_kinds[slot].kind = kind & INT32_MAX;
    world->revision++;
    store_regroup(world, slot, ATTR_KIND, before, kind);
}

/* For the attributes from ATTR_NAME on. */
static ALWAYS_INLINE void store_label(World *world, uint32_t slot, Attribute attribute,
                                      tw_name name) {
    tw_name *label = &world->objects.items[slot].labels[attribute - ATTR_NAME];
    const tw_name before = *label;
    if (UNLIKELY(attribute == ATTR_SIZE))
        store_size(world, slot, name);
    *label = name;
    world->slot_kinds[slot].has_attributes = true;
    world->revision++;
    if (attribute == ATTR_NAME)
        store_name(world, slot, before, name);
    else if (attribute < ATTR_FACING)
        store_regroup(world, slot, attribute, before, name);
}

static ALWAYS_INLINE void store_attribute(World *world, uint32_t slot, Attribute attribute,
                                          tw_value value) {
    if (attribute >= ATTR_NAME)
        store_label(world, slot, attribute, (tw_name)value);
    else if (attribute == ATTR_KIND)
        store_kind(world, slot, (tw_name)value);
    else
        store_place(world, slot, attribute, value);
}

static inline void store_vacancy(World *world, uint32_t slot) {
    bitset_put(&world->vacant, slot, true);
    world->least_vacant = LESSER(world->least_vacant, slot);
}

static ALWAYS_INLINE void store_gain(World *world, Column *column, uint32_t slot) {
    const uint32_t bit = 1U << column->bit % MASK_BITS;
    world->slots.items[slot].parts |= bit;
    if (UNLIKELY(!column->has.count))
        world->used.items[column->bit / MASK_BITS] |= bit;
    bitset_add(&column->has, slot);
}

/* As column_claim, and sees to it that the column is tidied. */
static ALWAYS_INLINE uint8_t *store_claim(World *world, Column *column, uint32_t slot) {
    uint8_t *page = column_page(column, slot);
    if (LIKELY(page))
        return page_row(column, page, slot);
    uint8_t *row = column_claim_sparse(column, slot);
    if (UNLIKELY(column->needs_compaction))
        world->needs_compaction = world->unsettled = true;
    return row;
}

/* For a row of a sparse page that is no longer needed. */
static inline void store_note_removal(World *world, Column *column) {
    if (column_note_removal(column))
        world->needs_compaction = world->unsettled = true;
}

static ALWAYS_INLINE void store_lose(World *world, Column *column, uint32_t slot, bool dense) {
    bitset_take(&column->has, slot);
    if (UNLIKELY(!dense))
        store_note_removal(world, column);
}

static ALWAYS_INLINE void journal_value(World *world, ChangeOp op, tw_name id, tw_object object,
                                        tw_value before, tw_value after) {
    VEC_PUSH(world->journal, (Change){(uint8_t)op, FIELD_STAYS, 0, id, object, before, after});
}

/* Appends the changes that give an object a part with this row. */
void changes_add_part(Changes *changes, const Part *part, tw_object object, const uint8_t *row);

static inline tw_value level_value(tw_extent extent, Geometry geometry) {
    return tw_from_cell((tw_cell){extent.width, extent.height, (int32_t)geometry});
}

static inline Geometry value_geometry(tw_value value) { return (Geometry)tw_to_cell(value).level; }

static inline tw_extent value_extent(tw_value value) {
    return (tw_extent){tw_to_cell(value).x, tw_to_cell(value).y};
}

/* Where a journal entry keeps its rows, which are of this size in all. */
static inline uint8_t *kept_rows(const World *world, Change *entry, size_t size) {
    return size <= SHORT_ROW ? (uint8_t *)entry + offsetof(Change, before)
                             : world->old_rows.items + entry->before;
}

#endif
