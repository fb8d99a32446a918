/* Levels, terrain, and who stands where. Ask for directions, neighbours and distances here instead
 * of doing sums on cells, and a rule works on every shape of grid. */
#ifndef TURNWISE_GRID_H
#define TURNWISE_GRID_H

#include "shape.h"
#include "world.h"

typedef struct tw_extent {
    int32_t width, height;
} tw_extent;

/* A snapshot, which lasts until the callback returns. Since ABI 1.1. */
typedef struct tw_cells {
    const tw_cell *items;
    size_t count;
} tw_cells;

/* Whether a cell is one of some. Since ABI 1.1. */
static inline bool tw_includes_cell(tw_cells cells, tw_cell cell) {
    for (size_t i = 0; i < cells.count; i++)
        if (tw_same_cell(cells.items[i], cell))
            return true;
    return false;
}

/* The distance between cells of different levels. */
#define TW_FAR INT32_MAX

/* Where two objects are nearest to each other: a cell of each, and the steps between those.
 * Since ABI 1.1. */
typedef struct tw_gap {
    tw_cell from, to;
    int32_t distance;
} tw_gap;

typedef struct tw_grid_1 {
    int32_t (*add_level)(tw_ctx *tw, tw_extent extent);
    tw_extent (*extent)(tw_ctx *tw, int32_t level);
    tw_name (*terrain)(tw_ctx *tw, tw_cell cell);
    void (*set_terrain)(tw_ctx *tw, tw_cell cell, tw_name terrain);
    const void *(*terrain_part_at)(tw_ctx *tw, tw_cell cell, tw_part part);
    int32_t (*directions)(tw_ctx *tw);
    tw_direction (*direction)(tw_ctx *tw, const char *name);
    tw_cell (*neighbour)(tw_ctx *tw, tw_cell cell, tw_direction direction);
    tw_direction (*toward)(tw_ctx *tw, tw_cell from, tw_cell to);
    int32_t (*distance)(tw_ctx *tw, tw_cell a, tw_cell b);
    tw_cell (*where)(tw_ctx *tw, tw_object object);
    tw_object (*first_at)(tw_ctx *tw, tw_cell cell, tw_filter filter, tw_object origin);
    tw_objects (*find_near)(tw_ctx *tw, tw_cell centre, int32_t radius, tw_filter filter,
                            tw_object origin);
    void (*read_terrain)(tw_ctx *tw, tw_cell corner, tw_extent extent, tw_name *terrains);
    const void *(*terrain_part)(tw_ctx *tw, tw_name terrain, tw_part part);
    uint64_t (*match_block)(tw_ctx *tw, const tw_cell *corner, tw_filter filter, tw_object origin);
    tw_value (*terrain_field)(tw_ctx *tw, tw_name terrain, tw_field field, uint32_t index);
    tw_shape (*shape)(tw_ctx *tw);
    int32_t (*add_shaped_level)(tw_ctx *tw, tw_extent extent, tw_shape shape);
    tw_direction (*turned)(tw_ctx *tw, tw_direction direction, int32_t turns);
    tw_cells (*cells_within)(tw_ctx *tw, tw_cell centre, int32_t radius);
    int32_t (*line_steps)(tw_ctx *tw, tw_cell from, tw_cell to);
    tw_cell (*line_cell)(tw_ctx *tw, tw_cell from, tw_cell to, int32_t step, bool lean);
    tw_cells (*footprint)(tw_ctx *tw, tw_name size, tw_cell at);
    tw_name (*kind_size)(tw_ctx *tw, tw_name kind);
    tw_cell (*nearest_cell)(tw_ctx *tw, tw_object object, tw_cell to);
    tw_gap (*gap_between)(tw_ctx *tw, tw_object from, tw_object to);
    tw_objects (*find_around)(tw_ctx *tw, tw_object centre, int32_t radius, tw_filter filter,
                              tw_object origin);
    const tw_lattice *(*lattice)(tw_ctx *tw);
    tw_direction (*compass_direction)(tw_ctx *tw, tw_compass point);
    int32_t (*step_cells)(tw_ctx *tw, tw_cell from, tw_direction direction, tw_cell *cells);
} tw_grid_1;

/* gcc passes and returns a cell by storing x and y apart and loading them as one, for which the CPU
 * stalls. This joins them in a register. */
static inline tw_cell tw_joined_(tw_cell cell) {
    const bool little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    const uint64_t both =
        (uint64_t)(uint32_t)(little ? cell.y : cell.x) << 32 | (uint32_t)(little ? cell.x : cell.y);
    tw_cell whole;
    memcpy(&whole, &both, sizeof both);
    whole.level = cell.level;
    return whole;
}

/* [write] Makes a level with no terrain and returns its number. */
static inline int32_t tw_add_level(tw_ctx *tw, int32_t width, int32_t height) {
    return tw->grid->add_level(tw, (tw_extent){width, height});
}

/* [write] As tw_add_level, for a map that has a shape of its own, which then holds in place of the
 * game's `neighbours` and `stagger`. All levels have one shape, so a later level must have the
 * first's. Since ABI 1.1. */
static inline int32_t tw_add_shaped_level(tw_ctx *tw, int32_t width, int32_t height,
                                          tw_shape shape) {
    return tw->grid->add_shaped_level(tw, (tw_extent){width, height}, shape);
}

/* [read] Whether the cells are squares, or else how the hexes are staggered. Since ABI 1.1. */
static inline tw_shape tw_grid_shape(tw_ctx *tw) { return tw->grid->shape(tw); }

/* [read] How the grid's cells touch. The tables last as long as the process. Since ABI 1.1. */
static inline const tw_lattice *tw_grid_lattice(tw_ctx *tw) { return tw->grid->lattice(tw); }

/* [read] A level's size; 0 by 0 if there is no such level. */
static inline tw_extent tw_level_extent(tw_ctx *tw, int32_t level) {
    return tw->grid->extent(tw, level);
}

/* [read] A cell's terrain; 0 where there is none, as there is off the grid. */
static inline tw_name tw_terrain(tw_ctx *tw, tw_cell cell) {
    return tw->grid->terrain(tw, tw_joined_(cell));
}

/* [read] As tw_terrain for each cell of a rectangle, row by row from its top left corner, into the
 * caller's array of width × height names. The rectangle may reach off the grid. */
static inline void tw_read_terrain(tw_ctx *tw, tw_cell corner, tw_extent extent,
                                   tw_name *terrains) {
    tw->grid->read_terrain(tw, corner, extent, terrains);
}

/* [write] Fails if the cell is off the grid or no `[terrain]` section has that name. */
static inline void tw_set_terrain(tw_ctx *tw, tw_cell cell, tw_name terrain) {
    tw->grid->set_terrain(tw, cell, terrain);
}

/* [read] A part or label that INI gave to a cell's terrain, or null. */
static inline const void *tw_terrain_part_at(tw_ctx *tw, tw_cell cell, tw_part part) {
    return tw->grid->terrain_part_at(tw, tw_joined_(cell), part);
}

/* [read] As tw_terrain_part_at, by a terrain's name, such as one that a seat remembers. */
static inline const void *tw_terrain_part(tw_ctx *tw, tw_name terrain, tw_part part) {
    return tw->grid->terrain_part(tw, terrain, part);
}

/* [read] A field, or an element of an array, of anyone's part that INI gave to a terrain; 0 if it
 * lacks the part. An interface's field reads as 0. Since ABI 1.1. */
static inline tw_value tw_terrain_field(tw_ctx *tw, tw_name terrain, tw_field field,
                                        uint32_t index) {
    return tw->grid->terrain_field(tw, terrain, field, index);
}

/* [read] How many neighbours a cell has: 4, 6 or 8. */
static inline int32_t tw_directions(tw_ctx *tw) { return tw->grid->directions(tw); }

/* [any] The direction called "left", "up-right" and so on, or 0 for any other word. Hexes lack two
 * of the eight, and give a direction beside each. Ask in play: each shape of grid numbers its
 * directions in its own way, and in set-up there is no grid yet. There it gives the tw_compass,
 * which leads the way that it is named on every grid, but for "down-right" on flat hexes. */
static inline tw_direction tw_direction_named(tw_ctx *tw, const char *name) {
    return tw->grid->direction(tw, name);
}

/* [read] As tw_direction_named, and faster: tw_compass_direction(tw, TW_COMPASS_UP_RIGHT).
 * Since ABI 1.1. */
static inline tw_direction tw_compass_direction(tw_ctx *tw, tw_compass point) {
    return tw->grid->compass_direction(tw, point);
}

/* [read] A direction turned clockwise by so many of the grid's directions, or if that is less than
 * 0, anticlockwise. No direction stays none. Half of tw_directions() turns it round.
 * Since ABI 1.1. */
static inline tw_direction tw_turned(tw_ctx *tw, tw_direction direction, int32_t turns) {
    return tw->grid->turned(tw, direction, turns);
}

/* [read] The next cell that way, which may be off the grid. */
static inline tw_cell tw_neighbour(tw_ctx *tw, tw_cell cell, tw_direction direction) {
    return tw->grid->neighbour(tw, tw_joined_(cell), direction);
}

/* [read] The cells that a step touches, and how many they are. The first is the neighbour. A step
 * over a corner also passes between two more. Since ABI 1.1. */
static inline int32_t tw_step_cells(tw_ctx *tw, tw_cell from, tw_direction direction,
                                    tw_cell cells[3]) {
    return tw->grid->step_cells(tw, tw_joined_(from), direction, cells);
}

/* [read] The direction that points most nearly from one cell to another; 0 if they are the same
 * or on different levels. */
static inline tw_direction tw_toward(tw_ctx *tw, tw_cell from, tw_cell to) {
    return tw->grid->toward(tw, tw_joined_(from), tw_joined_(to));
}

/* [read] The number of steps between two cells on an empty grid, or TW_FAR. */
static inline int32_t tw_distance(tw_ctx *tw, tw_cell a, tw_cell b) {
    return tw->grid->distance(tw, tw_joined_(a), tw_joined_(b));
}

/* [read] The cells of the grid within `radius` steps of a cell, row by row. Since ABI 1.1. */
static inline tw_cells tw_cells_within(tw_ctx *tw, tw_cell centre, int32_t radius) {
    return tw->grid->cells_within(tw, tw_joined_(centre), radius);
}

/* [read] A number of steps that reaches all of a circle, where cells count as 1 across. Without
 * diagonal steps, the way to its rim is up to √2 times the radius. Since ABI 1.1. */
static inline int32_t tw_circle_steps(tw_ctx *tw, int32_t radius) {
    const int64_t steps = tw_directions(tw) == 4 ? (int64_t)radius * 10 / 7 + 1 : radius;
    return steps < TW_FAR ? (int32_t)steps : TW_FAR;
}

/* [read] The number of steps in a straight line between two cells, or TW_FAR if there is none. On
 * squares a line takes diagonal steps, even where a cell has four neighbours. Since ABI 1.1. */
static inline int32_t tw_line_steps(tw_ctx *tw, tw_cell from, tw_cell to) {
    return tw->grid->line_steps(tw, tw_joined_(from), tw_joined_(to));
}

/* [read] The cell so many steps along the line between two cells, which goes on past both its ends;
 * TW_NOWHERE if there is no line. Where it runs between two cells, `lean` chooses one, and chooses
 * the same on the line back. A line between hexes at the grid's edge may pass outside it.
 * Since ABI 1.1. */
static inline tw_cell tw_line_cell(tw_ctx *tw, tw_cell from, tw_cell to, int32_t step, bool lean) {
    return tw->grid->line_cell(tw, tw_joined_(from), tw_joined_(to), step, lean);
}

/* [read] The cell of an object or of whatever holds it, or TW_NOWHERE. */
static inline tw_cell tw_where(tw_ctx *tw, tw_object object) { return tw->grid->where(tw, object); }

/* [write] Puts an object at a cell or TW_NOWHERE, whatever is there. Refuses if any of the object
 * would be off the grid. */
static inline tw_status tw_move(tw_ctx *tw, tw_object object, tw_cell to) {
    return tw_write(tw, object, TW_AT, tw_from_cell(to));
}

/* [write] Puts an object inside another. Refuses to put one inside itself, at any depth. */
static inline tw_status tw_move_into(tw_ctx *tw, tw_object object, tw_object holder) {
    return tw_write(tw, object, TW_INSIDE, holder);
}

/* [read] The first object standing at a cell that the filter takes, as seen from `origin`, or 0. */
static inline tw_object tw_first_at(tw_ctx *tw, tw_cell cell, tw_filter filter, tw_object origin) {
    return tw->grid->first_at(tw, tw_joined_(cell), filter, origin);
}

/* [read] A bitboard of the 8 × 8 cells from a top left corner, which may reach off the grid: bit
 * y × 8 + x is set where tw_first_at would find something. Asking again costs next to nothing
 * until an object or what it is made of changes. */
static inline uint64_t tw_match_block(tw_ctx *tw, tw_cell corner, tw_filter filter,
                                      tw_object origin) {
    return tw->grid->match_block(tw, &corner, filter, origin);
}

/* [read] How many of the compass's points the steps of block.h may take as the grid's directions:
 * the first 4, all 8, or on hexes none. Since ABI 1.1. */
static inline int32_t tw_block_directions(tw_ctx *tw) {
    const int32_t count = tw_directions(tw);
    return count == 6 ? 0 : count;
}

/* [read] All that stand within `radius` steps of a cell and that the filter takes. */
static inline tw_objects tw_find_near(tw_ctx *tw, tw_cell centre, int32_t radius, tw_filter filter,
                                      tw_object origin) {
    return tw->grid->find_near(tw, tw_joined_(centre), radius, filter, origin);
}

/* A large object is one with a TW_SIZE. It stands on every cell of its footprint, of which tw_where
 * gives the top left. A search finds it at any of them, and lists it once. The functions below
 * work for objects of any size. */

/* [read] The cells that something of a size would cover from a top left cell, which comes first.
 * On hexes they are a rhombus. They may be off the grid. The size 0 covers one cell, and nothing
 * covers TW_NOWHERE. Since ABI 1.1. */
static inline tw_cells tw_footprint(tw_ctx *tw, tw_name size, tw_cell at) {
    return tw->grid->footprint(tw, size, tw_joined_(at));
}

/* [read] The cells that an object covers, or whatever holds it does. Since ABI 1.1. */
static inline tw_cells tw_cells_of(tw_ctx *tw, tw_object object) {
    for (tw_object holder; (holder = tw_read(tw, object, TW_INSIDE)) != 0;)
        object = holder;
    return tw_footprint(tw, tw_read_name(tw, object, TW_SIZE), tw_where(tw, object));
}

/* [read] The size that a kind gives, so that room can be found before one is spawned.
 * Since ABI 1.1. */
static inline tw_name tw_kind_size(tw_ctx *tw, tw_name kind) {
    return tw->grid->kind_size(tw, kind);
}

/* [read] Which of tw_cells_of is nearest to a cell; of several, the one most in line with it.
 * Since ABI 1.1. */
static inline tw_cell tw_nearest_cell(tw_ctx *tw, tw_object object, tw_cell to) {
    return tw->grid->nearest_cell(tw, object, tw_joined_(to));
}

/* [read] The cells at which two objects are nearest, and the distance that `within` goes by.
 * Since ABI 1.1. */
static inline tw_gap tw_gap_between(tw_ctx *tw, tw_object from, tw_object to) {
    return tw->grid->gap_between(tw, from, to);
}

/* [read] As tw_find_near, within `radius` steps of any of an object's cells. Since ABI 1.1. */
static inline tw_objects tw_find_around(tw_ctx *tw, tw_object centre, int32_t radius,
                                        tw_filter filter, tw_object origin) {
    return tw->grid->find_around(tw, centre, radius, filter, origin);
}

/* [read] A radius around the first of some cells that takes in all that is within `radius` steps of
 * any of them. It serves for a search around the footprint of something that may be gone.
 * Since ABI 1.1. */
static inline int32_t tw_radius_around(tw_ctx *tw, tw_cells cells, int32_t radius) {
    int64_t furthest = 0;
    for (size_t i = 1; i < cells.count; i++) {
        const int32_t steps = tw_distance(tw, cells.items[0], cells.items[i]);
        furthest = steps > furthest ? steps : furthest;
    }
    return furthest + radius < TW_FAR ? (int32_t)(furthest + radius) : TW_FAR;
}

#endif
