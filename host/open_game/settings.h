/* What the player has chosen on the settings screen, and the INI file that keeps it. None of it is
 * in the catalog's layers, so a change needs no reload and leaves no trace in a save. */
#ifndef HOST_OPEN_GAME_SETTINGS_H
#define HOST_OPEN_GAME_SETTINGS_H

#include "base/ini_syntax.h"
#include "base/notices.h"
#include "content/setting_types.h"

typedef enum SettingsSection {
    SETTINGS_VIEW, /* `language`, and each SettingType */
    SETTINGS_KEYS, /* as in [keys] */
    SETTINGS_MODS, /* a mod's name, and `on` or `off` */
    SETTINGS_SECTION_COUNT
} SettingsSection;

/* They outlive each match, so that they hold for the run even if the file cannot be written. */
typedef struct PlayerSettings {
    Arena *arena;
    const char *path; /* null to keep no file */
    bool is_read;
    IniEntries chosen[SETTINGS_SECTION_COUNT]; /* only what is valid, with each key once */
} PlayerSettings;

/* Reads the file, the first time that it is called. What is wrong in it is left out with a notice,
 * and so is, silently, what the command line's `overrides` and `language` give another value. */
void settings_read(PlayerSettings *settings, const Words *overrides, const char *language,
                   Notices *notices);
const char *settings_get(const PlayerSettings *settings, SettingsSection section, const char *key);
/* For this run alone. A null value leaves the key to the game, and with a null key, all of them. */
void settings_set(PlayerSettings *settings, SettingsSection section, const char *key,
                  const char *value);
/* Does that for each of the changes, and makes them in the file too, whose other lines stay as they
 * are. A failure to write is told as a notice. */
void settings_store(PlayerSettings *settings, SettingsSection section, const IniEntries *changes,
                    Notices *notices);

#endif
