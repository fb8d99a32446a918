/* A bitboard of 8 × 8 cells, as tw_match_block gives one: which bit is which cell, and steps. Each
 * step takes one of the eight points of the compass, and comes to a few instructions if that is a
 * constant. Steps and distances do not serve on hexes, so ask tw_block_directions first.
 * Since ABI 1.1. */
#ifndef TURNWISE_BLOCK_H
#define TURNWISE_BLOCK_H

#include "shape.h"

enum { TW_BLOCK_SIDE = 8 };

/* Whether a cell's x and y, counted from a block's top left corner, are within the block. */
static inline bool tw_block_has(tw_cell cell) {
    return (uint32_t)cell.x < TW_BLOCK_SIDE && (uint32_t)cell.y < TW_BLOCK_SIDE;
}

/* The number of such a cell's bit, from 0 to 63, and back to a cell of level 0. */
static inline int32_t tw_block_index(tw_cell cell) { return cell.y * TW_BLOCK_SIDE + cell.x; }
static inline tw_cell tw_block_cell(int32_t index) {
    const tw_cell cell = {(int32_t)((uint32_t)index % TW_BLOCK_SIDE),
                          (int32_t)((uint32_t)index / TW_BLOCK_SIDE), 0};
    return cell;
}

/* The cells of a row, from 0 to 7. */
static inline uint64_t tw_block_row(int32_t y) { return (uint64_t)0xff << y * TW_BLOCK_SIDE; }

/* The number of steps across sides between the cells of two bits. */
static inline int32_t tw_block_distance(int32_t from, int32_t to) {
    const tw_cell a = tw_block_cell(from), b = tw_block_cell(to);
    return __builtin_abs(a.x - b.x) + __builtin_abs(a.y - b.y);
}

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
    const int bits = (TW_BLOCK_SIDE * tw_down_(way) + tw_across_(way)) * steps;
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
