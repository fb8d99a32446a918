/* A match's --set values. Those that a save was made with stay in force unless given again. */
#ifndef HOST_OPEN_GAME_OVERRIDES_H
#define HOST_OPEN_GAME_OVERRIDES_H

#include "open_game/game.h"

/* What the last of them sets a key to, such as "game.debug"; or null. */
const char *overrides_value(Arena *arena, const Words *overrides, const char *key);
/* False for one that says how the game is shown or what the player trusts. */
bool override_changes_match(const char *override);

/* Loads the game for the first time, as reloader_refresh does, under the saved --set values and
 * then the given ones. A saved one that does not load, as when its mod is away, is left out with a
 * notice, and noted in `game->unused_overrides` so that the save keeps it. */
Catalog *overrides_load_game(OpenGame *game, const SaveManifest *saved, CatalogTest test,
                             Report *report);
/* For a new match whose number of seats was a choice: makes that one of its --set values, so that
 * neither a change to the game's default nor reopening its save can alter it. */
void overrides_fix_seat_count(OpenGame *game, const Catalog *catalog);

#endif
