#include "search.h"

#include <stdlib.h>

/* The way to each neighbour, and the grid's number for the way back. The straight ones are offered
 * last and so visited first, which keeps a path from zigzagging where that would cost no more. */
static const struct {
    int8_t x, y, back;
} ways[] = {{-1, -1, 6}, {1, -1, 7}, {-1, 1, 5}, {1, 1, 8},
            {0, -1, 3},  {-1, 0, 2}, {1, 0, 4},  {0, 1, 1}};

bool search_begin(Search *search, Ground *ground) {
    size_t blocks = ground->across * ground->down;
    *search = (Search){.ground = ground,
                       .stride = (ptrdiff_t)ground->across * BLOCK_SIDE,
                       .low = {UINT16_MAX, UINT16_MAX}};
    /* Not tw_scratch, which would zero it all, and keep it through the caller's next search. */
    search->nodes = malloc(blocks * BLOCK_CELLS * sizeof(Node));
    search->costs = malloc(blocks * BLOCK_CELLS * sizeof(tw_fixed));
    search->filled = calloc(blocks, sizeof(bool));
    search->frontier.out_of_memory = !search->nodes || !search->costs || !search->filled;
    return !search->frontier.out_of_memory;
}

void search_end(Search *search) {
    if (search->frontier.out_of_memory)
        tw_fail(search->ground->tw, "there is not enough memory to search for a path");
    free(search->nodes);
    free(search->costs);
    free(search->filled);
    frontier_free(&search->frontier);
}

static void fill_block(Search *search, Spot corner) {
    tw_fixed costs[BLOCK_CELLS];
    ground_read(search->ground, corner, costs);
    for (int32_t y = 0; y < BLOCK_SIDE; y++) {
        const ptrdiff_t start = (corner.y + y) * search->stride + corner.x;
        Node *row = &search->nodes[start];
        for (int32_t x = 0; x < BLOCK_SIDE; x++) {
            tw_fixed cost = costs[y * BLOCK_SIDE + x];
            /* Walls lie at random, so they must not take a branch. */
            row[x] = (UNREACHED | -(Node)(cost == PATHS_WALL)) * NODE_UNIT;
            if ((cost != TW_ONE) != (cost == PATHS_WALL)) {
                row[x] |= NODE_UNUSUAL;
                search->costs[start + x] = cost;
            }
        }
    }
    Spot last = {(uint16_t)(corner.x + BLOCK_SIDE - 1), (uint16_t)(corner.y + BLOCK_SIDE - 1)};
    search->low.x = corner.x < search->low.x ? corner.x : search->low.x;
    search->low.y = corner.y < search->low.y ? corner.y : search->low.y;
    search->high.x = last.x > search->high.x ? last.x : search->high.x;
    search->high.y = last.y > search->high.y ? last.y : search->high.y;
}

static inline void fill_at(Search *search, uint32_t x, uint32_t y) {
    bool *filled = &search->filled[y / BLOCK_SIDE * search->ground->across + x / BLOCK_SIDE];
    if (*filled)
        return;
    *filled = true;
    fill_block(search, (Spot){(uint16_t)(x - x % BLOCK_SIDE), (uint16_t)(y - y % BLOCK_SIDE)});
}

static inline Node *node_at(const Search *search, Spot spot) {
    return &search->nodes[spot.y * search->stride + spot.x];
}

bool search_is_open(Search *search, tw_cell cell) {
    if (!ground_has(search->ground, cell))
        return false;
    Spot spot = spot_of(cell);
    fill_at(search, spot.x, spot.y);
    return *node_at(search, spot) >= 0;
}

static inline tw_value estimate(const Search *search, Spot spot) {
    return search->aimed ? ground_span(search->ground, spot, search->start) : 0;
}

void search_aim(Search *search, tw_cell start) {
    search->start = spot_of(start);
    search->aimed = true;
}

void search_add_goal(Search *search, tw_cell goal) {
    if (!search_is_open(search, goal))
        return;
    *node_at(search, spot_of(goal)) &= NODE_UNUSUAL;
    frontier_push(&search->frontier, spot_of(goal), estimate(search, spot_of(goal)));
}

/* What it costs to step onto a cell, with whatever stands there. */
static inline tw_value entry_cost(const Search *search, Spot spot, const Node *node) {
    const paths_query *query = &search->ground->query;
    tw_value cost = *node & NODE_UNUSUAL ? search->costs[node - search->nodes] : TW_ONE;
    if (*node < NODE_UNIT)
        return cost ? cost : TW_ONE;
    if (!query->blockers.id || !cost ||
        !tw_first_at(search->ground->tw, cell_of(search->ground, spot), query->blockers,
                     query->mover))
        return cost;
    return query->blocker_cost ? cost + query->blocker_cost : PATHS_BLOCKED;
}

/* A bit for each of the ways whose node is above that of its total. There is no branch to guess. */
static inline unsigned bettered(const Node *node, ptrdiff_t stride, Node slanting, Node straight) {
    const Node *above = node - stride, *below = node + stride;
    unsigned up = *above >= 0, down = *below >= 0, left = node[-1] >= 0, right = node[1] >= 0;
    return ((above[-1] > slanting) & up & left) | ((above[1] > slanting) & up & right) << 1 |
           ((below[-1] > slanting) & down & left) << 2 |
           ((below[1] > slanting) & down & right) << 3 |
           (unsigned)((*above > straight) << 4 | (node[-1] > straight) << 5 |
                      (node[1] > straight) << 6 | (*below > straight) << 7);
}

/* The greatest node that has this total; or, over the limit, the greatest of all. */
static inline Node ceiling(const Search *search, tw_value total) {
    return total > search->ground->query.limit ? INT64_MAX : total * NODE_UNIT + (NODE_UNIT - 1);
}

/* Offers each neighbour the way through this cell. */
static inline void visit(Search *search, Spot spot, Node *node, tw_value cost) {
    bool at_edge_of_block = (spot.x + 1U) % BLOCK_SIDE < 2 || (spot.y + 1U) % BLOCK_SIDE < 2;
    if (at_edge_of_block) {
        fill_at(search, spot.x - 1U, spot.y - 1U);
        fill_at(search, spot.x + 1U, spot.y - 1U);
        fill_at(search, spot.x - 1U, spot.y + 1U);
        fill_at(search, spot.x + 1U, spot.y + 1U);
    }
    const ptrdiff_t stride = search->stride;
    const tw_value own = *node / NODE_UNIT;
    const tw_value totals[] = {search->ground->query.neighbours == 8
                                   ? own + cost * search->ground->query.diagonal / TW_ONE
                                   : UNREACHED,
                               own + cost};
    unsigned todo = bettered(node, stride, ceiling(search, totals[0]), ceiling(search, totals[1]));
    for (; todo; todo &= todo - 1) {
        int way = __builtin_ctz(todo);
        Node *other = node + ways[way].y * stride + ways[way].x;
        Spot there = {(uint16_t)(spot.x + ways[way].x), (uint16_t)(spot.y + ways[way].y)};
        *other = totals[way / 4] * NODE_UNIT + (*other & NODE_UNUSUAL) + ways[way].back;
        frontier_push(&search->frontier, there, totals[way / 4] + estimate(search, there));
    }
}

/* The frontier is only nearly in order, so a cell may be bettered after its visit and get another,
 * and the search goes on until nothing that waits could better the start. */
void search_run(Search *search) {
    const Node beyond = (search->ground->query.limit + 1) * NODE_UNIT;
    const Node *best = search->aimed ? node_at(search, search->start) : &beyond;
    Waiting next;
    for (tw_value bound = beyond / NODE_UNIT; frontier_pop(&search->frontier, bound, &next);
         bound = (*best < beyond ? *best : beyond) / NODE_UNIT) {
        Node *node = node_at(search, next.spot);
        if (*node & NODE_VISITED || next.key >= bound)
            continue;
        *node |= NODE_VISITED;
        tw_value cost = entry_cost(search, next.spot, node);
        if (cost != PATHS_BLOCKED)
            visit(search, next.spot, node, cost);
    }
}
