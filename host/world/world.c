#include "world/world.h"

#include "world/large_cells.h"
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
    const uint32_t found = name_map_get(&world->named, name);
    return found ? handle_at(world, found - 1) : 0;
}

bool object_is_with_seat(const World *world, tw_object object, tw_name seat) {
    for (; object; object = world_attribute(world, object, ATTR_INSIDE))
        if (world_attribute(world, object, ATTR_SEAT) == seat)
            return true;
    return false;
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

static ALWAYS_INLINE void journal_attribute(World *world, tw_object object, Attribute attribute,
                                            tw_value before, tw_value value) {
    journal_value(world, CHANGE_FIELD, attribute, object, before, value);
    if (UNLIKELY(world->attributes_watched))
        world->observed = true;
}

void world_place(World *world, tw_object object, Attribute attribute, tw_value value) {
    const Object *own = &world->objects.items[slot_of(object)];
    const tw_object holder = own->holder ? handle_at(world, own->holder - 1) : 0;
    const tw_value before = attribute == ATTR_AT ? own->at : holder;
    if (before == value)
        return;
    if (UNLIKELY(attribute == ATTR_AT ? holder && value != NOWHERE : value && own->at != NOWHERE))
        world_place(world, object, attribute == ATTR_AT ? ATTR_INSIDE : ATTR_AT,
                    attribute == ATTR_AT ? 0 : NOWHERE);
    journal_attribute(world, object, attribute, before, value);
    store_place(world, slot_of(object), attribute, value);
}

void world_set_label(World *world, tw_object object, Attribute attribute, tw_name name) {
    const tw_name before = world_label(world, slot_of(object), attribute);
    if (before == name)
        return;
    journal_attribute(world, object, attribute, before, name);
    store_attribute(world, slot_of(object), attribute, name);
}

void world_set_terrain(World *world, tw_cell cell, tw_name terrain) {
    GridCell *found = world_cell(world, cell);
    if (found->terrain != terrain)
        journal_value(world, CHANGE_TERRAIN, 0, tw_from_cell(cell), found->terrain, terrain);
    found->terrain = terrain;
}

void world_set_level(World *world, uint32_t number, tw_extent extent, Geometry geometry) {
    const Level *old = extent.width ? NULL : &world->levels.items[number];
    const tw_value before = old ? level_value(old->extent, old->geometry) : 0;
    journal_value(world, CHANGE_LEVEL, number, 0, before, level_value(extent, geometry));
    store_level(world, number, level_value(extent, geometry));
}

void world_expect_geometry(World *world, Geometry geometry) {
    world->expected = geometry;
    store_geometry(world);
}

void world_move_grid(World *to, World *from) {
    large_cells_clear(from);
    large_cells_clear(to);
    EACH_SLOT (slot, &from->alive) {
        GridCell *cell = world_cell(from, tw_to_cell(from->objects.items[slot].at));
        if (cell)
            cell->first = 0;
    }
    VEC_FREE(to->levels);
    to->levels = from->levels;
    to->revision++;
    memset(&from->levels, 0, sizeof from->levels);
    EACH_SLOT (slot, &to->alive) {
        GridCell *cell = world_cell(to, tw_to_cell(to->objects.items[slot].at));
        if (cell && !cell->first && !bitset_has(&to->large, slot))
            cell->first = slot;
    }
    if (to->catalog)
        store_geometry(to);
}
