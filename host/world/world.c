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

tw_cell world_where(const World *world, tw_object object) {
    if (!world_alive(world, object))
        return TW_NOWHERE;
    const Object *outermost = &world->objects.items[slot_of(object)];
    while (outermost->holder)
        outermost = &world->objects.items[outermost->holder - 1];
    return tw_to_cell(outermost->at);
}

tw_value world_attribute(const World *world, tw_object object, Attribute attribute) {
    if (!world_alive(world, object))
        return attribute == ATTR_AT ? NOWHERE : 0;
    const Object *found = &world->objects.items[slot_of(object)];
    if (attribute == ATTR_AT)
        return found->at;
    if (attribute == ATTR_INSIDE)
        return found->holder ? handle_at(world, found->holder - 1) : 0;
    return world_label(world, slot_of(object), attribute);
}

tw_object world_named(const World *world, tw_name name) {
    return name < world->named.count ? world->named.items[name] : 0;
}

Column *world_next_part(const World *world, uint32_t slot, uint32_t from) {
    const uint64_t *mask = world->masks.items + (size_t)slot * world->mask_words;
    for (; from / 64 < world->mask_words; from = (from / 64 + 1) * 64)
        if (mask[from / 64] >> from % 64)
            return world->columns.items[from + lowest_bit(mask[from / 64] >> from % 64)];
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
    return extent.width >= 1 && extent.height >= 1 && extent.width <= LONGEST_SIDE &&
           extent.height <= LONGEST_SIDE && (int64_t)extent.width * extent.height <= MOST_CELLS &&
           world->levels.count < MOST_LEVELS;
}

void world_set(World *world, tw_object object, Attribute attribute, tw_value value) {
    tw_value before = world_attribute(world, object, attribute);
    if (before == value)
        return;
    if (attribute == ATTR_AT && value != NOWHERE)
        world_set(world, object, ATTR_INSIDE, 0);
    if (attribute == ATTR_INSIDE && value)
        world_set(world, object, ATTR_AT, NOWHERE);
    VEC_PUSH(world->journal, (Change){.op = CHANGE_FIELD,
                                      .id = attribute,
                                      .object = object,
                                      .before = before,
                                      .after = value});
    store_attribute(world, slot_of(object), attribute, value);
    world->observed |= world->attributes_watched;
}

void world_remember_page(World *world, const Column *column, uint32_t slot) {
    uint8_t *rows = column->size == 4 || column->size == 8
                        ? column->pages.items[slot / PAGE_SLOTS].dense
                        : NULL;
    if (rows && !column->watched)
        world->recent[column->id % RECENT_PAGES] =
            (RecentPage){page_key(column->id, slot), rows, column, column->size};
}

uint8_t *world_add(World *world, Column *column, tw_object object, const void *row) {
    uint8_t *own = column_claim(column, slot_of(object));
    world_journal_row(world, ROW_ADDED, column, object, own);
    if (column->size)
        memcpy(own, row, column->size);
    store_membership(world, column, slot_of(object), true);
    world->unsettled |= column->crowded.count > 0;
    return own;
}

void world_remove(World *world, Column *column, tw_object object) {
    world_journal_row(world, ROW_REMOVED, column, object, column_row(column, slot_of(object)));
    store_membership(world, column, slot_of(object), false);
}

void world_set_life(World *world, uint32_t slot, uint32_t generation) {
    uint32_t before = slot < world->generations.count ? world->generations.items[slot] : DEAD;
    tw_object object = (tw_object)(generation & DEAD ? before : generation) << 32 | slot;
    if (generation & DEAD) {
        while (world->objects.items[slot].contents)
            world_delete(world, handle_at(world, world->objects.items[slot].contents));
        for (Attribute attribute = ATTR_AT; attribute < ATTR_END; attribute++)
            world_set(world, object, attribute, attribute == ATTR_AT ? NOWHERE : 0);
        EACH_PART (column, world, slot)
            world_remove(world, column, object);
        VEC_PUSH(world->freed, slot);
        world->unsettled = true;
    }
    VEC_PUSH(world->journal,
             (Change){.op = CHANGE_LIFE, .object = object, .before = before, .after = generation});
    store_life(world, slot, generation);
}

void world_dress(World *world, tw_object object, const Kind *kind) {
    world_set(world, object, ATTR_KIND, kind->decl.id);
    for (Attribute attribute = ATTR_NAME; attribute < ATTR_END; attribute++) {
        tw_value value = kind->attributes[attribute];
        if (value && (attribute != ATTR_NAME || !world_named(world, (tw_name)value)))
            world_set(world, object, attribute, value);
    }
    EACH (each, kind->parts)
        world_add(world, world_column(world, each->part->decl.id), object, each->row);
}

tw_object world_spawn(World *world, const Kind *kind) {
    uint32_t slot =
        world->vacant.count ? bitset_next(&world->vacant, 0) : (uint32_t)world->generations.count;
    if (slot >= MOST_OBJECTS)
        return 0;
    uint32_t last = slot < world->generations.count ? world->generations.items[slot] & ~DEAD : 0;
    world_set_life(world, slot, last + 1 == DEAD ? 1 : last + 1);
    tw_object object = handle_at(world, slot);
    if (kind)
        world_dress(world, object, kind);
    return object;
}

void world_delete(World *world, tw_object object) {
    world_set_life(world, slot_of(object), world->generations.items[slot_of(object)] | DEAD);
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
            bitset_put(&world->vacant, world->freed.items[i], true);
    world->freed.count = freed_from;
}

void world_settle(World *world) {
    world_release(world, 0);
    EACH (column, world->columns)
        if ((*column)->crowded.count)
            column_tidy(*column);
    world->unsettled = false;
}
