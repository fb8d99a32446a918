/* Where the objects that were carried into a level stand on its map. */
#include "match/campaign.h"
#include "turn/event.h"

typedef struct Arrival {
    tw_object object;
    tw_name name;
    bool stands;        /* on the map, and not in a holder or nowhere */
    tw_object replaced; /* the object of the map that stood in for it, or 0 */
} Arrival;

typedef VEC(Arrival) Arrivals;

static void replace(World *world, Arrival *arrival, tw_object stand_in) {
    const tw_cell cell = world_where(world, stand_in);
    const tw_value facing = world_attribute(world, stand_in, ATTR_FACING);
    world_delete(world, stand_in);
    arrival->replaced = stand_in;
    if (!arrival->stands)
        return;
    world_place(world, arrival->object, ATTR_AT, tw_from_cell(cell));
    world_set(world, arrival->object, ATTR_FACING, facing);
}

/* The first of the level's own objects that is like this one, and has no name. */
static tw_object find_stand_in(const World *world, const Arrival *arrival, const Bitset *carried) {
    const Attribute alike[] = {ATTR_INSIDE, ATTR_SIDE, ATTR_SEAT};
    const tw_name kind = (tw_name)world_attribute(world, arrival->object, ATTR_KIND);
    EACH_SLOT (slot, world_group(world, ATTR_KIND, kind)) {
        const tw_object other = handle_at(world, slot);
        bool matches = !bitset_has(carried, slot) && !world_label(world, slot, ATTR_NAME) &&
                       arrival->stands == (world_attribute(world, other, ATTR_AT) != NOWHERE);
        for (size_t i = 0; matches && i < COUNT_OF(alike); i++)
            matches = world_attribute(world, other, alike[i]) ==
                      world_attribute(world, arrival->object, alike[i]);
        if (matches)
            return other;
    }
    return 0;
}

/* Where a game marks the places, a map's objects of the same kind are newcomers, and stay. */
static void replace_stand_ins(World *world, const Arrivals *arrivals, const Bitset *carried) {
    const bool marked = catalog_content(world->catalog)->campaign.arrive_at;
    EACH (arrival, *arrivals) {
        const tw_object namesake = arrival->name ? world_named(world, arrival->name) : 0;
        if (namesake && namesake != TW_GAME && !bitset_has(carried, slot_of(namesake)))
            replace(world, arrival, namesake);
        if (arrival->name && !world_named(world, arrival->name))
            world_set_label(world, arrival->object, ATTR_NAME, arrival->name);
    }
    EACH (arrival, *arrivals) {
        const tw_object stand_in = arrival->replaced || (marked && arrival->stands)
                                       ? 0
                                       : find_stand_in(world, arrival, carried);
        if (stand_in)
            replace(world, arrival, stand_in);
    }
}

static tw_object successor(const Arrivals *arrivals, tw_object object) {
    EACH (arrival, *arrivals)
        if (object && arrival->replaced == object)
            return arrival->object;
    return object;
}

static tw_value with_successors(Pool *pool, const Arrivals *arrivals, tw_list list) {
    for (uint32_t i = 0; i < list.count; i++) {
        const tw_value now = successor(arrivals, list_items(pool, list)[i]);
        if (now != list_items(pool, list)[i])
            list = list_splice(pool, list, i, 1, &now, 1);
    }
    return tw_from_list(list);
}

static void redirect_field(World *world, const Arrivals *arrivals, const Column *column,
                           const Field *field) {
    EACH_SLOT (slot, &column->has) {
        for (uint32_t i = 0; i < field->length; i++) {
            const tw_value old = field_load(field, column_row(column, slot), i);
            const tw_value now =
                field->type == TW_OBJECT
                    ? successor(arrivals, old)
                    : with_successors(world->catalog->pool, arrivals, tw_to_list(old));
            if (now != old)
                field_store(field, world_edit(world, column, handle_at(world, slot)), i, now);
        }
    }
}

/* A guard that the map has set to watch its own hero now watches the one that was carried in. */
static void redirect_references(World *world, const Arrivals *arrivals) {
    EACH (column, world->columns) {
        if (!(*column)->has.count)
            continue;
        EACH (field, (*column)->part->schema.fields)
            if (field->type == TW_OBJECT || field->item_type == TW_OBJECT)
                redirect_field(world, arrivals, *column, field);
    }
}

typedef VEC(tw_cell) Cells;

/* Those that `arrive_at` marks; or else where the others stand; or else the middle of the map. */
static Cells starting_cells(const World *world, const Arrivals *arrivals) {
    const Filter *marks = catalog_content(world->catalog)->campaign.arrive_at;
    CLEANUP(vec_free) Objects found = {0};
    Cells cells = {0};
    if (marks)
        filter_find(world, marks, 0, &found);
    EACH (mark, found)
        if (world_where(world, *mark).level >= 0)
            VEC_PUSH(cells, world_where(world, *mark));
    EACH (arrival, *arrivals)
        if (!cells.count && world_where(world, arrival->object).level >= 0)
            VEC_PUSH(cells, world_where(world, arrival->object));
    if (!cells.count && world->levels.count) {
        const tw_extent extent = world->levels.items[0].extent;
        VEC_PUSH(cells, (tw_cell){extent.width / 2, extent.height / 2, 0});
    }
    return cells;
}

void carry_place(Engine *engine, const World *brought, const Objects *copies) {
    World *world = &engine->world;
    CLEANUP(vec_free) Arrivals arrivals = {0};
    CLEANUP(bitset_free) Bitset carried = {0};
    EACH_SLOT (slot, &brought->alive) {
        if (!slot || !world_alive(world, copies->items[slot]))
            continue;
        VEC_PUSH(arrivals, (Arrival){.object = copies->items[slot],
                                     .name = world_label(brought, slot, ATTR_NAME),
                                     .stands = brought->objects.items[slot].at != NOWHERE});
        bitset_put(&carried, slot_of(copies->items[slot]), true);
    }
    replace_stand_ins(world, &arrivals, &carried);
    redirect_references(world, &arrivals);
    CLEANUP(vec_free) Cells cells = starting_cells(world, &arrivals);
    const Event *carried_in = catalog_find(world->catalog, TW_SPACE_EVENT, "carried_in");
    size_t used = 0;
    /* Each is told before the next is placed, so that of two on one cell the later has to move. */
    EACH (arrival, arrivals) {
        if (engine->failed || !world_alive(world, arrival->object))
            continue;
        if (arrival->stands && cells.count && world_where(world, arrival->object).level < 0)
            world_place(world, arrival->object, ATTR_AT,
                        tw_from_cell(cells.items[used++ % cells.count]));
        event_send_args(engine, carried_in, arrival->object, NULL, 0);
    }
}
