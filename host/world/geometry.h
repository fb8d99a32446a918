/* The shape of the grid: directions, neighbours and distances. Nothing else does sums on cells. */
#ifndef HOST_WORLD_GEOMETRY_H
#define HOST_WORLD_GEOMETRY_H

#include "base/memory.h"

#include <turnwise/grid.h>

/* The number is that of a cell's neighbours. */
typedef enum Geometry { SQUARE_4 = 4, SQUARE_8 = 8 } Geometry;

tw_direction direction_named(const char *name); /* 0 if there is none */
const char *direction_name(tw_direction direction);

/* The straight directions come first, so that a direction has one number on both grids. */
static inline tw_cell cell_neighbour(tw_cell cell, tw_direction direction) {
    static const int8_t steps[][2] = {{0, 0},  {0, -1}, {1, 0},  {0, 1},  {-1, 0},
                                      {1, -1}, {1, 1},  {-1, 1}, {-1, -1}};
    const int8_t *step = steps[(size_t)direction < COUNT_OF(steps) ? direction : 0];
    /* Unsigned, since a plugin may give any cell. */
    return (tw_cell){(int32_t)((uint32_t)cell.x + (uint32_t)step[0]),
                     (int32_t)((uint32_t)cell.y + (uint32_t)step[1]), cell.level};
}

static inline tw_direction cell_toward(Geometry geometry, tw_cell from, tw_cell to) {
    static const tw_direction by_sign[3][3] = {{8, 1, 5}, {4, 0, 2}, {7, 3, 6}};
    if (from.level != to.level || from.level < 0)
        return 0;
    int64_t across = llabs((int64_t)to.x - from.x);
    int64_t down = llabs((int64_t)to.y - from.y);
    /* 12/29 is the tangent of half the angle between a diagonal and an axis. */
    bool sideways = geometry == SQUARE_8 ? across * 29 > down * 12 : across >= down;
    bool upright = geometry == SQUARE_8 ? down * 29 > across * 12 : down > across;
    return by_sign[1 + upright * COMPARE(to.y, from.y)][1 + sideways * COMPARE(to.x, from.x)];
}

static inline int32_t cell_distance(Geometry geometry, tw_cell a, tw_cell b) {
    if (a.level != b.level || a.level < 0)
        return TW_FAR;
    int64_t across = llabs((int64_t)a.x - b.x);
    int64_t down = llabs((int64_t)a.y - b.y);
    int64_t steps = geometry == SQUARE_8 ? GREATER(across, down) : across + down;
    return (int32_t)LESSER(steps, TW_FAR);
}

/* How far to each side of a centre the cells within a radius go, so many rows away from it. */
static inline int64_t row_reach(Geometry geometry, int64_t radius, int64_t rows) {
    return geometry == SQUARE_8 ? radius : radius - llabs(rows);
}

#endif
