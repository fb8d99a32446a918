#include "search.h"

#include <stdlib.h>

/* Which way a step is, by its y and x. The straight ones are offered last and so visited first,
 * which keeps a path from zigzagging where that would cost no more. */
static const uint8_t order_of_ways[3][3] = {{0, 4, 1}, {5, 0, 6}, {2, 7, 3}};

static inline int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t greater(int64_t a, int64_t b) { return a > b ? a : b; }

/* No step costs less than 1, so no cell that is visited lies on the window's rim. */
static void place_window(Search *search, const tw_cell *cells, size_t count) {
    const Ground *ground = search->ground;
    const int64_t reach = ground->query.limit / TW_ONE;
    int64_t left = ground->extent.width, top = ground->extent.height, right = 0, bottom = 0;
    for (const tw_cell *cell = cells; cell < cells + count; cell++) {
        if (!ground_has(ground, *cell))
            continue;
        left = lesser(left, greater(cell->x - reach, 0));
        top = lesser(top, greater(cell->y - reach, 0));
        right = greater(right, lesser(cell->x + reach + 1, ground->extent.width));
        bottom = greater(bottom, lesser(cell->y + reach + 1, ground->extent.height));
    }
    search->corner = (Spot){(uint16_t)left, (uint16_t)top};
    search->stride = (ptrdiff_t)((greater(right - left, 0) + 1) / PATCH_SIDE + 1) * PATCH_SIDE;
    search->rows = (ptrdiff_t)((greater(bottom - top, 0) + 1) / PATCH_SIDE + 1) * PATCH_SIDE;
}

static inline Spot on_level(const Search *search, Spot spot) {
    return (Spot){(uint16_t)(spot.x + search->corner.x), (uint16_t)(spot.y + search->corner.y)};
}

static inline tw_cell cell_at(const Search *search, Spot spot) {
    return cell_of(search->ground, on_level(search, spot));
}

static int32_t nodes_along(const Search *search, const tw_step *step) {
    return step->y * (int32_t)search->stride + step->x;
}

static void list_ways(const Search *search, const tw_step *ring, Way *restrict ways) {
    const tw_step *const end = ring + search->ground->lattice->touching;
    for (const tw_step *step = ring; step < end; step++) {
        Way *way = &ways[order_of_ways[1 + step->y][1 + step->x]];
        way->step = *step;
        way->to = nodes_along(search, step);
        if (step->at_corner && search->ground->passes_corners) {
            way->flanks[0] = nodes_along(search, step - 1);
            way->flanks[1] = nodes_along(search, step + 1 < end ? step + 1 : ring);
        }
    }
}

static void find_ways(Search *search) {
    const tw_step *last = NULL;
    Way *ways = NULL;
#pragma GCC unroll 4
    for (uint16_t i = 0; i < 4; i++) {
        const Spot spot = {i % 2, i / 2};
        const tw_step *ring = tw_ring(search->ground->lattice, cell_at(search, spot));
        if (ring != last)
            list_ways(search, last = ring, ways = search->rings[i]);
        search->ways[spot.y][spot.x] = ways;
    }
}

static inline const Way *ways_from(const Search *search, Spot spot) {
    return search->ways[spot.y % 2][spot.x % 2];
}

bool search_begin(Search *search, Ground *ground, const tw_cell *cells, size_t count) {
    *search = (Search){.ground = ground,
                       .asks = ground->query.cost || ground->query.seat,
                       .low = {UINT16_MAX, UINT16_MAX}};
    place_window(search, cells, count);
    find_ways(search);
    search->asks_corners = search->asks && ground->passes_corners;
    const size_t nodes = (size_t)(search->stride * search->rows);
    /* Not tw_scratch, which would zero it all, and keep it through the caller's next search. */
    search->nodes = malloc(nodes * (sizeof(Node) + sizeof(tw_fixed)) + nodes / PATCH_CELLS);
    search->frontier.out_of_memory = !search->nodes;
    if (!search->nodes)
        return false;
    search->costs = (tw_fixed *)(search->nodes + nodes);
    search->filled = memset(search->costs + nodes, 0, nodes / PATCH_CELLS);
    return true;
}

void search_end(Search *search) {
    if (search->frontier.out_of_memory)
        tw_fail(search->ground->tw, "there is not enough memory to search for a path");
    free(search->nodes);
    frontier_free(&search->frontier);
}

static inline Spot in_window(const Search *search, tw_cell cell) {
    return spot_of((tw_cell){cell.x - search->corner.x, cell.y - search->corner.y, 0});
}

static inline Node *node_at(const Search *search, Spot spot) {
    return &search->nodes[spot.y * search->stride + spot.x];
}

static inline void set_cost(Search *search, Node *node, tw_fixed cost) {
    /* Walls lie at random, so they must not take a branch. */
    *node = (UNREACHED | -(Node)(cost == PATHS_WALL)) * NODE_UNIT;
    if ((cost != TW_ONE) != (cost == PATHS_WALL)) {
        *node |= NODE_UNUSUAL;
        search->costs[node - search->nodes] = cost;
    }
}

static void fill_patch(Search *search, Spot corner) {
    const ptrdiff_t stride = search->stride;
    Node *row = node_at(search, corner);
    if (search->asks) {
        for (int32_t y = 0; y < PATCH_SIDE; y++, row += stride)
#pragma GCC unroll 8
            for (int32_t x = 0; x < PATCH_SIDE; x++)
                row[x] = UNREACHED * NODE_UNIT;
    } else {
        tw_fixed costs[PATCH_CELLS];
        ground_read(search->ground, on_level(search, corner), PATCH_SIDE, costs);
        for (int32_t y = 0; y < PATCH_SIDE; y++, row += stride)
            for (int32_t x = 0; x < PATCH_SIDE; x++)
                set_cost(search, row + x, costs[y * PATCH_SIDE + x]);
    }
    Spot last = {(uint16_t)(corner.x + PATCH_SIDE - 1), (uint16_t)(corner.y + PATCH_SIDE - 1)};
    search->low.x = corner.x < search->low.x ? corner.x : search->low.x;
    search->low.y = corner.y < search->low.y ? corner.y : search->low.y;
    search->high.x = last.x > search->high.x ? last.x : search->high.x;
    search->high.y = last.y > search->high.y ? last.y : search->high.y;
}

static inline void fill_at(Search *search, uint32_t x, uint32_t y) {
    bool *filled =
        &search->filled[y / PATCH_SIDE * ((size_t)search->stride / PATCH_SIDE) + x / PATCH_SIDE];
    if (*filled)
        return;
    *filled = true;
    fill_patch(search, (Spot){(uint16_t)(x - x % PATCH_SIDE), (uint16_t)(y - y % PATCH_SIDE)});
}

static inline void take_answer(Search *search, Node *node, tw_fixed cost) {
    search->costs[node - search->nodes] = cost;
    *node = cost == PATHS_WALL ? -NODE_UNIT : *node | NODE_UNUSUAL;
}

/* Until then it passes for open, and may have been given a total. */
static inline void ask_about(Search *search, Node *node, Spot spot) {
    if (search->asks && *node >= 0 && !(*node & NODE_UNUSUAL))
        take_answer(search, node, ground_ask(search->ground, on_level(search, spot)));
}

void search_tell(Search *search, tw_cell cell, tw_fixed cost) {
    const Spot spot = in_window(search, cell);
    fill_at(search, spot.x, spot.y);
    take_answer(search, node_at(search, spot), cost);
}

bool search_is_open(Search *search, tw_cell cell) {
    if (!ground_has(search->ground, cell))
        return false;
    const Spot spot = in_window(search, cell);
    if (spot.x >= search->stride || spot.y >= search->rows)
        return false;
    fill_at(search, spot.x, spot.y);
    ask_about(search, node_at(search, spot), spot);
    return *node_at(search, spot) >= 0;
}

__attribute__((always_inline)) static inline tw_value estimate(const Search *search, Spot spot) {
    return search->aimed ? open_distance(search->ground, cell_at(search, spot), search->start) : 0;
}

void search_aim(Search *search, tw_cell start) {
    search->start = start;
    search->aimed = true;
}

void search_add_goal(Search *search, tw_cell goal) {
    if (!search_is_open(search, goal))
        return;
    const Spot spot = in_window(search, goal);
    *node_at(search, spot) &= NODE_UNUSUAL;
    frontier_push(&search->frontier, spot, estimate(search, spot));
}

/* What it costs to step onto a cell, with whatever stands there. */
static inline tw_value entry_cost(const Search *search, Spot spot, const Node *node, bool is_goal) {
    const paths_query *query = &search->ground->query;
    tw_value cost = *node & NODE_UNUSUAL ? search->costs[node - search->nodes] : TW_ONE;
    if (is_goal)
        return cost ? cost : TW_ONE;
    if (!query->blockers.id || !cost ||
        !tw_first_at(search->ground->tw, cell_at(search, spot), query->blockers, query->mover))
        return cost;
    return query->blocker_cost ? cost + query->blocker_cost : PATHS_BLOCKED;
}

static bool cuts_corner(Search *search, tw_cell from, const tw_step *step) {
    tw_cell touched[3];
    tw_step_cells(search->ground->tw, from, step->direction, touched);
    return !search_is_open(search, touched[1]) || !search_is_open(search, touched[2]);
}

tw_value search_price(Search *search, const paths_route *route) {
    const tw_cell *const goal = route->cells + route->count - 1;
    tw_value total = 0;
    for (const tw_cell *from = route->cells, *to = from + 1; to <= goal; from = to++) {
        const Spot spot = in_window(search, *to);
        const Way *ways = ways_from(search, in_window(search, *from));
        const tw_step *step = &ways[order_of_ways[1 + to->y - from->y][1 + to->x - from->x]].step;
        if (!search_is_open(search, *to) || (step->at_corner && cuts_corner(search, *from, step)))
            return PATHS_NO_WAY;
        const tw_value cost = entry_cost(search, spot, node_at(search, spot), to == goal);
        if (cost == PATHS_BLOCKED)
            return PATHS_NO_WAY;
        total += step->at_corner ? cost * search->ground->query.diagonal / TW_ONE : cost;
    }
    return total;
}

/* A bit for each of the ways whose node is above that of its total. There is no branch to guess. */
static inline unsigned bettered(const Way *ways, const Node *node, Node diagonal, Node straight) {
    unsigned bits = 0;
#pragma GCC unroll 4
    for (const Way *way = ways + WAYS; way-- > ways + FIRST_STRAIGHT_WAY;)
        bits = 2 * bits + (node[way->to] > straight);
    if (diagonal == INT64_MAX)
        return bits << FIRST_STRAIGHT_WAY;
#pragma GCC unroll 4
    for (const Way *way = ways + FIRST_STRAIGHT_WAY; way-- > ways;) {
        /* A wall on either flank makes it as negative as a wall itself. */
        const Node sign = (node[way->flanks[0]] | node[way->flanks[1]]) >> 63;
        bits = 2 * bits + ((node[way->to] | sign) > diagonal);
    }
    return bits;
}

/* The greatest node that has this total; or, over the limit, the greatest of all. */
static inline Node ceiling(const Search *search, tw_value total) {
    return total > search->ground->query.limit ? INT64_MAX : total * NODE_UNIT + (NODE_UNIT - 1);
}

/* Offers each neighbour the way through this cell. */
static inline void visit(Search *search, Spot spot, Node *node, tw_value cost) {
    bool at_edge_of_patch = (spot.x + 1U) % PATCH_SIDE < 2 || (spot.y + 1U) % PATCH_SIDE < 2;
    if (at_edge_of_patch) {
        fill_at(search, spot.x - 1U, spot.y - 1U);
        fill_at(search, spot.x + 1U, spot.y - 1U);
        fill_at(search, spot.x - 1U, spot.y + 1U);
        fill_at(search, spot.x + 1U, spot.y + 1U);
    }
    const Way *ways = ways_from(search, spot);
    /* A step over a corner needs to know the cells that it would pass between. */
    for (int i = FIRST_STRAIGHT_WAY; search->asks_corners && i < WAYS; i++)
        ask_about(search, node + ways[i].to, spot_after(spot, &ways[i].step));
    const tw_value own = *node / NODE_UNIT;
    const tw_value totals[] = {search->ground->has_diagonals
                                   ? own + cost * search->ground->query.diagonal / TW_ONE
                                   : UNREACHED,
                               own + cost};
    unsigned todo = bettered(ways, node, ceiling(search, totals[0]), ceiling(search, totals[1]));
    for (; todo; todo &= todo - 1) {
        const unsigned i = (unsigned)__builtin_ctz(todo);
        const tw_value total = totals[i / FIRST_STRAIGHT_WAY];
        Node *other = node + ways[i].to;
        const Spot there = spot_after(spot, &ways[i].step);
        *other = total * NODE_UNIT + (*other & NODE_UNUSUAL) + ways[i].step.back;
        frontier_push(&search->frontier, there, total + estimate(search, there));
    }
}

/* The frontier is only nearly in order, so a cell may be bettered after its visit and get another,
 * and the search goes on until nothing that waits could better the start. */
void search_run(Search *search) {
    const Node beyond = (search->ground->query.limit + 1) * NODE_UNIT;
    const Node *best = search->aimed ? node_at(search, in_window(search, search->start)) : &beyond;
    Waiting next;
    for (tw_value bound = beyond / NODE_UNIT; frontier_pop(&search->frontier, bound, &next);
         bound = (*best < beyond ? *best : beyond) / NODE_UNIT) {
        Node *node = node_at(search, next.spot);
        if (*node & NODE_VISITED || next.key >= bound)
            continue;
        ask_about(search, node, next.spot);
        if (*node < 0)
            continue;
        *node |= NODE_VISITED;
        tw_value cost = entry_cost(search, next.spot, node, *node < NODE_UNIT);
        if (cost != PATHS_BLOCKED)
            visit(search, next.spot, node, cost);
    }
}
