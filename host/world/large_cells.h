/* The grid's index of large objects: a LargeCell for each cell that one covers. For this layer
 * only.
 */
#ifndef HOST_WORLD_LARGE_CELLS_H
#define HOST_WORLD_LARGE_CELLS_H

#include "world/world.h"

/* Each takes a slot that has a size, and goes by the size and the cell that it has now. */
void large_cells_add(World *world, uint32_t slot);
void large_cells_remove(World *world, uint32_t slot);

/* Before and after anything else changes which cells the large objects cover. */
void large_cells_clear(World *world);
void large_cells_fill(World *world);

#endif
