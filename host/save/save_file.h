/* A save as a file: making, checking, locking and copying the SQLite database.
 * Here "the log" is SQLite's write-ahead log, PATH-wal, and not the save's log of commands. */
#ifndef HOST_SAVE_SAVE_FILE_H
#define HOST_SAVE_SAVE_FILE_H

#include "save/save_database.h"

typedef enum SaveAccess {
    SAVE_LISTING, /* only to list it: the pages are not checked, and nothing is written */
    SAVE_EXISTING,
    SAVE_OR_NEW,
    SAVE_SCRATCH /* made if need be, and never flushed to the disk */
} SaveAccess;

typedef struct SaveFile SaveFile;

/* Opens and locks it. A file that is no whole save of a known format is left as it is. */
SaveFile *save_file_open(const char *path, SaveAccess access, Report *report);
void save_file_close(SaveFile *file); /* its statements must have been finalized */
sqlite3 *save_file_db(const SaveFile *file);
bool save_file_is_at(const SaveFile *file, const char *path); /* under this name or another */
/* Once only: where opening put a log that belonged to another file. Else null. */
const char *save_file_take_stale_log(SaveFile *file);

/* Call it before each transaction that writes. If it fails, database_error says why,
 * and the caller rolls back. */
bool save_file_before_write(SaveFile *file);
/* Call it once a command is committed. It may wait for the disk, which a swap should not. */
void save_file_after_command(SaveFile *file);
/* Call it often. Once nothing has been written for a second, it puts all on the disk. */
void save_file_sync_if_idle(SaveFile *file);
/* Writes a copy that is one whole file, in place of nothing or of another save. */
bool save_file_copy(SaveFile *file, const char *path, Report *report);

/* What has become of the file since it was opened. */
typedef enum SaveFate {
    SAVE_IN_PLACE,
    SAVE_LOG_GONE,
    SAVE_RENAMED, /* or its folder */
    SAVE_DELETED,
    SAVE_REPLACED,   /* another file has its name, as after mv */
    SAVE_OVERWRITTEN /* it has other bytes, as after cp, and can be read no more */
} SaveFate;

SaveFate save_file_fate(SaveFile *file);
/* For a file that is not in place: writes a copy for the match to go on in, where that replaces
 * nothing else, and returns its path. For SAVE_OVERWRITTEN it only finds an unused name. */
const char *save_file_make_successor(SaveFile *file, SaveFate fate, Arena *arena, Report *report);
void save_file_refuse_commands(SaveFile *file, bool refusing); /* makes every commit fail */

const char *save_file_log_path(Arena *arena, const char *path);
/* Whether PATH-wal is there. After a kill, or a close with no room, it has the last commands. */
bool save_file_has_log(Arena *arena, const char *path);

#endif
