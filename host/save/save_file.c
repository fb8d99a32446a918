#include "save/save_file.h"

#include "os/clock.h"

/* A host that was killed a moment ago may not have let go yet. */
enum { LOCK_WAIT_MS = 400 };
enum { SMALLEST_PAGE = 512 };
enum { CHECKPOINT_PAGES = 1000, PAUSE_MS = 1000, LONGEST_UNSYNCED_MS = 5000 };

struct SaveFile {
    Arena arena;
    sqlite3 *db;
    const char *name;       /* as it was given, for messages */
    const char *path, *log; /* with no links */
    const char *stale_log;  /* where opening put a log that was another file's, until it is taken */

    /* Only for a durable save: one that is played in and is no scratch file. */
    TrackedFile tracked, tracked_log; /* `known` is as this host last left them */
    int64_t file_stamp;               /* the stamp that the file has when read without its log */

    bool file_is_unique; /* no backup can have the file's stamp */
    bool log_is_stamped;
    bool refusing; /* every commit fails, since the match has no file to go on in */
    int log_pages;
    double first_unsynced, last_written; /* the first is 0 if all play is on the disk */
};

static bool is_durable(const SaveFile *file) { return file->tracked.known.exists; }

/* A log that is shorter than a page holds no change. */
static bool holds_changes(const char *log) { return file_status(log).size > SMALLEST_PAGE; }

const char *save_file_log_path(Arena *arena, const char *path) {
    return arena_format(arena, "%s-wal", path_followed(arena, path));
}

bool save_file_has_log(Arena *arena, const char *path) {
    return file_exists(save_file_log_path(arena, path));
}

/* A save's log needs the folder too. */
static bool check_writable(const char *path, Report *report) {
    int cause = file_check_writable_with_folder(path);
    return !cause || report_add(report, (Origin){path, 0},
                                "cannot be written: %s; name a file in a folder that you can write",
                                strerror(cause));
}

/* If two hosts create it at once, the second keeps the first's file, and then finds it locked. */
static bool create(const SaveFile *file, SaveAccess access, PutMode put_mode, Report *report) {
    DatabaseImage image;
    if (!database_blank_image(file->name, &image, report))
        return false;
    bool ok;
    if (access == SAVE_SCRATCH) {
        file_remove(file->path);
        file_remove(file->log);
        ok = file_create(file->path, image.bytes, image.size, report);
    } else {
        int cause = file_put(file->path, image.bytes, image.size, put_mode);
        ok = !cause || cause == EEXIST || report_unwritten(file->name, cause, report);
    }
    sqlite3_free(image.bytes);
    return ok;
}

static void checkpoint_on_close(sqlite3 *db, bool wanted) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !wanted, NULL);
}

/* The lock is held until the end. Nothing is written before the file has passed its checks. */
static bool lock_and_check(SaveFile *file, SaveAccess access, DatabaseUse use, Report *report) {
    if (!database_open(file->path, use, &file->db))
        return database_error(file->db, file->name, report);
    sqlite3_busy_timeout(file->db, LOCK_WAIT_MS);
    checkpoint_on_close(file->db, false);
    return (database_run(file->db, "PRAGMA locking_mode = EXCLUSIVE") ||
            database_error(file->db, file->name, report)) &&
           database_check_schema(file->db, file->name, report) &&
           (access == SAVE_LISTING || database_check_pages(file->db, file->name, report));
}

/* The file without its log. Null if its schema cannot be read so. */
static sqlite3 *open_alone(const SaveFile *file) {
    sqlite3 *db = NULL;
    if (database_open(file->path, DATABASE_WITHOUT_LOG, &db) &&
        database_check_schema(db, file->name, NULL))
        return db;
    sqlite3_close(db);
    return NULL;
}

static bool log_follows(const SaveFile *file, sqlite3 *alone) {
    const Stamp logged = database_stamp(file->db);
    const int64_t own = database_stamp(alone).latest;
    if (!own && !logged.latest)
        return database_continues(file->db, alone, file->log);
    return (own == logged.previous || own == logged.latest) && log_begins_with_stamp(file->log);
}

/* `passed` says whether file and log passed the checks together. A file that is unsound without its
 * log was interrupted during a checkpoint, and needs that log. */
static bool log_is_stale(const SaveFile *file, bool passed) {
    int code = sqlite3_errcode(file->db);
    bool unreadable = code == SQLITE_BUSY || code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    if ((!passed && unreadable) || !holds_changes(file->log))
        return false;
    sqlite3 *alone = open_alone(file);
    bool stale = alone && !(passed && log_follows(file, alone)) &&
                 database_check_pages(alone, file->name, NULL);
    sqlite3_close(alone);
    return stale;
}

/* A log that is another file's is kept, since that file may have been renamed and still need it. */
static bool connect_to_own_log(SaveFile *file, SaveAccess access, Report *report) {
    CLEANUP(report_free) Report first = {0};
    bool ok = lock_and_check(file, access, DATABASE_WITH_LOG, &first);
    if (access != SAVE_LISTING && access != SAVE_SCRATCH && log_is_stale(file, ok)) {
        file->stale_log = path_unused(&file->arena, file->log, "stale");
        ok = file_rename_new(file->log, file->stale_log) ||
             report_unwritten(file->stale_log, errno, report);
        sqlite3_close(file->db);
        file->db = NULL;
        ok = ok && lock_and_check(file, access, DATABASE_WITH_LOG, report);
    } else if (!ok) {
        report_add_all(report, &first);
    }
    /* Closing checkpoints and deletes the log, which must wait until it is known to be sound. */
    if (file->db)
        checkpoint_on_close(file->db, (ok && access != SAVE_LISTING) || !holds_changes(file->log));
    return ok;
}

static int note_commit(void *data, sqlite3 *db, const char *name, int pages) {
    (void)db, (void)name;
    SaveFile *file = data;
    file->log_pages = pages;
    file->last_written = clock_ms();
    if (file->first_unsynced == 0)
        file->first_unsynced = file->last_written;
    return SQLITE_OK;
}

static int veto_commit(void *file) { return ((const SaveFile *)file)->refusing; }

/* The checkpoint moves into the file any log that a killed host left. */
static bool prepare_for_play(SaveFile *file, SaveAccess access, Report *report) {
    if (!database_run(file->db, "PRAGMA synchronous = %s",
                      access == SAVE_SCRATCH ? "OFF" : "NORMAL") ||
        !database_run(file->db,
                      "PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE; COMMIT;"
                      "PRAGMA wal_checkpoint(TRUNCATE);"
                      "PRAGMA cache_size = -128")) /* KiB; a log is added to, or read once */
        return database_error(file->db, file->name, report);
    sqlite3_wal_hook(file->db, note_commit, file);
    if (access == SAVE_SCRATCH)
        return true;
    sqlite3_commit_hook(file->db, veto_commit, file);
    file_sweep_drafts(file->path);
    file->file_stamp = database_stamp(file->db).latest;
    return (tracked_file_open(&file->tracked_log, file->log) &&
            tracked_file_open(&file->tracked, file->path)) ||
           report_unwritten(file->name, errno, report);
}

static bool open_checked(SaveFile *file, SaveAccess access, Report *report) {
    bool plays = access == SAVE_OR_NEW || access == SAVE_SCRATCH;
    const FileStatus status = file_status(file->name);
    if (!status.exists && !plays)
        return report_add(report, (Origin){file->name, 0}, "cannot be read: %s; check the path",
                          strerror(errno));
    bool blank = !status.exists || (status.is_regular && !status.size && plays);
    if (!blank && !database_check_header(file->name, status, file_exists(file->log), report))
        return false;
    if (!plays && file_check_writable_with_folder(file->path) && !file_exists(file->log))
        return lock_and_check(file, access, DATABASE_WITHOUT_LOG, report);
    file->file_is_unique = blank;
    return check_writable(file->name, report) &&
           (!blank || create(file, access, status.exists ? PUT_REPLACING : PUT_NEW, report)) &&
           connect_to_own_log(file, access, report) &&
           (!plays || prepare_for_play(file, access, report));
}

SaveFile *save_file_open(const char *path, SaveAccess access, Report *report) {
    SaveFile *file = mem_zeroed(1, sizeof *file);
    file->name = arena_string(&file->arena, path);
    file->path = path_followed(&file->arena, path);
    file->log = save_file_log_path(&file->arena, path);
    if (open_checked(file, access, report))
        return file;
    save_file_close(file);
    return NULL;
}

sqlite3 *save_file_db(const SaveFile *file) { return file->db; }

const char *save_file_take_stale_log(SaveFile *file) {
    const char *log = file->stale_log;
    file->stale_log = NULL;
    return log;
}

bool save_file_is_at(const SaveFile *file, const char *path) {
    return is_same_file(is_durable(file) ? file->tracked.known : file_status(file->path),
                        file_status(path));
}

static bool has_own_stamp(const SaveFile *file) {
    sqlite3 *alone = open_alone(file);
    bool own = alone && database_stamp(alone).latest == file->file_stamp;
    sqlite3_close(alone);
    return own;
}

SaveFate save_file_fate(SaveFile *file) {
    if (!is_durable(file))
        return SAVE_IN_PLACE;
    const FileStatus known = file->tracked.known;
    const FileStatus at_path = file_status(file->path);
    const bool in_place = is_same_file(at_path, known);
    const FileStatus now = in_place ? at_path : tracked_file_status(&file->tracked);
    if (now.size != known.size || now.written_ns != known.written_ns) {
        /* A tool may have changed its time and nothing else. */
        if (!in_place || now.size != known.size || !has_own_stamp(file))
            return SAVE_OVERWRITTEN;
        file->tracked.known = now;
    }
    if (in_place)
        return is_same_file(file_status(file->log), file->tracked_log.known) ? SAVE_IN_PLACE
                                                                             : SAVE_LOG_GONE;
    CLEANUP(arena_free) Arena arena = {0};
    bool named = tracked_file_path(&file->tracked, &arena);
    return named ? SAVE_RENAMED : at_path.exists ? SAVE_REPLACED : SAVE_DELETED;
}

/* Syncs the log, copies it into the file, and syncs that, unless the file was overwritten. */
static bool checkpoint(SaveFile *file) {
    bool own = save_file_fate(file) != SAVE_OVERWRITTEN;
    bool ok = own && sqlite3_wal_checkpoint_v2(file->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL,
                                               NULL) == SQLITE_OK;
    if (own && is_durable(file))
        file->tracked.known = tracked_file_status(&file->tracked);
    if (!ok) {
        file->first_unsynced = file->last_written = clock_ms(); /* so as to try again later */
        return false;
    }
    if (is_durable(file))
        file->file_stamp = database_stamp(file->db).latest;
    file->log_is_stamped = false;
    file->log_pages = 0;
    file->first_unsynced = 0;
    return true;
}

static bool stamp_log(SaveFile *file) {
    if (is_durable(file) && !file->log_is_stamped)
        return file->log_is_stamped = database_restamp(file->db);
    return true;
}

bool save_file_before_write(SaveFile *file) {
    if (file->log_pages >= 16 * CHECKPOINT_PAGES)
        checkpoint(file);
    /* The file gets a new stamp before its first write. Otherwise a backup from before this opening
     * would pass for the file that the log belongs to. */
    if (is_durable(file) && !file->file_is_unique) {
        if (!stamp_log(file))
            return false;
        checkpoint(file);
        file->file_is_unique = true;
    }
    return stamp_log(file);
}

static bool is_overdue(const SaveFile *file, double now) {
    return is_durable(file) && file->first_unsynced != 0 &&
           now - file->first_unsynced >= LONGEST_UNSYNCED_MS;
}

void save_file_after_command(SaveFile *file) {
    if (file->log_pages >= CHECKPOINT_PAGES || is_overdue(file, file->last_written))
        checkpoint(file);
}

void save_file_sync_if_idle(SaveFile *file) {
    if (!is_durable(file) || file->first_unsynced == 0)
        return;
    double now = clock_ms();
    if ((now - file->last_written < PAUSE_MS && !is_overdue(file, now)) || !checkpoint(file))
        return;
    /* The first write to a log waits for the disk, which the next move should not. */
    if (!stamp_log(file))
        database_run(file->db, "ROLLBACK");
    file->first_unsynced = 0;
}

static void delete_log(SaveFile *file) {
    const char *log = tracked_file_path(&file->tracked_log, &file->arena);
    if (log)
        file_remove(log);
}

void save_file_close(SaveFile *file) {
    SaveFate fate = save_file_fate(file);
    if (fate != SAVE_IN_PLACE) {
        /* SQLite goes by the names, which may be another save's by now. */
        checkpoint_on_close(file->db, false);
        if (fate == SAVE_OVERWRITTEN || checkpoint(file))
            delete_log(file);
    }
    sqlite3_close(file->db);
    tracked_file_close(&file->tracked);
    tracked_file_close(&file->tracked_log);
    arena_free(&file->arena);
    free(file);
}

static bool put_copy(SaveFile *file, const char *path, PutMode put_mode, Report *report) {
    DatabaseImage image;
    if (!check_writable(path, report) || !database_image(file->db, path, &image, report))
        return false;
    int cause = file_put(path, image.bytes, image.size, put_mode);
    sqlite3_free(image.bytes);
    return !cause || report_unwritten(path, cause, report);
}

bool save_file_copy(SaveFile *file, const char *path, Report *report) {
    if (save_file_fate(file) == SAVE_OVERWRITTEN)
        return report_add(report, (Origin){file->name, 0},
                          "was overwritten, and cannot be copied until it is written anew; check "
                          "the folder and its free space");
    if (save_file_is_at(file, path))
        return checkpoint(file) || database_error(file->db, path, report);
    /* Only a save is replaced, and only one that no other host has open. */
    const FileStatus target = file_status(path);
    if (target.exists && (target.size || !target.is_regular)) {
        SaveFile *old = save_file_open(path, SAVE_EXISTING, report);
        if (!old)
            return false;
        save_file_close(old);
    }
    return put_copy(file, path, target.exists ? PUT_REPLACING : PUT_NEW, report);
}

const char *save_file_make_successor(SaveFile *file, SaveFate fate, Arena *arena, Report *report) {
    const char *path = fate == SAVE_RENAMED ? tracked_file_path(&file->tracked, arena) : NULL;
    bool own_name = path || fate == SAVE_LOG_GONE;
    if (!path)
        path = fate == SAVE_LOG_GONE || fate == SAVE_DELETED
                   ? arena_string(arena, file->path)
                   : path_unused(arena, file->path, "continued");
    if (fate == SAVE_OVERWRITTEN)
        return path;
    checkpoint(file); /* for any other name that the file has, and in case no copy can be made */
    if (!put_copy(file, path, own_name ? PUT_REPLACING : PUT_NEW, report))
        return NULL;
    delete_log(file);
    return path;
}

void save_file_refuse_commands(SaveFile *file, bool refusing) { file->refusing = refusing; }
