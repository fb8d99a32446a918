#include "match/migrate.h"

#include "turn/ability.h"
#include "turn/processor.h"
#include "world/convert.h"
#include "world/journal.h"
#include "world/schema_build.h"

typedef struct Migration {
    const World *world;
    const Catalog *from, *to;
    Engine hooks; /* a context for plugins' hooks, with no world */
    Arena arena;
    Report *report;
    bool decided; /* it is too late for a hook to refuse */
} Migration;

static void migration_begin(Migration *m, const State *state, const Catalog *to, Report *report) {
    *m = (Migration){
        .world = &state->engine.world, .from = state->catalog, .to = to, .report = report};
    engine_init(&m->hooks, NULL, &content_tables, state->engine.pulse);
    m->hooks.world.catalog = to;
}

static void migration_end(Migration *m) {
    engine_free(&m->hooks);
    arena_free(&m->arena);
}

static bool has_hook(const Part *old, const Part *part) {
    return part->migrate && part->revision != old->revision;
}

static bool report_loss(Migration *m, const Decl *decl, const char *holder, const Loss *loss) {
    Text value = {0};
    value_print(&value, AS_TEXT, m->to->pool, m->world, loss->from, loss->value);
    report_add(
        m->report, decl->origin,
        "%s.%s is %s, which would be lost in going from %s to %s; keep a type that holds it, "
        "or give a `migrate` hook",
        holder, loss->from->name, text_string(&value), field_type_text(&m->arena, loss->from),
        field_type_text(&m->arena, loss->to));
    VEC_FREE(value);
    return false;
}

static const char *holder_text(Migration *m, tw_object object, const Part *part) {
    Text text = {0};
    object_print(&text, m->world, object);
    const char *holder = arena_format(&m->arena, "%s.%s", text_string(&text), part->decl.name);
    VEC_FREE(text);
    return holder;
}

static bool convert_part(Migration *m, const Column *column, uint32_t slot, const Part *part,
                         void *row) {
    const Part *old = column->part;
    const uint8_t *old_row = column_row(column, slot);
    Loss loss;
    bool whole = row_convert(m->to->pool, &old->schema, old_row, &part->schema, row, &loss);
    if (!has_hook(old, part))
        return whole ||
               report_loss(m, &part->decl, holder_text(m, handle_at(m->world, slot), part), &loss);
    const tw_migration given = {sizeof given, old->revision, part->user, row};
    Frame frame = {
        .decl = &part->decl, .callback = IN_MIGRATION, .schema = &old->schema, .row = old_row};
    m->hooks.pulse->beats++;
    frame_enter(&m->hooks, &frame);
    return frame_leave(&m->hooks, &frame, part->migrate(&m->hooks.abi, &given)) == TW_OK ||
           report_add(m->report, part->decl.origin, "its hook would not migrate %s: %s",
                      holder_text(m, handle_at(m->world, slot), part),
                      text_string(&m->hooks.reason));
}

static const Part *changed_part(const Migration *m, const Column *column) {
    const Part *old = column->part;
    const Part *part = old ? catalog_get(m->to, TW_SPACE_PART, old->decl.id) : NULL;
    return part && (has_hook(old, part) || !schema_same_layout(&old->schema, &part->schema)) ? part
                                                                                             : NULL;
}

/* The column's rows in the new layout, in slot order; null if one cannot be made. */
static uint8_t *convert_column(Migration *m, const Column *column, const Part *part) {
    uint8_t *rows = arena_alloc(&m->arena, (size_t)column->has.count * part->schema.size);
    uint8_t *row = rows;
    EACH_SLOT (slot, &column->has) {
        if (!convert_part(m, column, slot, part, row) && !m->decided)
            return NULL;
        row += part->schema.size;
    }
    return rows;
}

static bool convert_action(Migration *m, Action *action, Loss *loss) {
    static const Schema none;
    const Schema *from = action_schema(m->from, action);
    const Schema *to = action_schema(m->to, action);
    if (from && to && schema_same_layout(from, to))
        return true;
    from = from ? from : &none;
    to = to ? to : &none;
    Pool *pool = m->to->pool;
    void *row = mem_zeroed(to->size, 1);
    bool whole = row_convert(pool, from, action_args(pool, action, from->size), to, row, loss);
    memset(&action->args, 0, sizeof action->args);
    action_set_args(pool, action, row, to->size);
    free(row);
    return whole;
}

static tw_status do_nothing(tw_ctx *tw, const tw_act *act) {
    (void)tw;
    (void)act;
    return TW_OK;
}

static void keep_dormant(const Catalog *from, Catalog *to) {
    to->origin = NO_ORIGIN;
    EACH_DECL (const Part, old, from, TW_SPACE_PART)
        if (part_is_stored(old) && !catalog_get(to, TW_SPACE_PART, old->decl.id))
            part_declare_dormant(to, old);
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        EACH_DECL (const Decl, old, from, action_spaces[i].space) {
            const Action action = {.op = action_spaces[i].op & 0xfU, .type = old->id};
            if (action_schema(to, &action))
                continue;
            ActionType *type = catalog_insert(to, action_spaces[i].gone, old->name, sizeof *type);
            type->args = schema_copy(&to->arena, action_schema(from, &action));
            type->run = do_nothing;
        }
    }
}

static bool is_in_use(const World *world, const Column *column, const Field *field) {
    EACH_SLOT (slot, &column->has)
        for (uint32_t i = 0; i < field->length; i++)
            if (!field_same(world->catalog->pool, field,
                            field_load(field, column_row(column, slot), i),
                            field_load(field, column->part->schema.initial, i)))
                return true;
    return false;
}

bool migrate_is_lossless(const State *state, const Catalog *catalog, Report *report) {
    const World *world = &state->engine.world;
    EACH (column, world->columns) {
        const Part *old = (*column)->has.count ? (*column)->part : NULL;
        const Part *part = old ? catalog_get(catalog, TW_SPACE_PART, old->decl.id) : NULL;
        if (!part)
            continue;
        if (part->revision < old->revision)
            return report_add(report, part->decl.origin,
                              "the part '%s' would go back to revision %u; use a later build",
                              part->decl.name, part->revision);
        EACH (field, old->schema.fields)
            if (!field_heir(&old->schema, field, &part->schema) && is_in_use(world, *column, field))
                return report_add(report, part->decl.origin,
                                  "%s.%s would be lost; use a build that has it", part->decl.name,
                                  field->name);
    }
    return true;
}

bool migrate_check(const State *state, Catalog *catalog, Report *report) {
    size_t errors = report->count;
    keep_dormant(state->catalog, catalog);
    Migration m;
    migration_begin(&m, state, catalog, report);
    EACH (each, m.world->columns) {
        const Column *column = *each;
        const Part *part =
            column->has.count ? catalog_get(catalog, TW_SPACE_PART, column->part->decl.id) : NULL;
        if (part && !part_is_stored(part))
            report_add(
                report, part->decl.origin,
                "objects have the part '%s', which has become an interface; give that another name",
                part->decl.name);
        else if (part && changed_part(&m, column))
            convert_column(&m, column, part);
    }
    for (size_t i = 0; i < queue_count(&state->engine.queue); i++) {
        Action action = *queue_at(&state->engine.queue, i);
        const Decl *type = catalog_get(catalog, TW_SPACE_ACTION, action.type);
        Loss loss;
        if (!convert_action(&m, &action, &loss))
            report_loss(
                &m, type ? type : &(const Decl){0},
                arena_format(&m.arena, "the waiting action %s", catalog_text(catalog, action.type)),
                &loss);
    }
    migration_end(&m);
    return report->count == errors;
}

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
            whole &= convert_action(m, action, &loss) || lists[i] == &record->steps;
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
        const Part *part = changed_part(&m, column);
        if (!part)
            continue;
        rows[i] = convert_column(&m, column, part);
        parts = true;
        history &= !has_hook(column->part, part) && part_is_stored(part);
    }
    bool actions = actions_differ(m.from, m.to) || actions_differ(m.to, m.from);
    Loss loss;
    for (size_t i = 0; actions && i < queue_count(&engine->queue); i++)
        convert_action(&m, queue_at(&engine->queue, i), &loss);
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
