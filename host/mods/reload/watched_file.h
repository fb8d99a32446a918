/* The files that a game is made of. Each has the version that is in force and the latest on disk,
 * so a bad edit to one never stops a good edit to another, nor a restart. */
#ifndef HOST_MODS_RELOAD_WATCHED_FILE_H
#define HOST_MODS_RELOAD_WATCHED_FILE_H

#include "mods/load/build.h"
#include "os/file.h"

/* A null version is a file that is absent. */
typedef struct Version {
    uint64_t digest;
    Text bytes;
    Build *build;       /* of a plugin */
    Manifest *manifest; /* of a mod's INI file that has a [mod] section */
    Arena arena;        /* of that, and for checking the version */
    char *problem;      /* why it cannot be used at all */
    bool banned;
    bool lacks_game_section; /* an INI file that is known to have no entry of [game] */
} Version;

typedef struct WatchedFile {
    const char *path;
    const char *kept_accepted, *kept_previous; /* in the store, for a restart to fall back on */
    bool is_mod;
    bool barred;        /* it is native code, which the player refuses */
    bool has_libraries; /* some file was in one of the `places` */
    const char *mod;    /* the name of the mod that it is, or is part of */
    bool in_folder;     /* the mod has a folder of its own */
    const char *home;   /* that folder, or else the file: the same for all files of a mod */
    bool of_user;       /* it is in the user's mods folder */
    bool listed;     /* it was among a mod's files at the last scan; if not, it counts as absent */
    bool off;        /* the mod is switched off, or another of its name takes its place */
    bool wanted_off; /* in the attempt in progress */
    Version *accepted, *latest;
    bool trying;     /* the attempt in progress takes the latest version, not the accepted one */
    bool used;       /* that attempt asked for it */
    bool fresh;      /* the latest has not been reported on */
    bool reverted;   /* it was refused, and has just gone back to the version in force */
    bool unfinished; /* it was still being written at the last scan */
    bool fallback_proven; /* the build kept to fall back on has been seen to work */
    char *refusal;
    FileStatus seen; /* when it was last read; zeroed to have it read again */
    Arena names;     /* of the strings above, but for the refusal */
    IniMarks marks;  /* of a script's loader */
    Words places;    /* where a plugin's own libraries or modules were last looked for */
    Arena arena;     /* of those places; emptied before each reading */
    double missing_since;
} WatchedFile;

typedef VEC(WatchedFile *) WatchedFiles;

/* What a scan does about a file that is missing or unfinished. */
typedef struct Patience {
    bool can_return; /* there will be another scan, so neither is yet a removal or an error */
    double deadline; /* until when, by clock_ms, this scan waits for a writer */
} Patience;

/* Picks up the version that was in force before a restart, if there was one. The file is not
 * read until watched_scan. */
WatchedFile *watched_open(const Store *store, const char *path, bool is_mod, bool barred);
void watched_free(WatchedFile *watched);
/* Reads the file if it has changed. One that is unfinished keeps the version that it had. Returns
 * how long to wait before the next scan, if it is unfinished or has time to come back; else 0. */
double watched_scan(WatchedFile *watched, const Store *store, Patience patience);
/* Puts the latest version in force. */
void watched_accept(WatchedFile *watched);
/* Notes why the latest version is not in force; null for no reason. */
void watched_refuse(WatchedFile *watched, const char *reason);
/* Leaves no version in force. */
void watched_withdraw(WatchedFile *watched);

/* `name` is one of its strings. It gets a copy of the value, which may be null. */
void watched_set_name(WatchedFile *watched, const char **name, const char *value);
void watched_take_marks(WatchedFile *watched, const Manifest *loader); /* null for no script */
/* The manifest of its newest build, if that is a loader; else null. */
const Manifest *watched_loader(const WatchedFile *watched);

/* Whether an origin's file, or the start of a line of a report, is in this file. */
bool watched_is_named_by(const WatchedFile *watched, const char *text);

/* The version that the attempt in progress takes; between attempts, the one in force. */
static inline Version *watched_version(const WatchedFile *watched) {
    return watched->trying ? watched->latest : watched->accepted;
}

/* From the next start of the host on, this build is refused for this reason, and the one that was
 * in force before it takes its place. Writing its file again lifts the ban. */
void build_ban(const Store *store, uint64_t digest, const char *reason, Arena *arena);
void build_lift_ban(const Store *store, uint64_t digest, Arena *arena);
/* Forgets the build that took a banned one's place. False if none did. */
bool watched_drop_fallback(const Store *store, const char *path, Arena *arena);
/* Forgets which versions were in force, so that the next start may refuse any mod. */
void watched_forget_all(const Store *store, Arena *arena);

#endif
