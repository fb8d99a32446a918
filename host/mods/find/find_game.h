/* Finding a game's game.ini, and reading from it before the game is loaded. */
#ifndef HOST_MODS_FIND_FIND_GAME_H
#define HOST_MODS_FIND_FIND_GAME_H

#include "base/report.h"

Words bundled_games(Arena *arena); /* their names */
/* The game.ini of a bundled game, or null. */
const char *bundled_game(Arena *arena, const char *name);
/* `game` is a file, a folder or a bundled game's name, and with `only_bundled` just the last. Null
 * comes with a report. */
const char *find_game(Arena *arena, const char *game, bool only_bundled, Report *report);
/* A key of a section with no name as this one file has it, whatever other layers say; or null. */
const char *file_setting(Arena *arena, const char *file, const char *section, const char *key);

#endif
