#include "world/world.h"

#include "world/store.h"

bool world_has(const World *world, tw_object object, const Part *part) {
    if (!world_alive(world, object))
        return false;
    if (part_is_stored(part))
        return bitset_has(&world_column(world, part->decl.id)->has, slot_of(object));
    EACH (id, part->implementers)
        if (bitset_has(&world_column(world, *id)->has, slot_of(object)))
            return true;
    return part->sort == PART_OBJECT;
}

tw_object world_named(const World *world, tw_name name) {
    return name < world->named.count ? world->named.items[name] : 0;
}

Column *world_next_part(const World *world, uint32_t slot, uint32_t from) {
    for (; from / 64 < world->masks.count; from = (from / 64 + 1) * 64) {
        const uint64_t *masks = world->masks.items[from / 64];
        if (masks && masks[slot] >> from % 64)
            return world->columns.items[from + lowest_bit(masks[slot] >> from % 64)];
    }
    return NULL;
}

const FieldPath *world_resolve(const World *world, tw_object object, const FieldPath *path) {
    if (path->part->sort != PART_INTERFACE)
        return world_has(world, object, path->part) ? path : NULL;
    EACH (alias, path->aliases)
        if (world_has(world, object, (*alias)->part))
            return *alias;
    return NULL;
}

tw_value world_read(const World *world, tw_object object, const FieldPath *path, uint32_t index) {
    if (path->part->sort == PART_OBJECT)
        return world_attribute(world, object, path->field->path);
    const Column *column = world_column(world, path->part->decl.id);
    return field_load(path->field, column_row(column, slot_of(object)), index);
}

void world_write(World *world, tw_object object, const FieldPath *path, uint32_t index,
                 tw_value value) {
    if (path->part->sort == PART_OBJECT)
        world_set(world, object, path->field->path, value);
    else
        field_store(path->field,
                    world_edit(world, world_column(world, path->part->decl.id), object), index,
                    value);
}

bool world_can_place(const World *world, tw_object object, Attribute attribute, tw_value value) {
    if (object == TW_GAME)
        return false;
    if (attribute == ATTR_AT)
        return value == NOWHERE || world_cell(world, tw_to_cell(value));
    for (tw_object holder = value; holder; holder = world_attribute(world, holder, ATTR_INSIDE))
        if (holder == object || !world_alive(world, holder))
            return false;
    return true;
}

bool world_can_add_level(const World *world, tw_extent extent) {
    int64_t cells = (int64_t)extent.width * extent.height;
    int64_t in_all = cells;
    EACH (level, world->levels)
        in_all += (int64_t)level->extent.width * level->extent.height;
    return extent.width >= 1 && extent.height >= 1 && extent.width <= LONGEST_SIDE &&
           extent.height <= LONGEST_SIDE && cells <= MOST_CELLS && in_all <= MOST_CELLS_IN_ALL &&
           world->levels.count < MOST_LEVELS;
}

static ALWAYS_INLINE void journal_value(World *world, ChangeOp op, tw_name id, tw_object object,
                                        tw_value before, tw_value after) {
    VEC_PUSH(world->journal, (Change){(uint8_t)op, FIELD_STAYS, 0, id, object, before, after});
}

static ALWAYS_INLINE void change_attribute(World *world, tw_object object, Attribute attribute,
                                           tw_value before, tw_value value) {
    journal_value(world, CHANGE_FIELD, attribute, object, before, value);
    if (UNLIKELY(world->attributes_watched))
        world->observed = true;
    store_attribute(world, slot_of(object), attribute, value);
}

void world_set(World *world, tw_object object, Attribute attribute, tw_value value) {
    const tw_value before = world_attribute(world, object, attribute);
    if (before == value)
        return;
    const Object *own = &world->objects.items[slot_of(object)];
    if (attribute == ATTR_AT && value != NOWHERE && own->holder)
        change_attribute(world, object, ATTR_INSIDE, handle_at(world, own->holder - 1), 0);
    if (attribute == ATTR_INSIDE && value && own->at != NOWHERE)
        change_attribute(world, object, ATTR_AT, own->at, NOWHERE);
    change_attribute(world, object, attribute, before, value);
}

static ALWAYS_INLINE uint8_t *add_row(World *world, Column *column, tw_object object,
                                      const void *row) {
    uint8_t *own = column_claim(column, slot_of(object));
    world_journal_row(world, ROW_ADDED, column, object, own);
    copy_row(own, row, column->size);
    store_membership(world, column, slot_of(object), true);
    return own;
}

static ALWAYS_INLINE void remove_row(World *world, Column *column, tw_object object) {
    world_journal_row(world, ROW_REMOVED, column, object, column_row(column, slot_of(object)));
    store_membership(world, column, slot_of(object), false);
}

uint8_t *world_add(World *world, Column *column, tw_object object, const void *row) {
    return add_row(world, column, object, row);
}

void world_remove(World *world, Column *column, tw_object object) {
    remove_row(world, column, object);
}

static ALWAYS_INLINE void strip(World *world, tw_object object) {
    const uint32_t slot = slot_of(object);
    const Object *own = &world->objects.items[slot];
    /* In a large world these all come from main memory, and so the waits overlap. */
    __builtin_prefetch(own);
    __builtin_prefetch(&own->labels[ATTR_END - ATTR_KIND - 1]);
    if (world->masks.items[0])
        __builtin_prefetch(&world->masks.items[0][slot]);
    while (UNLIKELY(own->contents))
        world_delete(world, handle_at(world, own->contents));
    if (own->at != NOWHERE)
        world_set(world, object, ATTR_AT, NOWHERE);
    if (own->holder)
        world_set(world, object, ATTR_INSIDE, 0);
#pragma GCC unroll 8
    for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
        if (own->labels[attribute - ATTR_KIND])
            change_attribute(world, object, attribute, own->labels[attribute - ATTR_KIND], 0);
    for (size_t i = 0; i < world->masks.count; i++)
        for (uint64_t bits = world->masks.items[i] ? world->masks.items[i][slot] : 0; bits;
             bits &= bits - 1)
            remove_row(world, world->columns.items[i * 64 + lowest_bit(bits)], object);
}

static ALWAYS_INLINE void set_life(World *world, uint32_t slot, uint32_t generation) {
    uint32_t before = slot < world->generations.count ? world->generations.items[slot] : DEAD;
    tw_object object = (tw_object)(generation & DEAD ? before : generation) << 32 | slot;
    if (generation & DEAD) {
        strip(world, object);
        VEC_PUSH(world->freed, slot);
        world->unsettled = true;
    }
    journal_value(world, CHANGE_LIFE, 0, object, before, generation);
    store_life(world, slot, generation);
}

void world_set_life(World *world, uint32_t slot, uint32_t generation) {
    set_life(world, slot, generation);
}

/* Gives a new object the kind's attributes and parts. A name that is taken is left out. */
static ALWAYS_INLINE void dress(World *world, tw_object object, const Kind *kind) {
    change_attribute(world, object, ATTR_KIND, 0, kind->decl.id);
#pragma GCC unroll 8
    for (Attribute attribute = ATTR_NAME; attribute < ATTR_END; attribute++) {
        tw_value value = kind->attributes[attribute];
        if (value && (attribute != ATTR_NAME || !world_named(world, (tw_name)value)))
            world_set(world, object, attribute, value);
    }
    for (size_t i = 0; i < kind->parts.count; i++) {
        const KindPart *each = &kind->parts.items[i];
        add_row(world, world->column_of.items[each->part->decl.id], object, each->row);
    }
}

tw_object world_spawn(World *world, const Kind *kind) {
    const uint32_t slots = (uint32_t)world->generations.count;
    const uint32_t slot =
        world->vacant.count ? bitset_next(&world->vacant, world->least_vacant) : slots;
    if (slot >= MOST_OBJECTS)
        return 0;
    world->least_vacant = slot + 1;
    const uint32_t next = ((slot < slots ? world->generations.items[slot] : 0) + 1) & ~DEAD;
    const uint32_t generation = next ? next : 1;
    const tw_object object = (tw_object)generation << 32 | slot;
    set_life(world, slot, generation & ~DEAD);
    if (kind)
        dress(world, object, kind);
    return object;
}

void world_delete(World *world, tw_object object) {
    set_life(world, slot_of(object), (uint32_t)(object >> 32) | DEAD);
}

void world_set_terrain(World *world, tw_cell cell, tw_name terrain) {
    GridCell *found = world_cell(world, cell);
    if (found->terrain != terrain)
        VEC_PUSH(world->journal, (Change){.op = CHANGE_TERRAIN,
                                          .object = tw_from_cell(cell),
                                          .before = found->terrain,
                                          .after = terrain});
    found->terrain = terrain;
}

void world_set_level(World *world, uint32_t number, tw_extent extent) {
    tw_value before = extent.width ? 0 : extent_value(world->levels.items[number].extent);
    VEC_PUSH(world->journal, (Change){.op = CHANGE_LEVEL,
                                      .id = number,
                                      .before = before,
                                      .after = extent_value(extent)});
    store_level(world, number, extent);
}

void world_release(World *world, size_t freed_from) {
    for (size_t i = freed_from; i < world->freed.count; i++)
        if (world->generations.items[world->freed.items[i]] & DEAD)
            store_vacancy(world, world->freed.items[i]);
    world->freed.count = freed_from;
}

void world_settle(World *world) {
    world_release(world, 0);
    for (size_t i = 0; world->untidy && i < world->columns.count; i++)
        if (world->columns.items[i]->untidy)
            column_tidy(world->columns.items[i]);
    world->untidy = world->unsettled = false;
}
