/* The shape of the grid: directions, neighbours and distances. Nothing else does sums on cells. */
#ifndef HOST_WORLD_GEOMETRY_H
#define HOST_WORLD_GEOMETRY_H

#include <turnwise/grid.h>

/* The number is that of a cell's neighbours. */
typedef enum Geometry { SQUARE_4 = 4, SQUARE_8 = 8 } Geometry;

tw_direction direction_named(const char *name); /* 0 if there is none */
const char *direction_name(tw_direction direction);
tw_cell cell_neighbour(tw_cell cell, tw_direction direction);
tw_direction cell_toward(Geometry geometry, tw_cell from, tw_cell to);
int32_t cell_distance(Geometry geometry, tw_cell a, tw_cell b);

#endif
