/* The table "paths/1": shortest paths and distance maps. Needs the plugin `paths`.
 *
 * A step costs what the cell that it enters does: 1, or its terrain's `rough.cost`. No path enters
 * a wall (no terrain, or a `solid` one) or cuts its corner, and none leaves its level. Totals are
 * fixed point, in 64 bits. Equal worlds give equal paths.
 *
 * For a large mover every cell, given or returned, is a place for its top left cell. A step then
 * costs what the dearest cell under the mover does.
 *
 * Both functions are [read]. What they return lasts until the caller's callback does. */
#ifndef PLUGIN_PATHS_H
#define PLUGIN_PATHS_H

#include <turnwise/plugin.h>

#define PATHS_TABLE "paths/1"

/* The total where there is no way. */
#define PATHS_NO_WAY INT64_MAX

/* A cell's cost is one of these, or from TW_ONE up. */
enum {
    PATHS_WALL = -1,
    PATHS_BLOCKED = 0 /* a path may start or end there and cut its corner, but not go through */
};

/* How to search. Every member may be left out: PATHS_QUERY(.limit = 20 * TW_ONE) */
typedef struct paths_query {
    uint32_t size;
    int32_t neighbours;    /* 4 or 8; by default the game's. Hexes have 6 in any case */
    tw_fixed diagonal;     /* how much longer a diagonal step is, from 1 to 2; by default √2 */
    tw_fixed blocker_cost; /* added where a blocker stands; by default its cell is PATHS_BLOCKED */
    tw_filter blockers;    /* the objects that stand in the way; by default none do */
    tw_name seat;          /* go by the terrain that it remembers; what it has never seen is wall */
    tw_object mover;       /* the origin of `blockers`. If it is large, the path has room for it */
    tw_value limit;        /* the greatest total worth finding; by default any */
    /* Gives a cell another cost than the usual one of its terrain, as for a flyer. It is asked at
     * most once about each cell of the level near the search. */
    tw_fixed (*cost)(tw_ctx *tw, const struct paths_query *query, tw_cell cell, tw_fixed usual);
    void *user;
    /* If true, promises that `cost` never opens a wall or makes a cell cheaper. A long path is then
     * sought on the terrain alone, which is several times faster, and stands if nothing raises its
     * cost. */
    uint32_t cost_only_rises;
    uint32_t reserved;
} paths_query;

#define PATHS_QUERY(...) TW_DESC(paths_query, __VA_ARGS__)

typedef struct paths_route {
    tw_value cost;        /* or PATHS_NO_WAY */
    const tw_cell *cells; /* both ends included */
    uint32_t count;       /* 0 if there is no way */
    tw_direction first;   /* the first step; 0 if there is none to take */
} paths_route;

/* For each cell of a rectangle, row by row, the way to the nearest goal. Read it with the two
 * functions below. */
typedef struct paths_map {
    const tw_value *costs;
    const uint8_t *steps;
    tw_cell corner;
    tw_extent extent;
    uint32_t reserved;
} paths_map;

typedef struct paths_table {
    /* The cheapest path. A blocker at either end does not count, so a hunter can ask the way to
     * its prey. */
    paths_route (*find)(tw_ctx *tw, const paths_query *query, tw_cell from, tw_cell to);
    /* The way from every cell to the nearest of the goals, which must all be on one level. */
    paths_map (*distances)(tw_ctx *tw, const paths_query *query, const tw_cell *goals,
                           size_t count);
} paths_table;

static inline ptrdiff_t paths_index_(const paths_map *map, tw_cell cell) {
    int64_t x = (int64_t)cell.x - map->corner.x, y = (int64_t)cell.y - map->corner.y;
    bool inside = cell.level == map->corner.level && x >= 0 && x < map->extent.width && y >= 0 &&
                  y < map->extent.height;
    return inside ? (ptrdiff_t)(y * map->extent.width + x) : -1;
}

/* What it costs to get from any cell to the nearest goal, or PATHS_NO_WAY. */
static inline tw_value paths_cost(const paths_map *map, tw_cell from) {
    ptrdiff_t index = paths_index_(map, from);
    return index < 0 ? PATHS_NO_WAY : map->costs[index];
}

/* The first step of that way; 0 at a goal, or if there is no way. */
static inline tw_direction paths_step(const paths_map *map, tw_cell from) {
    ptrdiff_t index = paths_index_(map, from);
    return index < 0 ? 0 : map->steps[index];
}

/* The top left cells from which something of a size is within `steps` of a cell: the goals of a
 * distance map for a large mover. Some come more than once, and some may be off the grid. Since
 * ABI 1.1. */
static inline tw_cells paths_places_near(tw_ctx *tw, tw_name size, tw_cell cell, int32_t steps) {
    const tw_shape shape = tw_grid_shape(tw);
    const tw_cells near = tw_cells_within(tw, cell, steps), body = tw_footprint(tw, size, cell);
    tw_cell *places = (tw_cell *)tw_scratch(tw, near.count * body.count * sizeof *places);
    tw_cells found = {places, 0};
    for (size_t i = 0; i < near.count; i++)
        for (size_t k = 0; k < body.count; k++)
            places[found.count++] =
                tw_add_offset(shape, near.items[i], tw_offset(shape, body.items[k], cell));
    return found;
}

/* The first step of the query's mover toward a cell, or 0. A large one may have no room there, so
 * it is content to come within `steps` of it: with 0, to cover it. Since ABI 1.1. */
static inline tw_direction paths_step_toward(tw_ctx *tw, const paths_table *paths,
                                             const paths_query *query, tw_cell goal,
                                             int32_t steps) {
    const tw_name size = tw_read_name(tw, query->mover, TW_SIZE);
    const tw_cell from = tw_where(tw, query->mover);
    if (!size || from.level != goal.level)
        return paths->find(tw, query, from, goal).first;
    const tw_cells goals = paths_places_near(tw, size, goal, steps);
    const paths_map map = paths->distances(tw, query, goals.items, goals.count);
    return paths_step(&map, from);
}

#endif
