#include "match/history.h"

#include "content/content.h"
#include "turn/cue.h"
#include "turn/run.h"
#include "world/journal.h"

/* These three are part of the save's format. Whoever opens or replays a save must be able to undo
 * just what its writer could, so they cannot follow the sizes of the structs. */
enum { RECORD_BYTES = 512, CHANGE_BYTES = 32, ACTION_BYTES = 80 };

static size_t list_bytes(const Catalog *catalog, tw_value value) {
    const tw_list list = tw_to_list(value);
    return list_items(catalog->pool, list) ? list.count * sizeof(tw_value) : 0;
}

static Weight weigh(const Catalog *catalog, const Record *record) {
    const QueueDelta *queue = &record->queue;
    size_t changes = 0;
    size_t lists = 0;
    EACH (change, record->changes) {
        changes += change->op < NOTE_STEP;
        /* A list's id is the upper half of its value, so most values need no look-up. */
        if (LIKELY(!((change->before | change->after) >> 32)))
            continue;
        const FieldPath *path = change->op == CHANGE_FIELD ? field_path(catalog, change->id) : NULL;
        if (path && path->field->type == TW_LIST)
            lists += (change->presence == FIELD_ARRIVES ? 0 : list_bytes(catalog, change->before)) +
                     (change->presence == FIELD_LEAVES ? 0 : list_bytes(catalog, change->after));
    }
    Weight weight = {
        RECORD_BYTES + (record->command ? strlen(record->command) : 0) + changes * CHANGE_BYTES +
            lists + (queue->taken.count + queue->front.count + queue->back.count) * ACTION_BYTES,
        (record->changes.capacity - changes) * sizeof(Change) +
            record->steps.capacity * sizeof(Action) + record->cues.capacity * sizeof(Cue) +
            record->messages.capacity * sizeof(Message) +
            record->amendments.capacity * sizeof(Amendment)};
    EACH (message, record->messages)
        weight.story += message->size;
    return weight;
}

static void add_weight(History *history, const Catalog *catalog, Record *record) {
    record->weight = weigh(catalog, record);
    history->weight.undo += record->weight.undo;
    history->weight.story += record->weight.story;
}

static void forget(History *history, Record *record) {
    history->weight.undo -= record->weight.undo;
    history->weight.story -= record->weight.story;
    record_free(record);
}

/* Leaves a record as it would come out of a save. */
static void drop_details(History *history, Record *record) {
    history->weight.story -= record->weight.story;
    Record bare = {.command = record->command,
                   .mover = record->mover,
                   .revealed = record->revealed,
                   .rolled = record->rolled,
                   .queue = record->queue,
                   .weight.undo = record->weight.undo};
    VEC_KEEP(change, record->changes, change->op < NOTE_STEP);
    const size_t count = record->changes.count;
    if (count) {
        bare.changes = (Changes){mem_resize(NULL, count, sizeof(Change)), count, count};
        memcpy(bare.changes.items, record->changes.items, count * sizeof(Change));
    }
    record->command = NULL;
    record->queue = (QueueDelta){0};
    record_free(record);
    *record = bare;
}

void history_reweigh(History *history, const Catalog *catalog) {
    history->weight = (Weight){0};
    for (size_t i = history->first; i < history->records.count; i++)
        add_weight(history, catalog, &history->records.items[i]);
}

static void keep_to_limits(History *history, const Catalog *catalog) {
    const size_t most_bytes = (size_t)catalog_content(catalog)->history_mb << 20;
    Record *records = history->records.items;
    while (history_undoable(history) > (size_t)catalog_content(catalog)->history ||
           (history->weight.undo > most_bytes && history_undoable(history) > 1))
        forget(history, &records[history->first++]);
    history->detailed = GREATER(history->detailed, history->first);
    while (history->weight.undo + history->weight.story > most_bytes &&
           history->detailed + 1 < history->done)
        drop_details(history, &records[history->detailed++]);
}

void history_push(History *history, const Catalog *catalog, Record *record) {
    history_keep_only(history, history->first, history->done);
    VEC_PUSH(history->records, record_take(record));
    add_weight(history, catalog, &history->records.items[history->done++]);
    keep_to_limits(history, catalog);
    if (history->first > history_undoable(history)) {
        history->records.count = history->done = history_undoable(history);
        memmove(history->records.items, history->records.items + history->first,
                history->done * sizeof(Record));
        history->detailed -= history->first;
        history->first = 0;
    }
}

void history_clear(History *history) {
    EACH (record, history->records)
        record_free(record);
    VEC_FREE(history->records);
    *history = (History){0};
}

size_t history_keep_only(History *history, size_t first, size_t end) {
    const size_t count = first - history->first + history->records.count - end;
    while (history->first < first)
        forget(history, &history->records.items[history->first++]);
    while (history->records.count > end)
        forget(history, &history->records.items[--history->records.count]);
    history->detailed = LESSER(GREATER(history->detailed, first), end);
    return count;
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

void record_apply(World *world, const Record *record, bool undo) {
    const size_t count = record->changes.count;
    for (size_t i = 0; i < count; i++) {
        const Change change =
            undo ? change_inverse(record->changes.items[count - 1 - i]) : record->changes.items[i];
        if (change.op < NOTE_STEP)
            change_apply(world, &change);
    }
}

void record_play(Engine *engine, const Record *record, bool undo, Record *played) {
    CLEANUP(record_free) Record own = {0};
    const Transaction transaction = engine_begin(engine, played ? played : &own);
    size_t count = record->changes.count;
    record_apply(&engine->world, record, undo);
    for (size_t i = 0; played && i < count; i++) {
        const Change *note = &record->changes.items[undo ? count - 1 - i : i];
        if (note->op == NOTE_CUE)
            play_cue(engine, record->cues.items[note->id], undo);
    }
    engine_commit(engine, &transaction);
    queue_apply(&engine->queue, engine->world.catalog, &record->queue, undo);
}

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
    CLEANUP(vec_free) Changes done = {0};
    record_apply(world, record, undo);
    journal_changes(world, mark, &done);
    record->changes.count = 0;
    for (size_t i = 0; i < done.count; i++)
        VEC_PUSH(record->changes,
                 undo ? change_inverse(done.items[done.count - 1 - i]) : done.items[i]);
}

void history_make_exact(History *history, Engine *engine) {
    history_walk(history, engine, record_again, NULL);
    history_reweigh(history, engine->world.catalog);
}
