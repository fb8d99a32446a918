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

/* The cell that the step at a place in a cell's ring leads to. It may be off the grid. */
static inline tw_cell tw_ring_cell(const tw_lattice *lattice, tw_cell cell, int32_t place) {
    const tw_step *step = &tw_ring(lattice, cell)[place];
    const tw_cell next = {cell.x + step->x, cell.y + step->y, cell.level};
    return next;
}

/* How far one cell is from another in axial coordinates. */
static inline tw_axial tw_offset(tw_shape shape, tw_cell from, tw_cell to) {
    tw_axial offset = {(int64_t)to.x - from.x, (int64_t)to.y - from.y};
    if (shape != TW_SQUARES) {
        const tw_axial a = tw_skew_(shape, from.x, from.y), b = tw_skew_(shape, to.x, to.y);
        offset.q -= b.q - a.q;
        offset.r -= b.r - a.r;
    }
    return offset;
}

/* The cell at an offset from another. It may be off the grid. */
static inline tw_cell tw_add_offset(tw_shape shape, tw_cell from, tw_axial offset) {
    const tw_axial start = tw_to_axial(shape, from), end = {start.q + offset.q, start.r + offset.r};
    return tw_from_axial(shape, end, from.level);
}

/* The square of an offset's length in the plane, where a step across a side is 1 long. */
static inline int64_t tw_length_squared(const tw_lattice *lattice, tw_axial offset) {
    return offset.q * offset.q + offset.r * offset.r + lattice->slant * offset.q * offset.r;
}

/* What the cheapest way between two cells of a level costs if nothing is in it. A step across a
 * side costs TW_ONE, and one over a corner costs `corner`, from TW_ONE to 2 * TW_ONE. The greatest
 * gives the same as having no steps over corners. */
static inline tw_value tw_open_distance(tw_shape shape, tw_cell a, tw_cell b, tw_fixed corner) {
    if (__builtin_expect(shape != TW_SQUARES, 0)) {
        const tw_axial by = tw_offset(shape, a, b);
        return (__builtin_llabs(by.q) + __builtin_llabs(by.r) + __builtin_llabs(by.q + by.r)) *
               (TW_ONE / 2);
    }
    const tw_value across = __builtin_abs(a.x - b.x), down = __builtin_abs(a.y - b.y);
    return (across + down) * TW_ONE - (across < down ? across : down) * (2 * TW_ONE - corner);
}

/* So many steps one way, which is given by its place in the ring. */
typedef struct tw_leg {
    int32_t place, steps;
} tw_leg;

/* Splits the offset between two cells of a level into two legs, of which either may have no steps.
 * Their steps, in any order, make a shortest way. With `corners` they may go over corners. */
static inline void tw_legs(const tw_lattice *lattice, tw_axial offset, bool corners,
                           tw_leg legs[2]) {
    const tw_step *ring = lattice->rings[0][0];
    const int32_t stride = corners ? 1 : 1 + ring[1].at_corner;
    /* A cross product is above 0 while the offset points clockwise of the step. */
    int64_t past_first = ring->q * offset.r - ring->r * offset.q;
    for (int32_t first = 0;; first += stride) {
        const int32_t second = first + stride < lattice->touching ? first + stride : 0;
        const int64_t past_second = ring[second].q * offset.r - ring[second].r * offset.q;
        if (past_first >= 0 && past_second <= 0) {
            const tw_leg found[] = {{first, (int32_t)-past_second}, {second, (int32_t)past_first}};
            legs[0] = found[0];
            legs[1] = found[1];
            return;
        }
        past_first = past_second;
    }
}

#endif
