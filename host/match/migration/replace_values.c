/* Replacing values throughout a state: in its world, its queue and its history. */
#include "match/migration/convert.h"
#include "world/journal.h"
#include "world/known.h"

typedef struct Replacer {
    const Catalog *catalog;
    ValueMap map;
    const void *data;
    bool any;      /* some value has been replaced */
    Record record; /* what is to change in the world */
} Replacer;

static tw_value replaced(Replacer *r, const Field *field, tw_value old) {
    const tw_value now = r->map(r->data, field, old);
    r->any |= now != old;
    return now;
}

static void replace_in_change(Replacer *r, Change *change) {
    const Field name = {.type = TW_NAME, .refers = change_value_space(change) + 1};
    const FieldPath *path = change->op == CHANGE_FIELD ? field_path(r->catalog, change->id) : NULL;
    if (!name.refers && !path)
        return;
    const Field *field = name.refers ? &name : path->field;
    change->before = replaced(r, field, change->before);
    change->after = replaced(r, field, change->after);
}

static void replace_in_action(void *data, Action *action) {
    Replacer *r = data;
    const Schema *schema = action_schema(r->catalog, action);
    if (!schema || !schema->size)
        return;
    uint8_t *row = mem_resize(NULL, schema->size, 1);
    memcpy(row, action_args(r->catalog->pool, action, schema->size), schema->size);
    EACH (field, schema->fields)
        for (uint32_t i = 0; i < field->length; i++)
            field_store(field, row, i, replaced(r, field, field_load(field, row, i)));
    action_set_args(r->catalog->pool, action, row, schema->size);
    free(row);
}

static void gather_replacements(void *data, Changes *some) {
    Replacer *r = data;
    EACH (change, *some) {
        const tw_value old = change->after;
        replace_in_change(r, change);
        if (change->after != old)
            VEC_PUSH(r->record.changes, *change);
    }
}

bool migration_replace_values(State *state, ValueMap map, const void *data) {
    Replacer r = {.catalog = state->catalog, .map = map, .data = data};
    world_stream(&state->engine.world, gather_replacements, &r);
    record_play(&state->engine, &r.record, false, NULL);
    record_free(&r.record);
    state_each_action(state, replace_in_action, &r);
    state->engine.queue.hash = queue_hash(&state->engine.queue, state->catalog);
    EACH (record, state_history(state)->records)
        EACH (change, record->changes)
            replace_in_change(&r, change);
    return r.any;
}
