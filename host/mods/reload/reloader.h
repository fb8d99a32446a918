/* Finding a game's files and mods, and deciding which of their latest versions can be put in force:
 * that is, be in the catalog that the game is played with. */
#ifndef HOST_MODS_RELOAD_RELOADER_H
#define HOST_MODS_RELOAD_RELOADER_H

#include "base/notices.h"
#include "mods/compiler.h"
#include "mods/load/load_plan.h"
#include "mods/reload/watched_file.h"
#include "os/watch.h"

typedef struct ReloaderOptions {
    const tw_ctx *abi; /* the tables that plugins are given */
    const char *game_file;
    const char *bundled_plugins; /* a folder */
    const char *fresh_plugins;   /* a folder of builds that replace the game's own, or null */
    const char *user_file;       /* "" for none */
    const char *user_mods;       /* a folder that need not exist, or null */
    Words mod_folders;
    Words mod_files;     /* mods that are given one by one, as to `check` */
    Words bots;          /* loaded like the game's plugins, where there is one of the name */
    bool dev;            /* compile the C files of mods and of the game's plugins */
    bool refuses_native; /* no native code but the bundled plugins is loaded or compiled */
    Words includes;      /* the folders of the headers for that */
    Words overrides;
    bool debug_off; /* whatever those and the files say; unlike them, it is not kept in a save */
    const IniEntries *mod_switches; /* the player's `NAME = on|off`, over `mods_off`; or null */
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
    WatchedFiles files;
    Builds builds; /* in force, in load order */
    bool loaded;
    double writers_deadline; /* of the scan in progress; see Patience */
    bool rebuilding;         /* only what is in force exists, whatever is on the disk */
    bool held_back; /* a change was refused for the game's state, which may since have moved on */
    uint64_t game_plugins;    /* a digest of the names in the game's plugins folder */
    Notices *notices;         /* its owner's, to which it adds what it has loaded or refused */
    VEC(uint64_t) overlooked; /* digests of the notices about files that are no mods */
    Report remarks;           /* of the last attempt, on mods that it left out or could not find */
    Report remarks_told;      /* those of the catalog in force */
    bool miscompiled;         /* some mod has not compiled, at some time, or was given uncompiled */
    Compiler compiler;
    uint64_t compiling;     /* the digest of what that was given */
    ProbeChild probe_child; /* between calls, one that REFRESH_IN_BACKGROUND has left running */
    uint64_t probed_plan;   /* the digest of the plan that it was given */
} Reloader;

typedef enum Refresh {
    /* Writers are waited for, and changes that the test refused before are tried again. */
    REFRESH_ASKED,
    /* For the watcher: a missing file has time to come back, and one that is being written is left
     * for a later call. */
    REFRESH_WATCHED,
    /* Likewise, but it does not wait for the probe of the changes. It then changes nothing, and a
     * later call takes the probe's verdict, if the files are still the same. */
    REFRESH_IN_BACKGROUND
} Refresh;

/* Says whether a game in progress can move to a catalog, and reports why not. It may add to it. */
typedef bool (*CatalogTest)(void *data, Catalog *catalog, Report *report);

void reloader_open(Reloader *reloader, const ReloaderOptions *options, Pool *pool,
                   const Store *store, Notices *notices);
void reloader_close(Reloader *reloader);

/* Scans every file, and returns a catalog with all the changes that can be made, or null if none
 * can. The last catalog to pass `test` is the one returned. Each change, made or refused, leaves a
 * notice; only if no catalog has ever been built is there a report. The builds that the old catalog
 * points into may be gone on return. */
Catalog *reloader_refresh(Reloader *reloader, Refresh refresh, CatalogTest test, void *data,
                          Report *report);
/* Whether a refresh has anything to do now. With `wait`, for one that will wait for writers and the
 * probe. The watch says when to ask again. */
bool reloader_is_due(Reloader *reloader, bool wait);

/* A fresh catalog of exactly the versions that are in force, under the current `options`. It reads
 * no file, runs no probe and changes nothing of what is accepted or refused. Every plugin's set-up
 * runs again. Null with a report, as when an override is wrong or asks for a file not in force. */
Catalog *reloader_rebuild(Reloader *reloader, Report *report);

/* Reads the plugin at a path, runs none of it, and returns its build, which lasts until the
 * reloader is refreshed or closed. Null with a report if it is none. */
const Build *reloader_read_plugin(Reloader *reloader, const char *path, Report *report);

WatchedFile *reloader_find(const Reloader *reloader, const char *path); /* null if not watched */
/* A refused file of a mod that the command line gave, or null. A build that crashed in play does
 * not count: that was the failure of a command, which a script may expect. */
const WatchedFile *reloader_refused_mod(const Reloader *reloader);

#endif
