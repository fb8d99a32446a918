/* The steps of reloader_refresh, in their order; none calls a later one. An "attempt" is one try at
 * building a catalog, from some choice of the files' accepted and latest versions. */
#ifndef HOST_MODS_RELOAD_STEPS_H
#define HOST_MODS_RELOAD_STEPS_H

#include "mods/reload/reloader.h"

/* files.c, which all the steps use. */

/* The file at a path, which is watched from now on. */
WatchedFile *reloader_file(Reloader *reloader, const char *path, bool is_mod);
void reloader_scan_file(Reloader *reloader, WatchedFile *watched, Patience patience);
/* The loader that takes a file, among the mods, the game's plugins and the bundled ones; or null.
 * Asking may add to the reloader's files, and so may using the finder, which asks this. */
const Manifest *reloader_loader_of(Reloader *reloader, const char *path);
ModFinder reloader_finder(Reloader *reloader, Arena *arena);
/* Whether the game can go on without the latest version of a file. */
bool reloader_may_refuse(const Reloader *reloader, const WatchedFile *watched);
const char *reloader_game_plugins(const Reloader *reloader, Arena *arena); /* the folder */

/* scan.c */
void scan_watch_files(Reloader *reloader);
void scan_read_files(Reloader *reloader, bool patient);

/* autobuild.c. Compiles what has changed. Without `wait`, the watch says when to call again. */
void autobuild_run(Reloader *reloader, bool wait);

/* make_plan.c. The plugins and INI layers that the versions in the attempt in progress make. */
bool reloader_make_plan(Reloader *reloader, Arena *arena, LoadPlan *plan, Report *report);

/* choose_changes.c. Finds the most changes that can be made together, and leaves their files
 * `trying` and the others with a refusal. Null, with a report, if no choice of them loads.
 * `in_background`, it may instead return null with no report, no file `trying`, and the first
 * attempt's probe running. Otherwise it leaves no probe. */
Catalog *reloader_choose_changes(Reloader *reloader, bool in_background, CatalogTest test,
                                 void *data, Report *report);

/* accept_changes.c. Puts in force what the last attempt took, if it `built` a catalog, and forgets
 * the files that nothing asks for. Returns whether anything changed. */
bool reloader_accept_changes(Reloader *reloader, bool built);

#endif
