/* Paths for a large mover. Its query becomes one for a single cell, the mover's top left, on ground
 * where each cell costs what the whole footprint would from there. */
#ifndef PLUGIN_PATHS_LARGE_H
#define PLUGIN_PATHS_LARGE_H

#include "ground.h"

/* Rewrites the query of `ground`, if its mover is large. The goals must outlast the search. */
void ground_fit_mover(Ground *ground, tw_cells goals);

#endif
