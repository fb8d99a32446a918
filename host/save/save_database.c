#include "save/save_database.h"

#include <malloc.h>
#include <stdio.h>

#define APPLICATION_ID 0x54574953 /* "TWIS" */
#define STAMP_TABLE "stamp (previous INTEGER NOT NULL, latest INTEGER NOT NULL)"

enum { HEADER_SIZE = 100, LONGEST_SQL = 10000, DEEPEST_EXPRESSION = 20 };

/* Word for word as SQLite keeps them, since a file's schema is compared with them. */
static const char *const tables[] = {
    "CREATE TABLE names (number INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE sources (sort TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL)",
    ("CREATE TABLE commands (number INTEGER PRIMARY KEY, sort TEXT NOT NULL, text TEXT NOT NULL,"
     " hash TEXT NOT NULL, changes BLOB)"),
    ("CREATE TABLE snapshots (id INTEGER PRIMARY KEY, after INTEGER NOT NULL, reason TEXT NOT NULL,"
     " hash TEXT NOT NULL, outline BLOB NOT NULL, state BLOB NOT NULL, history BLOB NOT NULL)")};

/* Saves of 1.0 have no stamp, and tools for browsing a database add SQLite's own statistics. */
static const char *const optional_tables[] = {
    ("CREATE TABLE " STAMP_TABLE), "CREATE TABLE sqlite_stat1(tbl,idx,stat)",
    "CREATE TABLE sqlite_stat4(tbl,idx,neq,nlt,ndlt,sample)"};

bool report_unwritten(const char *path, int cause, Report *report) {
    if (cause == ENOSPC)
        return report_add(report, (Origin){path, 0},
                          "cannot be written: the disk is full; free some space");
    return report_add(report, (Origin){path, 0},
                      "cannot be written: %s; check the folder and its free space",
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

bool database_error(sqlite3 *db, const char *path, Report *report) {
    const Origin origin = {path, 0};
    int cause = last_errno(db);
    switch (sqlite3_errcode(db)) {
    case SQLITE_BUSY:
        return report_add(report, origin, "is in use by another Turnwise; close that one first");
    case SQLITE_FULL: return report_unwritten(path, ENOSPC, report);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
        return report_add(report, origin, "is damaged or cut short (%s); use another copy",
                          sqlite3_errmsg(db));
    default:
        if (sqlite3_extended_errcode(db) == SQLITE_CONSTRAINT_COMMITHOOK)
            return report_add(report, origin,
                              "was moved, deleted or replaced, and cannot be written anew; check "
                              "the folder and its free space");
        return report_add(report, origin,
                          "cannot be written: %s; check the folder and its free space",
                          cause ? strerror(cause) : sqlite3_errmsg(db));
    }
}

static void *allocate(int size) { return mem_resize(NULL, (size_t)size, 1); }
static void *reallocate(void *block, int size) { return mem_resize(block, (size_t)size, 1); }
static int allocated_size(void *block) { return (int)malloc_usable_size(block); }
static int round_up(int size) { return (size + 7) & ~7; }
static int start_allocator(void *data) { return (void)data, SQLITE_OK; }
static void stop_allocator(void *data) { (void)data; }

/* Short of memory, SQLite gives null for a column's bytes and ends a query early, so that a sound
 * save would read as a damaged or a shorter one. With the host's allocator it never is. */
__attribute__((constructor)) static void install_allocator(void) {
    sqlite3_config(SQLITE_CONFIG_MALLOC,
                   &(sqlite3_mem_methods){allocate, free, reallocate, allocated_size, round_up,
                                          start_allocator, stop_allocator, NULL});
}

/* What SQLite's page "Defense Against The Dark Arts" asks for a file that cannot be trusted. */
static void harden(sqlite3 *db) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_limit(db, SQLITE_LIMIT_SQL_LENGTH, LONGEST_SQL);
    sqlite3_limit(db, SQLITE_LIMIT_EXPR_DEPTH, DEEPEST_EXPRESSION);
    sqlite3_limit(db, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_exec(db, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0", NULL, NULL, NULL);
}

bool database_open(const char *path, DatabaseUse use, sqlite3 **db) {
    /* As a URI, in which a name such as ":memory:" or "x?y" stays a file's. */
    CLEANUP(vec_free) Text uri = {0};
    text_add(&uri, *path == '/' ? "file:" : "file:./");
    for (const char *at = path; *at; at++)
        text_format(&uri, "%%%02x", (unsigned char)*at);
    text_add(&uri, use == DATABASE_WITHOUT_LOG ? "?immutable=1" : "");
    int flags = use == DATABASE_WITHOUT_LOG ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    bool ok = sqlite3_open_v2(text_string(&uri), db, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                              NULL) == SQLITE_OK;
    if (ok)
        harden(*db);
    return ok;
}

bool database_run(sqlite3 *db, const char *format, ...) {
    char sql[LONGEST_SQL];
    va_list args;
    va_start(args, format);
    vsnprintf(sql, sizeof sql, format, args);
    va_end(args);
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

sqlite3_stmt *database_query(sqlite3 *db, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    return statement;
}

const char *column_text(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

bool database_integer(sqlite3 *db, const char *sql, int64_t *value) {
    sqlite3_stmt *row = database_query(db, sql);
    *value = row && sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_int64(row, 0) : 0;
    return row && sqlite3_finalize(row) == SQLITE_OK;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

bool database_check_header(const char *path, FileStatus status, bool has_log, Report *report) {
    const Origin origin = {path, 0};
    uint8_t header[HEADER_SIZE] = {0};
    const int64_t size = status.is_regular ? file_read_at(path, 0, header, sizeof header) : -1;
    if (size < 0)
        return report_add(report, origin, "cannot be read: %s; name a save file",
                          status.is_regular ? strerror(errno) : "it is not a file");
    bool sqlite = memcmp(header, "SQLite format 3", (size_t)LESSER(GREATER(size, 1), 16)) == 0;
    if (!sqlite || (size == HEADER_SIZE && big_endian(header + 68) != APPLICATION_ID))
        return report_add(report, origin, "is not a Turnwise save; name another file");
    if (big_endian(header + 60) > SAVE_FORMAT)
        return report_add(report, origin,
                          "has save format %u, and this Turnwise knows up to %d; update Turnwise",
                          big_endian(header + 60), SAVE_FORMAT);
    return (size == HEADER_SIZE && (status.size % 512 == 0 || has_log)) ||
           report_add(report, origin, "is damaged or cut short; use another copy");
}

static bool is_listed(const char *sql, const char *const *list, size_t count) {
    return words_have(&(const Words){(const char **)list, count, 0}, sql);
}

bool database_check_schema(sqlite3 *db, const char *path, Report *report) {
    sqlite3_stmt *row = database_query(db, "SELECT sql, type, name FROM sqlite_schema");
    if (!row)
        return database_error(db, path, report);
    size_t found = 0;
    int result;
    while ((result = sqlite3_step(row)) == SQLITE_ROW) {
        const char *sql = column_text(row, 0);
        if (is_listed(sql, tables, COUNT_OF(tables)))
            found++;
        else if (!is_listed(sql, optional_tables, COUNT_OF(optional_tables)))
            break;
    }
    if (result == SQLITE_ROW) {
        report_add(report, (Origin){path, 0},
                   "has the %.20s '%.100s', which Turnwise did not write so; undo that change, or "
                   "use another copy",
                   *column_text(row, 1) ? column_text(row, 1) : "entry", column_text(row, 2));
    } else if (result != SQLITE_DONE) {
        database_error(db, path, report);
    } else if (found != COUNT_OF(tables)) {
        report_add(report, (Origin){path, 0}, "is damaged: it lacks a table; use another copy");
    }
    sqlite3_finalize(row);
    return result == SQLITE_DONE && found == COUNT_OF(tables);
}

bool database_check_pages(sqlite3 *db, const char *path, Report *report) {
    bool damaged = false;
    sqlite3_stmt *row = database_query(db, "PRAGMA quick_check(1)");
    while (sqlite3_step(row) == SQLITE_ROW)
        damaged |= !same(column_text(row, 0), "ok");
    if (!row || sqlite3_finalize(row) != SQLITE_OK)
        return database_error(db, path, report);
    return !damaged ||
           report_add(report, (Origin){path, 0}, "is damaged or cut short; use another copy");
}

Stamp database_stamp(sqlite3 *db) {
    Stamp stamp;
    database_integer(db, "SELECT previous FROM stamp", &stamp.previous);
    database_integer(db, "SELECT latest FROM stamp", &stamp.latest);
    return stamp;
}

/* Leaves its transaction open. The pragma writes the first page, so that a log also holds the
 * schema, which says where its stamp is. */
static bool begin_with_new_stamp(sqlite3 *db) {
    return database_run(db,
                        "BEGIN; PRAGMA application_id = %d; CREATE TABLE IF NOT EXISTS " STAMP_TABLE
                        ";"
                        "REPLACE INTO stamp (rowid, previous, latest)"
                        " VALUES (1, ifnull((SELECT latest FROM stamp), 0), random() | 1)",
                        APPLICATION_ID);
}

/* What the first transaction in a log did, by SQLite's "Database File Format". */
typedef struct LogStart {
    uint32_t first_page; /* of those that it wrote, in order */
    uint32_t page_count; /* of the database after it; 0 if it was never committed */
} LogStart;

static LogStart read_log_start(const char *log) {
    enum { LOG_HEADER_SIZE = 32, PAGE_SIZE_AT = 8, FRAME_HEADER_SIZE = 24 };
    LogStart start = {0};
    uint8_t header[LOG_HEADER_SIZE] = {0};
    uint8_t frame[FRAME_HEADER_SIZE];
    int64_t at = file_read_at(log, 0, header, sizeof header);
    while (at > 0 && !start.page_count &&
           file_read_at(log, at, frame, sizeof frame) == sizeof frame) {
        start.first_page = start.first_page ? start.first_page : big_endian(frame);
        start.page_count = big_endian(frame + 4);
        at += (int64_t)sizeof frame + big_endian(header + PAGE_SIZE_AT);
    }
    return start;
}

bool log_begins_with_stamp(const char *log) { return read_log_start(log).first_page == 1; }

/* Whether the first row of one query, if it has any, gives a row as the parameters of another. */
static bool is_found(sqlite3 *from, const char *select, sqlite3 *in, const char *find) {
    sqlite3_stmt *row = database_query(from, select);
    sqlite3_stmt *search = database_query(in, find);
    bool sought = row && search && sqlite3_step(row) == SQLITE_ROW;
    for (int i = 0; sought && i < sqlite3_column_count(row); i++)
        sqlite3_bind_value(search, i + 1, sqlite3_column_value(row, i));
    bool found = !sought || sqlite3_step(search) == SQLITE_ROW;
    sqlite3_finalize(search);
    sqlite3_finalize(row);
    return found;
}

bool database_continues(sqlite3 *with_log, sqlite3 *alone, const char *log) {
    int64_t pages;
    database_integer(with_log, "PRAGMA page_count", &pages);
    return read_log_start(log).page_count <= pages &&
           is_found(alone, "SELECT id, hash FROM snapshots WHERE reason = 'start' ORDER BY id",
                    with_log, "SELECT 1 FROM snapshots WHERE id = ? AND hash = ?") &&
           is_found(alone, "SELECT number, hash FROM commands ORDER BY number DESC", with_log,
                    "SELECT 1 FROM commands WHERE number = ? AND hash = ?") &&
           is_found(with_log, "SELECT count(*) FROM commands", with_log,
                    "SELECT 1 WHERE ? = (SELECT ifnull(max(number), 0) FROM commands)");
}

bool database_restamp(sqlite3 *db) {
    return begin_with_new_stamp(db) && database_run(db, "COMMIT");
}

bool database_image(sqlite3 *db, const char *path, DatabaseImage *image, Report *report) {
    enum { WRITE_VERSION = 18, READ_VERSION = 19, WITH_LOG = 2 }; /* in SQLite's header */
    sqlite3_int64 size = 0;
    bool begun = begin_with_new_stamp(db) || database_error(db, path, report);
    uint8_t *bytes = begun ? sqlite3_serialize(db, "main", &size, 0) : NULL;
    database_run(db, "ROLLBACK");
    if (begun && !bytes)
        report_add(report, (Origin){path, 0},
                   "cannot be written: the save is over the limit of 2 GiB for a copy; quit, and "
                   "copy its file");
    /* Marks it as using a log. SQLite would do that through a journal, which a kill could leave. */
    if (bytes)
        bytes[WRITE_VERSION] = bytes[READ_VERSION] = WITH_LOG;
    *image = (DatabaseImage){bytes, (size_t)size};
    return bytes;
}

bool database_blank_image(const char *path, DatabaseImage *image, Report *report) {
    sqlite3 *db = NULL;
    bool ok = sqlite3_open(":memory:", &db) == SQLITE_OK &&
              database_run(db, "PRAGMA user_version = %d", SAVE_FORMAT);
    for (size_t i = 0; ok && i < COUNT_OF(tables); i++)
        ok = database_run(db, "%s", tables[i]);
    ok = ok ? database_image(db, path, image, report) : database_error(db, path, report);
    sqlite3_close(db);
    return ok;
}
