#include "world/geometry.h"

#include "base/text.h"

/* A line's sums fit in 64 bits between cells that are this near to 0,0, as all in fields are. */
enum { FURTHEST_ON_A_LINE = 1 << 23 };

static const char *const stagger_names[] = {[TW_SQUARES] = "none",
                                            [TW_ODD_ROWS] = "odd_rows",
                                            [TW_EVEN_ROWS] = "even_rows",
                                            [TW_ODD_COLUMNS] = "odd_columns",
                                            [TW_EVEN_COLUMNS] = "even_columns"};

static const char *const compass_names[] = {"none",     "up",         "right",     "down",   "left",
                                            "up-right", "down-right", "down-left", "up-left"};

/* Pointed or flat hexes, in either stagger. */
typedef struct Hexes {
    Compass compass[COMPASS_UP_LEFT + 1];        /* by direction */
    tw_direction direction[COMPASS_UP_LEFT + 1]; /* by point of the compass */
    int8_t steps[COMPASS_UP_LEFT + 1][2];        /* by direction, in axial coordinates */
    tw_direction clockwise[6];                   /* from the one whose step is 1,0 */
} Hexes;

static const Hexes pointed = {
    {NO_COMPASS, COMPASS_UP_LEFT, COMPASS_RIGHT, COMPASS_DOWN_LEFT, COMPASS_LEFT, COMPASS_UP_RIGHT,
     COMPASS_DOWN_RIGHT, COMPASS_DOWN_LEFT, COMPASS_UP_LEFT},
    {0, 1, 2, 6, 4, 5, 6, 3, 1},
    {{0, 0}, {0, -1}, {1, 0}, {-1, 1}, {-1, 0}, {1, -1}, {0, 1}, {-1, 1}, {0, -1}},
    {2, 6, 3, 4, 1, 5}};

static const Hexes flat = {
    {NO_COMPASS, COMPASS_UP, COMPASS_DOWN_RIGHT, COMPASS_DOWN, COMPASS_UP_LEFT, COMPASS_UP_RIGHT,
     COMPASS_DOWN_LEFT, COMPASS_DOWN_LEFT, COMPASS_UP_LEFT},
    {0, 1, 2, 3, 4, 5, 2, 6, 4},
    {{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {-1, 1}, {-1, 1}, {-1, 0}},
    {2, 3, 6, 4, 1, 5}};

static const tw_step around_square[] = {{0, -1, 0, -1, 1, 3, false}, {1, -1, 1, -1, 5, 7, true},
                                        {1, 0, 1, 0, 2, 4, false},   {1, 1, 1, 1, 6, 8, true},
                                        {0, 1, 0, 1, 3, 1, false},   {-1, 1, -1, 1, 7, 5, true},
                                        {-1, 0, -1, 0, 4, 2, false}, {-1, -1, -1, -1, 8, 6, true}};

/* `low` and `high` are where the two neighbours in the next row or column lie along it. */
// clang-format off
#define AROUND_POINTED(low, high)                                                                  \
    {{low, -1, 0, -1, 1, 6, false}, {high, -1, 1, -1, 5, 3, false}, {1, 0, 1, 0, 2, 4, false},     \
     {high, 1, 0, 1, 6, 1, false},  {low, 1, -1, 1, 3, 5, false},   {-1, 0, -1, 0, 4, 2, false}}
#define AROUND_FLAT(low, high)                                                                     \
    {{0, -1, 0, -1, 1, 3, false}, {1, low, 1, -1, 5, 6, false},   {1, high, 1, 0, 2, 4, false},    \
     {0, 1, 0, 1, 3, 1, false},   {-1, high, -1, 1, 6, 5, false}, {-1, low, -1, 0, 4, 2, false}}
// clang-format on

/* By whether the hex is shifted. */
static const tw_step in_row[2][6] = {AROUND_POINTED(-1, 0), AROUND_POINTED(0, 1)};
static const tw_step in_column[2][6] = {AROUND_FLAT(-1, 0), AROUND_FLAT(0, 1)};

const tw_lattice *geometry_lattice(Geometry geometry) {
    static const tw_lattice lattices[] = {
        {TW_SQUARES, 4, 8, 0, {{around_square, around_square}, {around_square, around_square}}},
        {TW_ODD_ROWS, 6, 6, 1, {{in_row[0], in_row[0]}, {in_row[1], in_row[1]}}},
        {TW_EVEN_ROWS, 6, 6, 1, {{in_row[1], in_row[1]}, {in_row[0], in_row[0]}}},
        {TW_ODD_COLUMNS, 6, 6, 1, {{in_column[0], in_column[1]}, {in_column[0], in_column[1]}}},
        {TW_EVEN_COLUMNS, 6, 6, 1, {{in_column[1], in_column[0]}, {in_column[1], in_column[0]}}}};
    return &lattices[geometry_shape(geometry)];
}

static const Hexes *hexes_of(Geometry geometry) {
    return geometry >= HEX_ODD_COLUMNS ? &flat : &pointed;
}

/* As an index of the tables. */
static size_t known(int64_t direction) {
    return (uint64_t)direction <= COMPASS_UP_LEFT ? (size_t)direction : 0;
}

static size_t index_of(const char *const *names, size_t count, const char *name) {
    while (--count && strcasecmp(names[count], name) != 0)
        continue;
    return count;
}

Geometry stagger_named(const char *name) {
    const size_t shape = index_of(stagger_names, COUNT_OF(stagger_names), name);
    return shape ? (Geometry)(SQUARE_8 + shape) : NO_GEOMETRY;
}

const char *stagger_name(Geometry geometry) { return stagger_names[geometry_shape(geometry)]; }

Compass compass_named(const char *name) {
    return (Compass)index_of(compass_names, COUNT_OF(compass_names), name);
}

const char *compass_name(Compass compass) { return compass_names[known(compass)]; }

Compass direction_compass(Geometry geometry, tw_direction direction) {
    return geometry_is_hex(geometry) ? hexes_of(geometry)->compass[known(direction)]
                                     : (Compass)known(direction);
}

tw_direction compass_direction(Geometry geometry, Compass compass) {
    return geometry_is_hex(geometry) ? hexes_of(geometry)->direction[known(compass)]
                                     : (tw_direction)known(compass);
}

tw_direction compass_step(Geometry geometry, tw_cell from, Compass compass) {
    if (!geometry_is_hex(geometry) || compass > COMPASS_LEFT)
        return compass_direction(geometry, compass);
    return hex_toward(geometry, from, cell_neighbour(SQUARE_4, from, (tw_direction)compass));
}

tw_direction direction_turned(Geometry geometry, tw_direction direction, int32_t turns) {
    static const tw_direction of_squares[] = {1, 5, 2, 6, 3, 7, 4, 8};
    const bool hex = geometry_is_hex(geometry);
    const tw_direction *clockwise = hex ? hexes_of(geometry)->clockwise : of_squares;
    const int32_t count = hex ? 6 : 8;
    const int32_t by = turns % count * (geometry == SQUARE_4 ? 2 : 1);
    direction = compass_direction(geometry, direction_compass(geometry, direction));
    for (int32_t i = 0; i < count; i++)
        if (clockwise[i] == direction)
            return clockwise[(i + by + 2 * count) % count];
    return 0;
}

tw_cell hex_neighbour(Geometry geometry, tw_cell cell, tw_direction direction) {
    const int8_t *step = hexes_of(geometry)->steps[known(direction)];
    const tw_axial at = tw_to_axial(geometry_shape(geometry), cell);
    return tw_from_axial(geometry_shape(geometry), (tw_axial){at.q + step[0], at.r + step[1]},
                         cell.level);
}

/* Midway between two directions it takes the earlier axis, so the way back is the opposite. */
tw_direction hex_toward(Geometry geometry, tw_cell from, tw_cell to) {
    const tw_axial by = tw_offset(geometry_shape(geometry), from, to);
    const int64_t along[] = {2 * by.q + by.r, by.q + 2 * by.r, by.r - by.q};
    size_t axis = 0;
    for (size_t i = 1; i < COUNT_OF(along); i++)
        axis = llabs(along[i]) > llabs(along[axis]) ? i : axis;
    return along[axis] ? hexes_of(geometry)->clockwise[along[axis] < 0 ? axis + 3 : axis] : 0;
}

int32_t hex_distance(Geometry geometry, tw_cell a, tw_cell b) {
    const tw_axial by = tw_offset(geometry_shape(geometry), a, b);
    const int64_t steps = (llabs(by.q) + llabs(by.r) + llabs(by.q + by.r)) / 2;
    return (int32_t)LESSER(steps, TW_FAR);
}

/* The sums are in half cells. */
RowSpan hex_row_span(Geometry geometry, tw_cell centre, int64_t radius, int64_t y) {
    const tw_shape shape = geometry_shape(geometry);
    const int64_t rows = y - centre.y;
    const int shifted = tw_is_shifted(shape, centre);
    if (hexes_of(geometry) == &pointed) {
        const int64_t reach = 2 * radius - llabs(rows);
        const int shift = tw_is_shifted(shape, (tw_cell){0, (int32_t)y, 0}) - shifted;
        return (RowSpan){centre.x - (reach + shift) / 2, centre.x + (reach - shift) / 2};
    }
    /* Every other column lies half a cell higher or lower than the centre's. */
    const int64_t down = LESSER(llabs(2 * rows), llabs(2 * rows + (shifted ? -1 : 1)));
    const int64_t reach = LESSER(radius, 2 * radius - down);
    return (RowSpan){centre.x - reach, centre.x + reach};
}

static bool may_end_a_line(tw_cell cell) {
    return llabs(cell.x) <= FURTHEST_ON_A_LINE && llabs(cell.y) <= FURTHEST_ON_A_LINE;
}

int32_t line_steps(Geometry geometry, tw_cell from, tw_cell to) {
    if (!may_end_a_line(from) || !may_end_a_line(to))
        return TW_FAR;
    return cell_distance(geometry_is_hex(geometry) ? geometry : SQUARE_8, from, to);
}

/* The whole number nearest to length × step / steps. At a tie, `lean` takes the lower. */
static int64_t share_of(int64_t length, int64_t step, int64_t steps, bool lean) {
    const int64_t twice = 2 * length * step + steps - lean;
    return twice / (2 * steps) - (twice % (2 * steps) < 0);
}

tw_cell line_cell(Geometry geometry, tw_cell from, tw_cell to, int32_t step, bool lean) {
    const int32_t steps = line_steps(geometry, from, to);
    if (!steps || steps == TW_FAR)
        return steps ? TW_NOWHERE : from;
    const tw_shape shape = geometry_shape(geometry);
    const tw_axial start = tw_to_axial(shape, from),
                   by = tw_offset(geometry_shape(geometry), from, to);
    const int64_t q = share_of(by.q, step, steps, lean);
    /* Between hexes, q + r is a third coordinate, and the one that changes most must be exact. */
    const int64_t r = shape != TW_SQUARES && llabs(by.q + by.r) == steps
                          ? share_of(by.q + by.r, step, steps, lean) - q
                          : share_of(by.r, step, steps, lean);
    return tw_from_axial(shape, (tw_axial){start.q + q, start.r + r}, from.level);
}
