/* The files that a game is made of. Each has the version that is in force and the latest on disk,
 * so a bad edit to one never stops a good edit to another, nor a restart. */
#ifndef HOST_MODS_SOURCE_H
#define HOST_MODS_SOURCE_H

#include "mods/build.h"

#include <sys/stat.h>

/* A null version is a file that is absent. */
typedef struct Version {
    uint64_t digest;
    Text bytes;
    Build *build;       /* of a plugin */
    Manifest *manifest; /* of a mod's INI file that has a [mod] section */
    Arena arena;        /* of that */
    char *problem;      /* why it cannot be used at all */
    bool banned;
    bool gameless; /* an INI file that is known to have no entry of [game] */
} Version;

typedef struct Source {
    char *path;
    bool is_mod;
    char *mod;       /* the name of the mod that it is, or is part of */
    bool in_folder;  /* the mod has a folder of its own */
    char *home;      /* that folder, or else the file: the same for all files of a mod */
    bool of_user;    /* it is in the user's mods folder */
    bool listed;     /* a mod's file that is not is as good as absent */
    bool off;        /* the mod is switched off, or another of its name takes its place */
    bool wanted_off; /* in the attempt in progress */
    Version *accepted, *latest;
    bool trying;          /* the latest, in the attempt in progress */
    bool used;            /* by that attempt */
    bool fresh;           /* the latest has not been reported on */
    bool reverted;        /* it was refused, and has just gone back to the version in force */
    bool unfinished;      /* it was still being written at the last look */
    bool fallback_proven; /* the build kept to fall back on has been seen to work */
    char *refusal;
    struct stat seen;
    Words library_places; /* where a plugin's own libraries were last looked for */
    bool has_libraries;   /* and whether any was there */
    Arena arena;          /* of those places */
    double missing_since;
} Source;

typedef VEC(Source *) Sources;

/* What a look does about a file that is missing or unfinished. */
typedef struct Patience {
    bool can_return; /* there will be another look, so neither is yet a removal or an error */
    double deadline; /* until when, by clock_ms, this look waits for a writer */
} Patience;

/* Picks up the version that was in force before a restart, if there was one. The file is not
 * read until source_look. */
Source *source_open(const Store *store, const char *path, bool is_mod);
void source_free(Source *source);
/* Looks at the file. One that is unfinished keeps the version that it had. Returns how long to wait
 * before looking again, if it is unfinished or has time to come back; else 0. */
double source_look(Source *source, const Store *store, Patience patience);
/* Puts the latest version in force. */
void source_accept(Source *source, const Store *store);
/* Notes why the latest version is not in force; null for no reason. */
void source_refuse(Source *source, const char *reason);
/* Leaves no version in force. */
void source_withdraw(Source *source, const Store *store);

/* Whether an origin's file, or the start of a line of a report, is in this source. */
bool source_is_named_by(const Source *source, const char *text);

static inline Version *source_version(const Source *source) {
    return source->trying ? source->latest : source->accepted;
}

/* From the next start of the host on, this build is refused for this reason, and the one that was
 * in force before it takes its place. Writing its file again lifts the ban. */
void source_ban(const Store *store, uint64_t digest, const char *reason);
void source_pardon(const Store *store, uint64_t digest);
/* Forgets the build that took a banned one's place. False if none did. */
bool source_drop_fallback(const Store *store, const char *path);
/* Forgets which versions were in force, so that the next start may refuse any mod. */
void source_forget_all(const Store *store);

#endif
