/* The objects of a view: who comes and goes, and where they are. */
#include "base/hash.h"
#include "visibility/lens_state.h"

static tw_object shown_at(const Lens *lens, uint32_t slot) {
    return slot < lens->shown.count ? lens->shown.items[slot] : 0;
}

void lens_touch(Lens *lens, uint32_t slot) {
    const World *world = &lens->truth->world;
    bool was_seen = shown_at(lens, slot) != 0;
    bool seen = bitset_has(lens->outlook ? &lens->outlook->objects : &world->alive, slot);
    if ((!was_seen && !seen) || bitset_has(&lens->objects, slot))
        return;
    bitset_put(&lens->objects, slot, true);
    EACH_IN_RING (item, world, was_seen != seen ? world->objects.items[slot].contents : 0)
        lens_touch(lens, item);
}

void lens_touch_contents(Lens *lens, uint32_t slot) {
    const World *world = &lens->truth->world;
    EACH_IN_RING (item, world, world->objects.items[slot].contents) {
        lens_touch(lens, item);
        lens_touch_contents(lens, item);
    }
}

void lens_touch_masked(Lens *lens) {
    const World *world = &lens->truth->world;
    EACH_DECL (const Decl, mask, world->catalog, SPACE_MASK) {
        const Column *column = world_column(world, mask->id);
        if (column)
            EACH_SLOT (slot, &column->has)
                lens_touch(lens, slot);
    }
}

static tw_object shown_holder(const Lens *lens, tw_object object) {
    return lens_still_shown(lens, world_attribute(&lens->truth->world, object, ATTR_INSIDE));
}

/* One whose holder is unseen lies where that is. */
static void show_attributes(Lens *lens, tw_object object, tw_object shown) {
    World *view = &lens->view.world;
    const World *world = &lens->truth->world;
    tw_object namesake = world_named(view, world_label(world, slot_of(object), ATTR_NAME));
    if (namesake && namesake != shown)
        world_set(view, namesake, ATTR_NAME, 0);
    for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
        world_set(view, shown, attribute, world_attribute(world, object, attribute));
    if (shown_holder(lens, object))
        world_set(view, shown, ATTR_INSIDE, shown_holder(lens, object));
    else
        world_set(view, shown, ATTR_AT, tw_from_cell(world_where(world, object)));
}

/* What it holds is set free, to be placed or removed in its own turn. */
void lens_remove(Lens *lens, tw_object shown) {
    World *view = &lens->view.world;
    if (!world_alive(view, shown))
        return;
    tw_object object = lens_real(lens, shown);
    if (object && lens->shown.items[slot_of(object)] == shown)
        lens->shown.items[slot_of(object)] = 0;
    if (object)
        lens->real.items[slot_of(shown)] = 0;
    for (uint32_t item; (item = view->objects.items[slot_of(shown)].contents);)
        world_set(view, handle_at(view, item), ATTR_INSIDE, 0);
    world_delete(view, shown);
}

/* With true ids, a landmark or an earlier object of the slot may have to make way. */
static tw_object take_slot(Lens *lens, tw_object object) {
    World *view = &lens->view.world;
    if (!lens->true_ids)
        return world_spawn(view, NULL);
    if (bitset_has(&view->alive, slot_of(object))) {
        tw_object old = handle_at(view, slot_of(object));
        VEC_PUSH(lens->cells, world_attribute(view, old, ATTR_AT));
        lens_remove(lens, old);
    }
    world_set_life(view, slot_of(object), (uint32_t)(object >> 32));
    return object;
}

/* Those that come into sight together get their ids by where they are and how they look, and those
 * that are alike in both by lot: the order in which they were made may be a secret. */
typedef struct Arrival {
    tw_value holder, cell;
    uint64_t looks, lot;
    tw_object object;
} Arrival;

/* No seat knows it, and it is another after each roll, as of a shuffle, and each arrival. */
static uint64_t key_of_lots(const Lens *lens) {
    const World *world = &lens->truth->world;
    uint64_t key = hash_pair(lens->arrivals, engine_match(lens->truth)->seed, 0);
    EACH_PART (column, world, slot_of(TW_GAME))
        if (column->part->sort == PART_DICE)
            key += schema_hash_row(engine_pool(lens->truth), &column->part->schema,
                                   world_row(world, column, TW_GAME));
    return key;
}

static Arrival arrival_of(Lens *lens, tw_object object) {
    const World *world = &lens->truth->world;
    Pool *pool = engine_pool(lens->truth);
    const Arena mark = lens->view.scratch;
    uint64_t looks = (uint64_t)world_attribute(world, object, ATTR_FACING);
    for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
        if (attribute != ATTR_FACING)
            looks = hash_pair(
                looks, value_hash(pool, TW_NAME, 0, world_attribute(world, object, attribute)), 0);
    EACH_PART (column, world, slot_of(object)) {
        const uint8_t *row = lens_seen_row(lens, object, column);
        if (row)
            looks += hash_pair(value_hash(pool, TW_NAME, 0, column->id),
                               schema_hash_row(pool, &column->part->schema, row), 0);
    }
    arena_rewind(&lens->view.scratch, mark);
    return (Arrival){shown_holder(lens, object), tw_from_cell(world_where(world, object)), looks, 0,
                     object};
}

static int by_place_and_looks(const void *first, const void *second) {
    const Arrival *a = first;
    const Arrival *b = second;
    int order = COMPARE(a->holder, b->holder);
    order = order ? order : COMPARE(a->cell, b->cell);
    order = order ? order : COMPARE(a->looks, b->looks);
    order = order ? order : COMPARE(a->lot, b->lot);
    return order ? order : COMPARE(a->object, b->object);
}

/* Gives ids to those whose holder has one or is unseen, and returns whether there were any. */
static bool admit_wave(Lens *lens) {
    const World *world = &lens->truth->world;
    VEC(Arrival) wave = {0};
    EACH_SLOT (slot, &lens->objects) {
        tw_object object = handle_at(world, slot);
        tw_object holder = world_attribute(world, object, ATTR_INSIDE);
        if (lens_sees(lens, object) && !lens_shown(lens, object) &&
            (!lens_sees(lens, holder) || lens_shown(lens, holder)))
            VEC_PUSH(wave, arrival_of(lens, object));
    }
    const uint64_t key = wave.count > 1 ? key_of_lots(lens) : 0;
    EACH (arrival, wave)
        arrival->lot = hash_pair(key, (uint64_t)arrival->object, 0);
    lens->arrivals += wave.count;
    VEC_SORT(wave, by_place_and_looks);
    EACH (arrival, wave) {
        tw_object shown = take_slot(lens, arrival->object);
        VEC_REACH(lens->shown, slot_of(arrival->object));
        VEC_REACH(lens->real, slot_of(shown));
        lens->shown.items[slot_of(arrival->object)] = shown;
        lens->real.items[slot_of(shown)] = arrival->object;
    }
    free(wave.items);
    return wave.count > 0;
}

static int by_slot(const void *a, const void *b) {
    return COMPARE(slot_of(*(const tw_object *)a), slot_of(*(const tw_object *)b));
}

void lens_show_objects(Lens *lens) {
    World *view = &lens->view.world;
    EACH_SLOT (slot, &lens->objects)
        if (shown_at(lens, slot) && !lens_sees(lens, lens_real(lens, shown_at(lens, slot))))
            VEC_PUSH(lens->leaving, shown_at(lens, slot));
    VEC_SORT(lens->leaving, by_slot);
    bool others = lens->leaving.count > 0;
    while (admit_wave(lens))
        others = true;
    Bitset *stale = &lens->stale;
    EACH_SLOT (slot, &lens->objects) {
        if (lens_still_shown(lens, handle_at(&lens->truth->world, slot)))
            bitset_put(stale, slot_of(shown_at(lens, slot)), true);
        bitset_put(&lens->objects, slot, false);
    }
    if (others)
        lens_add_referrers(view, stale);
    /* All let go before any takes hold, lest two hold each other on the way. */
    EACH_SLOT (slot, stale) {
        tw_object shown = handle_at(view, slot);
        if (!lens_sees(lens, lens_real(lens, shown)))
            bitset_put(stale, slot, false);
        else if (world_attribute(view, shown, ATTR_INSIDE) !=
                 shown_holder(lens, lens_real(lens, shown)))
            world_set(view, shown, ATTR_INSIDE, 0);
    }
    EACH_SLOT (slot, stale) {
        show_attributes(lens, lens->real.items[slot], handle_at(view, slot));
        lens_show_parts(lens, lens->real.items[slot], handle_at(view, slot));
        bitset_put(stale, slot, false);
    }
}
