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
    NODE_UNUSUAL = 32, /* its cost is in `costs`; else it is 1, or not yet asked for */
    NODE_UNIT = 64
};

/* Nodes are set a small square at a time, since most searches are short. */
enum { PATCH_SIDE = 8, PATCH_CELLS = PATCH_SIDE * PATCH_SIDE };

/* A step of the lattice, as it goes from node to node. */
typedef struct Way {
    tw_step step;
    int32_t to;        /* how many nodes on it ends */
    int32_t flanks[2]; /* and those that it passes between; 0 unless it goes over a corner */
} Way;

/* The steps from a cell, in the order in which they are offered: the diagonal ones, and then those
 * along a row or a column. Any that the lattice lacks is zeroed, and so betters nothing. */
enum { WAYS = 8, FIRST_STRAIGHT_WAY = 4 };

/* It has nodes only for a window on the level, and all its spots count from the window's corner. */
typedef struct Search {
    Ground *ground;
    Spot corner;
    ptrdiff_t stride, rows;
    Node *nodes; /* unset outside the patches that are filled */
    tw_fixed *costs;
    bool *filled;   /* by patch */
    bool asks;      /* each cell's cost takes a call, so it is left until the cell's visit */
    Spot low, high; /* the corners of all that is filled */
    tw_cell start;  /* where the search is headed, if it is `aimed` */
    bool aimed;
    bool asks_corners;     /* it asks, and takes steps over corners */
    const Way *ways[2][2]; /* by whether a spot's y is odd, and whether its x is */
    Way rings[4][WAYS];    /* what those point to */
    Frontier frontier;
} Search;

/* The window takes in what is within the query's limit of some cells.
 * On false the command has failed. Either way, search_end must follow. */
bool search_begin(Search *search, Ground *ground, const tw_cell *cells, size_t count);
void search_end(Search *search);
/* Gives what ground_ask has said of a cell in the window. */
void search_tell(Search *search, tw_cell cell, tw_fixed cost);
/* Whether a cell is in the window, and no wall. */
bool search_is_open(Search *search, tw_cell cell);
/* What a route to the window's goal costs the query, or PATHS_NO_WAY. */
tw_value search_price(Search *search, const paths_route *route);
/* Has the search stop once it knows the way from this cell. It must come before any goal. */
void search_aim(Search *search, tw_cell start);
void search_add_goal(Search *search, tw_cell goal);
void search_run(Search *search);

/* A wall's where the search has not been. */
static inline Node search_node(const Search *search, tw_cell cell) {
    int32_t x = cell.x + 1 - search->corner.x, y = cell.y + 1 - search->corner.y;
    ptrdiff_t patch = y / PATCH_SIDE * (search->stride / PATCH_SIDE) + x / PATCH_SIDE;
    return search->filled[patch] ? search->nodes[y * search->stride + x] : -NODE_UNIT;
}

static inline tw_value node_total(Node node) {
    return node < 0 || node / NODE_UNIT == UNREACHED ? PATHS_NO_WAY : node / NODE_UNIT;
}

static inline tw_direction node_step(Node node) { return (tw_direction)(node & NODE_STEP); }

#endif
