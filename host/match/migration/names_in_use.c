#include "match/migration/names_in_use.h"

#include "world/directions.h"
#include "world/journal.h"
#include "world/known.h"

typedef struct Scan {
    NamesInUse in_use;
    const State *state;
} Scan;

/* A plugin can write any number through tw_edit. */
static void note_name(Scan *scan, tw_value value) {
    if (names_has(&scan->state->catalog->pool->names, (uint64_t)value))
        bitset_put(&scan->in_use.values, (tw_name)value, true);
}

static void note_names(Scan *scan, const Field *field, tw_value value) {
    if (field->type == TW_NAME)
        note_name(scan, value);
    const tw_list list = field->item_type == TW_NAME ? tw_to_list(value) : (tw_list){0};
    const tw_value *items = list_items(scan->state->catalog->pool, list);
    for (uint32_t i = 0; items && i < list.count; i++)
        note_name(scan, items[i]);
}

/* Whether a value of the world's differs from that in a row of the catalog's. */
static bool differs(const Scan *scan, const Field *field, uint32_t index, tw_value value,
                    const void *row) {
    const Renumbering how = renumbering_of_content(&scan->state->engine.world);
    return !field_same(how.pool, field, value,
                       value_renumbered(how, field, field_load(field, row, index)));
}

static void note_value(Scan *scan, const FieldPath *path, uint32_t index, tw_value value) {
    const Field *field = path->field;
    if (index < field->length && differs(scan, field, index, value, path->part->schema.initial))
        bitset_put(&scan->in_use.fields, field->path, true);
    note_names(scan, field, value);
}

static void note_change(Scan *scan, const Change *change) {
    NamesInUse *in_use = &scan->in_use;
    const int32_t space = change_value_space(change);
    if (space >= 0) {
        Bitset *names = space == TW_SPACE_KIND ? &in_use->kinds : &in_use->terrains;
        bitset_put(names, (tw_name)change->before, true);
        bitset_put(names, (tw_name)change->after, true);
    } else if (change->op == CHANGE_PART || change->op == CHANGE_OWNED) {
        bitset_put(change->op == CHANGE_PART ? &in_use->parts : &in_use->changed, change->id, true);
    } else if (change->op == CHANGE_FIELD && change->id >= ATTR_END) {
        const FieldPath *path = field_path(scan->state->catalog, change->id);
        if (change->presence != FIELD_ARRIVES)
            note_value(scan, path, change->index, change->before);
        if (change->presence != FIELD_LEAVES)
            note_value(scan, path, change->index, change->after);
        if (change->presence == FIELD_STAYS)
            bitset_put(&in_use->changed, change->id, true);
    }
}

static void note_if_changed(Scan *scan, const Change *change) {
    const State *state = scan->state;
    const FieldPath *path = field_path(state->catalog, change->id);
    const Kind *kind =
        state_kind(state, state->catalog,
                   (tw_name)world_attribute(&state->engine.world, change->object, ATTR_KIND));
    const uint8_t *row = kind ? kind_row(kind, path->part->decl.id) : NULL;
    if (differs(scan, path->field, change->index, change->after,
                row ? row : path->part->schema.initial))
        bitset_put(&scan->in_use.changed, change->id, true);
}

static void note_world(void *data, Changes *some) {
    EACH (change, *some) {
        note_change(data, change);
        if (change->presence == FIELD_ARRIVES)
            note_if_changed(data, change);
    }
}

static void note_kind(Scan *scan, const Kind *kind) {
    const KindParts *lists[] = {&kind->parts, &kind->former};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (each, *lists[i])
            EACH (field, each->part->schema.fields)
                if (!field_same_in_rows(scan->state->catalog->pool, field, each->row,
                                        each->part->schema.initial))
                    bitset_put(&scan->in_use.fields, field->path, true);
}

static void note_action(void *data, Action *action) {
    Scan *scan = data;
    const Catalog *catalog = scan->state->catalog;
    const Schema *schema = action_schema(catalog, action);
    for (size_t i = 0; schema && i < schema->fields.count; i++) {
        const Field *field = &schema->fields.items[i];
        for (uint32_t k = 0; k < field->length; k++)
            note_names(scan, field,
                       field_load(field, action_args(catalog->pool, action, schema->size), k));
    }
}

NamesInUse names_in_use(const State *state) {
    Scan scan = {.state = state};
    world_stream(&state->engine.world, note_world, &scan);
    if (state->brought) {
        scan.state = state->brought;
        world_stream_objects(&state->brought->engine.world, note_world, &scan);
        scan.state = state;
    }
    state_each_action(state, note_action, &scan);
    EACH (record, state_history(state)->records)
        EACH (change, record->changes)
            note_change(&scan, change);
    EACH_DECL (const Decl, kind, state->catalog, TW_SPACE_KIND)
        note_kind(&scan, state_kind(state, state->catalog, kind->id));
    EACH_DECL (const Kind, terrain, state->catalog, TW_SPACE_TERRAIN)
        note_kind(&scan, terrain);
    return scan.in_use;
}

void names_in_use_free(NamesInUse *in_use) {
    Bitset *sets[] = {&in_use->parts, &in_use->fields,   &in_use->changed,
                      &in_use->kinds, &in_use->terrains, &in_use->values};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        bitset_free(sets[i]);
}
