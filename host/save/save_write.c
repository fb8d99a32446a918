/* Adding commands and snapshots to a save. */
#include "base/hash.h"
#include "save/save.h"
#include "turn/run.h"

#include <inttypes.h>
#include <stdio.h>

enum { LEAST_LOG = 256 * 1024, ENTRY_OVERHEAD = 48 };

static bool finish(sqlite3_stmt *statement) {
    int result = sqlite3_step(statement);
    sqlite3_reset(statement);
    return result == SQLITE_DONE;
}

static void bind_hash(sqlite3_stmt *statement, int place, uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    sqlite3_bind_text(statement, place, text, -1, SQLITE_TRANSIENT);
}

static void bind_blob(sqlite3_stmt *statement, int place, const Text *bytes) {
    sqlite3_bind_blob64(statement, place, bytes->items, bytes->count, SQLITE_STATIC);
}

static Codec writer(Save *save, Text *out) {
    return (Codec){.pool = save->pool, .names = &save->names, .out = out};
}

static bool begin(Save *save) {
    bool ok = save_file_before_write(save->file) && finish(save->begin);
    int64_t number = save->names.last - (int64_t)save->names.unwritten.count;
    for (size_t i = 0; ok && i < save->names.unwritten.count; i++) {
        sqlite3_bind_int64(save->add_name, 1, ++number);
        sqlite3_bind_text(save->add_name, 2, save->names.unwritten.items[i], -1, SQLITE_STATIC);
        ok = finish(save->add_name);
    }
    return ok;
}

static bool end(Save *save, bool ok, const State *state, Report *report) {
    if (ok && finish(save->commit)) {
        saved_names_clear_unwritten(&save->names);
        save->hash = engine_hash(&state->engine);
        return true;
    }
    database_error(save->db, save->path, report);
    database_run(save->db, "ROLLBACK");
    return false;
}

bool save_command(Save *save, State *state, LogSort sort, const char *text, Record *record,
                  Report *report) {
    CLEANUP(vec_free) Text changes = {0};
    if (record) {
        Codec codec = writer(save, &changes);
        code_record(&codec, state->catalog, record);
        code_undo_facts(&codec, record);
        codec_add_checksum(&codec);
    }
    sqlite3_stmt *add = save->add_command;
    sqlite3_bind_int64(add, 1, save->commands + 1);
    sqlite3_bind_text(add, 2, log_sort_names[sort], -1, SQLITE_STATIC);
    sqlite3_bind_text(add, 3, text, -1, SQLITE_STATIC);
    bind_hash(add, 4, engine_hash(&state->engine));
    bind_blob(add, 5, &changes);
    bool ok = end(save, begin(save) && finish(add), state, report);
    if (ok)
        save_file_after_command(save->file);
    save->commands += ok;
    save->logged_since += changes.count + ENTRY_OVERHEAD;
    return ok;
}

static bool write_manifest(Save *save, const SaveManifest *manifest) {
    bool ok = database_run(save->db, "DELETE FROM sources");
    sqlite3_stmt *add =
        ok ? database_query(save->db, "INSERT INTO sources VALUES (?, ?, ?)") : NULL;
    ok = add;
    EACH (each, *manifest) {
        const char *const columns[] = {each->sort, each->name, each->digest};
        for (int i = 0; ok && i < 3; i++)
            sqlite3_bind_text(add, i + 1, columns[i], -1, SQLITE_STATIC);
        ok = ok && finish(add);
    }
    sqlite3_finalize(add);
    return ok;
}

enum { OUTLINE_BLOB, STATE_BLOB, HISTORY_BLOB, BLOB_COUNT }; /* the last columns of a snapshot */

#define EMPTY_SNAPSHOTS "UPDATE snapshots SET outline = x'', state = x'', history = x'' "

/* What each sort of snapshot makes needless, so that a save grows with play alone. Opening needs
 * only the last state. A replay also wants each different start, and where its commands end. */
static const char *const prunings[] = {
    [SNAPSHOT_START] =
        "DELETE FROM snapshots WHERE reason = 'periodic';" EMPTY_SNAPSHOTS
        "WHERE reason = 'start' AND substr(state, 1, length(:setup)) = :setup;"
        "DELETE FROM snapshots WHERE reason = 'start' AND after = :after AND length(state) = 0",
    [SNAPSHOT_CHANGE] =
        "DELETE FROM snapshots WHERE reason IN ('periodic', 'code') OR reason = 'change' AND "
        "(after = :after OR id > (SELECT min(id) FROM snapshots WHERE reason = 'change' AND id > "
        "(SELECT ifnull(max(id), 0) FROM snapshots WHERE reason = 'start')));" EMPTY_SNAPSHOTS
        "WHERE reason = 'change' AND length(state)",
    [SNAPSHOT_PERIODIC] = "DELETE FROM snapshots WHERE reason = 'periodic'",
    [SNAPSHOT_CODE] = "DELETE FROM snapshots WHERE reason = 'code'"};

static bool prune(Save *save, State *state, SnapshotReason reason) {
    /* The first bytes of the state blob of any level that started as this one did. */
    CLEANUP(vec_free) Text setup = {0};
    Codec codec = writer(save, &setup);
    if (reason == SNAPSHOT_START)
        code_start(&codec, state);
    bool ok = true;
    for (const char *sql = prunings[reason]; ok && *sql;) {
        sqlite3_stmt *statement = NULL;
        ok = sqlite3_prepare_v2(save->db, sql, -1, &statement, &sql) == SQLITE_OK;
        const int setup_place = sqlite3_bind_parameter_index(statement, ":setup");
        const int after_place = sqlite3_bind_parameter_index(statement, ":after");
        if (setup_place)
            bind_blob(statement, setup_place, &setup);
        if (after_place)
            sqlite3_bind_int64(statement, after_place, save->commands);
        ok = ok && finish(statement);
        sqlite3_finalize(statement);
    }
    return ok;
}

static bool write_blobs(Save *save, State *state, SnapshotReason reason, const Text *blobs) {
    const char *sql = "INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?, ?, ?)";
    sqlite3_stmt *add = prune(save, state, reason) ? database_query(save->db, sql) : NULL;
    if (!add)
        return false;
    sqlite3_bind_int64(add, 1, save->commands);
    sqlite3_bind_text(add, 2, snapshot_reason_names[reason], -1, SQLITE_STATIC);
    bind_hash(add, 3, engine_hash(&state->engine));
    for (int i = 0; i < BLOB_COUNT; i++)
        if (reason == SNAPSHOT_CODE)
            sqlite3_bind_zeroblob(add, 4 + i, 0);
        else
            bind_blob(add, 4 + i, &blobs[i]);
    const bool ok = finish(add);
    sqlite3_finalize(add);
    return ok;
}

static bool write_format(Save *save) {
    return save->format == SAVE_FORMAT ||
           database_run(save->db, "PRAGMA user_version = %d", SAVE_FORMAT);
}

bool save_snapshot(Save *save, State *state, SnapshotReason reason, const SaveManifest *manifest,
                   Report *report) {
    Text blobs[BLOB_COUNT] = {0};
    Codec codec = writer(save, &blobs[OUTLINE_BLOB]);
    encode_outline(&codec, state);
    codec_add_checksum(&codec);
    const uint64_t outline = hash_bytes(blobs[OUTLINE_BLOB].items, blobs[OUTLINE_BLOB].count);
    const uint64_t digest = manifest ? save_manifest_digest(manifest) : save->manifest;
    if (reason == SNAPSHOT_CHANGE && outline == save->outline && !state->needs_snapshot &&
        engine_hash(&state->engine) == save->hash)
        reason = SNAPSHOT_CODE;
    if (reason != SNAPSHOT_CODE) {
        codec = writer(save, &blobs[STATE_BLOB]);
        code_snapshot(&codec, state);
        codec_add_checksum(&codec);
        codec = writer(save, &blobs[HISTORY_BLOB]);
        code_history(&codec, state->catalog, state_history(state));
        codec_add_checksum(&codec);
    }
    const bool needed = reason != SNAPSHOT_CODE || digest != save->manifest;
    bool ok = !needed || end(save,
                             begin(save) && write_format(save) &&
                                 (!manifest || write_manifest(save, manifest)) &&
                                 write_blobs(save, state, reason, blobs),
                             state, report);
    if (ok && needed) {
        save->format = SAVE_FORMAT;
        save->manifest = digest;
    }
    if (ok && reason != SNAPSHOT_CODE) {
        save->outline = outline;
        save->snapshot_size = blobs[STATE_BLOB].count + blobs[HISTORY_BLOB].count;
        save->logged_since = 0;
        state->needs_snapshot = false;
    }
    for (int i = 0; i < BLOB_COUNT; i++)
        VEC_FREE(blobs[i]);
    return ok;
}

/* Waiting until the log outweighs a snapshot keeps the cost per command constant. A failure loses
 * nothing, since the log has it all. */
void save_snapshot_if_due(Save *save, State *state) {
    if (save->logged_since > LEAST_LOG + 2 * save->snapshot_size &&
        !save_snapshot(save, state, SNAPSHOT_PERIODIC, NULL, NULL))
        save->logged_since = 0;
}
