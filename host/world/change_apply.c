/* Making a record's changes in a world. */
#include "world/journal.h"
#include "world/known.h"
#include "world/ownership.h"
#include "world/store.h"

static bool level_fits(const World *world, const Change *change) {
    tw_extent extent = value_extent(change->after);
    const Geometry geometry = value_geometry(change->after);
    const bool is_known = geometry == NO_GEOMETRY || geometry == SQUARE_4 ||
                          (geometry >= SQUARE_8 && geometry <= HEX_EVEN_COLUMNS);
    if (change->after)
        return change->id == world->levels.count && world_can_add_level(world, extent) && is_known;
    if (!world->levels.count || change->id != world->levels.count - 1)
        return false;
    const Level *level = &world->levels.items[change->id];
    EACH (memory, level->memories)
        if (memory->known.count)
            return false;
    for (int32_t i = 0; i < level->extent.width * level->extent.height; i++)
        if (level->cells[i].first || level->cells[i].terrain)
            return false;
    return true;
}

static void apply_life(World *world, const Change *change) {
    uint32_t slot = slot_of(change->object);
    bool alive = slot < world->slots.count && !(world->slots.items[slot].generation & DEAD);
    if (slot < MOST_OBJECTS && alive == ((change->after & DEAD) != 0) && (slot || !alive))
        world_set_life(world, slot, (uint32_t)change->after);
}

static void apply_part(World *world, const Change *change) {
    Column *column = world_column(world, change->id);
    if (!column || !world_alive(world, change->object) ||
        bitset_has(&column->has, slot_of(change->object)) == (change->after != 0))
        return;
    if (change->after)
        world_add(world, column, change->object, column->part->schema.initial);
    else
        world_remove(world, column, change->object);
}

static void apply_field(World *world, const Change *change) {
    const FieldPath *path = field_path(world->catalog, change->id);
    bool is_place = change->id == ATTR_AT || change->id == ATTR_INSIDE;
    if (path && change->presence != FIELD_LEAVES && change->index < path->field->length &&
        world_resolve(world, change->object, path) == path &&
        (!is_place || world_can_place(world, change->object, change->id, change->after)))
        world_write(world, change->object, path, change->index, change->after);
}

void change_apply(World *world, const Change *change) {
    if (change->op == CHANGE_LIFE)
        apply_life(world, change);
    else if (change->op == CHANGE_PART)
        apply_part(world, change);
    else if (change->op == CHANGE_FIELD)
        apply_field(world, change);
    else if (change->op == CHANGE_TERRAIN && world_cell(world, tw_to_cell(change->object)))
        world_set_terrain(world, tw_to_cell(change->object), (tw_name)change->after);
    else if (change->op == CHANGE_KNOWN && world_cell(world, tw_to_cell(change->object)) &&
             change->index < KNOWN_FACTS)
        world_set_known(world, change->id, tw_to_cell(change->object), change->index,
                        (tw_name)change->after);
    else if (change->op == CHANGE_OWNED && world_alive(world, change->object) &&
             change->index < OWNED_SORTS)
        world_set_owned(world, change->object, change->index, change->id, change->after);
    else if (change->op == CHANGE_LEVEL && level_fits(world, change))
        world_set_level(world, change->id, value_extent(change->after),
                        value_geometry(change->after));
}
