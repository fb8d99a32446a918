/* Kinds and terrains that content has renamed with `was`. */
#include "match/migration/kind_edits.h"
#include "world/journal.h"
#include "world/known.h"

Renames renames_between(const Catalog *from, const Catalog *to, Arena *arena) {
    static const tw_space spaces[] = {TW_SPACE_KIND, TW_SPACE_TERRAIN};
    Renames renames = {0};
    for (const tw_space *space = spaces; space < spaces + COUNT_OF(spaces); space++)
        EACH_DECL (const Kind, kind, to, *space)
            EACH (old, kind->was)
                /* Once a match has the new name, the old one is free for something else. */
                if (!catalog_get(to, *space, *old) || !catalog_get(from, *space, kind->decl.id))
                    VEC_PUSH_IN(arena, renames, (Rename){*space, *old, kind->decl.id});
    return renames;
}

tw_name renamed(const Renames *renames, tw_space space, tw_name name) {
    EACH (rename, *renames)
        if (rename->space == space && rename->old == name)
            return rename->now;
    return name;
}

typedef struct Renaming {
    const Renames *renames;
    const Catalog *catalog;
    bool any;      /* something has been renamed */
    Record record; /* what is to change in the world */
} Renaming;

static tw_value new_name(Renaming *r, int32_t space, tw_value old) {
    const tw_name now = renamed(r->renames, (tw_space)space, (tw_name)old);
    r->any |= now != old;
    return now;
}

static void rename_in_change(Renaming *r, Change *change) {
    int32_t space = change_value_space(change);
    if (space < 0 && change->op == CHANGE_FIELD)
        space = field_path(r->catalog, change->id)->field->refers - 1;
    if (space >= 0) {
        change->before = new_name(r, space, change->before);
        change->after = new_name(r, space, change->after);
    }
}

static void rename_in_action(void *data, Action *action) {
    Renaming *r = data;
    const Schema *schema = action_schema(r->catalog, action);
    if (!schema || !schema->size)
        return;
    uint8_t *row = mem_resize(NULL, schema->size, 1);
    memcpy(row, action_args(r->catalog->pool, action, schema->size), schema->size);
    EACH (field, schema->fields)
        for (uint32_t i = 0; field->refers && i < field->length; i++)
            field_store(field, row, i, new_name(r, field->refers - 1, field_load(field, row, i)));
    action_set_args(r->catalog->pool, action, row, schema->size);
    free(row);
}

static void gather_renames(void *data, Changes *some) {
    Renaming *r = data;
    EACH (change, *some) {
        const tw_value old = change->after;
        rename_in_change(r, change);
        if (change->after != old)
            VEC_PUSH(r->record.changes, *change);
    }
}

void renames_apply(const Renames *renames, State *state) {
    if (!renames->count)
        return;
    Renaming r = {.renames = renames, .catalog = state->catalog};
    world_stream(&state->engine.world, gather_renames, &r);
    record_play(&state->engine, &r.record, false, NULL);
    record_free(&r.record);
    state_each_action(state, rename_in_action, &r);
    state->engine.queue.hash = queue_hash(&state->engine.queue, state->catalog);
    EACH (record, state_history(state)->records)
        EACH (change, record->changes)
            rename_in_change(&r, change);
    state->needs_snapshot |= r.any;
}
