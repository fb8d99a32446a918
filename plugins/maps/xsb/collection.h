/* Finding the boards, and their titles, among the notes and solutions of a Sokoban collection. */
#ifndef XSB_COLLECTION_H
#define XSB_COLLECTION_H

#include "lines.h"

enum { LONGEST_BOARD_SIDE = 1000 };

typedef struct Board {
    int32_t number, count; /* its place in the collection, and how many boards that has */
    int32_t well_typed;    /* how many of those have no stray character */
    int32_t line;
    int32_t width, height;
    char *squares; /* row by row, in the characters "#@+$*. " */
    const char *title;
    /* The first of its rows with a character that is no square, and that character; else 0. */
    int32_t mistyped_line;
    Line mistake;
    /* The line next to it, if that seems to be a row that has been cut off from it; else 0. */
    int32_t stray_above, stray_below;
} Board;

/* Everything is in scratch memory. `squares` is null if there is no such board, or it is too large
 * or mistyped. */
Board find_board(tw_ctx *tw, const char *text, int32_t number);

#endif
