/* The shape of the grid: directions, neighbours, distances and lines, on squares and on hexes.
 * Nothing else does sums on cells. */
#ifndef HOST_WORLD_GEOMETRY_H
#define HOST_WORLD_GEOMETRY_H

#include "base/memory.h"

#include <turnwise/grid.h>

/* Saves hold these numbers. That of squares is also their number of neighbours. */
typedef enum Geometry {
    NO_GEOMETRY,
    SQUARE_4 = 4,
    SQUARE_8 = 8,
    HEX_ODD_ROWS = SQUARE_8 + TW_ODD_ROWS,
    HEX_EVEN_ROWS = SQUARE_8 + TW_EVEN_ROWS,
    HEX_ODD_COLUMNS = SQUARE_8 + TW_ODD_COLUMNS,
    HEX_EVEN_COLUMNS = SQUARE_8 + TW_EVEN_COLUMNS
} Geometry;

/* A direction by its name. These are also the directions' numbers on squares. Hexes number their
 * six from 1, and each of the first five leads the way that it does on squares, or beside it.
 * directions.h renumbers those that are stored. */
typedef enum Compass {
    NO_COMPASS,
    COMPASS_UP,
    COMPASS_RIGHT,
    COMPASS_DOWN,
    COMPASS_LEFT,
    COMPASS_UP_RIGHT,
    COMPASS_DOWN_RIGHT,
    COMPASS_DOWN_LEFT,
    COMPASS_UP_LEFT
} Compass;

static inline bool geometry_is_hex(Geometry geometry) { return geometry > SQUARE_8; }

static inline tw_shape geometry_shape(Geometry geometry) {
    return geometry_is_hex(geometry) ? (tw_shape)geometry - SQUARE_8 : TW_SQUARES;
}

static inline int32_t geometry_neighbours(Geometry geometry) {
    return geometry_is_hex(geometry) ? 6 : (int32_t)geometry;
}

const tw_lattice *geometry_lattice(Geometry geometry);

/* The hexes of "odd_rows" and so on; NO_GEOMETRY for any other word. */
Geometry stagger_named(const char *name);
const char *stagger_name(Geometry geometry); /* "none" for squares */

Compass compass_named(const char *name);
const char *compass_name(Compass compass);
/* These take any number. Hexes lack two points of the compass, and give a direction beside each. */
Compass direction_compass(Geometry geometry, tw_direction direction);
tw_direction compass_direction(Geometry geometry, Compass compass);
/* As compass_direction, for a step from a cell: where hexes lack the point, it is the step that
 * keeps to the cell's column or row, so that such steps zigzag along a straight line. */
tw_direction compass_step(Geometry geometry, tw_cell from, Compass compass);
/* Clockwise, by so many of the grid's directions. */
tw_direction direction_turned(Geometry geometry, tw_direction direction, int32_t turns);

static inline const char *direction_name(Geometry geometry, tw_direction direction) {
    return compass_name(direction_compass(geometry, direction));
}

/* Use these through the cell_ functions below, which keep squares inline. */
tw_cell hex_neighbour(Geometry geometry, tw_cell cell, tw_direction direction);
tw_direction hex_toward(Geometry geometry, tw_cell from, tw_cell to);
int32_t hex_distance(Geometry geometry, tw_cell a, tw_cell b);

static inline tw_cell cell_neighbour(Geometry geometry, tw_cell cell, tw_direction direction) {
    static const int8_t steps[][2] = {{0, 0},  {0, -1}, {1, 0},  {0, 1},  {-1, 0},
                                      {1, -1}, {1, 1},  {-1, 1}, {-1, -1}};
    if (UNLIKELY(geometry_is_hex(geometry)))
        return hex_neighbour(geometry, cell, direction);
    const int8_t *step = steps[(size_t)direction < COUNT_OF(steps) ? direction : 0];
    /* Unsigned, since a plugin may give any cell. */
    return (tw_cell){(int32_t)((uint32_t)cell.x + (uint32_t)step[0]),
                     (int32_t)((uint32_t)cell.y + (uint32_t)step[1]), cell.level};
}

static inline tw_direction cell_toward(Geometry geometry, tw_cell from, tw_cell to) {
    static const tw_direction by_sign[3][3] = {{8, 1, 5}, {4, 0, 2}, {7, 3, 6}};
    if (from.level != to.level || from.level < 0)
        return 0;
    if (UNLIKELY(geometry_is_hex(geometry)))
        return hex_toward(geometry, from, to);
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
    if (UNLIKELY(geometry_is_hex(geometry)))
        return hex_distance(geometry, a, b);
    int64_t across = llabs((int64_t)a.x - b.x);
    int64_t down = llabs((int64_t)a.y - b.y);
    int64_t steps = geometry == SQUARE_8 ? GREATER(across, down) : across + down;
    return (int32_t)LESSER(steps, TW_FAR);
}

/* The columns from `first` to `last`, which are none if `last` is less. */
typedef struct RowSpan {
    int64_t first, last;
} RowSpan;

RowSpan hex_row_span(Geometry geometry, tw_cell centre, int64_t radius, int64_t y);

/* The cells of the row `y` that are within a radius of a centre. On every geometry, none of those
 * is more than the radius away in x or in y, and `y` must not be. */
static inline RowSpan row_span(Geometry geometry, tw_cell centre, int64_t radius, int64_t y) {
    if (UNLIKELY(geometry_is_hex(geometry)))
        return hex_row_span(geometry, centre, radius, y);
    const int64_t reach = geometry == SQUARE_8 ? radius : radius - llabs(y - centre.y);
    return (RowSpan){centre.x - reach, centre.x + reach};
}

/* As tw_line_steps and tw_line_cell. */
int32_t line_steps(Geometry geometry, tw_cell from, tw_cell to);
tw_cell line_cell(Geometry geometry, tw_cell from, tw_cell to, int32_t step, bool lean);

#endif
