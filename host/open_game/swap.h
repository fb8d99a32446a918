/* Moving a match to another catalog. For this layer only; game.h has the rest of swap.c. */
#ifndef HOST_OPEN_GAME_SWAP_H
#define HOST_OPEN_GAME_SWAP_H

#include "match/migration/dormant.h"
#include "open_game/game.h"

/* Tells a supervisor of a catalog whose code is about to run, or that `replaces` all others. */
void swap_publish(const OpenGame *game, const Catalog *catalog, bool replaces);
/* The CatalogTest of a match. */
bool swap_is_possible(void *game, Catalog *catalog, Report *report);
/* Takes over a catalog that has passed it. The save is left to match_catch_up. */
void swap_to(OpenGame *game, Catalog *catalog);
/* The content in force again, with nothing dormant in it. */
Catalog *swap_rebuild(OpenGame *game, Report *report);
/* Leaves a notice that names what lies dormant, unless the last one named the same. */
void swap_notice_dormant(OpenGame *game);
/* Discards these for good, and with them the undo history. */
bool swap_discard(void *game, const DormantList *list, Report *report);

#endif
