/* Shortest paths and distance maps for other plugins. It also declares the label `shunned`, for
 * the objects that those who walk by paths would rather go round. */
#include "beeline.h"
#include "command.h"
#include "jump.h"
#include "large.h"
#include "search.h"

TW_PLUGIN("paths", "1.0.0", "needs = space");

/* Nearer than this, a search is so short that a guess would save nothing. */
enum { FAR_APART = 16 * TW_ONE };

static const paths_route no_way = {.cost = PATHS_NO_WAY};

static tw_direction step_at(const Search *search, tw_cell cell) {
    return node_step(search_node(search, cell));
}

static paths_route trace(const Search *search, tw_cell from, tw_value cost) {
    tw_ctx *tw = search->ground->tw;
    uint32_t count = 1;
    for (tw_cell at = from; step_at(search, at); at = tw_neighbour(tw, at, step_at(search, at)))
        count++;
    tw_cell *cells = tw_scratch(tw, count * sizeof *cells);
    cells[0] = from;
    for (uint32_t i = 1; i < count; i++)
        cells[i] = tw_neighbour(tw, cells[i - 1], step_at(search, cells[i - 1]));
    return (paths_route){cost, cells, count, step_at(search, from)};
}

/* `guess` has no cells, or is a route whose cost no other can beat. */
static paths_route search_route(Search *search, tw_cell from, tw_cell to, paths_route guess) {
    if (!search_is_open(search, from))
        return no_way;
    if (guess.count && search_price(search, &guess) == guess.cost)
        return guess;
    search_aim(search, from);
    search_add_goal(search, to);
    search_run(search);
    const tw_value cost = node_total(search_node(search, from));
    return cost == PATHS_NO_WAY ? no_way : trace(search, from, cost);
}

static paths_route find_on(Ground *ground, tw_cell from, tw_cell to, paths_route guess) {
    paths_route route = no_way;
    Beeline line;
    if (beeline_find(&line, ground, from, to, &route) || jump_find(ground, from, to, &route))
        return route;
    Search search;
    if (search_begin(&search, ground, &to, 1)) {
        for (size_t i = 0; i < line.count; i++)
            search_tell(&search, line.asked[i].cell, line.asked[i].cost);
        route = search_route(&search, from, to, guess);
    }
    search_end(&search);
    return route;
}

/* Blockers and rising costs can only lengthen a way, so the best one on the bare terrain, which is
 * found with no call for each cell, is the answer whenever none of them lies on it. */
static paths_route find(tw_ctx *tw, const paths_query *query, tw_cell from, tw_cell to) {
    Ground ground;
    if (!ground_init(&ground, tw, query, from.level) || !ground_has(&ground, from) ||
        !ground_has(&ground, to))
        return no_way;
    ground_fit_mover(&ground, (tw_cells){&to, 1});
    const bool only_rises =
        ground.query.cost ? ground.query.cost_only_rises : ground.query.blockers.id;
    if (!only_rises || open_distance(&ground, from, to) <= FAR_APART)
        return find_on(&ground, from, to, no_way);
    Ground bare = ground;
    bare.query.cost = NULL;
    bare.query.blockers.id = 0;
    const paths_route guess = find_on(&bare, from, to, no_way);
    return guess.count ? find_on(&ground, from, to, guess) : no_way;
}

static paths_map copy_out(const Search *search) {
    if (search->low.x > search->high.x)
        return (paths_map){0};
    tw_cell corner = {search->corner.x + search->low.x - 1, search->corner.y + search->low.y - 1,
                      search->ground->level};
    tw_extent extent = {search->high.x - search->low.x + 1, search->high.y - search->low.y + 1};
    size_t count = (size_t)extent.width * (size_t)extent.height, next = 0;
    tw_value *costs = tw_scratch(search->ground->tw, count * sizeof *costs);
    uint8_t *steps = tw_scratch(search->ground->tw, count);
    for (int32_t y = 0; y < extent.height; y++) {
        for (int32_t x = 0; x < extent.width; x++, next++) {
            Node node = search_node(search, (tw_cell){corner.x + x, corner.y + y, corner.level});
            costs[next] = node_total(node);
            steps[next] = (uint8_t)node_step(node);
        }
    }
    return (paths_map){.costs = costs, .steps = steps, .corner = corner, .extent = extent};
}

static paths_map distances(tw_ctx *tw, const paths_query *query, const tw_cell *goals,
                           size_t count) {
    paths_map map = {0};
    Ground ground;
    if (!ground_init(&ground, tw, query, count ? goals[0].level : -1))
        return map;
    ground_fit_mover(&ground, (tw_cells){goals, count});
    Search search;
    if (search_begin(&search, &ground, goals, count)) {
        for (size_t i = 0; i < count; i++) {
            if (goals[i].level != ground.level)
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
    ground_declare(tw);
    TW_LABEL(tw, "shunned");
    tw_offer(tw, PATHS_TABLE, &table, 0);
    declare_path_command(tw);
}
