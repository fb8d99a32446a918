/* Finding a game's files and mods, and deciding which of their latest versions can be put in force.
 */
#ifndef HOST_MODS_RELOADER_H
#define HOST_MODS_RELOADER_H

#include "base/notices.h"
#include "mods/compiler.h"
#include "mods/recipe_build.h"
#include "mods/source.h"
#include "mods/watch.h"

typedef struct ReloaderOptions {
    const tw_ctx *abi; /* the tables that plugins are given */
    const char *game_file;
    const char *bundled_plugins; /* a folder */
    const char *user_file;       /* "" for none */
    const char *user_mods;       /* a folder that need not exist, or null */
    Words mod_folders;
    Words mod_files; /* mods that are given one by one, as to `check` */
    Words bots;      /* loaded like the game's plugins, where there is one of the name */
    bool dev;        /* compile the C files of mods and of the game's plugins */
    Words includes;  /* the folders of the headers for that */
    Words overrides;
    int32_t probe_ms; /* how long loading may take; 0 to load with no probe, as a debugger wants */
    Probe *loading;   /* kept up to date for a supervisor; may be null */
    /* May add to the report of a probe that failed, or be null. */
    void (*on_fault)(void *data, Report *report);
    void *fault_data;
    /* May put the plugins in another order for their set-up, as `check` does, or be null. */
    void (*reorder)(Builds *builds);
} ReloaderOptions;

typedef struct Reloader {
    ReloaderOptions options;
    Pool *pool;
    const Store *store;
    Watch watch;
    Sources sources;
    Builds builds; /* in force, in load order */
    bool loaded;
    double writers_deadline; /* of the look in progress; see Patience */
    bool rebuilding;         /* only what is in force exists, whatever is on the disk */
    bool held_back; /* a change was refused for the game's state, which may since have moved on */
    char *unbuilt_plugin;     /* the path of one that the game lists, or null */
    Notices *notices;         /* its owner's, to which it adds what it has loaded or refused */
    VEC(uint64_t) overlooked; /* digests of the notices about files that are no mods */
    Report remarks;           /* of the last attempt, on mods that it left out or could not find */
    Report remarks_told;      /* those of the catalog in force */
    bool miscompiled;         /* some mod has not compiled, at some time, or was given uncompiled */
    Compiler compiler;
    uint64_t compiling; /* the digest of what that was given */
} Reloader;

/* Says whether a game in progress can move to a catalog, which it may add to, and why not. */
typedef bool (*CatalogTest)(void *data, Catalog *catalog, Report *report);

void reloader_open(Reloader *reloader, const ReloaderOptions *options, Pool *pool,
                   const Store *store, Notices *notices);
void reloader_close(Reloader *reloader);

/* Looks at every file, and returns a catalog with all the changes that can be made, or null if none
 * can. The last catalog to pass `test` is the one returned. Each change, made or refused, leaves a
 * notice; only if no catalog has ever been built is there a report. `patient` is for the watcher: a
 * missing file has time to come back, and one that is being written is left for a later call.
 * Without it, writers are waited for, and changes that `test` refused before are tried again. The
 * builds that the old catalog points into may be gone on return. */
Catalog *reloader_refresh(Reloader *reloader, bool patient, CatalogTest test, void *data,
                          Report *report);

/* A fresh catalog of exactly the versions that are in force, under the current `options`. It reads
 * no file, runs no probe and changes nothing of what is accepted or refused. Every plugin's set-up
 * runs again. Null with a report, as when an override is wrong or asks for a file not in force. */
Catalog *reloader_rebuild(Reloader *reloader, Report *report);

/* A refused file of a mod that the command line gave, or null. A build that crashed in play does
 * not count: that was the failure of a command, which a script may expect. */
const Source *reloader_refused_mod(const Reloader *reloader);

/* For this layer: the source at a path, which is opened if need be, and the recipe that the
 * versions being tried make. */
Source *reloader_source(Reloader *reloader, const char *path, bool is_mod);
bool reloader_recipe(Reloader *reloader, Arena *arena, Recipe *recipe, Report *report);
/* Whether the game can go on without the latest version of a file. */
bool reloader_may_refuse(const Reloader *reloader, const Source *source);
/* admit.c. Finds the most changes that can be made together, and leaves their sources `trying` and
 * the others with a refusal. Null, with a report, if the game loads with none of them either. */
Catalog *reloader_admit(Reloader *reloader, CatalogTest test, void *data, Report *report);
/* conclude.c. Puts in force what the last attempt took, if it `built` a catalog, and forgets the
 * files that nothing asks for. Returns whether anything changed. */
bool reloader_conclude(Reloader *reloader, bool built);

/* mod_files.c, for this layer too. */

const char *reloader_game_plugins(const Reloader *reloader, Arena *arena); /* the folder */
void mod_files_watch(Reloader *reloader, Arena *arena);
/* Opens a source for each file of a mod, and marks those that are no longer one. */
void mod_files_list(Reloader *reloader, Arena *arena);

/* autobuild.c. Compiles what has changed. Without `wait`, the watch says when to call again. */
void autobuild_run(Reloader *reloader, bool wait);

#endif
