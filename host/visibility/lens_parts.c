/* The parts of an object in a view: which it has, and what their fields hold. */
#include "turn/mask.h"
#include "turn/secret.h"
#include "visibility/lens_state.h"

static bool holds_objects(const Field *field) {
    return (field->type == TW_LIST ? field->item_type : field->type) == TW_OBJECT;
}

static tw_list translated_list(Lens *lens, tw_list list) {
    Pool *pool = engine_pool(lens->truth);
    tw_list seen = {0};
    for (uint32_t i = 0; i < list.count && list_items(pool, list); i++) {
        tw_object shown = lens_still_shown(lens, list_items(pool, list)[i]);
        seen = shown ? list_push(pool, seen, shown) : seen;
    }
    return seen;
}

void lens_translate_row(Lens *lens, const Schema *schema, uint8_t *row) {
    EACH (field, schema->fields) {
        for (uint32_t i = 0; holds_objects(field) && i < field->length; i++) {
            tw_value value = field_load(field, row, i);
            field_store(field, row, i,
                        field->type == TW_LIST
                            ? tw_from_list(translated_list(lens, tw_to_list(value)))
                            : lens_still_shown(lens, value));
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
static const uint8_t *still_masked(const Lens *lens, tw_object object, const Column *column) {
    if (lens->masks_stale || names_objects(&column->part->schema))
        return NULL;
    return world_get(&lens->view.world, lens_shown(lens, object), column->id);
}

const uint8_t *lens_seen_row(Lens *lens, tw_object object, const Column *column) {
    const Rules *rules = engine_rules(lens->truth);
    bool of_host = column->id == rules->turn || column->id == rules->match;
    const uint8_t *own = world_row(&lens->truth->world, column, object);
    if (!own || column->id == rules->vision ||
        part_is_kept_from(&lens->truth->world, column->part, object, lens->seat) ||
        !(of_host || visibility_shows(lens->truth, lens->seat, object, column->id)))
        return NULL;
    const Mask *mask = of_host ? NULL : mask_in_force(lens->truth->world.catalog, column->id);
    const uint8_t *kept = mask ? still_masked(lens, object, column) : NULL;
    if (kept)
        return kept;
    uint8_t *row = arena_copy(&lens->view.scratch, own, column->size);
    if (mask && !mask_apply(lens->truth, mask, lens->seat, object, row))
        return NULL;
    EACH (field, column->part->schema.fields)
        if (field->dormant)
            field_copy(field, row, column->part->schema.initial);
    lens_translate_row(lens, &column->part->schema, row);
    if (column->id == rules->match)
        ((MatchState *)(void *)row)->seed = 0;
    return row;
}

void lens_show_parts(Lens *lens, tw_object object, tw_object shown) {
    World *view = &lens->view.world;
    const World *world = &lens->truth->world;
    const Arena mark = lens->view.scratch;
    EACH_PART (column, view, slot_of(shown))
        if (column->id != engine_rules(lens->truth)->vision &&
            !world_get(world, object, column->id))
            world_remove(view, column, shown);
    EACH_PART (column, world, slot_of(object)) {
        const uint8_t *row = lens_seen_row(lens, object, column);
        Column *own = world_column(view, column->id);
        const uint8_t *old = world_row(view, own, shown);
        if (!row && old && column->id != engine_rules(lens->truth)->vision)
            world_remove(view, own, shown);
        else if (row && !old)
            world_add(view, own, shown, row);
        else if (row && memcmp(old, row, own->size) != 0)
            memcpy(world_edit(view, own, shown), row, own->size);
    }
    arena_rewind(&lens->view.scratch, mark);
}

void lens_add_referrers(const World *view, Bitset *stale) {
    EACH (column, view->columns)
        if ((*column)->has.count && names_objects(&(*column)->part->schema))
            EACH_SLOT (slot, &(*column)->has)
                bitset_put(stale, slot, true);
}
