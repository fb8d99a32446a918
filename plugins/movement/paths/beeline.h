/* Most walks are short and have nothing in the way, and need no search. */
#ifndef PLUGIN_PATHS_BEELINE_H
#define PLUGIN_PATHS_BEELINE_H

#include "ground.h"

enum { LONGEST_BEELINE = 16 };

/* The cells that were asked about on the way, so that a search need not ask again. */
typedef struct Beeline {
    size_t count;
    struct {
        tw_cell cell;
        tw_fixed cost;
    } asked[2 * LONGEST_BEELINE + 1];
} Beeline;

/* Where all steps cross sides, looks for a way over plain ground on which each step gains. There
 * can be none cheaper. False if it finds none. */
bool beeline_find(Beeline *line, Ground *ground, tw_cell from, tw_cell to, paths_route *route);

#endif
