/* The records of the commands that can be undone and redone, up to the game's limits. */
#ifndef HOST_MATCH_HISTORY_H
#define HOST_MATCH_HISTORY_H

#include "turn/engine.h"

/* The ways in which a history moves, as a save logs them. */
typedef enum LogSort { LOG_COMMAND, LOG_UNDO, LOG_REDO, LOG_RETRY } LogSort;

/* Zeroed is empty. Records from `first` to `done` can be undone, and the rest redone. */
typedef struct History {
    VEC(Record) records;
    size_t first, done;
    size_t detailed; /* the records before this one have lost their steps, cues and messages */
    Weight weight;
} History;

static inline size_t history_undoable(const History *history) {
    return history->done - history->first;
}

static inline size_t history_redoable(const History *history) {
    return history->records.count - history->done;
}

/* Takes what the record holds, as record_take does, and forgets what could be redone. Past the
 * game's limits the oldest records lose their steps, cues and messages, and then go. The newest is
 * kept whole however large it is. */
void history_push(History *history, const Catalog *catalog, Record *record);
/* Counts the records' bytes again. Call it after changing them in any other way. */
void history_reweigh(History *history, const Catalog *catalog);
void history_clear(History *history);
/* Forgets the records before `first` and from `end` on, and returns how many those were. */
size_t history_keep_only(History *history, size_t first, size_t end);
/* Undoes the last record or redoes the next, which must exist. See record_play for `played`. */
void history_move(History *history, Engine *engine, bool undo, Record *played);

/* Makes a record's changes, or takes them back, running no rule. `played`, which may be null, gets
 * what that did, with the cues reversed for an undo. */
void record_play(Engine *engine, const Record *record, bool undo, Record *played);
/* Only the changes to the world, within a transaction of the caller's. */
void record_apply(World *world, const Record *record, bool undo);

/* A visitor must take the record's changes back or make them, and may rewrite the record. */
typedef void (*RecordVisitor)(void *data, World *world, Record *record, bool undo);
/* Goes back through all that can be undone, and forward through all that can be redone, each in a
 * transaction that is rolled back. */
void history_walk(History *history, Engine *engine, RecordVisitor visit, void *data);
/* Rewrites each record to hold exactly what undoing or redoing it does to the world. A save of
 * format 1 needs this for the records from before an edit of a kind. */
void history_make_exact(History *history, Engine *engine);

#endif
