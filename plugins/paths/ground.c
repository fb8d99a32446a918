#include "ground.h"

enum { ROOT_TWO = 92682 };

typedef struct {
    tw_fixed cost;
} Rough;

static tw_part solid, rough;

void ground_declare(tw_ctx *tw) {
    solid = tw_need_part(tw, "solid");
    rough = TW_PART(tw, "rough", Rough, TW_FIELD_AS(Rough, cost, "fixed 1..1000 = 2"));
}

static bool take_query(tw_ctx *tw, const paths_query *given, paths_query *query) {
    if (given)
        memcpy(query, given, given->size < sizeof *query ? given->size : sizeof *query);
    query->neighbours = query->neighbours ? query->neighbours : tw_directions(tw);
    query->diagonal = query->diagonal ? query->diagonal : ROOT_TWO;
    const char *fault = NULL;
    if (query->neighbours != 4 && query->neighbours != 8)
        fault = "`neighbours` must be 4 or 8";
    else if (query->diagonal < TW_ONE || query->diagonal > 2 * TW_ONE)
        fault = "`diagonal` must be from TW_ONE to 2 * TW_ONE";
    else if (query->limit < 0 || query->blocker_cost < 0)
        fault = "`limit` and `blocker_cost` must not be negative";
    if (fault)
        tw_fail(tw, "in a query for paths, %s", fault);
    if (query->neighbours == 4)
        query->diagonal = 2 * TW_ONE;
    if (!query->limit || query->limit >= UNREACHED)
        query->limit = UNREACHED - 1;
    return !fault;
}

bool ground_init(Ground *ground, tw_ctx *tw, const paths_query *query, int32_t level) {
    const tw_extent extent = tw_level_extent(tw, level);
    *ground = (Ground){.tw = tw,
                       .level = level,
                       .extent = extent,
                       .across = (size_t)(extent.width + 1) / BLOCK_SIDE + 1,
                       .down = (size_t)(extent.height + 1) / BLOCK_SIDE + 1,
                       .terrains = {{0, PATHS_WALL}}};
    return take_query(tw, query, &ground->query);
}

static tw_fixed terrain_cost(tw_ctx *tw, tw_name terrain) {
    if (!terrain || tw_terrain_part(tw, terrain, solid))
        return PATHS_WALL;
    const Rough *own = tw_terrain_part(tw, terrain, rough);
    return own ? own->cost : TW_ONE;
}

static tw_fixed asked_cost(const Ground *ground, tw_cell cell, tw_fixed usual) {
    tw_fixed cost = ground->query.cost(ground->tw, &ground->query, cell, usual);
    if (cost >= TW_ONE || cost == PATHS_WALL || cost == PATHS_BLOCKED)
        return cost;
    tw_fail(ground->tw, "a cell's cost must be PATHS_WALL, PATHS_BLOCKED or at least TW_ONE");
    return PATHS_WALL;
}

static tw_cell cell_in_block(tw_cell first, int32_t index) {
    return (tw_cell){first.x + index % BLOCK_SIDE, first.y + index / BLOCK_SIDE, first.level};
}

void ground_read(Ground *ground, Spot corner, tw_fixed costs[BLOCK_CELLS]) {
    tw_name terrains[BLOCK_CELLS];
    const tw_cell first = cell_of(ground, corner);
    tw_read_terrain(ground->tw, first, (tw_extent){BLOCK_SIDE, BLOCK_SIDE}, terrains);
    const tw_name seat = ground->query.seat;
    for (int32_t i = 0; seat && i < BLOCK_CELLS; i++)
        terrains[i] = tw_recall(ground->tw, seat, cell_in_block(first, i));
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        size_t place = terrains[i] % KNOWN_TERRAINS;
        if (__builtin_expect(ground->terrains[place].name != terrains[i], 0)) {
            ground->terrains[place].name = terrains[i];
            ground->terrains[place].cost = terrain_cost(ground->tw, terrains[i]);
        }
        costs[i] = ground->terrains[place].cost;
    }
    for (int32_t i = 0; ground->query.cost && i < BLOCK_CELLS; i++)
        if (ground_has(ground, cell_in_block(first, i)))
            costs[i] = asked_cost(ground, cell_in_block(first, i), costs[i]);
}
