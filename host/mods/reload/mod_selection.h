/* The mods that a reloader's files make up, and which of them are switched off or replaced. */
#ifndef HOST_MODS_RELOAD_MOD_SELECTION_H
#define HOST_MODS_RELOAD_MOD_SELECTION_H

#include "mods/load/load_order.h"
#include "mods/reload/steps.h"

typedef struct InstalledMod {
    const char *home;   /* its folder, or its one file */
    WatchedFiles files; /* mod.ini first, then by path */
    /* Its [mod] section. The name and version that this leaves out are those of its plugin, if it
     * has just one or one named like its folder; failing that, it is named after its home. */
    Manifest manifest;
    bool named;           /* by a [mod] section or a plugin */
    const char *sort_key; /* the name in its [mod] section, or else that of its home */
    bool has_plugin;
} InstalledMod;

typedef VEC(InstalledMod) InstalledMods;

/* Which version of each file describes its mod. */
typedef enum Described { AS_TRIED, AS_ON_DISK } Described;

/* In the order of their sort keys. AS_TRIED leaves out the files with no version in the attempt in
 * progress, or between attempts none in force. */
InstalledMods installed_mods(const Reloader *reloader, Described described, Arena *arena);
/* Sets each file's `wanted_off`: by `mods_off` in the entries of [game], by the player's switches,
 * and where another mod takes its place. */
void mods_switch_off(Reloader *reloader, Arena *arena, const Section *game);
/* A mod's key among the player's switches: its name, with _ for what no INI key can hold. */
const char *mod_switch_key(Arena *arena, const char *name);
/* Whether the mod of one file names that of the other among those that it needs. */
bool mod_builds_on(const Reloader *reloader, const WatchedFile *watched, const WatchedFile *other);

/* mod_layers.c: from the mods that are on in an attempt to the order of their layers. */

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
