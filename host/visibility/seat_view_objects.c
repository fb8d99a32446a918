/* The objects of a seat view: who comes and goes, and where they are. */
#include "base/hash.h"
#include "visibility/mask.h"
#include "visibility/seat_view_state.h"

static tw_object shown_at(const SeatView *seat_view, uint32_t slot) {
    return slot < seat_view->shown.count ? seat_view->shown.items[slot] : 0;
}

void seat_view_touch(SeatView *seat_view, uint32_t slot) {
    const World *world = &seat_view->truth->world;
    bool was_seen = shown_at(seat_view, slot) != 0;
    bool seen =
        bitset_has(seat_view->visible_set ? &seat_view->visible_set->objects : &world->alive, slot);
    if ((!was_seen && !seen) || bitset_has(&seat_view->objects, slot))
        return;
    bitset_put(&seat_view->objects, slot, true);
    EACH_IN_RING (item, world, was_seen != seen ? world->objects.items[slot].contents : 0)
        seat_view_touch(seat_view, item);
}

void seat_view_touch_contents(SeatView *seat_view, uint32_t slot) {
    const World *world = &seat_view->truth->world;
    EACH_IN_RING (item, world, world->objects.items[slot].contents) {
        seat_view_touch(seat_view, item);
        seat_view_touch_contents(seat_view, item);
    }
}

void seat_view_touch_masked(SeatView *seat_view) {
    const World *world = &seat_view->truth->world;
    EACH_DECL (const Decl, mask, world->catalog, SPACE_MASK) {
        const Column *column = world_column(world, mask->id);
        if (column)
            EACH_SLOT (slot, &column->has)
                seat_view_touch(seat_view, slot);
    }
}

static tw_object shown_holder(const SeatView *seat_view, tw_object object) {
    return seat_view_still_shown(seat_view,
                                 world_attribute(&seat_view->truth->world, object, ATTR_INSIDE));
}

/* An object whose holder is unseen is put on the holder's cell. */
static void show_attributes(SeatView *seat_view, tw_object object, tw_object shown) {
    World *perceived = &seat_view->engine.world;
    const World *world = &seat_view->truth->world;
    tw_object namesake = world_named(perceived, world_label(world, slot_of(object), ATTR_NAME));
    if (namesake && namesake != shown)
        world_set(perceived, namesake, ATTR_NAME, 0);
    for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
        if (world_label(perceived, slot_of(shown), attribute) !=
            world_label(world, slot_of(object), attribute))
            world_set_label(perceived, shown, attribute,
                            world_label(world, slot_of(object), attribute));
    if (shown_holder(seat_view, object))
        world_set(perceived, shown, ATTR_INSIDE, shown_holder(seat_view, object));
    else
        world_set(perceived, shown, ATTR_AT, tw_from_cell(world_where(world, object)));
}

/* What it holds is set free, to be placed or removed in its own turn. */
void seat_view_remove(SeatView *seat_view, tw_object shown) {
    World *perceived = &seat_view->engine.world;
    if (!world_alive(perceived, shown))
        return;
    tw_object object = seat_view_real(seat_view, shown);
    if (object && seat_view->shown.items[slot_of(object)] == shown)
        seat_view->shown.items[slot_of(object)] = 0;
    if (object)
        seat_view->real.items[slot_of(shown)] = 0;
    for (uint32_t item; (item = perceived->objects.items[slot_of(shown)].contents);)
        world_set(perceived, handle_at(perceived, item), ATTR_INSIDE, 0);
    world_delete(perceived, shown);
}

/* With true ids, a landmark or an earlier object of the slot may have to make way. */
static tw_object take_slot(SeatView *seat_view, tw_object object) {
    World *perceived = &seat_view->engine.world;
    if (!seat_view->true_ids)
        return world_spawn(perceived, NULL);
    if (bitset_has(&perceived->alive, slot_of(object))) {
        tw_object old = handle_at(perceived, slot_of(object));
        VEC_PUSH(seat_view->cells, world_attribute(perceived, old, ATTR_AT));
        seat_view_remove(seat_view, old);
    }
    world_set_life(perceived, slot_of(object), (uint32_t)(object >> 32));
    return object;
}

/* Those that come into sight together get their ids by where they are and their appearance, and
 * those that are alike in both at random: the order in which they were made may be a secret. */
typedef struct Arrival {
    tw_value holder, cell;
    uint64_t appearance, tiebreak;
    tw_object object;
} Arrival;

/* No seat knows this key. It changes with each arrival and each roll, such as a shuffle's. */
static uint64_t tiebreak_key(const SeatView *seat_view) {
    const World *world = &seat_view->truth->world;
    uint64_t key = hash_pair(seat_view->arrivals, engine_match(seat_view->truth)->seed, 0);
    EACH_PART (column, world, slot_of(TW_GAME))
        if (column->part->sort == PART_DICE)
            key += schema_hash_row(engine_pool(seat_view->truth), &column->part->schema,
                                   world_row(world, column, TW_GAME));
    return key;
}

static Arrival arrival_of(SeatView *seat_view, tw_object object) {
    const World *world = &seat_view->truth->world;
    Pool *pool = engine_pool(seat_view->truth);
    const Arena mark = seat_view->engine.scratch;
    uint64_t appearance = (uint64_t)world_attribute(world, object, ATTR_FACING);
    /* As in the state's hash, having no size counts for nothing. */
    for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
        if (attribute != ATTR_FACING && (attribute != ATTR_SIZE || world_size(world, object)))
            appearance = hash_pair(
                appearance, value_hash(pool, TW_NAME, 0, world_attribute(world, object, attribute)),
                0);
    EACH_PART (column, world, slot_of(object)) {
        const uint8_t *row = seat_view_seen_row(seat_view, object, column);
        if (row)
            appearance += hash_pair(value_hash(pool, TW_NAME, 0, column->id),
                                    schema_hash_row(pool, &column->part->schema, row), 0);
    }
    arena_rewind(&seat_view->engine.scratch, mark);
    return (Arrival){shown_holder(seat_view, object), tw_from_cell(world_where(world, object)),
                     appearance, 0, object};
}

static int by_place_and_appearance(const void *first, const void *second) {
    const Arrival *a = first;
    const Arrival *b = second;
    int order = COMPARE(a->holder, b->holder);
    order = order ? order : COMPARE(a->cell, b->cell);
    order = order ? order : COMPARE(a->appearance, b->appearance);
    order = order ? order : COMPARE(a->tiebreak, b->tiebreak);
    return order ? order : COMPARE(a->object, b->object);
}

/* Gives ids to those whose holder has one or is unseen, and returns whether there were any. */
static bool assign_next_ids(SeatView *seat_view) {
    const World *world = &seat_view->truth->world;
    VEC(Arrival) arrivals = {0};
    EACH_SLOT (slot, &seat_view->objects) {
        tw_object object = handle_at(world, slot);
        tw_object holder = world_attribute(world, object, ATTR_INSIDE);
        if (seat_view_sees(seat_view, object) && !seat_view_shown(seat_view, object) &&
            (!seat_view_sees(seat_view, holder) || seat_view_shown(seat_view, holder)))
            VEC_PUSH(arrivals, arrival_of(seat_view, object));
    }
    const uint64_t key = arrivals.count > 1 ? tiebreak_key(seat_view) : 0;
    EACH (arrival, arrivals)
        arrival->tiebreak = hash_pair(key, (uint64_t)arrival->object, 0);
    seat_view->arrivals += arrivals.count;
    VEC_SORT(arrivals, by_place_and_appearance);
    EACH (arrival, arrivals) {
        tw_object shown = take_slot(seat_view, arrival->object);
        VEC_REACH(seat_view->shown, slot_of(arrival->object));
        VEC_REACH(seat_view->real, slot_of(shown));
        seat_view->shown.items[slot_of(arrival->object)] = shown;
        seat_view->real.items[slot_of(shown)] = arrival->object;
    }
    free(arrivals.items);
    return arrivals.count > 0;
}

/* What an object holds is hidden and shown with it. */
static void update_masked(SeatView *seat_view, uint32_t slot) {
    const World *world = &seat_view->truth->world;
    const bool masked =
        mask_hides_object(seat_view->truth, seat_view->seat, handle_at(world, slot));
    if (masked == bitset_has(&seat_view->masked, slot))
        return;
    bitset_put(&seat_view->masked, slot, masked);
    bitset_put(&seat_view->objects, slot, true);
    EACH_IN_RING (item, world, world->objects.items[slot].contents)
        update_masked(seat_view, item);
}

void seat_view_show_objects(SeatView *seat_view) {
    World *perceived = &seat_view->engine.world;
    if (seat_view->truth->world.masks_objects)
        EACH_SLOT (slot, &seat_view->objects)
            update_masked(seat_view, slot);
    EACH_SLOT (slot, &seat_view->objects)
        if (shown_at(seat_view, slot) &&
            !seat_view_sees(seat_view, seat_view_real(seat_view, shown_at(seat_view, slot))))
            VEC_PUSH(seat_view->leaving, shown_at(seat_view, slot));
    VEC_SORT(seat_view->leaving, objects_by_slot);
    bool others = seat_view->leaving.count > 0;
    while (assign_next_ids(seat_view))
        others = true;
    Bitset *stale = &seat_view->stale;
    EACH_SLOT (slot, &seat_view->objects) {
        if (seat_view_still_shown(seat_view, handle_at(&seat_view->truth->world, slot)))
            bitset_put(stale, slot_of(shown_at(seat_view, slot)), true);
        bitset_put(&seat_view->objects, slot, false);
    }
    if (others)
        seat_view_add_referrers(perceived, stale);
    /* Take objects out of their old holders first, or two could briefly be inside each other. */
    EACH_SLOT (slot, stale) {
        tw_object shown = handle_at(perceived, slot);
        if (!seat_view_sees(seat_view, seat_view_real(seat_view, shown)))
            bitset_put(stale, slot, false);
        else if (world_attribute(perceived, shown, ATTR_INSIDE) !=
                 shown_holder(seat_view, seat_view_real(seat_view, shown)))
            world_set(perceived, shown, ATTR_INSIDE, 0);
    }
    EACH_SLOT (slot, stale) {
        show_attributes(seat_view, seat_view->real.items[slot], handle_at(perceived, slot));
        seat_view_show_parts(seat_view, seat_view->real.items[slot], handle_at(perceived, slot));
        bitset_put(stale, slot, false);
    }
}
