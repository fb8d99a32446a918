#include "world/store.h"

#include "world/large_cells.h"

static void level_free(Level *level) {
    EACH (memory, level->memories) {
        free(memory->cells);
        bitset_free(&memory->known);
        bitset_free(&memory->large);
    }
    free(level->memories.items);
    free(level->cells);
}

static void drop_content_rows(World *world) {
    EACH (row, world->content_rows)
        free(row->copy);
    VEC_FREE(world->content_rows);
}

void world_free(World *world) {
    drop_content_rows(world);
    large_cells_clear(world);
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
    EACH (visible_set, world->visible_sets)
        visible_set_free(visible_set);
    EACH (marks, world->owned)
        free(marks->items);
    bitset_free(&world->alive);
    bitset_free(&world->vacant);
    bitset_free(&world->large);
    void *arrays[] = {world->slots.items,    world->column_of.items,    world->journal.items,
                      world->old_rows.items, world->objects.items,      world->columns.items,
                      world->used.items,     world->freed.items,        world->named.items,
                      world->levels.items,   world->visible_sets.items, world->sides.items,
                      world->slot_kinds,     world->owned.items,        world->large_cells.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    *world = (World){0};
}

void world_bind(World *world, const Catalog *catalog) {
    world->catalog = catalog;
    drop_content_rows(world);
    store_geometry(world);
    world->sight_is_current = world->memory_is_current = false;
    world->revision++;
    CLEANUP(vec_free) VEC(Column *) spare = {0};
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
    VEC_REACH(world->used, world->columns.count / MASK_BITS);
}

static void *slot_array(const Pool *pool, void *old, size_t slots, size_t size) {
    void *array = mem_resize(old, slots, size);
    if (pool->prefer_huge_pages)
        pool->prefer_huge_pages(array, slots * size);
    return array;
}

/* These arrays are most of a large world, so they grow by a quarter and not twofold. */
static void grow_slots(World *world) {
    const Pool *pool = world->catalog->pool;
    const size_t room = world->slots.capacity + world->slots.capacity / 4 + PAGE_SLOTS;
    world->slots.items = slot_array(pool, world->slots.items, room, sizeof(Slot));
    world->objects.items = slot_array(pool, world->objects.items, room, sizeof(Object));
    world->slot_kinds = slot_array(pool, world->slot_kinds, room, sizeof(SlotKind));
    world->slots.capacity = world->objects.capacity = room;
}

void store_add_slots(World *world, uint32_t last) {
    for (uint32_t slot = (uint32_t)world->slots.count; slot <= last; slot++) {
        if (slot == world->slots.capacity)
            grow_slots(world);
        world->slots.items[world->slots.count++] = (Slot){.generation = DEAD};
        world->objects.items[world->objects.count++] = (Object){.at = NOWHERE};
        world->slot_kinds[slot] = (SlotKind){0};
        if (slot < last)
            store_vacancy(world, slot);
    }
}

/* The link to the first of the ring that an object belongs in, or null if it is nowhere. */
static ALWAYS_INLINE uint32_t *ring_of(World *world, const Object *object) {
    if (object->holder)
        return &world->objects.items[object->holder - 1].contents;
    GridCell *cell = object->at == NOWHERE ? NULL : world_cell(world, tw_to_cell(object->at));
    if (cell && UNLIKELY(cell->first & HAS_LARGE))
        return &world->large_cells.items[cell->first & ~HAS_LARGE].first;
    return cell ? &cell->first : NULL;
}

/* Whether it is indexed by LargeCells, and so in no ring. */
static inline bool is_in_large_cells(const World *world, uint32_t slot) {
    return UNLIKELY(world_label(world, slot, ATTR_SIZE)) && !world->objects.items[slot].holder;
}

static ALWAYS_INLINE void leave_ring(World *world, uint32_t slot) {
    if (is_in_large_cells(world, slot)) {
        large_cells_remove(world, slot);
        return;
    }
    Object *objects = world->objects.items;
    uint32_t *first = ring_of(world, &objects[slot]);
    if (!first)
        return;
    objects[objects[slot].previous].next = objects[slot].next;
    objects[objects[slot].next].previous = objects[slot].previous;
    if (*first == slot)
        *first = objects[slot].next == slot ? 0 : objects[slot].next;
}

static ALWAYS_INLINE void join_ring(World *world, uint32_t slot) {
    if (is_in_large_cells(world, slot)) {
        large_cells_add(world, slot);
        return;
    }
    Object *objects = world->objects.items;
    uint32_t *first = ring_of(world, &objects[slot]);
    if (!first)
        return;
    if (!*first) {
        *first = objects[slot].next = objects[slot].previous = slot;
        return;
    }
    uint32_t previous = objects[*first].previous;
    while (slot > *first && previous > slot)
        previous = objects[previous].previous;
    objects[slot].next = objects[previous].next;
    objects[slot].previous = previous;
    objects[objects[slot].next].previous = slot;
    objects[previous].next = slot;
    if (slot < *first)
        *first = slot;
}

void store_name(World *world, uint32_t slot, tw_name before, tw_name name) {
    name_map_set(&world->named, &world->catalog->pool->names, before, 0);
    name_map_set(&world->named, &world->catalog->pool->names, name, slot + 1);
}

void store_open_group(World *world, Attribute attribute, tw_name name) {
    VEC_REACH(world->groups[attribute], name);
    if (attribute == ATTR_SIDE)
        VEC_PUSH(world->sides, name);
}

void store_place(World *world, uint32_t slot, Attribute attribute, tw_value value) {
    Object *object = &world->objects.items[slot];
    world->revision++;
    world->moved |= (uint64_t)1 << slot % 64;
    leave_ring(world, slot);
    if (attribute == ATTR_AT)
        object->at = value;
    else
        object->holder = value ? slot_of(value) + 1 : 0;
    world->slot_kinds[slot].has_attributes = true;
    if (object->holder)
        world->slot_kinds[object->holder - 1].has_attributes = true;
    join_ring(world, slot);
}

void store_size(World *world, uint32_t slot, tw_name size) {
    leave_ring(world, slot);
    world->objects.items[slot].labels[ATTR_SIZE - ATTR_NAME] = size;
    bitset_put(&world->large, slot, size != 0);
    join_ring(world, slot);
}

void store_geometry(World *world) {
    const Geometry own = world->levels.count ? world->levels.items[0].geometry : world->expected;
    large_cells_clear(world);
    world->geometry = own ? own : world->catalog->geometry;
    large_cells_fill(world);
}

void store_level(World *world, uint32_t number, tw_value value) {
    const tw_extent extent = value_extent(value);
    world->revision++;
    if (extent.width) {
        GridCell *cells = mem_zeroed((size_t)extent.width * (size_t)extent.height, sizeof *cells);
        VEC_PUSH(world->levels,
                 (Level){.extent = extent, .geometry = value_geometry(value), .cells = cells});
    } else {
        large_cells_clear(world);
        level_free(&world->levels.items[number]);
        world->levels.count = number;
    }
    store_geometry(world);
}

Column *world_next_part(const World *world, uint32_t slot, uint32_t from) {
    const uint32_t mask = world->slots.items[slot].parts;
    for (; from / MASK_BITS < world->used.count; from += MASK_BITS - from % MASK_BITS) {
        uint32_t bits = (mask & world->used.items[from / MASK_BITS]) >> from % MASK_BITS;
        for (; bits; bits &= bits - 1)
            if (bitset_has(&world->columns.items[from + lowest_bit(bits)]->has, slot))
                return world->columns.items[from + lowest_bit(bits)];
    }
    return NULL;
}
