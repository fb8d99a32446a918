/* The player's setting `[game] native_mods = no`. It is read once, before any game or mod is, and
 * from nothing that a game, a mod or a save can supply. */
#ifndef HOST_MODS_FIND_NATIVE_SETTING_H
#define HOST_MODS_FIND_NATIVE_SETTING_H

#include "base/ini_syntax.h"

extern const char native_refusal[]; /* the cause and the cure, for a file that the setting bars */

/* Whether an entry of [game] is the setting, with anything but a yes. */
bool entry_refuses_native(const IniEntry *entry);
/* Reads the user's file for all games, their file for `game`, which may be null, and the --set
 * overrides. One refusal is enough. False, with a report, if the first of those is wrong. */
bool native_setting_read(Arena *arena, const char *game, const Words *overrides, bool *refuses,
                         Report *report);

#endif
