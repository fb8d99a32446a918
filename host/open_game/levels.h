/* Starting a level of an open game. Only for this folder. */
#ifndef HOST_OPEN_GAME_LEVELS_H
#define HOST_OPEN_GAME_LEVELS_H

#include "match/campaign.h"
#include "open_game/game.h"

/* Takes the set-up over, but not the catalog if it fails. */
State *level_start_state(OpenGame *game, Catalog *catalog, Setup setup, LevelStart how,
                         Report *report);
/* Puts the level in the place of the present one. On failure the game goes on as it was. */
bool level_start(OpenGame *game, int32_t level, uint64_t seed, LevelStart how, Report *report);

#endif
