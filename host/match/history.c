#include "match/history.h"

#include "turn/cue.h"
#include "turn/run.h"
#include "world/journal.h"

void history_push(History *history, Record *record, size_t limit) {
    while (history->records.count > history->done)
        record_free(&history->records.items[--history->records.count]);
    VEC_PUSH(history->records, record_take(record));
    history->done++;
    while (history_undoable(history) > limit)
        record_free(&history->records.items[history->first++]);
    if (history->first > history_undoable(history)) {
        history->records.count = history->done = history_undoable(history);
        memmove(history->records.items, history->records.items + history->first,
                history->done * sizeof(Record));
        history->first = 0;
    }
}

void history_clear(History *history) {
    EACH (record, history->records)
        record_free(record);
    VEC_FREE(history->records);
    history->first = history->done = 0;
}

void history_move(History *history, Engine *engine, bool undo, Record *played) {
    record_play(engine, &history->records.items[undo ? --history->done : history->done++], undo,
                played);
}

/* Only what carried an object somewhere is shown again. */
static void play_cue(Engine *engine, Cue cue, bool undo) {
    const tw_cell from = cue.cue.from;
    if (undo) {
        cue.cue.from = cue.cue.to;
        cue.cue.to = from;
    }
    cue.ability = 0;
    if (!tw_same_cell(cue.cue.from, cue.cue.to) &&
        (!cue.event || cue.cue.behaviour.id == engine_rules(engine)->moved->decl.id))
        cue_note(engine, cue);
}

void record_play(Engine *engine, const Record *record, bool undo, Record *played) {
    Record own = {0};
    const Transaction transaction = engine_begin(engine, played ? played : &own);
    size_t count = record->changes.count;
    for (size_t i = 0; i < count; i++) {
        const Change change =
            undo ? change_inverse(record->changes.items[count - 1 - i]) : record->changes.items[i];
        if (change.op < NOTE_STEP)
            change_apply(&engine->world, &change);
    }
    for (size_t i = 0; played && i < count; i++) {
        const Change *note = &record->changes.items[undo ? count - 1 - i : i];
        if (note->op == NOTE_CUE)
            play_cue(engine, record->cues.items[note->id], undo);
    }
    engine_commit(engine, &transaction);
    queue_apply(&engine->queue, engine->world.catalog, &record->queue, undo);
    record_free(&own);
}
