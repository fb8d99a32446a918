/* Where each INI value comes from: the lines that made it, and the default beneath them. */
#ifndef HOST_MODS_PROVENANCE_H
#define HOST_MODS_PROVENANCE_H

#include "mods/reload/reloader.h"

typedef struct SettingLine {
    const IniEntry *entry;
    const Section *section; /* the setting's own, or one that it extends */
} SettingLine;

typedef struct Setting {
    const char *name;       /* as --set spells it: "kind.goblin.life.hp" */
    const char *value;      /* merged; null if it is not set and has no default */
    const Section *section; /* null if no file has one */
    VEC(SettingLine) lines; /* the last wins */
    const char *fallback;   /* the default; null for none */
    const char *declarer;   /* the plugin whose default it is; null for the host */
} Setting;

typedef VEC(Setting) Settings;

/* Every key that a file sets or that has a default, section by section. */
Settings settings_list(Catalog *catalog, Arena *arena);
/* The line that gives a key its value in a section or in one that it extends; or null. */
const IniEntry *setting_entry(const Catalog *catalog, const char *type, const char *name,
                              const char *key);

/* The mod that a line is in, or null if it is the game's, the user's or a flag. */
const WatchedFile *setting_mod(const Reloader *reloader, Origin origin);
/* A warning for each time that one mod's `=` discards what another gave the key. */
void setting_warnings(const Reloader *reloader, const Setting *setting, Arena *arena,
                      Words *warnings);

#endif
