/* What a save holds: a log of commands with their changes, and snapshots to start reading it from.
 * Each write is one SQLite transaction, so a save is always that of some finished command. */
#ifndef HOST_SAVE_SAVE_H
#define HOST_SAVE_SAVE_H

#include "save/codec.h"
#include "save/save_file.h"

typedef enum SnapshotReason {
    SNAPSHOT_START,    /* a match began */
    SNAPSHOT_CHANGE,   /* plugins or INI files changed a layout or a kind */
    SNAPSHOT_PERIODIC, /* the log had grown long; only the last is kept */
    SNAPSHOT_CODE      /* they changed, but left the state as it was; this one holds no state */
} SnapshotReason;

/* Something that the game ran on: the game itself, a plugin, an INI file or a --set. */
typedef struct ManifestEntry {
    const char *sort, *name, *digest;
} ManifestEntry;

typedef VEC(ManifestEntry) SaveManifest;

typedef struct Save {
    SaveFile *file;
    sqlite3 *db; /* the file's */
    char *path;
    Pool *pool;
    SavedNames names;
    int64_t commands;  /* the number of the last */
    uint64_t outline;  /* a digest of the last snapshot's outline */
    uint64_t hash;     /* the state hash last written */
    uint64_t manifest; /* a digest of the manifest last written */
    int64_t format;
    bool may_repair;     /* while loading: it may have the wrong hashes that 1.0 could write */
    int64_t repaired_at; /* the first command whose hash was then found wrong, or 0 */
    size_t snapshot_size, logged_since; /* in bytes */
    sqlite3_stmt *begin, *commit, *add_name, *add_command;
} Save;

Save *save_open(const char *path, SaveAccess access, Pool *pool, Report *report);
void save_close(Save *save);
uint64_t save_manifest_digest(const SaveManifest *manifest); /* the same in any order */

/* save_write.c */

/* Logs what has just been done to the state. The record is null for an undo or a redo, whose text
 * is "undo N" or "redo N". On failure the save is as it was. */
bool save_command(Save *save, State *state, LogSort sort, const char *text, Record *record,
                  Report *report);
/* For SNAPSHOT_CHANGE, if neither the state nor its outline differs from the save's, it only notes
 * that the manifest does. Earlier snapshots that this one makes needless lose their state. */
bool save_snapshot(Save *save, State *state, SnapshotReason reason, const SaveManifest *manifest,
                   Report *report);
/* Between commands: writes a periodic snapshot if that would shorten the opening of the save. */
void save_snapshot_if_due(Save *save, State *state);

/* save_read.c */

typedef struct Snapshot {
    int64_t id, after; /* the number of the command that it follows */
    SnapshotReason reason;
    uint64_t hash, outline;
    bool has_state;
} Snapshot;

typedef VEC(Snapshot) Snapshots;

typedef struct LogEntry {
    int64_t number;
    LogSort sort;
    const char *text;
    uint64_t hash;
    const void *changes;
    size_t size;
} LogEntry;

/* Returns false to stop. */
typedef bool (*LogVisitor)(void *data, const LogEntry *entry);

SaveManifest save_read_manifest(Save *save, Arena *arena);
Snapshots save_snapshots(Save *save, Arena *arena); /* oldest first */
int64_t save_last_start(Save *save); /* how many commands came before the match last began */
/* The state of a snapshot, on its outline, with the commands up to and including `last`. */
State *save_read_state(Save *save, const Snapshot *snapshot, int64_t last, Heartbeat *heartbeat,
                       Report *report);
/* Visits the commands after `after`, up to and including `last`. False if it was stopped. */
bool save_each_command(Save *save, int64_t after, int64_t last, LogVisitor visit, void *data,
                       Report *report);
/* Makes an entry's changes, running no rule, and checks the hash. */
bool save_apply(Save *save, State *state, const LogEntry *entry, Report *report);
/* The state after the last command. Null with no report if the save has no match yet. */
State *save_load(Save *save, Heartbeat *heartbeat, Report *report);

extern const char *const log_sort_names[4];
extern const char *const snapshot_reason_names[4];

#endif
