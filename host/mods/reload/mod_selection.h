/* The mods that a reloader's files make up, and which of them are switched off or replaced. */
#ifndef HOST_MODS_RELOAD_MOD_SELECTION_H
#define HOST_MODS_RELOAD_MOD_SELECTION_H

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
/* Sets each file's `wanted_off`: by `mods_off` in the entries of [game], and where another mod
 * takes its place. */
void mods_switch_off(Reloader *reloader, Arena *arena, const Section *game);
/* Whether the mod of one file names that of the other among those that it needs. */
bool mod_builds_on(const Reloader *reloader, const WatchedFile *watched, const WatchedFile *other);

#endif
