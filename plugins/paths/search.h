/* One search: from the goals outward, over a copy of the level that is filled in a block at a time
 * as the search comes near, so that it costs what it touches. */
#ifndef PLUGIN_PATHS_SEARCH_H
#define PLUGIN_PATHS_SEARCH_H

#include "frontier.h"
#include "paths.h"

enum { BLOCK_SIDE = 16, KNOWN_TERRAINS = 32 };

typedef struct Node {
    tw_value total; /* to the nearest goal; -1 in a wall, which no way can better */
    tw_fixed cost;
    uint8_t step; /* toward that goal */
    bool visited;
} Node;

/* A spot is a cell plus 1,1, which leaves a border of walls around the level. */
typedef struct Search {
    tw_ctx *tw;
    paths_query query;
    tw_fixed (*terrain_cost)(tw_ctx *tw, tw_cell cell);
    int32_t level;
    tw_extent extent;
    ptrdiff_t stride;
    Node *nodes;    /* unset outside the blocks that are filled */
    bool *filled;   /* by block */
    Spot low, high; /* the corners of all that is filled */
    Spot start;     /* where the search is headed, if it is `aimed` */
    bool aimed;
    struct {
        tw_name name;
        tw_fixed cost;
    } terrains[KNOWN_TERRAINS];
    Frontier frontier;
} Search;

/* On false the command has failed. Either way, search_end must follow. */
bool search_begin(Search *search, tw_ctx *tw, const paths_query *query, int32_t level,
                  tw_fixed (*terrain_cost)(tw_ctx *tw, tw_cell cell));
void search_end(Search *search);
/* The node of a cell that can be stood on; else null. */
Node *search_open_node(Search *search, tw_cell cell);
/* Has the search stop once it knows the way from this cell. It must come before any goal. */
void search_aim(Search *search, tw_cell start);
void search_add_goal(Search *search, tw_cell goal);
void search_run(Search *search);

/* Null where the search has not been. */
static inline const Node *search_node(const Search *search, int32_t x, int32_t y) {
    ptrdiff_t block = (y + 1) / BLOCK_SIDE * (search->stride / BLOCK_SIDE) + (x + 1) / BLOCK_SIDE;
    return search->filled[block] ? &search->nodes[(y + 1) * search->stride + x + 1] : NULL;
}

#endif
