/* Shortest paths and distance maps for other plugins, and the part `rough` for slow terrain. */
#include "command.h"
#include "search.h"

TW_PLUGIN("paths", "1.0.0", "needs = space");

typedef struct {
    tw_fixed cost;
} Rough;

static tw_part solid, rough;

static tw_fixed terrain_cost(tw_ctx *tw, tw_cell cell) {
    if (!tw_terrain(tw, cell) || tw_terrain_get(tw, cell, solid))
        return PATHS_WALL;
    const Rough *ground = tw_terrain_get(tw, cell, rough);
    return ground ? ground->cost : TW_ONE;
}

static tw_direction step_at(const Search *search, tw_cell cell) {
    return search_node(search, cell.x, cell.y)->step;
}

static paths_route trace(const Search *search, tw_cell from, tw_value cost) {
    tw_ctx *tw = search->tw;
    uint32_t count = 1;
    for (tw_cell at = from; step_at(search, at); at = tw_neighbour(tw, at, step_at(search, at)))
        count++;
    tw_cell *cells = tw_scratch(tw, count * sizeof *cells);
    cells[0] = from;
    for (uint32_t i = 1; i < count; i++)
        cells[i] = tw_neighbour(tw, cells[i - 1], step_at(search, cells[i - 1]));
    return (paths_route){cost, cells, count, step_at(search, from)};
}

static paths_route find(tw_ctx *tw, const paths_query *query, tw_cell from, tw_cell to) {
    paths_route route = {.cost = PATHS_NO_WAY};
    Search search;
    const Node *start = search_begin(&search, tw, query, from.level, terrain_cost)
                            ? search_open_node(&search, from)
                            : NULL;
    if (start) {
        search_aim(&search, from);
        search_add_goal(&search, to);
        search_run(&search);
        if (start->total != PATHS_NO_WAY)
            route = trace(&search, from, start->total);
    }
    search_end(&search);
    return route;
}

static paths_map copy_out(const Search *search) {
    if (search->low.x > search->high.x)
        return (paths_map){0};
    tw_cell corner = {search->low.x - 1, search->low.y - 1, search->level};
    tw_extent extent = {search->high.x - corner.x, search->high.y - corner.y};
    size_t count = (size_t)extent.width * (size_t)extent.height, next = 0;
    tw_value *costs = tw_scratch(search->tw, count * sizeof *costs);
    uint8_t *steps = tw_scratch(search->tw, count);
    for (int32_t y = 0; y < extent.height; y++) {
        for (int32_t x = 0; x < extent.width; x++, next++) {
            const Node *node = search_node(search, corner.x + x, corner.y + y);
            costs[next] = node && node->total >= 0 ? node->total : PATHS_NO_WAY;
            steps[next] = node ? node->step : 0;
        }
    }
    return (paths_map){.costs = costs, .steps = steps, .corner = corner, .extent = extent};
}

static paths_map distances(tw_ctx *tw, const paths_query *query, const tw_cell *goals,
                           size_t count) {
    paths_map map = {0};
    Search search;
    if (search_begin(&search, tw, query, count ? goals[0].level : -1, terrain_cost)) {
        for (size_t i = 0; i < count; i++) {
            if (goals[i].level != search.level)
                tw_fail(tw, "the goals of a distance map must all be on one level");
            search_add_goal(&search, goals[i]);
        }
        search_run(&search);
        map = copy_out(&search);
    }
    search_end(&search);
    return map;
}

void tw_setup(tw_ctx *tw) {
    static const paths_table table = {find, distances};
    solid = tw_need_part(tw, "solid");
    rough = TW_PART(tw, "rough", Rough, TW_FIELD_AS(Rough, cost, "fixed 1..1000 = 2"));
    tw_offer(tw, PATHS_TABLE, &table, 0);
    declare_path_command(tw);
}
