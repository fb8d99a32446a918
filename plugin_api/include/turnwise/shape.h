/* Squares and hexes: how cells lie in the plane. Most rules need none of this, since grid.h answers
 * for every shape. It is for drawing, for patterns of cells, and for searches that must be fast.
 * Since ABI 1.1. */
#ifndef TURNWISE_SHAPE_H
#define TURNWISE_SHAPE_H

#include "types.h"

/* Hexes are numbered as in the Tiled editor. Pointed ones lie in rows, of which the odd or the even
 * are shifted right by half a cell. Flat ones lie in columns, which are shifted down. */
typedef int32_t tw_shape;
enum { TW_SQUARES, TW_ODD_ROWS, TW_EVEN_ROWS, TW_ODD_COLUMNS, TW_EVEN_COLUMNS };

/* A direction by its name, which is the same on every grid. Squares number their directions so. */
typedef int32_t tw_compass;
enum {
    TW_COMPASS_UP = 1,
    TW_COMPASS_RIGHT,
    TW_COMPASS_DOWN,
    TW_COMPASS_LEFT,
    TW_COMPASS_UP_RIGHT,
    TW_COMPASS_DOWN_RIGHT,
    TW_COMPASS_DOWN_LEFT,
    TW_COMPASS_UP_LEFT
};

/* A place in the plane, where a column is 1 wide and a row is 1 high. */
typedef struct tw_point {
    float x, y;
} tw_point;

/* Coordinates in which a step one way is the same sum from every cell. On squares they are x and y.
 * A hex's neighbours are at ±(1, 0), ±(0, 1) and ±(1, -1). */
typedef struct tw_axial {
    int64_t q, r;
} tw_axial;

/* Whether a cell is in one of the rows or columns that are shifted. */
static inline bool tw_is_shifted(tw_shape shape, tw_cell cell) {
    const bool odd = (shape >= TW_ODD_COLUMNS ? cell.x : cell.y) % 2 != 0;
    return shape != TW_SQUARES && odd == (shape == TW_ODD_ROWS || shape == TW_ODD_COLUMNS);
}

/* Where a cell lies, as a pose has it: at its x and y, and half a cell on if it is shifted. */
static inline tw_point tw_position(tw_shape shape, tw_cell cell) {
    const float shift = tw_is_shifted(shape, cell) ? 0.5F : 0;
    const tw_point point = {(float)cell.x + (shape < TW_ODD_COLUMNS ? shift : 0),
                            (float)cell.y + (shape < TW_ODD_COLUMNS ? 0 : shift)};
    return point;
}

/* How far q is behind x in a row, or r behind y in a column. */
static inline tw_axial tw_skew_(tw_shape shape, int64_t column, int64_t row) {
    const int64_t even = shape == TW_EVEN_ROWS || shape == TW_EVEN_COLUMNS;
    const tw_axial skew = {shape == TW_ODD_ROWS || shape == TW_EVEN_ROWS ? (row + even) >> 1 : 0,
                           shape >= TW_ODD_COLUMNS ? (column + even) >> 1 : 0};
    return skew;
}

/* A cell's axial coordinates, and back. */
static inline tw_axial tw_to_axial(tw_shape shape, tw_cell cell) {
    const tw_axial skew = tw_skew_(shape, cell.x, cell.y);
    const tw_axial axial = {cell.x - skew.q, cell.y - skew.r};
    return axial;
}
static inline tw_cell tw_from_axial(tw_shape shape, tw_axial axial, int32_t level) {
    const tw_axial skew = tw_skew_(shape, axial.q, axial.r);
    const tw_cell cell = {(int32_t)(axial.q + skew.q), (int32_t)(axial.r + skew.r), level};
    return cell;
}

/* The way from a cell to one that touches it. */
typedef struct tw_step {
    int8_t x, y;             /* each from -1 to 1 */
    int8_t q, r;             /* the same in axial coordinates */
    uint8_t direction, back; /* for tw_neighbour, even where the game has no diagonal steps */
    bool at_corner;          /* they share only a corner, between the steps before and after */
} tw_step;

/* How cells touch, as tables, so that a search is written once and makes no call for each step. On
 * every grid, cells that are next to each other in a row or in a column share a side. */
typedef struct tw_lattice {
    tw_shape shape;
    int32_t sides;              /* of a cell */
    int32_t touching;           /* how many cells share a side or a corner with it */
    int32_t slant;              /* twice the cosine of the angle between the axes q and r */
    const tw_step *rings[2][2]; /* by whether y is odd, and whether x is */
} tw_lattice;

/* The steps to all that touch a cell, clockwise from direction 1, which crosses a side. A step has
 * the same place in the ring of every cell. */
static inline const tw_step *tw_ring(const tw_lattice *lattice, tw_cell cell) {
    return lattice->rings[cell.y & 1][cell.x & 1];
}

/* How far one cell is from another in axial coordinates. */
static inline tw_axial tw_offset(tw_shape shape, tw_cell from, tw_cell to) {
    const tw_axial a = tw_to_axial(shape, from), b = tw_to_axial(shape, to);
    const tw_axial offset = {b.q - a.q, b.r - a.r};
    return offset;
}

/* The square of an offset's length in the plane, where a step across a side is 1 long. */
static inline int64_t tw_length_squared(const tw_lattice *lattice, tw_axial offset) {
    return offset.q * offset.q + offset.r * offset.r + lattice->slant * offset.q * offset.r;
}

#endif
