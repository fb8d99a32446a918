#include "match/save_file.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define APPLICATION_ID 0x54574953 /* "TWIS" */

/* A host that was killed a moment ago may not have let go yet. */
enum { LOCK_WAIT_MS = 400, HEADER_SIZE = 100 };

enum { CHECKPOINT_PAGES = 1000, PAUSE_MS = 1000 };

struct SaveFile {
    sqlite3 *db;
    int log_pages;
    double written_at;
};

static const char tables[] =
    "CREATE TABLE names (number INTEGER PRIMARY KEY, text TEXT NOT NULL);"
    "CREATE TABLE sources (sort TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL);"
    "CREATE TABLE commands (number INTEGER PRIMARY KEY, sort TEXT NOT NULL, text TEXT NOT NULL,"
    " hash TEXT NOT NULL, changes BLOB);"
    "CREATE TABLE snapshots (id INTEGER PRIMARY KEY, after INTEGER NOT NULL, reason TEXT NOT NULL,"
    " hash TEXT NOT NULL, outline BLOB NOT NULL, state BLOB NOT NULL, history BLOB NOT NULL);";
_Static_assert(SAVE_FORMAT == 2, "the tables above are those of formats 1 and 2");

/* The errno that keeps a save from being written there, or 0. Its log needs the folder too. */
static int write_obstacle(const char *path) {
    Arena arena = {0};
    bool writable = eaccess(path_folder(&arena, path), W_OK | X_OK) == 0 &&
                    (eaccess(path, W_OK) == 0 || errno == ENOENT);
    int cause = writable ? 0 : errno;
    arena_free(&arena);
    return cause;
}

static bool check_writable(const char *path, Report *report) {
    int cause = write_obstacle(path);
    return !cause || report_add(report, (Origin){path, 0},
                                "cannot be written: %s; name a file in a folder that you can write",
                                strerror(cause));
}

/* sqlite3_system_errno misses a write that fails in a commit, so the files are asked first. */
static int last_errno(sqlite3 *db) {
    static const int files[] = {SQLITE_FCNTL_JOURNAL_POINTER, SQLITE_FCNTL_FILE_POINTER};
    int cause = 0;
    for (size_t i = 0; i < COUNT_OF(files) && !cause && sqlite3_errcode(db) == SQLITE_IOERR; i++) {
        sqlite3_file *file = NULL;
        if (sqlite3_file_control(db, "main", files[i], &file) == SQLITE_OK && file &&
            file->pMethods)
            file->pMethods->xFileControl(file, SQLITE_FCNTL_LAST_ERRNO, &cause);
    }
    return cause ? cause : sqlite3_system_errno(db);
}

bool save_file_error(sqlite3 *db, const char *path, Report *report) {
    const Origin origin = {path, 0};
    int cause = last_errno(db);
    switch (sqlite3_errcode(db)) {
    case SQLITE_BUSY:
        return report_add(report, origin, "is in use by another Turnwise; close that one first");
    case SQLITE_FULL:
        return report_add(report, origin, "cannot be written: the disk is full; free some space");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
        return report_add(report, origin, "is damaged or cut short (%s); use another copy",
                          sqlite3_errmsg(db));
    default:
        return report_add(report, origin,
                          "cannot be written: %s; check the folder and its free space",
                          cause ? strerror(cause) : sqlite3_errmsg(db));
    }
}

static void *lend(int size) { return mem_resize(NULL, (size_t)size, 1); }
static void *lend_again(void *block, int size) { return mem_resize(block, (size_t)size, 1); }
static int size_lent(void *block) { return (int)malloc_usable_size(block); }
static int round_up(int size) { return (size + 7) & ~7; }
static int start_lending(void *data) { return (void)data, SQLITE_OK; }
static void stop_lending(void *data) { (void)data; }

/* Short of memory, SQLite gives null for a column's bytes and ends a query early, so that a sound
 * save would read as a damaged or a shorter one. With the host's allocator it never is. */
__attribute__((constructor)) static void lend_allocator(void) {
    sqlite3_config(SQLITE_CONFIG_MALLOC,
                   &(sqlite3_mem_methods){lend, free, lend_again, size_lent, round_up,
                                          start_lending, stop_lending, NULL});
}

/* As a URI, in which a name such as ":memory:" or "x?y" stays a file's. */
static int open_database(const char *path, int flags, sqlite3 **db) {
    Text uri = {0};
    text_add(&uri, *path == '/' ? "file:" : "file:./");
    for (const char *at = path; *at; at++)
        text_format(&uri, "%%%02x", (unsigned char)*at);
    /* Only so will SQLite read such a database without making a log beside it. */
    text_add(&uri, flags & SQLITE_OPEN_READONLY ? "?immutable=1" : "");
    int result =
        sqlite3_open_v2(text_string(&uri), db, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    VEC_FREE(uri);
    return result;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

bool save_file_has_log(const char *path) {
    Arena arena = {0};
    bool found = file_exists(arena_format(&arena, "%s-wal", path));
    arena_free(&arena);
    return found;
}

/* SQLite would write to a foreign database merely in opening it, so the header goes first. */
static bool check_header(const char *path, const struct stat *status, Report *report) {
    const Origin origin = {path, 0};
    uint8_t header[HEADER_SIZE] = {0};
    int fd = S_ISREG(status->st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return report_add(report, origin, "cannot be read: %s; name a save file",
                          S_ISREG(status->st_mode) ? strerror(errno) : "it is not a file");
    ssize_t size = read(fd, header, sizeof header);
    close(fd);
    bool sqlite = memcmp(header, "SQLite format 3", (size_t)LESSER(GREATER(size, 1), 16)) == 0;
    if (!sqlite || (size == HEADER_SIZE && big_endian(header + 68) != APPLICATION_ID))
        return report_add(report, origin, "is not a Turnwise save; name another file");
    if (big_endian(header + 60) > SAVE_FORMAT)
        return report_add(report, origin,
                          "has save format %u, and this Turnwise knows up to %d; update Turnwise",
                          big_endian(header + 60), SAVE_FORMAT);
    return (size == HEADER_SIZE && (status->st_size % 512 == 0 || save_file_has_log(path))) ||
           report_add(report, origin, "is damaged or cut short; use another copy");
}

static const char *draft_path(Arena *arena, const char *path) {
    const char *draft = arena_format(arena, "%s.%d.part", path, getpid());
    unlink(draft);
    return draft;
}

static bool put_in_place(const char *draft, const char *path, Report *report) {
    return rename(draft, path) == 0 ||
           report_add(report, (Origin){path, 0}, "cannot be written: %s; check the path",
                      strerror(errno));
}

/* It is made under another name, so that a file under this one always has its header and tables.
 * Of two hosts that make it at once, the second finds the first's, and then its lock. */
static bool create(const char *path, bool replace, Report *report) {
    Arena arena = {0};
    const char *draft = draft_path(&arena, path);
    const char *sql = arena_format(&arena,
                                   "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                                   "PRAGMA application_id = %d; PRAGMA user_version = %d;%s COMMIT",
                                   APPLICATION_ID, SAVE_FORMAT, tables);
    sqlite3 *db = NULL;
    bool ok = (open_database(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &db) == SQLITE_OK &&
               sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK) ||
              save_file_error(db, path, report);
    sqlite3_close(db);
    if (ok && (replace || !file_exists(path))) {
        unlink(arena_format(&arena, "%s-wal", path)); /* left by a save that was deleted */
        bool placed =
            !replace && (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 ||
                         file_exists(path));
        ok = placed || put_in_place(draft, path, report);
    }
    unlink(draft);
    arena_free(&arena);
    return ok;
}

static int note_damage(void *damaged, int count, char **values, char **names) {
    (void)names;
    *(bool *)damaged |= count != 1 || !values[0] || !same(values[0], "ok");
    return 0;
}

static bool lock_and_check(sqlite3 *db, const char *path, SaveAccess access, Report *report) {
    bool damaged = false;
    sqlite3_busy_timeout(db, LOCK_WAIT_MS);
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    /* The lock is held until the end. The checkpoint takes in what a killed host left. */
    const char *const steps[] = {
        "PRAGMA locking_mode = EXCLUSIVE",
        "PRAGMA cache_size = -128", /* KiB; a log is only added to, or read through once */
        access == SAVE_SCRATCH ? "PRAGMA synchronous = OFF" : "PRAGMA synchronous = NORMAL",
        "PRAGMA quick_check(1)",
        access == SAVE_EXISTING ? ""
                                : "PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE; COMMIT; PRAGMA "
                                  "wal_checkpoint(TRUNCATE)"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (sqlite3_exec(db, steps[i], strstr(steps[i], "quick_check") ? note_damage : NULL,
                         &damaged, NULL) != SQLITE_OK)
            return save_file_error(db, path, report);
        if (damaged)
            return report_add(report, (Origin){path, 0},
                              "is damaged or cut short; use another copy");
    }
    return true;
}

static sqlite3 *open_checked(const char *path, SaveAccess access, Report *report) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && access == SAVE_EXISTING) {
        report_add(report, (Origin){path, 0}, "cannot be read: %s; check the path",
                   strerror(errno));
        return NULL;
    }
    bool blank = !exists || (S_ISREG(status.st_mode) && !status.st_size && access != SAVE_EXISTING);
    if (!blank && !check_header(path, &status, report))
        return NULL;
    bool read_only = access == SAVE_EXISTING && write_obstacle(path) && !save_file_has_log(path);
    if ((!read_only && !check_writable(path, report)) || (blank && !create(path, exists, report)))
        return NULL;
    sqlite3 *db = NULL;
    if ((open_database(path, read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE, &db) ==
             SQLITE_OK ||
         save_file_error(db, path, report)) &&
        lock_and_check(db, path, access, report))
        return db;
    sqlite3_close(db);
    return NULL;
}

static void checkpoint(SaveFile *file, int mode) {
    sqlite3_wal_checkpoint_v2(file->db, NULL, mode, NULL, NULL);
    file->log_pages = 0;
}

static int note_commit(void *data, sqlite3 *db, const char *name, int pages) {
    (void)db, (void)name;
    SaveFile *file = data;
    file->log_pages = pages;
    file->written_at = clock_ms();
    return SQLITE_OK;
}

SaveFile *save_file_open(const char *path, SaveAccess access, Report *report) {
    sqlite3 *db = open_checked(path, access, report);
    if (!db)
        return NULL;
    SaveFile *file = mem_zeroed(1, sizeof *file);
    file->db = db;
    sqlite3_wal_hook(db, note_commit, file);
    return file;
}

void save_file_close(SaveFile *file) {
    sqlite3_close(file->db);
    free(file);
}

sqlite3 *save_file_db(const SaveFile *file) { return file->db; }

bool save_file_before_write(SaveFile *file) {
    if (file->log_pages >= 16 * CHECKPOINT_PAGES)
        checkpoint(file, SQLITE_CHECKPOINT_PASSIVE);
    return true;
}

void save_file_after_command(SaveFile *file) {
    if (file->log_pages >= CHECKPOINT_PAGES)
        checkpoint(file, SQLITE_CHECKPOINT_PASSIVE);
}

void save_file_rest(SaveFile *file) {
    if (file->log_pages && clock_ms() - file->written_at >= PAUSE_MS)
        checkpoint(file, SQLITE_CHECKPOINT_TRUNCATE);
}

static bool write_copy(sqlite3 *db, const char *draft, const char *path, Report *report) {
    sqlite3 *copy = NULL;
    bool ok =
        open_database(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &copy) == SQLITE_OK &&
        sqlite3_exec(copy, "PRAGMA journal_mode = OFF", NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_backup *backup = ok ? sqlite3_backup_init(copy, "main", db, "main") : NULL;
    if (backup)
        sqlite3_backup_step(backup, -1);
    ok = (backup && sqlite3_backup_finish(backup) == SQLITE_OK) ||
         save_file_error(copy, path, report);
    sqlite3_close(copy);
    return ok;
}

bool save_file_copy(SaveFile *file, const char *path, Report *report) {
    sqlite3 *db = file->db;
    struct stat target;
    struct stat own;
    bool exists = stat(path, &target) == 0;
    if (exists && stat(sqlite3_db_filename(db, "main"), &own) == 0 && own.st_dev == target.st_dev &&
        own.st_ino == target.st_ino)
        return sqlite3_exec(db, "PRAGMA wal_checkpoint(TRUNCATE)", NULL, NULL, NULL) == SQLITE_OK ||
               save_file_error(db, path, report);
    if (exists && (target.st_size || !S_ISREG(target.st_mode))) {
        sqlite3 *old = open_checked(path, SAVE_EXISTING, report);
        if (!old)
            return false;
        sqlite3_close(old);
    }
    if (!check_writable(path, report))
        return false;
    Arena arena = {0};
    const char *draft = draft_path(&arena, path);
    bool ok = write_copy(db, draft, path, report);
    if (ok)
        unlink(arena_format(&arena, "%s-wal", path));
    ok = ok && put_in_place(draft, path, report);
    unlink(draft);
    arena_free(&arena);
    return ok;
}
