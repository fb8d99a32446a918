/* Reading a save's snapshots and its log of commands. */
#include "base/hash.h"
#include "save/save.h"
#include "turn/run.h"

#include <inttypes.h>

static size_t index_in(const char *const *names, size_t count, const char *name) {
    while (count && !same(names[--count], name))
        continue;
    return count;
}

SaveManifest save_read_manifest(Save *save, Arena *arena) {
    SaveManifest manifest = {0};
    sqlite3_stmt *row =
        database_query(save->db, "SELECT sort, name, digest FROM sources ORDER BY rowid");
    while (sqlite3_step(row) == SQLITE_ROW)
        VEC_PUSH_IN(arena, manifest,
                    (ManifestEntry){arena_string(arena, column_text(row, 0)),
                                    arena_string(arena, column_text(row, 1)),
                                    arena_string(arena, column_text(row, 2))});
    sqlite3_finalize(row);
    return manifest;
}

Snapshots save_snapshots(Save *save, Arena *arena) {
    Snapshots snapshots = {0};
    sqlite3_stmt *row = database_query(
        save->db,
        "SELECT id, after, reason, outline, hash, length(state) FROM snapshots ORDER BY id");
    while (sqlite3_step(row) == SQLITE_ROW) {
        const void *outline = sqlite3_column_blob(row, 3);
        size_t reason =
            index_in(snapshot_reason_names, COUNT_OF(snapshot_reason_names), column_text(row, 2));
        VEC_PUSH_IN(
            arena, snapshots,
            (Snapshot){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                       (SnapshotReason)reason, strtoull(column_text(row, 4), NULL, 16),
                       hash_bytes(outline ? outline : "", (size_t)sqlite3_column_bytes(row, 3)),
                       sqlite3_column_int64(row, 5) > 0});
    }
    sqlite3_finalize(row);
    return snapshots;
}

int64_t save_last_start(Save *save) {
    int64_t after;
    database_integer(save->db,
                     "SELECT after FROM snapshots WHERE reason = 'start' ORDER BY id DESC LIMIT 1",
                     &after);
    return after;
}

static Codec column_reader(Save *save, sqlite3_stmt *row, int column) {
    const void *bytes = sqlite3_column_blob(row, column);
    return codec_reader(save->pool, &save->names, bytes, (size_t)sqlite3_column_bytes(row, column));
}

static bool is_playable(const State *state, uint64_t hash) {
    return engine_hash(&state->engine) == hash &&
           world_get(&state->engine.world, TW_GAME, catalog_rules(state->catalog)->turn) &&
           world_get(&state->engine.world, TW_GAME, catalog_rules(state->catalog)->match);
}

static State *read_snapshot(Save *save, const Snapshot *snapshot, Heartbeat *heartbeat,
                            Report *report) {
    sqlite3_stmt *row = database_query(
        save->db, "SELECT hash, outline, state, history FROM snapshots WHERE id = ?");
    sqlite3_bind_int64(row, 1, snapshot->id);
    sqlite3_step(row);
    Codec codec = column_reader(save, row, 1);
    State *state = state_new(decode_outline(&codec), heartbeat);
    bool damaged = codec.damaged;
    if (!damaged) {
        codec = column_reader(save, row, 2);
        code_snapshot(&codec, state);
        damaged = codec.damaged || !is_playable(state, strtoull(column_text(row, 0), NULL, 16));
    }
    if (!damaged) {
        codec = column_reader(save, row, 3);
        code_history(&codec, state->catalog, state_history(state));
        history_reweigh(state_history(state), state->catalog);
        damaged = codec.damaged;
        save->snapshot_size =
            (size_t)sqlite3_column_bytes(row, 2) + (size_t)sqlite3_column_bytes(row, 3);
    }
    sqlite3_finalize(row);
    if (!damaged)
        return state;
    report_add(report, (Origin){save->path, 0},
               "is damaged in its snapshot after command %" PRId64 "; use another copy",
               snapshot->after);
    state_free(state);
    return NULL;
}

bool save_each_command(Save *save, int64_t after, int64_t last, LogVisitor visit, void *data,
                       Report *report) {
    sqlite3_stmt *row =
        database_query(save->db, "SELECT number, sort, text, hash, changes FROM commands "
                                 "WHERE number > ? AND number <= ? ORDER BY number");
    sqlite3_bind_int64(row, 1, after);
    sqlite3_bind_int64(row, 2, last);
    int result;
    bool going = true;
    while (going && (result = sqlite3_step(row)) == SQLITE_ROW) {
        const void *changes = sqlite3_column_blob(row, 4);
        going = visit(
            data, &(const LogEntry){sqlite3_column_int64(row, 0),
                                    (LogSort)index_in(log_sort_names, COUNT_OF(log_sort_names),
                                                      column_text(row, 1)),
                                    column_text(row, 2), strtoull(column_text(row, 3), NULL, 16),
                                    changes, (size_t)sqlite3_column_bytes(row, 4)});
    }
    going = going && (result == SQLITE_DONE || database_error(save->db, save->path, report));
    sqlite3_finalize(row);
    return going;
}

static bool apply_undo_or_redo(State *state, bool undo, int64_t count) {
    for (; count > 0; count--) {
        if (!(undo ? history_undoable(state_history(state))
                   : history_redoable(state_history(state))))
            return false;
        history_move(state_history(state), &state->engine, undo, NULL);
    }
    return true;
}

static bool apply_record(Save *save, State *state, const LogEntry *entry) {
    CLEANUP(record_free) Record record = {.command = mem_string(entry->text)};
    Codec codec = codec_reader(save->pool, &save->names, entry->changes, entry->size);
    code_record(&codec, state->catalog, &record);
    code_undo_facts(&codec, &record);
    if (!codec.damaged) {
        record_play(&state->engine, &record, false, NULL);
        history_push(state_history(state), state->catalog, &record);
    }
    return !codec.damaged;
}

bool save_apply(Save *save, State *state, const LogEntry *entry, Report *report) {
    int64_t count = 0;
    bool ok = entry->sort == LOG_UNDO || entry->sort == LOG_REDO
                  ? strlen(entry->text) > 5 && parse_integer(entry->text + 5, &count) &&
                        apply_undo_or_redo(state, entry->sort == LOG_UNDO, count)
                  : apply_undo_or_redo(state, true, entry->sort == LOG_RETRY) &&
                        apply_record(save, state, entry);
    save->logged_since += entry->size;
    const uint64_t hash = engine_hash(&state->engine);
    if (save->may_repair && !save->repaired_at && hash != entry->hash)
        save->repaired_at = entry->number;
    return (ok && is_playable(state, save->may_repair ? hash : entry->hash)) ||
           report_add(report, (Origin){save->path, 0},
                      "is damaged at command %" PRId64 "; use another copy", entry->number);
}

typedef struct Loading {
    Save *save;
    State *state;
    Report *report;
} Loading;

static bool load_entry(void *data, const LogEntry *entry) {
    const Loading *loading = data;
    return save_apply(loading->save, loading->state, entry, loading->report);
}

State *save_read_state(Save *save, const Snapshot *snapshot, int64_t last, Heartbeat *heartbeat,
                       Report *report) {
    Loading loading = {save, read_snapshot(save, snapshot, heartbeat, report), report};
    if (!loading.state ||
        save_each_command(save, snapshot->after, last, load_entry, &loading, report))
        return loading.state;
    state_free(loading.state);
    return NULL;
}

State *save_load(Save *save, Heartbeat *heartbeat, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const Snapshots snapshots = save_snapshots(save, &arena);
    Snapshot last = {0};
    EACH (snapshot, snapshots) {
        last = snapshot->reason == SNAPSHOT_CODE ? last : *snapshot;
        /* In 1.0, after an edit of a kind, a refused undo or retry could change the state without
         * logging it. The log is whole all the same, and only its hashes are wrong. */
        save->may_repair |= save->format == 1 && snapshot->reason == SNAPSHOT_CHANGE;
    }
    const SaveManifest manifest = save_read_manifest(save, &arena);
    save->manifest = save_manifest_digest(&manifest);
    if (!snapshots.count && save->commands)
        report_add(report, (Origin){save->path, 0},
                   "is damaged: it has no snapshot; use another copy");
    State *state =
        snapshots.count ? save_read_state(save, &last, INT64_MAX, heartbeat, report) : NULL;
    if (!state)
        return NULL;
    if (save->may_repair)
        history_make_exact(state_history(state), &state->engine);
    save->may_repair = false;
    save->outline = last.outline;
    save->hash = engine_hash(&state->engine);
    return state;
}
