/* Counting the sequences of legal moves, by the journal alone: the test of a game's move rules. */
#ifndef HOST_BOTS_PERFT_H
#define HOST_BOTS_PERFT_H

#include "match/match.h"

/* Calls `each`, if given, with the count under each first move. A game that ends short of the
 * depth counts nothing, or with `[game] perft_counts_ended` one. False if a plugin failed. */
bool perft(Match *match, int32_t depth, void (*each)(const char *move, uint64_t count, void *data),
           void *data, uint64_t *total, Report *report);

#endif
