/* Jump point search, for a path over even ground with steps over corners. It skips along rows and
 * columns a word of cells at a time, and stops only where a wall's corner opens a new way. */
#ifndef PLUGIN_PATHS_JUMP_H
#define PLUGIN_PATHS_JUMP_H

#include "ground.h"

/* For two cells of the level. False if it cannot tell: the query is not that simple, or the search
 * met rough terrain or much clutter. */
bool jump_find(Ground *ground, tw_cell from, tw_cell to, paths_route *route);

#endif
