/* What a match runs on, as a save notes it, so that opening one can say what has changed since. */
#ifndef HOST_MATCH_INGREDIENTS_H
#define HOST_MATCH_INGREDIENTS_H

#include "match/match.h"

Ingredients ingredients_of(const Match *match, Arena *arena);
/* Leaves a notice for each plugin, file and --set that is not as the save had it. */
void ingredients_compare(Match *match, const Ingredients *saved);
const char *ingredients_game(const Ingredients *ingredients); /* or null */
/* Whether a save is this game's: by their ids if both have one, and else by their names. */
bool ingredients_check_game(const Match *match, const Ingredients *saved, Report *report);

#endif
