/* Visiting every state that the history can reach, and leaving the world as it was. */
#include "match/history.h"
#include "turn/run.h"
#include "world/journal.h"

void history_walk(History *history, Engine *engine, RecordVisitor visit, void *data) {
    Transaction transaction = engine_begin(engine, NULL);
    for (size_t i = history->done; i-- > history->first;)
        visit(data, &engine->world, &history->records.items[i], true);
    engine_rollback(engine, &transaction);
    transaction = engine_begin(engine, NULL);
    for (size_t i = history->done; i < history->records.count; i++)
        visit(data, &engine->world, &history->records.items[i], false);
    engine_rollback(engine, &transaction);
}

static void record_again(void *data, World *world, Record *record, bool undo) {
    (void)data;
    const size_t mark = world->journal.count;
    Changes done = {0};
    record_apply(world, record, undo);
    journal_changes(world, mark, &done);
    record->changes.count = 0;
    for (size_t i = 0; i < done.count; i++)
        VEC_PUSH(record->changes,
                 undo ? change_inverse(done.items[done.count - 1 - i]) : done.items[i]);
    VEC_FREE(done);
}

void history_make_exact(History *history, Engine *engine) {
    history_walk(history, engine, record_again, NULL);
    history_reweigh(history, engine->world.catalog);
}
