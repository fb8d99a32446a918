/* Opening and closing a save, and what reading and writing it share. */
#include "save/save.h"

#include "base/hash.h"

const char *const log_sort_names[4] = {"command", "undo", "redo", "retry"};
const char *const snapshot_reason_names[4] = {"start", "change", "periodic", "code"};

static bool read_names(Save *save) {
    sqlite3_stmt *row = database_query(save->db, "SELECT text FROM names ORDER BY number");
    while (sqlite3_step(row) == SQLITE_ROW)
        saved_names_read(&save->names, &save->pool->names, column_text(row, 0));
    return row && sqlite3_finalize(row) == SQLITE_OK;
}

/* A save that was written anew in mid-match has a snapshot, but not the commands before it. */
static const char last_command[] = "SELECT max(n) FROM (SELECT max(number) AS n FROM commands "
                                   "UNION ALL SELECT max(after) FROM snapshots)";

Save *save_open(const char *path, SaveAccess access, Pool *pool, Report *report) {
    SaveFile *file = save_file_open(path, access, report);
    if (!file)
        return NULL;
    sqlite3 *db = save_file_db(file);
    Save *save = mem_zeroed(1, sizeof *save);
    *save = (Save){.file = file, .db = db, .path = mem_string(path), .pool = pool};
    if (read_names(save) && database_integer(db, "PRAGMA user_version", &save->format) &&
        database_integer(db, last_command, &save->commands) &&
        (save->begin = database_query(db, "BEGIN")) &&
        (save->commit = database_query(db, "COMMIT")) &&
        (save->add_name = database_query(db, "INSERT INTO names VALUES (?, ?)")) &&
        (save->add_command = database_query(db, "INSERT INTO commands VALUES (?, ?, ?, ?, ?)")))
        return save;
    database_error(db, path, report);
    save_close(save);
    return NULL;
}

void save_close(Save *save) {
    if (!save)
        return;
    for (sqlite3_stmt *statement; (statement = sqlite3_next_stmt(save->db, NULL));)
        sqlite3_finalize(statement);
    save_file_close(save->file);
    saved_names_free(&save->names);
    free(save->path);
    free(save);
}

uint64_t save_manifest_digest(const SaveManifest *manifest) {
    uint64_t sum = 0;
    EACH (each, *manifest)
        sum += hash_pair(hash_bytes(each->sort, strlen(each->sort)),
                         hash_bytes(each->name, strlen(each->name)),
                         hash_bytes(each->digest, strlen(each->digest)));
    return sum;
}
