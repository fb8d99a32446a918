#include "match/migration/convert.h"

#include "world/directions.h"
#include "world/value_text.h"

void migration_begin(Migration *m, const State *state, const Catalog *to, Report *report) {
    *m = (Migration){
        .world = &state->engine.world, .from = state->catalog, .to = to, .report = report};
    engine_init_bare(&m->hooks, to, state->engine.heartbeat);
    m->hooks.world.catalog = to;
}

void migration_end(Migration *m) {
    engine_free(&m->hooks);
    arena_free(&m->arena);
}

bool migration_has_hook(const Part *old, const Part *part) {
    return part->migrate && part->revision != old->revision;
}

static Renumbering renumbering_to_content(const Migration *m) {
    return (Renumbering){m->to->pool, m->world->geometry, CONTENT_GEOMETRY};
}

tw_value migration_old_initial(const Migration *m, const Schema *schema, const Field *field,
                               uint32_t index) {
    const tw_value in_play = value_renumbered(renumbering_of_content(m->world), field,
                                              field_load(field, schema->initial, index));
    return value_renumbered(renumbering_to_content(m), field, in_play);
}

/* An old layout, with the initial values of migration_old_initial. */
static Schema old_schema(Migration *m, const Schema *schema) {
    Schema copy = *schema;
    if (!geometry_is_hex(m->world->geometry) || !schema->size)
        return copy;
    uint8_t *initial = arena_copy(&m->arena, schema->initial, schema->size);
    EACH (field, schema->fields)
        for (uint32_t i = 0; i < field->length; i++)
            field_store(field, initial, i, migration_old_initial(m, schema, field, i));
    copy.initial = initial;
    return copy;
}

/* Applying gives the whole state content's numbers for directions first, so a check does that to
 * a copy of each row. */
static const void *old_row(Migration *m, const Schema *schema, const void *row) {
    if (m->applying || !geometry_is_hex(m->world->geometry) || !schema->size)
        return row;
    void *copy = arena_copy(&m->arena, row, schema->size);
    row_renumber(renumbering_to_content(m), schema, copy);
    return copy;
}

bool migration_report_loss(Migration *m, const Decl *decl, const char *holder, const Loss *loss) {
    CLEANUP(vec_free) Text value = {0};
    value_print(&value, AS_TEXT, m->to->pool, m->world, loss->from,
                value_renumbered(renumbering_of_content(m->world), loss->from, loss->value));
    if (!loss->to)
        report_add(m->report, decl->origin,
                   "%s.%s is %s, which would be lost; keep that argument until the action has run",
                   holder, loss->from->name, text_string(&value));
    else
        report_add(m->report, decl->origin,
                   "%s.%s is %s, which would be lost in going from %s to %s; keep a type that "
                   "holds it, or %s",
                   holder, loss->from->name, text_string(&value),
                   field_type_text(&m->arena, loss->from), field_type_text(&m->arena, loss->to),
                   decl->origin.line ? "give the field a new name" : "give a `migrate` hook");
    return false;
}

const char *migration_place_text(const World *world, uint32_t slot, tw_name name, Arena *arena) {
    return arena_format(arena, "%s.%s", object_text(arena, world, handle_at(world, slot)),
                        catalog_text(world->catalog, name));
}

static const char *holder_text(Migration *m, uint32_t slot, const Part *part) {
    return migration_place_text(m->world, slot, part->decl.id, &m->arena);
}

static bool convert_part(Migration *m, const Column *column, const Schema *from, uint32_t slot,
                         const Part *part, void *row) {
    const Part *old = column->part;
    const void *before = old_row(m, from, column_row(column, slot));
    Loss loss;
    bool whole = row_convert(m->to->pool, from, before, &part->schema, row, &loss);
    if (!migration_has_hook(old, part))
        return whole || migration_report_loss(m, &part->decl, holder_text(m, slot, part), &loss);
    const tw_migration given = {sizeof given, old->revision, part->user, row};
    Frame frame = {
        .decl = &part->decl, .callback = IN_MIGRATION, .schema = &old->schema, .row = before};
    m->hooks.heartbeat->beats++;
    frame_enter(&m->hooks, &frame);
    return frame_leave(&m->hooks, &frame, part->migrate(&m->hooks.abi, &given)) == TW_OK ||
           report_add(m->report, part->decl.origin, "its hook would not migrate %s: %s",
                      holder_text(m, slot, part), text_string(&m->hooks.reason));
}

const Part *migration_changed_part(const Migration *m, const Column *column) {
    const Part *old = column->part;
    const Part *part = old ? catalog_get(m->to, TW_SPACE_PART, old->decl.id) : NULL;
    return part && (migration_has_hook(old, part) ||
                    !schema_same_layout(&old->schema, &part->schema))
               ? part
               : NULL;
}

uint8_t *migration_convert_column(Migration *m, const Column *column, const Part *part) {
    uint8_t *rows = arena_alloc(&m->arena, (size_t)column->has.count * part->schema.size);
    uint8_t *row = rows;
    const Schema from = old_schema(m, &column->part->schema);
    EACH_SLOT (slot, &column->has) {
        if (!convert_part(m, column, &from, slot, part, row) && !m->applying)
            return NULL;
        row += part->schema.size;
    }
    return rows;
}

tw_name migration_heir_path(const Migration *m, tw_name path) {
    const FieldPath *old = field_path(m->from, path);
    const Part *part = old ? catalog_get(m->to, TW_SPACE_PART, old->part->decl.id) : NULL;
    const Field *heir = part ? field_heir(&old->part->schema, old->field, &part->schema) : NULL;
    return heir ? heir->path : path;
}

/* An action's arguments cannot lie dormant, so one that is dropped is lost unless it is initial. */
static bool drops_nothing(Pool *pool, const Schema *from, const void *old, const Schema *to,
                          Loss *loss) {
    EACH (field, from->fields) {
        if (!field_heir(from, field, to) && !field_same_in_rows(pool, field, old, from->initial)) {
            *loss = (Loss){field, NULL, field_load(field, old, 0)};
            return false;
        }
    }
    return true;
}

bool migration_convert_action(Migration *m, Action *action, Loss *loss) {
    static const Schema none;
    const Schema *from = action_schema(m->from, action);
    const Schema *to = action_schema(m->to, action);
    if (from && to && schema_same_layout(from, to))
        return true;
    const Schema layout = old_schema(m, from ? from : &none);
    from = &layout;
    to = to ? to : &none;
    Pool *pool = m->to->pool;
    void *row = mem_zeroed(to->size, 1);
    const void *old = old_row(m, from, action_args(pool, action, from->size));
    bool whole = row_convert(pool, from, old, to, row, loss) &&
                 (action->op != ACT_PLAIN || drops_nothing(pool, from, old, to, loss));
    memset(&action->args, 0, sizeof action->args);
    action_set_args(pool, action, row, to->size);
    free(row);
    return whole;
}
