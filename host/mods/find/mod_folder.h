/* What counts as a mod in a mods folder: a plugin, an INI file, or a folder of them. */
#ifndef HOST_MODS_FIND_MOD_FOLDER_H
#define HOST_MODS_FIND_MOD_FOLDER_H

#include "base/text.h"

enum { DEEPEST_STRAY_MOD = 3 }; /* how many folders down a misplaced mod is looked for */

typedef struct Mod {
    const char *name;   /* of its folder, or of its file without the suffix */
    const char *folder; /* that its files are in */
    bool whole;         /* the folder is its own */
    Words files;        /* .so, .ini and scripts, but not their modules */
    Words code;         /* .c */
} Mod;

typedef VEC(Mod) Mods;

typedef struct ModFinder {
    Arena *arena;
    bool (*has_loader)(void *data, const char *path); /* null if no file is a script */
    void *data;
    const char *user_mods; /* is named after a game, so a script of its name is one mod of many */
} ModFinder;

/* A folder is one mod if it holds a mod.ini, or a .so, a .c or a script of its own name. */
bool is_mod_folder(const ModFinder *finder, const char *folder);
/* The script in a folder whose name, but for its suffix and case, is this; or null. */
const char *script_named(const ModFinder *finder, const char *folder, const char *name);
Mods mods_in(const ModFinder *finder, const char *folder);
/* A line for each thing in a folder that seems meant as a mod, or as part of one, and is not
 * among its `mods`. */
Words mods_overlooked(const ModFinder *finder, const char *folder, const Mods *mods);
/* Whether it is a folder, and neither a game's nor CMake's. */
bool may_hold_mods(const ModFinder *finder, const char *path);
/* A file or a folder as one mod, whatever it holds. */
Mod mod_at(const ModFinder *finder, const char *path);
/* What a shipped plugin carries of a whole mod: its INI files, and its art at any depth. */
Words mod_content(Arena *arena, const Mod *mod);
/* A file that the mod is compiled from and that is newer than its build at `plugin`, or null. */
const char *mod_newer_input(Arena *arena, const Mod *mod, const char *plugin);
/* The same for the source of a NAME.so, if that is NAME.c or NAME/ beside it, or its own folder. */
const char *plugin_newer_source(Arena *arena, const char *plugin);

#endif
