/* A search that takes any query: Dijkstra's from the goals outward, or A* if it is aimed. */
#ifndef PLUGIN_PATHS_SEARCH_H
#define PLUGIN_PATHS_SEARCH_H

#include "frontier.h"

/* A cell's total to the nearest goal, times NODE_UNIT, and below that its marks. A search waits
 * mostly for memory, so a node is one word. A wall's is negative, which no way can better. */
typedef int64_t Node;
enum {
    NODE_STEP = 15, /* the direction toward that goal */
    NODE_VISITED = 16,
    NODE_UNUSUAL = 32, /* its cost is not 1, and is in `costs` */
    NODE_UNIT = 64
};

typedef struct Search {
    Ground *ground;
    ptrdiff_t stride;
    Node *nodes; /* unset outside the blocks that are filled */
    tw_fixed *costs;
    bool *filled;   /* by block */
    Spot low, high; /* the corners of all that is filled */
    Spot start;     /* where the search is headed, if it is `aimed` */
    bool aimed;
    Frontier frontier;
} Search;

/* On false the command has failed. Either way, search_end must follow. */
bool search_begin(Search *search, Ground *ground);
void search_end(Search *search);
/* Whether a cell is on the level, and no wall. */
bool search_is_open(Search *search, tw_cell cell);
/* Has the search stop once it knows the way from this cell. It must come before any goal. */
void search_aim(Search *search, tw_cell start);
void search_add_goal(Search *search, tw_cell goal);
void search_run(Search *search);

/* A wall's where the search has not been. */
static inline Node search_node(const Search *search, tw_cell cell) {
    int32_t x = cell.x + 1, y = cell.y + 1;
    ptrdiff_t block = y / BLOCK_SIDE * (search->stride / BLOCK_SIDE) + x / BLOCK_SIDE;
    return search->filled[block] ? search->nodes[y * search->stride + x] : -NODE_UNIT;
}

static inline tw_value node_total(Node node) {
    return node < 0 || node / NODE_UNIT == UNREACHED ? PATHS_NO_WAY : node / NODE_UNIT;
}

static inline tw_direction node_step(Node node) { return (tw_direction)(node & NODE_STEP); }

#endif
