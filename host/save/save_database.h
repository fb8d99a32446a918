/* A save as an SQLite database: its tables, and the checks of a file that claims to be one.
 * Each `path` beside a report is the name for messages. */
#ifndef HOST_SAVE_SAVE_DATABASE_H
#define HOST_SAVE_SAVE_DATABASE_H

#include "os/file.h"

#include <sqlite3.h>

enum { SAVE_FORMAT = 2 };

typedef enum DatabaseUse {
    DATABASE_WITH_LOG,
    DATABASE_WITHOUT_LOG /* reads the file alone: it takes no lock, and makes or reads no log */
} DatabaseUse;

/* `*db` needs closing even if this fails. */
bool database_open(const char *path, DatabaseUse use, sqlite3 **db);
PRINTF(2, 3) bool database_run(sqlite3 *db, const char *format, ...);
sqlite3_stmt *database_query(sqlite3 *db, const char *sql); /* null if it cannot be prepared */
const char *column_text(sqlite3_stmt *row, int column);     /* "" for SQL's null */
/* The first value that a query gives, or 0 if it gives none or fails. */
bool database_integer(sqlite3 *db, const char *sql, int64_t *value);
/* Reports what the database last failed at, and returns false. */
bool database_error(sqlite3 *db, const char *path, Report *report);

/* The checks, in the order in which they are safe. SQLite would write to a foreign database merely
 * in opening it, and would run a foreign table's expressions in checking its pages. */
bool database_check_header(const char *path, FileStatus status, bool has_log, Report *report);
bool database_check_schema(sqlite3 *db, const char *path, Report *report);
bool database_check_pages(sqlite3 *db, const char *path, Report *report);

/* SQLite applies any log to any file of the right name. To tie the two, each log begins by changing
 * a random number in the database, and noting the one before. The log's own file then has
 * `previous`, or `latest` once a checkpoint has begun. Both are 0 in a save of 1.0. */
typedef struct Stamp {
    int64_t previous, latest;
} Stamp;

Stamp database_stamp(sqlite3 *db);
/* Whether a log begins by writing a stamp. One that does not would show its file's as its own. */
bool log_begins_with_stamp(const char *log);
/* Whether a log with no stamp belongs to the file. 1.0 only ever added commands and pages, so with
 * its own log a file has every page that the log counts on, its start and its last command, and no
 * gap among its commands. */
bool database_continues(sqlite3 *with_log, sqlite3 *alone, const char *log);
bool database_restamp(sqlite3 *db); /* if it fails, roll back after reading the error */

/* The bytes of a whole file, with a stamp of their own. Free them with sqlite3_free. */
typedef struct DatabaseImage {
    uint8_t *bytes;
    size_t size;
} DatabaseImage;

bool database_image(sqlite3 *db, const char *path, DatabaseImage *image, Report *report);
bool database_blank_image(const char *path, DatabaseImage *image, Report *report);

/* Reports the errno of a write that failed, and returns false. */
bool report_unwritten(const char *path, int cause, Report *report);

#endif
