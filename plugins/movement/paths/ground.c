#include "ground.h"

enum { ROOT_TWO = 92682 };

typedef struct {
    tw_fixed cost;
} Rough;

void ground_declare(tw_ctx *tw) {
    TW_PART(tw, "rough", Rough, TW_FIELD_AS(Rough, cost, "fixed 1..1000 = 2"));
}

static bool take_query(Ground *ground, const paths_query *given) {
    tw_ctx *tw = ground->tw;
    const tw_lattice *lattice = ground->lattice;
    paths_query *query = &ground->query;
    const bool has_corners = lattice->touching > lattice->sides;
    if (given)
        memcpy(query, given, given->size < sizeof *query ? given->size : sizeof *query);
    if (!query->neighbours || !has_corners)
        query->neighbours = tw_directions(tw);
    query->diagonal = query->diagonal ? query->diagonal : ROOT_TWO;
    const char *fault = NULL;
    if (query->neighbours != lattice->sides && query->neighbours != lattice->touching)
        fault = "`neighbours` must be 4 or 8";
    else if (query->diagonal < TW_ONE || query->diagonal > 2 * TW_ONE)
        fault = "`diagonal` must be from TW_ONE to 2 * TW_ONE";
    else if (query->limit < 0 || query->blocker_cost < 0)
        fault = "`limit` and `blocker_cost` must not be negative";
    if (fault)
        tw_fail(tw, "in a query for paths, %s", fault);
    ground->has_diagonals = query->neighbours == lattice->touching;
    ground->passes_corners = ground->has_diagonals && has_corners;
    /* One that crosses a side is a step like any other. */
    if (!ground->passes_corners)
        query->diagonal = ground->has_diagonals ? TW_ONE : 2 * TW_ONE;
    if (!query->limit || query->limit >= UNREACHED)
        query->limit = UNREACHED - 1;
    return !fault;
}

bool ground_init(Ground *ground, tw_ctx *tw, const paths_query *query, int32_t level) {
    const tw_lattice *lattice = tw_grid_lattice(tw);
    *ground = (Ground){.tw = tw,
                       .lattice = lattice,
                       .shape = lattice->shape,
                       .level = level,
                       .extent = tw_level_extent(tw, level),
                       .terrains = {{0, PATHS_WALL}}};
    return take_query(ground, query);
}

static tw_fixed terrain_cost(tw_ctx *tw, tw_name terrain) {
    if (!terrain || tw_terrain_part(tw, terrain, TW_ID(part, "solid")))
        return PATHS_WALL;
    const Rough *own = tw_terrain_part(tw, terrain, TW_ID(part, "rough"));
    return own ? own->cost : TW_ONE;
}

static inline tw_fixed usual_cost(Ground *ground, tw_name terrain) {
    size_t place = terrain % KNOWN_TERRAINS;
    if (__builtin_expect(ground->terrains[place].name != terrain, 0)) {
        ground->terrains[place].name = terrain;
        ground->terrains[place].cost = terrain_cost(ground->tw, terrain);
    }
    return ground->terrains[place].cost;
}

tw_fixed ground_ask(Ground *ground, Spot spot) {
    tw_ctx *tw = ground->tw;
    const paths_query *query = &ground->query;
    const tw_cell cell = cell_of(ground, spot);
    if (!ground_has(ground, cell))
        return PATHS_WALL;
    tw_fixed cost =
        usual_cost(ground, query->seat ? tw_recall(tw, query->seat, cell) : tw_terrain(tw, cell));
    cost = query->cost ? query->cost(tw, query, cell, cost) : cost;
    if (cost >= TW_ONE || cost == PATHS_WALL || cost == PATHS_BLOCKED)
        return cost;
    tw_fail(tw, "a cell's cost must be PATHS_WALL, PATHS_BLOCKED or at least TW_ONE");
    return PATHS_WALL;
}

void ground_read(Ground *ground, Spot corner, int32_t side, tw_fixed *costs) {
    tw_name terrains[BLOCK_CELLS];
    const tw_cell first = cell_of(ground, corner);
    const tw_name seat = ground->query.seat;
    tw_read_terrain(ground->tw, first, (tw_extent){side, side}, terrains);
    for (int32_t i = 0; seat && i < side * side; i++)
        terrains[i] = tw_recall(ground->tw, seat,
                                (tw_cell){first.x + i % side, first.y + i / side, first.level});
#pragma GCC unroll 4
    for (int32_t i = 0; i < side * side; i++)
        costs[i] = usual_cost(ground, terrains[i]);
}
