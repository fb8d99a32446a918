/* Moving the state to another catalog: first its layouts, then its kinds, then their names. */
#include "match/migration/migrate.h"

#include "match/migration/convert.h"
#include "match/migration/kind_edits.h"
#include "turn/run.h"
#include "world/directions.h"
#include "world/journal.h"

static void refill_column(Column *column, const uint8_t *rows) {
    EACH_SLOT (slot, &column->has) {
        if (column->size)
            memcpy(column_claim(column, slot), rows, column->size);
        rows += column->size;
    }
    column_compact(column);
}

static void move_columns(Migration *m, Engine *engine) {
    World *world = &engine->world;
    const size_t count = world->columns.count;
    uint8_t **rows = arena_alloc(&m->arena, count * sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        const Part *part = migration_changed_part(m, world->columns.items[i]);
        rows[i] = part ? migration_convert_column(m, world->columns.items[i], part) : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (rows[i]) {
            engine->world_hash -= column_hash(world, world->columns.items[i]);
            column_drop_rows(world->columns.items[i]);
        }
    }
    engine_bind(engine, m->to);
    for (size_t i = 0; i < count; i++) {
        if (rows[i]) {
            refill_column(world->columns.items[i], rows[i]);
            engine->world_hash += column_hash(world, world->columns.items[i]);
        }
    }
}

/* Whether a layout has a field of directions that another lacks, or has with another type. */
static bool has_own_directions(const Schema *schema, const Schema *other) {
    EACH (field, schema->fields) {
        const Field *twin = schema_field(other, field->name);
        if ((field->type == TW_DIRECTION || field->item_type == TW_DIRECTION) &&
            (!twin || twin->type != field->type || twin->item_type != field->item_type ||
             twin->length != field->length))
            return true;
    }
    return false;
}

static bool directions_differ(const Schema *a, const Schema *b) {
    static const Schema none;
    b = b ? b : &none;
    return has_own_directions(a, b) || has_own_directions(b, a);
}

/* Whether the move does more to any direction than copy it. */
static bool converts_directions(const Catalog *from, const Catalog *to) {
    EACH_DECL (const Part, old, from, TW_SPACE_PART) {
        const Part *part = catalog_get(to, TW_SPACE_PART, old->decl.id);
        if (part &&
            (migration_has_hook(old, part) || directions_differ(&old->schema, &part->schema)))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        EACH_DECL (const Decl, decl, from, action_spaces[i].space) {
            const Action action = {.op = action_spaces[i].op & 0xfU, .type = decl->id};
            if (directions_differ(action_schema(from, &action), action_schema(to, &action)))
                return true;
        }
    }
    return geometry_shape(from->geometry) != geometry_shape(to->geometry);
}

static tw_value renumbered(const void *how, const Field *field, tw_value value) {
    return value_renumbered(*(const Renumbering *)how, field, value);
}

static void renumber(State *state, Geometry from, Geometry to) {
    if (geometry_is_hex(from) || geometry_is_hex(to))
        migration_replace_values(state, renumbered, &(Renumbering){state->catalog->pool, from, to});
}

static size_t move_state(State *state, Catalog *catalog) {
    Engine *engine = &state->engine;
    const Catalog *old = state->catalog;
    Migration m;
    migration_begin(&m, state, catalog, NULL);
    m.applying = true;

    /* Meanwhile directions have content's numbers, as the initial values of new fields do. That is
     * left out if it can be: hexes have two numbers for some directions, and would get back one. */
    const bool renumbers = converts_directions(old, catalog);
    const Geometry before = engine->world.geometry;
    if (renumbers)
        renumber(state, before, CONTENT_GEOMETRY);
    const size_t lost = migration_convert_history(&m, state_history(state));
    for (size_t i = 0; i < queue_count(&engine->queue); i++)
        migration_convert_action(&m, queue_at(&engine->queue, i), &(Loss){0});
    engine->queue.hash = queue_hash(&engine->queue, catalog);
    EACH (marks, engine->world.owned)
        EACH (mark, *marks)
            mark->name = migration_heir_path(&m, mark->name);
    move_columns(&m, engine);
    state->catalog = catalog;
    if (renumbers)
        renumber(state, CONTENT_GEOMETRY, engine->world.geometry);
    state->needs_snapshot |= engine->world.geometry != before &&
                             (geometry_is_hex(before) || geometry_is_hex(engine->world.geometry));

    const Renames renames = renames_between(old, catalog, &m.arena);
    const KindEdits edits = kind_edits_since(state, old, &renames, &m.arena);
    if (edits.count) {
        follow_kinds_in_history(state, &edits);
        follow_kinds(state, &edits);
    }
    renames_apply(&renames, state);
    history_reweigh(state_history(state), catalog);

    migration_end(&m);
    return lost;
}

size_t migrate_apply(State *state, Catalog *catalog) {
    Catalog *old = state->catalog;
    const size_t lost = move_state(state, catalog);
    if (state->brought) {
        const uint64_t before = engine_hash(&state->brought->engine);
        move_state(state->brought, catalog);
        state->needs_snapshot |= engine_hash(&state->brought->engine) != before;
    }
    catalog_free(old);
    return lost;
}
