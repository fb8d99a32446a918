/* What a position is worth, by alpha-beta search and then captures until all is quiet. */
#ifndef PLUGINS_CHESS_SEARCH_H
#define PLUGINS_CHESS_SEARCH_H

#include "position.h"

enum { MATE = 100000 }; /* a pawn is 100; a sooner mate is a little more */

/* For the side to move, and kept from `least` to `most`. Each position that is visited is taken
 * from `nodes`; if that ends below 0, the result means nothing. */
int32_t search(const Position *position, Colour mover, int32_t depth, int32_t least, int32_t most,
               int32_t *nodes);

#endif
