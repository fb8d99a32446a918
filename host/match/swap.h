/* Moving a match to another catalog. For this layer only; match.h has the rest of swap.c. */
#ifndef HOST_MATCH_SWAP_H
#define HOST_MATCH_SWAP_H

#include "match/dormant.h"
#include "match/match.h"

/* Tells a supervisor of a catalog whose code is about to run, or that `replaces` all others. */
void swap_publish(const Match *match, const Catalog *catalog, bool replaces);
/* The CatalogTest of a match. */
bool swap_is_possible(void *match, Catalog *catalog, Report *report);
/* Takes over a catalog that has passed it. The save is left to match_catch_up. */
void swap_to(Match *match, Catalog *catalog);
/* The content in force again, with nothing dormant in it. */
Catalog *swap_rebuild(Match *match, Report *report);
/* Leaves a notice that names what lies dormant, unless the last one named the same. */
void swap_tell_dormant(Match *match);
/* Discards these for good, and with them the undo history. */
bool swap_discard(Match *match, const DormantList *list, Report *report);

#endif
