/* Finding rows of discs. A board that fits the bitboards of block.h is read as those, and any other
 * cell by cell. Discs of an ally count as the mover's own. */
#ifndef PLUGINS_REVERSI_BOARD_H
#define PLUGINS_REVERSI_BOARD_H

#include <turnwise/plugin.h>

/* Filters, as seen from the mover. */
#define DISCS TW_ID(filter, "disc")
#define OWN_DISCS TW_ID(filter, "disc allied")

/* Gives tw_candidate each free cell where a disc would turn some over, row by row. */
void offer_placements(tw_ctx *tw, tw_object mover);
typedef enum Verdict { TURNS_SOME, TURNS_NONE, TAKEN, OFF_THE_BOARD } Verdict;
Verdict try_cell(tw_ctx *tw, tw_object mover, tw_cell cell);

/* For a disc at a cell of the board: how many it would turn over in each direction, from 1. */
enum { MOST_WAYS = 8 };
void count_trapped(tw_ctx *tw, tw_object mover, tw_cell cell, int32_t lengths[MOST_WAYS + 1]);
int32_t count_own(tw_ctx *tw, tw_object owner);
bool board_is_full(tw_ctx *tw);

#endif
