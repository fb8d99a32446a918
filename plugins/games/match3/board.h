/* A copy of the board to try things on: which gem is where, what matches, and which swaps would.
 * Gems match when they are of one kind. */
#ifndef MATCH3_BOARD_H
#define MATCH3_BOARD_H

#include <turnwise/plugin.h>

typedef struct Square {
    tw_cell cell;
    tw_object gem;
    tw_name kind; /* 0 where there is no gem */
    bool open;    /* it has terrain, and holds a gem or nothing */
} Square;

/* Lasts until the callback returns. Changing its squares does not change the world. */
typedef struct Board {
    int32_t width, height, count;
    Square *squares; /* row by row */
    const tw_lattice *lattice;
} Board;

Board board_read(tw_ctx *tw);

/* Null off the board. */
Square *board_at(const Board *board, tw_cell cell);

/* Whether the square is one of three or more alike in a straight line, side to side. */
bool board_in_match(const Board *board, const Square *square);
bool board_has_match(const Board *board);

/* Whether both are gems, and exchanging them would put one of them in a match. */
bool board_swap_matches(const Board *board, Square *a, Square *b);
bool board_can_move(const Board *board, Square *square);
bool board_has_move(const Board *board);

/* Rearranges the squares' gems so that none match and a swap is legal. Returns false, with the
 * board as it was, if it finds no such arrangement. */
bool board_shuffle(tw_ctx *tw, const Board *board);

/* Moves each gem in the world to its square, with the cue `slide` if `animated`. */
void board_write(tw_ctx *tw, const Board *board, bool animated);

/* Moves a gem with the cue `slide`, which starts at `from`. */
void board_slide(tw_ctx *tw, tw_object gem, tw_cell from, tw_cell to);

#endif
