/* Giving all the directions in a state the numbers of another geometry. */
#include "match/migration/convert.h"
#include "turn/run.h"
#include "world/directions.h"

typedef struct Walk {
    const Catalog *catalog;
    Renumbering how;
} Walk;

static void renumber_action(void *data, Action *action) {
    const Walk *walk = data;
    const Schema *schema = action_schema(walk->catalog, action);
    if (!schema || !schema->size)
        return;
    uint8_t *row = mem_resize(NULL, schema->size, 1);
    memcpy(row, action_args(walk->how.pool, action, schema->size), schema->size);
    row_renumber(walk->how, schema, row);
    action_set_args(walk->how.pool, action, row, schema->size);
    free(row);
}

static void renumber_change(const Walk *walk, Change *change) {
    const FieldPath *path =
        change->op == CHANGE_FIELD ? field_path(walk->catalog, change->id) : NULL;
    if (path) {
        change->before = value_renumbered(walk->how, path->field, change->before);
        change->after = value_renumbered(walk->how, path->field, change->after);
    }
}

static void renumber_world(const Walk *walk, Engine *engine) {
    World *world = &engine->world;
    CLEANUP(record_free) Record record = {0};
    const Transaction transaction = engine_begin(engine, &record);
    EACH_SLOT (slot, &world->alive)
        object_renumber(walk->how, world, handle_at(world, slot));
    engine_commit(engine, &transaction);
}

void migration_renumber(State *state, Geometry from, Geometry to) {
    if (!geometry_is_hex(from) && !geometry_is_hex(to))
        return;
    Walk walk = {state->catalog, {state->catalog->pool, from, to}};
    renumber_world(&walk, &state->engine);
    state_each_action(state, renumber_action, &walk);
    state->engine.queue.hash = queue_hash(&state->engine.queue, state->catalog);
    EACH (record, state_history(state)->records)
        EACH (change, record->changes)
            renumber_change(&walk, change);
}
