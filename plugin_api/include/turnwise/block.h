/* Steps on a bitboard of 8 × 8 squares, as tw_match_block gives one. Each function takes one of the
 * eight points of the compass, and comes to a few instructions if that is a constant. They do not
 * serve on hexes, so ask tw_block_directions first. Since ABI 1.1. */
#ifndef TURNWISE_BLOCK_H
#define TURNWISE_BLOCK_H

#include "shape.h"

__attribute__((always_inline)) static inline int tw_across_(tw_compass way) {
    return (way == TW_COMPASS_RIGHT || way == TW_COMPASS_UP_RIGHT || way == TW_COMPASS_DOWN_RIGHT) -
           (way == TW_COMPASS_LEFT || way == TW_COMPASS_UP_LEFT || way == TW_COMPASS_DOWN_LEFT);
}

__attribute__((always_inline)) static inline int tw_down_(tw_compass way) {
    return (way == TW_COMPASS_DOWN || way == TW_COMPASS_DOWN_LEFT || way == TW_COMPASS_DOWN_RIGHT) -
           (way == TW_COMPASS_UP || way == TW_COMPASS_UP_LEFT || way == TW_COMPASS_UP_RIGHT);
}

/* Moves cells by -7 to 7 steps. One that leaves at a side comes back at the other, so the caller
 * must mask those out. */
__attribute__((always_inline)) static inline uint64_t tw_block_shift(uint64_t cells, tw_compass way,
                                                                     int steps) {
    const int bits = (8 * tw_down_(way) + tw_across_(way)) * steps;
    return bits > 0 ? cells << bits : cells >> -bits;
}

/* All but the column that a step that way would wrap round to. */
__attribute__((always_inline)) static inline uint64_t tw_unwrapped_(tw_compass way) {
    return tw_across_(way) > 0   ? 0xfefefefefefefefeU
           : tw_across_(way) < 0 ? 0x7f7f7f7f7f7f7f7fU
                                 : UINT64_MAX;
}

/* Moves cells by one step, and drops those that leave the block. */
__attribute__((always_inline)) static inline uint64_t tw_block_step(uint64_t cells,
                                                                    tw_compass way) {
    return tw_block_shift(cells, way, 1) & tw_unwrapped_(way);
}

/* The cells along a line from each of `from`, up to and with the first that is not `open`. It goes
 * in doubling strides (a Kogge-Stone fill). */
__attribute__((always_inline)) static inline uint64_t tw_block_ray(uint64_t from, uint64_t open,
                                                                   tw_compass way) {
    open &= tw_unwrapped_(way);
    from |= open & tw_block_shift(from, way, 1);
    open &= tw_block_shift(open, way, 1);
    from |= open & tw_block_shift(from, way, 2);
    open &= tw_block_shift(open, way, 2);
    from |= open & tw_block_shift(from, way, 4);
    return tw_block_step(from, way);
}

#endif
