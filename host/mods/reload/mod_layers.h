/* From the mods that are on in an attempt to the order of their layers. */
#ifndef HOST_MODS_RELOAD_MOD_LAYERS_H
#define HOST_MODS_RELOAD_MOD_LAYERS_H

#include "mods/load/load_order.h"
#include "mods/reload/mod_selection.h"

/* Adds their plugins to `builds`, and returns a loadable for each one's INI files. */
Loadables mods_in_use(const Reloader *reloader, Arena *arena, Builds *builds, Report *report);
/* Sorts the plugins for set-up. Then `all` is they and the INI files, in the order of their layers:
 * plugins first, except where something builds on what would come later. False for a cycle. */
bool mods_order(const Reloader *reloader, Arena *arena, Builds *builds, const Loadables *ini_mods,
                Loadables *all, Report *report);
bool mods_check(const Reloader *reloader, Arena *arena, const Loadables *all, Report *report);

/* These take what mods_order gave. */
WatchedFiles loadable_ini_files(const Loadable *loadable, Arena *arena); /* none for a plugin */
ModLayers mod_layers_of(const Loadables *all, Arena *arena);

#endif
