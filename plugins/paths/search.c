#include "search.h"

#include <stdlib.h>

enum { ROOT_TWO = 92682 };
/* The grid's directions. */
enum { UP = 1, RIGHT, DOWN, LEFT, UP_RIGHT, DOWN_RIGHT, DOWN_LEFT, UP_LEFT };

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
    if (!query->limit || query->limit == PATHS_NO_WAY)
        query->limit = PATHS_NO_WAY - 1;
    return !fault;
}

bool search_begin(Search *search, tw_ctx *tw, const paths_query *query, int32_t level,
                  tw_fixed (*terrain_cost)(tw_ctx *tw, tw_cell cell)) {
    *search = (Search){.tw = tw,
                       .terrain_cost = terrain_cost,
                       .level = level,
                       .extent = tw_level_extent(tw, level),
                       .low = {UINT16_MAX, UINT16_MAX},
                       .terrains = {{0, PATHS_WALL}}};
    if (!take_query(tw, query, &search->query))
        return false;
    size_t across = (size_t)(search->extent.width + 1) / BLOCK_SIDE + 1;
    size_t down = (size_t)(search->extent.height + 1) / BLOCK_SIDE + 1;
    search->stride = (ptrdiff_t)across * BLOCK_SIDE;
    /* Not tw_scratch, which would zero it all, and keep it through the caller's next search. */
    search->nodes = malloc(across * down * BLOCK_SIDE * BLOCK_SIDE * sizeof(Node));
    search->filled = calloc(across * down, sizeof(bool));
    search->frontier.out_of_memory = !search->nodes || !search->filled;
    return !search->frontier.out_of_memory;
}

void search_end(Search *search) {
    if (search->frontier.out_of_memory)
        tw_fail(search->tw, "there is not enough memory to search for a path");
    free(search->nodes);
    free(search->filled);
    frontier_free(&search->frontier);
}

static bool is_inside(const Search *search, tw_cell cell) {
    return cell.level == search->level && cell.x >= 0 && cell.x < search->extent.width &&
           cell.y >= 0 && cell.y < search->extent.height;
}

static tw_fixed cost_of(Search *search, tw_cell cell, tw_name terrain) {
    size_t place = terrain % KNOWN_TERRAINS;
    if (search->terrains[place].name != terrain) {
        search->terrains[place].name = terrain;
        search->terrains[place].cost = search->terrain_cost(search->tw, cell);
    }
    tw_fixed cost = search->terrains[place].cost;
    if (!search->query.cost || !is_inside(search, cell))
        return cost;
    cost = search->query.cost(search->tw, &search->query, cell, cost);
    if (cost >= TW_ONE || cost == PATHS_WALL || cost == PATHS_BLOCKED)
        return cost;
    tw_fail(search->tw, "a cell's cost must be PATHS_WALL, PATHS_BLOCKED or at least TW_ONE");
    return PATHS_WALL;
}

static void fill_block(Search *search, Spot corner) {
    tw_name terrains[BLOCK_SIDE * BLOCK_SIDE];
    tw_cell first = {corner.x - 1, corner.y - 1, search->level};
    tw_read_terrain(search->tw, first, (tw_extent){BLOCK_SIDE, BLOCK_SIDE}, terrains);
    for (int32_t y = 0; y < BLOCK_SIDE; y++) {
        Node *row = &search->nodes[(corner.y + y) * search->stride + corner.x];
        for (int32_t x = 0; x < BLOCK_SIDE; x++) {
            tw_fixed cost = cost_of(search, (tw_cell){first.x + x, first.y + y, first.level},
                                    terrains[y * BLOCK_SIDE + x]);
            row[x] = (Node){.total = cost == PATHS_WALL ? -1 : PATHS_NO_WAY, .cost = cost};
        }
    }
    Spot last = {(uint16_t)(corner.x + BLOCK_SIDE - 1), (uint16_t)(corner.y + BLOCK_SIDE - 1)};
    search->low.x = corner.x < search->low.x ? corner.x : search->low.x;
    search->low.y = corner.y < search->low.y ? corner.y : search->low.y;
    search->high.x = last.x > search->high.x ? last.x : search->high.x;
    search->high.y = last.y > search->high.y ? last.y : search->high.y;
}

static inline void fill_at(Search *search, uint32_t x, uint32_t y) {
    bool *filled =
        &search->filled[y / BLOCK_SIDE * ((size_t)search->stride / BLOCK_SIDE) + x / BLOCK_SIDE];
    if (*filled)
        return;
    *filled = true;
    fill_block(search, (Spot){(uint16_t)(x - x % BLOCK_SIDE), (uint16_t)(y - y % BLOCK_SIDE)});
}

static Spot spot_of(tw_cell cell) { return (Spot){(uint16_t)(cell.x + 1), (uint16_t)(cell.y + 1)}; }

static inline Node *node_at(const Search *search, Spot spot) {
    return &search->nodes[spot.y * search->stride + spot.x];
}

Node *search_open_node(Search *search, tw_cell cell) {
    if (!is_inside(search, cell))
        return NULL;
    Spot spot = spot_of(cell);
    fill_at(search, spot.x, spot.y);
    return node_at(search, spot)->total < 0 ? NULL : node_at(search, spot);
}

/* What the way from the start would cost on open ground. */
static inline tw_value estimate(const Search *search, Spot spot) {
    tw_value across = abs(spot.x - search->start.x), down = abs(spot.y - search->start.y);
    tw_value slanting = across < down ? across : down;
    return search->aimed
               ? (across + down) * TW_ONE - slanting * (2 * TW_ONE - search->query.diagonal)
               : 0;
}

void search_aim(Search *search, tw_cell start) {
    search->start = spot_of(start);
    search->aimed = true;
}

void search_add_goal(Search *search, tw_cell goal) {
    Node *node = search_open_node(search, goal);
    if (!node || !node->total)
        return;
    node->total = 0;
    frontier_push(&search->frontier, spot_of(goal), estimate(search, spot_of(goal)));
}

/* What it costs to step onto a cell, with whatever stands there. */
static inline tw_value entry_cost(const Search *search, Spot spot, const Node *node) {
    const paths_query *query = &search->query;
    if (!node->total)
        return node->cost ? node->cost : TW_ONE;
    if (!query->blockers.id || !node->cost ||
        !tw_first_at(search->tw, (tw_cell){spot.x - 1, spot.y - 1, search->level}, query->blockers,
                     query->mover))
        return node->cost;
    return query->blocker_cost ? (tw_value)node->cost + query->blocker_cost : PATHS_BLOCKED;
}

__attribute__((always_inline)) static inline void
offer(Search *search, Node *centre, Spot spot, int32_t x, int32_t y, tw_value total, uint8_t step) {
    Node *node = centre + y * search->stride + x;
    if (total >= node->total || total > search->query.limit)
        return;
    *node = (Node){.total = total, .cost = node->cost, .step = step};
    spot = (Spot){(uint16_t)(spot.x + x), (uint16_t)(spot.y + y)};
    frontier_push(&search->frontier, spot, total + estimate(search, spot));
}

/* Offers each neighbour the way through this cell. The straight ones go last and so are visited
 * first, which keeps a path from zigzagging where that would cost no more. */
static inline void visit(Search *search, Spot spot, Node *node, tw_value cost) {
    bool at_edge_of_block = (spot.x + 1U) % BLOCK_SIDE < 2 || (spot.y + 1U) % BLOCK_SIDE < 2;
    if (at_edge_of_block) {
        fill_at(search, spot.x - 1U, spot.y - 1U);
        fill_at(search, spot.x + 1U, spot.y - 1U);
        fill_at(search, spot.x - 1U, spot.y + 1U);
        fill_at(search, spot.x + 1U, spot.y + 1U);
    }
    tw_value straight = node->total + cost;
    if (search->query.neighbours == 8) {
        tw_value slanting = node->total + cost * search->query.diagonal / TW_ONE;
        bool up = node[-search->stride].total >= 0, down = node[search->stride].total >= 0;
        bool left = node[-1].total >= 0, right = node[1].total >= 0;
        if (up && left)
            offer(search, node, spot, -1, -1, slanting, DOWN_RIGHT);
        if (up && right)
            offer(search, node, spot, 1, -1, slanting, DOWN_LEFT);
        if (down && left)
            offer(search, node, spot, -1, 1, slanting, UP_RIGHT);
        if (down && right)
            offer(search, node, spot, 1, 1, slanting, UP_LEFT);
    }
    offer(search, node, spot, 0, -1, straight, DOWN);
    offer(search, node, spot, -1, 0, straight, RIGHT);
    offer(search, node, spot, 1, 0, straight, LEFT);
    offer(search, node, spot, 0, 1, straight, UP);
}

/* The frontier is only nearly in order, so a cell may be bettered after its visit and get another,
 * and the search goes on until nothing that waits could better the start. */
void search_run(Search *search) {
    const tw_value beyond = search->query.limit + 1;
    const tw_value *best = search->aimed ? &node_at(search, search->start)->total : &beyond;
    Waiting next;
    for (tw_value bound = beyond; frontier_pop(&search->frontier, bound, &next);
         bound = *best < beyond ? *best : beyond) {
        Node *node = node_at(search, next.spot);
        if (node->visited || next.key >= bound)
            continue;
        node->visited = true;
        tw_value cost = entry_cost(search, next.spot, node);
        if (cost != PATHS_BLOCKED)
            visit(search, next.spot, node, cost);
    }
}
