/* Going through the whole world: for writes that went past the journal, and to compare runs. */
#include "check/child/runner.h"
#include "turn/tables.h"
#include "world/difference.h"
#include "world/journal.h"

/* The engine's hash follows the journal, so after a stray write it differs from a fresh one. */
bool audit_passes(Runner *runner) {
    const Engine *engine = match_engine(&runner->game.match);
    return world_hash(&engine->world) == engine_world_hash(engine);
}

static const void *get_and_note(tw_ctx *tw, tw_object object, tw_part part) {
    const Engine *engine = engine_of(tw);
    const Column *column = world_column(&engine->world, part.id);
    const void *row = world_table.get(tw, object, part);
    if (row && column && column->size)
        VEC_PUSH(the_runner->rows_taken,
                 (RowTaken){engine->frame->decl, object, part.id,
                            arena_copy(&the_runner->arena, row, column->size)});
    return row;
}

/* Of the callbacks that took the row before it changed: the last under test, or else the last. */
static const Decl *taker(const Runner *runner, const Change *change, const FieldPath *path) {
    const char *tested = runner->playtest->plugin;
    const Decl *last = NULL;
    const Decl *last_tested = NULL;
    EACH (taken, runner->rows_taken) {
        if (taken->object != change->object || taken->part != path->part->decl.id ||
            field_load(path->field, taken->row, change->index) == change->after)
            continue;
        last = taken->taker;
        if (tested && last && last->plugin && same(last->plugin->decl.name, tested))
            last_tested = last;
    }
    return last_tested ? last_tested : last;
}

/* Undoing the command takes back all but what the journal never saw. */
static _Noreturn void stop_at_stray_write(Runner *runner, const Changes *before) {
    Engine *engine = match_engine(&runner->game.match);
    Changes after = {0};
    if (runner->last)
        runner_undo(runner, true);
    world_describe(&engine->world, &after);
    const Changes left = changes_between(engine->world.catalog, before, &after);
    EACH (change, left) {
        if (change->op != CHANGE_FIELD)
            continue;
        const FieldPath *path = field_path(engine->world.catalog, change->id);
        Text object = {0};
        object_print(&object, &engine->world, change->object);
        playtest_log_note_site(runner->log, taker(runner, change, path));
        runner_stop(runner, STRAY_WRITE, "%s.%s", text_string(&object), path->decl.name);
    }
    runner_stop(runner, STRAY_WRITE, "the world");
}

void audit_line(Runner *runner, const char *line, void (*run)(Runner *runner, const char *line)) {
    Engine *engine = match_engine(&runner->game.match);
    tw_world_1 *table = arena_copy(&runner->arena, &world_table, sizeof world_table);
    CLEANUP(vec_free) Changes before = {0};
    table->get = get_and_note;
    engine->abi.world = table;
    runner->rows_taken.count = 0;
    world_describe(&engine->world, &before);
    run(runner, line);
    if (!audit_passes(runner))
        stop_at_stray_write(runner, &before);
}

static void print_fact(void *runner, const char *text, const char *json) {
    (void)json;
    runner_output(runner, "%s\n", text);
}

static void print_facts(void *data, Changes *some) {
    Runner *runner = data;
    Changes facts = *some;
    VEC_KEEP(change, facts, change->op != CHANGE_LIFE);
    EACH (change, facts)
        change->presence = FIELD_ARRIVES;
    changes_print(&match_engine(&runner->game.match)->world, &facts, print_fact, runner);
}

void audit_print_state(Runner *runner) {
    const Engine *engine = match_engine(&runner->game.match);
    const PlaytestLog *log = runner->log;
    for (uint32_t i = 0; i < log->feature_count; i++)
        runner_output(runner, "the plugin '%s' declares the %s\n", log->features[i].plugin,
                      log->features[i].what);
    world_stream(&engine->world, print_facts, runner);
    for (size_t i = 0; i < queue_count(&engine->queue); i++) {
        CLEANUP(vec_free) Text action = {0};
        action_print(&action, &engine->world, queue_at(&engine->queue, i));
        runner_output(runner, "waiting action %zu: %s\n", i + 1, text_string(&action));
    }
}
