/* The --set values that a save was made with, which stay in force unless they are given again. */
#ifndef HOST_OPEN_GAME_OVERRIDES_H
#define HOST_OPEN_GAME_OVERRIDES_H

#include "open_game/game.h"

/* Loads the game for the first time, as reloader_refresh does, under the saved values and then
 * those that were given. A saved one that does not load, as when its mod is away, is left out for
 * now with a notice, and noted in `game->unused_overrides` so that the save keeps it. */
Catalog *overrides_load_game(OpenGame *game, const SaveManifest *saved, CatalogTest test,
                             Report *report);

#endif
