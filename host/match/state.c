#include "match/state.h"

#include "match/campaign.h"
#include "turn/event.h"
#include "turn/objects.h"
#include "turn/run.h"
#include "turn/seat.h"
#include "world/journal.h"

#include <errno.h>

State *state_new(Catalog *catalog, Heartbeat *heartbeat) {
    State *state = mem_zeroed(1, sizeof *state);
    state->catalog = catalog;
    engine_init(&state->engine, catalog, heartbeat);
    return state;
}

State *state_new_brought(Catalog *catalog) {
    State *brought = state_new(catalog, NULL);
    brought->borrows_catalog = true;
    return brought;
}

void state_seal_brought(State *brought) {
    World *world = &brought->engine.world;
    world_forget(world);
    world_settle(world);
    brought->engine.world_hash = world_hash(world);
}

void state_free(State *state) {
    if (!state)
        return;
    state_free(state->brought);
    history_clear(&state->filed);
    record_free(&state->opening);
    engine_free(&state->engine);
    if (!state->borrows_catalog)
        catalog_free(state->catalog);
    free(state->setup.map_path);
    free(state->setup.map_text);
    free(state->setup.map_files);
    free(state);
}

/* Filing the backlog changes nothing that a caller can tell, so the state counts as constant. */
History *state_history(const State *state) {
    State *own = (State *)state;
    engine_flush_backlog(&own->engine);
    EACH (record, own->engine.backlog) {
        history_push(&own->filed, own->catalog, record);
        record_free(record);
    }
    own->engine.backlog.count = 0;
    return &own->filed;
}

/* A map is drawn for all the seats. No rule hears of these objects going, as they were never in
 * play. The game object stays, whoever's it is. */
static void clear_empty_seats(World *world) {
    const Content *content = catalog_content(world->catalog);
    if (content->fewest_seats == content->most_seats)
        return;
    EACH_SLOT (slot, &world->alive) {
        const tw_name seat = world_label(world, slot, ATTR_SEAT);
        if (slot && seat && !seat_is_in_match(world->catalog, seat))
            world_delete(world, handle_at(world, slot));
    }
}

static tw_status begin_game(Engine *engine, void *data) {
    State *state = data;
    Setup *setup = &state->setup;
    const World *brought = state->brought ? &state->brought->engine.world : NULL;
    const Catalog *catalog = engine->world.catalog;
    const Decl *seat = catalog_nth(catalog, TW_SPACE_SEAT, 0);
    const LevelSetup *own = level_setup(catalog, setup->level);
    int32_t levels = 1;
    EACH (each, catalog_content(catalog)->levels)
        levels = setup->map_given ? 1 : GREATER(levels, each->number);
    if (!engine_spawn(engine, game_kind(catalog, setup->level), TW_NOWHERE,
                      TW_ARGS({"match.seed", (tw_value)setup->seed}, {"match.level", setup->level},
                              {"match.levels", levels}, {"turn.seat", seat->id})))
        return TW_FAILED;
    CLEANUP(vec_free) Objects carried = brought ? carry_in(&engine->world, brought) : (Objects){0};
    /* Levels are the maps of a collection, unless the game's own [level N] sections make them. */
    int32_t number = own && levels > 1 ? 1 : setup->level;
    if (setup->map_text && map_read(engine, setup->map_path, setup->map_text, &setup->map_files,
                                    setup->map_on_disk, number, &setup->map_format) != TW_OK)
        return TW_FAILED;
    if (!setup->map_text && setup->level > levels)
        return engine_fail(engine, "there is no level %d; the game has %d", setup->level, levels);
    clear_empty_seats(&engine->world);
    if (brought)
        carry_place(engine, brought, &carried);
    event_send_args(engine, catalog_rules(catalog)->started, TW_GAME, NULL, 0);
    return seat_queue_turn(engine, 0, 0);
}

/* Takes the start's record over, and keeps only what there is to show. */
static void keep_opening(State *state, Record *record) {
    if (record->cues.count || record->messages.count) {
        VEC_KEEP(change, record->changes, change->op >= NOTE_STEP);
        state->opening = record_take(record);
    }
    record_free(record);
}

/* Leaves its transaction open. */
static tw_status run_start(State *state, Record *record, Transaction *transaction) {
    Engine *engine = &state->engine;
    *transaction = engine_begin(engine, record);
    /* A large map is no runaway chain. */
    engine->budget += state->setup.map_text ? 4 * (int64_t)strlen(state->setup.map_text) : 0;
    engine->budget += state->brought ? (int64_t)state->brought->engine.world.slots.count : 0;
    const tw_status status = engine_perform(engine, begin_game, state);
    return status == TW_OK ? engine_run(engine) : status;
}

bool state_start(State *state, Report *report) {
    Engine *engine = &state->engine;
    Record record = {0};
    Transaction transaction;
    tw_status status = run_start(state, &record, &transaction);
    /* The game and what is carried in come before the map, and so took the directions of the game's
     * own grid. If the map has brought another, everything starts over on that one. */
    const Geometry of_map = engine->world.geometry;
    if (of_map != state->catalog->geometry) {
        engine_rollback(engine, &transaction);
        record_free(&record);
        world_expect_geometry(&engine->world, of_map);
        status = run_start(state, &record, &transaction);
        world_expect_geometry(&engine->world, NO_GEOMETRY);
    }
    if (status == TW_OK) {
        engine_commit(engine, &transaction);
    } else {
        report_add(report, NO_ORIGIN, "%s", text_string(&engine->reason));
        engine_rollback(engine, &transaction);
    }
    keep_opening(state, &record);
    VEC_FREE(engine->world.journal); /* it has grown to hold every cell of the map */
    return status == TW_OK;
}

void state_mark_held(const State *state) {
    Pool *pool = state->catalog->pool;
    const Queue *queue = &state->engine.queue;
    const History *history = state_history(state);
    catalog_mark_held(state->catalog);
    world_mark_held(&state->engine.world);
    if (state->brought)
        world_mark_held(&state->brought->engine.world);
    for (size_t i = 0; i < queue_count(queue); i++)
        pool_mark(pool, queue_at(queue, i), sizeof(Action));
    pool_mark(pool, queue->taken.items, queue->taken.count * sizeof(Action));
    record_mark_held(&state->opening, pool);
    EACH (record, history->records)
        record_mark_held(record, pool);
}

void state_each_action(const State *state, void (*visit)(void *data, Action *action), void *data) {
    for (size_t i = 0; i < queue_count(&state->engine.queue); i++)
        visit(data, queue_at(&state->engine.queue, i));
    EACH (record, state_history(state)->records) {
        const Actions *lists[] = {&record->queue.taken, &record->queue.front, &record->queue.back};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            EACH (action, *lists[i])
                visit(data, action);
    }
}

const Kind *state_kind(const State *state, const Catalog *catalog, tw_name name) {
    const Kind *kind = catalog_get(catalog, TW_SPACE_KIND, name);
    return kind && same(kind->decl.name, "game") ? game_kind(catalog, state->setup.level) : kind;
}

Setup setup_copy(const Setup *setup) {
    Setup copy = *setup;
    copy.map_path = setup->map_path ? mem_string(setup->map_path) : NULL;
    copy.map_text = setup->map_text ? mem_string(setup->map_text) : NULL;
    copy.map_files = setup->map_files ? mem_string(setup->map_files) : NULL;
    return copy;
}

bool seed_parse(const char *text, uint64_t *seed) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return is_digit(text[*text == '-']) && !*end && !errno;
}
