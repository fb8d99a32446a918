/* What a match runs on, as a save notes it, so that opening one can say what has changed since. */
#ifndef HOST_OPEN_GAME_INGREDIENTS_H
#define HOST_OPEN_GAME_INGREDIENTS_H

#include "open_game/game.h"

Ingredients ingredients_of(const OpenGame *game, Arena *arena);
/* Leaves a notice for each plugin, file and --set that is not as the save had it. */
void ingredients_compare(OpenGame *game, const Ingredients *saved);
const char *ingredients_game(const Ingredients *ingredients); /* or null */
/* Whether a save is this game's: by their ids if both have one, and else by their names. */
bool ingredients_check_game(const OpenGame *game, const Ingredients *saved, Report *report);

#endif
