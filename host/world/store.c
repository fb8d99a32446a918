#include "world/store.h"

void world_init(World *world, const Catalog *catalog) {
    *world = (World){0};
    world_bind(world, catalog);
}

static void level_free(Level *level) {
    EACH (memory, level->memories)
        free(memory->cells);
    free(level->memories.items);
    free(level->cells);
}

void world_free(World *world) {
    EACH (column, world->columns) {
        column_drop_rows(*column);
        bitset_free(&(*column)->has);
        free(*column);
    }
    for (size_t attribute = 0; attribute < ATTR_END; attribute++) {
        EACH (group, world->groups[attribute])
            bitset_free(group);
        free(world->groups[attribute].items);
    }
    EACH (level, world->levels)
        level_free(level);
    EACH (outlook, world->outlooks)
        outlook_free(outlook);
    bitset_free(&world->alive);
    bitset_free(&world->vacant);
    void *arrays[] = {world->generations.items, world->column_of.items, world->journal.items,
                      world->old_rows.items,    world->objects.items,   world->columns.items,
                      world->masks.items,       world->freed.items,     world->named.items,
                      world->levels.items,      world->outlooks.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    *world = (World){0};
}

static void widen_masks(World *world, uint32_t words) {
    size_t slots = world->generations.count;
    uint64_t *masks = mem_zeroed(slots * words, sizeof *masks);
    for (size_t slot = 0; slot < slots; slot++)
        memcpy(masks + slot * words, world->masks.items + slot * world->mask_words,
               world->mask_words * sizeof *masks);
    free(world->masks.items);
    world->masks.items = masks;
    world->masks.count = world->masks.capacity = slots * words;
    world->mask_words = words;
}

void world_bind(World *world, const Catalog *catalog) {
    world->catalog = catalog;
    world->hides = catalog_nth(catalog, SPACE_VISIBILITY, 0) != NULL;
    world->looked = world->remembered = false;
    memset(world->recent, 0, sizeof world->recent);
    VEC(Column *) spare = {0};
    for (tw_name id = 0; id < world->column_of.count; id++) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, id);
        Column *column = world->column_of.items[id];
        if (column && (!part || !part_is_stored(part))) {
            column_drop_rows(column);
            column->part = NULL;
            world->column_of.items[id] = NULL;
        }
    }
    EACH (column, world->columns)
        if (!(*column)->part)
            VEC_PUSH(spare, *column);
    EACH_DECL (const Part, part, catalog, TW_SPACE_PART) {
        if (part->sort == PART_OBJECT)
            world->attributes_watched = part->watched;
        if (!part_is_stored(part))
            continue;
        VEC_REACH(world->column_of, part->decl.id);
        Column **column = &world->column_of.items[part->decl.id];
        if (!*column && spare.count) {
            *column = spare.items[--spare.count];
        } else if (!*column) {
            *column = mem_zeroed(1, sizeof **column);
            (*column)->bit = (uint32_t)world->columns.count;
            VEC_PUSH(world->columns, *column);
        }
        (*column)->part = part;
        (*column)->id = part->decl.id;
        (*column)->size = part->schema.size;
        (*column)->watched = part->watched;
    }
    VEC_FREE(spare);
    if (world->columns.count / 64 + 1 > world->mask_words)
        widen_masks(world, (uint32_t)world->columns.count / 64 + 1);
}

void store_life(World *world, uint32_t slot, uint32_t generation) {
    while (slot >= world->generations.count) {
        if (slot > world->generations.count)
            bitset_put(&world->vacant, (uint32_t)world->generations.count, true);
        VEC_PUSH(world->generations, DEAD);
        VEC_PUSH(world->objects, (Object){.at = NOWHERE});
        VEC_REACH(world->masks, world->generations.count * world->mask_words - 1);
    }
    world->generations.items[slot] = generation;
    bitset_put(&world->alive, slot, !(generation & DEAD));
    bitset_put(&world->vacant, slot, false);
}

void store_membership(World *world, Column *column, uint32_t slot, bool member) {
    uint64_t *word = &world->masks.items[(size_t)slot * world->mask_words + column->bit / 64];
    uint64_t bit = (uint64_t)1 << column->bit % 64;
    *word = member ? *word | bit : *word & ~bit;
    bitset_put(&column->has, slot, member);
}

/* The link to the first of the ring that an object belongs in, or null if it is nowhere. */
static uint32_t *ring_of(World *world, const Object *object) {
    if (object->holder)
        return &world->objects.items[object->holder - 1].contents;
    GridCell *cell = world_cell(world, tw_to_cell(object->at));
    return cell ? &cell->first : NULL;
}

static void leave_ring(World *world, uint32_t slot) {
    Object *objects = world->objects.items;
    uint32_t *first = ring_of(world, &objects[slot]);
    if (!first)
        return;
    objects[objects[slot].previous].next = objects[slot].next;
    objects[objects[slot].next].previous = objects[slot].previous;
    if (*first == slot)
        *first = objects[slot].next == slot ? 0 : objects[slot].next;
}

static void join_ring(World *world, uint32_t slot) {
    Object *objects = world->objects.items;
    uint32_t *first = ring_of(world, &objects[slot]);
    if (!first)
        return;
    uint32_t previous = *first ? objects[*first].previous : slot;
    while (*first && slot > *first && previous > slot)
        previous = objects[previous].previous;
    objects[slot].next = *first ? objects[previous].next : slot;
    objects[slot].previous = previous;
    objects[objects[slot].next].previous = slot;
    objects[previous].next = slot;
    if (!*first || slot < *first)
        *first = slot;
}

static void index_label(World *world, uint32_t slot, Attribute attribute, bool member) {
    tw_name name = world_label(world, slot, attribute);
    if (name && attribute == ATTR_NAME) {
        VEC_REACH(world->named, name);
        world->named.items[name] = member ? handle_at(world, slot) : 0;
    } else if (name && attribute < ATTR_FACING) {
        VEC_REACH(world->groups[attribute], name);
        bitset_put(&world->groups[attribute].items[name], slot, member);
    }
}

void store_attribute(World *world, uint32_t slot, Attribute attribute, tw_value value) {
    Object *object = &world->objects.items[slot];
    if (attribute >= ATTR_KIND) {
        index_label(world, slot, attribute, false);
        object->labels[attribute - ATTR_KIND] = (tw_name)value;
        index_label(world, slot, attribute, true);
        return;
    }
    leave_ring(world, slot);
    if (attribute == ATTR_AT)
        object->at = value;
    else
        object->holder = value ? slot_of(value) + 1 : 0;
    join_ring(world, slot);
}

void store_level(World *world, uint32_t number, tw_extent extent) {
    if (extent.width) {
        GridCell *cells = mem_zeroed((size_t)extent.width * (size_t)extent.height, sizeof *cells);
        VEC_PUSH(world->levels, (Level){.extent = extent, .cells = cells});
    } else {
        level_free(&world->levels.items[number]);
        world->levels.count = number;
    }
}
