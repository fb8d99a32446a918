/* The parts of an object in a seat view: which it has, and what their fields hold. */
#include "turn/sealed.h"
#include "visibility/mask.h"
#include "visibility/seat_view_state.h"
#include "visibility/secret.h"

static bool holds_objects(const Field *field) {
    return (field->type == TW_LIST ? field->item_type : field->type) == TW_OBJECT;
}

static tw_list translated_list(SeatView *seat_view, tw_list list) {
    Pool *pool = engine_pool(seat_view->truth);
    tw_list seen = {0};
    for (uint32_t i = 0; i < list.count && list_items(pool, list); i++) {
        tw_object shown = seat_view_still_shown(seat_view, list_items(pool, list)[i]);
        seen = shown ? list_push(pool, seen, shown) : seen;
    }
    return seen;
}

void seat_view_translate_row(SeatView *seat_view, const Schema *schema, uint8_t *row) {
    EACH (field, schema->fields) {
        for (uint32_t i = 0; holds_objects(field) && i < field->length; i++) {
            tw_value value = field_load(field, row, i);
            field_store(field, row, i,
                        field->type == TW_LIST
                            ? tw_from_list(translated_list(seat_view, tw_to_list(value)))
                            : seat_view_still_shown(seat_view, value));
        }
    }
}

static bool names_objects(const Schema *schema) {
    EACH (field, schema->fields)
        if (holds_objects(field))
            return true;
    return false;
}

/* A mask may have much to go through, so what it made is kept while it would make the same. */
static const uint8_t *still_masked(const SeatView *seat_view, tw_object object,
                                   const Column *column) {
    if (seat_view->masks_stale || names_objects(&column->part->schema))
        return NULL;
    return world_get(&seat_view->engine.world, seat_view_shown(seat_view, object), column->id);
}

const uint8_t *seat_view_seen_row(SeatView *seat_view, tw_object object, const Column *column) {
    const Rules *rules = engine_rules(seat_view->truth);
    bool of_host = column->id == rules->turn || column->id == rules->match ||
                   column->id == rules->shared_win || column->id == rules->sealed_round;
    const uint8_t *own = world_row(&seat_view->truth->world, column, object);
    if (!own || column->id == rules->vision ||
        part_is_kept_from(&seat_view->truth->world, column->part, object, seat_view->seat) ||
        !(of_host || visibility_shows(seat_view->truth, seat_view->seat, object, column->id)))
        return NULL;
    const Mask *mask = of_host ? NULL : mask_in_force(seat_view->truth->world.catalog, column->id);
    const uint8_t *kept = mask ? still_masked(seat_view, object, column) : NULL;
    if (kept)
        return kept;
    uint8_t *row = arena_copy(&seat_view->engine.scratch, own, column->size);
    if (mask && !mask_apply(seat_view->truth, mask, seat_view->seat, object, row))
        return NULL;
    EACH (field, column->part->schema.fields)
        if (field->dormant)
            field_copy(field, row, column->part->schema.initial);
    seat_view_translate_row(seat_view, &column->part->schema, row);
    if (of_host)
        sealed_mask(seat_view->truth, seat_view->seat, column->id, row);
    if (column->id == rules->match)
        ((MatchState *)(void *)row)->seed = 0;
    return row;
}

void seat_view_show_parts(SeatView *seat_view, tw_object object, tw_object shown) {
    World *perceived = &seat_view->engine.world;
    const World *world = &seat_view->truth->world;
    const Arena mark = seat_view->engine.scratch;
    EACH_PART (column, perceived, slot_of(shown))
        if (column->id != engine_rules(seat_view->truth)->vision &&
            !world_get(world, object, column->id))
            world_remove(perceived, column, shown);
    EACH_PART (column, world, slot_of(object)) {
        const uint8_t *row = seat_view_seen_row(seat_view, object, column);
        Column *own = world_column(perceived, column->id);
        const uint8_t *old = world_row(perceived, own, shown);
        if (!row && old && column->id != engine_rules(seat_view->truth)->vision)
            world_remove(perceived, own, shown);
        else if (row && !old)
            world_add(perceived, own, shown, row);
        else if (row && memcmp(old, row, own->size) != 0)
            memcpy(world_edit(perceived, own, shown), row, own->size);
    }
    arena_rewind(&seat_view->engine.scratch, mark);
}

void seat_view_add_referrers(const World *perceived, Bitset *stale) {
    EACH (column, perceived->columns)
        if ((*column)->has.count && names_objects(&(*column)->part->schema))
            EACH_SLOT (slot, &(*column)->has)
                bitset_put(stale, slot, true);
}
