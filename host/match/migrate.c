/* Moving the state and its undo history to another catalog. */
#include "match/migrate.h"

#include "match/migration.h"
#include "world/journal.h"
#include "world/schema_build.h"

/* Whether any sort of action has other arguments now, or has come or gone. */
static bool actions_differ(const Catalog *a, const Catalog *b) {
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        EACH_DECL (const Decl, decl, a, action_spaces[i].space) {
            const Action action = {.op = action_spaces[i].op & 0xfU, .type = decl->id};
            const Schema *other = action_schema(b, &action);
            if (!other || !schema_same_layout(action_schema(a, &action), other))
                return true;
        }
    }
    return false;
}

static bool convert_recorded_actions(Migration *m, Record *record) {
    const Actions *lists[] = {&record->steps, &record->queue.taken, &record->queue.front,
                              &record->queue.back};
    bool whole = true;
    Loss loss;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (action, *lists[i])
            whole &= migration_convert_action(m, action, &loss) || lists[i] == &record->steps;
    return whole;
}

/* Only the changes of parts that have new `rows` need converting. */
static bool convert_changes(Migration *m, Changes *changes, uint8_t *const *rows) {
    size_t kept = 0;
    bool whole = true;
    for (size_t i = 0; i < changes->count; i++) {
        Change change = changes->items[i];
        const FieldPath *old = change.op == CHANGE_FIELD ? field_path(m->from, change.id) : NULL;
        const Column *column = old ? world_column(m->world, old->part->decl.id) : NULL;
        if (column && rows[column->bit]) {
            const Part *part = catalog_get(m->to, TW_SPACE_PART, column->id);
            const Field *heir = field_heir(&old->part->schema, old->field, &part->schema);
            if (!heir || change.index >= heir->length)
                continue;
            change.id = heir->path;
            whole &= value_convert(m->to->pool, old->field, heir, &change.before) &&
                     value_convert(m->to->pool, old->field, heir, &change.after);
        }
        changes->items[kept++] = change;
    }
    changes->count = kept;
    return whole;
}

static void refill_column(Column *column, const uint8_t *rows) {
    EACH_SLOT (slot, &column->has) {
        if (column->size)
            memcpy(column_claim(column, slot), rows, column->size);
        rows += column->size;
    }
    column_tidy(column);
}

bool migrate_apply(State *state, Catalog *catalog) {
    Engine *engine = &state->engine;
    Report ignored = {0};
    Migration m;
    migration_begin(&m, state, catalog, &ignored);
    m.decided = true;
    size_t count = engine->world.columns.count;
    uint8_t **rows = arena_alloc(&m.arena, count * sizeof *rows);
    bool parts = false;
    bool history = true;
    for (size_t i = 0; i < count; i++) {
        const Column *column = engine->world.columns.items[i];
        const Part *part = migration_changed_part(&m, column);
        if (!part)
            continue;
        rows[i] = migration_convert_column(&m, column, part);
        parts = true;
        history &= !migration_has_hook(column->part, part) && part_is_stored(part);
    }
    bool actions = actions_differ(m.from, m.to) || actions_differ(m.to, m.from);
    Loss loss;
    for (size_t i = 0; actions && i < queue_count(&engine->queue); i++)
        migration_convert_action(&m, queue_at(&engine->queue, i), &loss);
    EACH (record, state->history.records)
        history = history && (!parts || convert_changes(&m, &record->changes, rows)) &&
                  (!actions || convert_recorded_actions(&m, record));
    history |= !history_undoable(&state->history) && !history_redoable(&state->history);
    if (!history)
        history_clear(&state->history);
    else if (parts)
        history_reweigh(&state->history, catalog);

    for (size_t i = 0; i < count; i++) {
        if (rows[i]) {
            engine->world_hash -= column_hash(&engine->world, engine->world.columns.items[i]);
            column_drop_rows(engine->world.columns.items[i]);
        }
    }
    world_bind(&engine->world, catalog);
    for (size_t i = 0; i < count; i++) {
        if (rows[i]) {
            refill_column(engine->world.columns.items[i], rows[i]);
            engine->world_hash += column_hash(&engine->world, engine->world.columns.items[i]);
        }
    }
    engine->queue.hash = queue_hash(&engine->queue, catalog);

    Catalog *old = state->catalog;
    state->catalog = catalog;
    follow_kinds(state, old);
    migration_end(&m);
    report_free(&ignored);
    catalog_free(old);
    return history;
}
