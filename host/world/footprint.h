/* The cells that objects cover, and how far apart that leaves them. A size is a name,
 * "WIDTHxHEIGHT", or none for one cell. Every function takes dead handles, and counts what is held
 * as its holder. */
#ifndef HOST_WORLD_FOOTPRINT_H
#define HOST_WORLD_FOOTPRINT_H

#include "world/world.h"

enum { LONGEST_FOOTPRINT_SIDE = 8 };

/* How to write a size, for the end of an error. */
#define SIZE_HINT "write WIDTHxHEIGHT, each from 1 to 8, such as 2x2"

/* Row by row, from the top left cell. Some may be off the grid. The rows are those of axial
 * coordinates, so on hexes it is a rhombus, which keeps its shape wherever it moves. */
typedef struct Footprint {
    size_t count;
    tw_cell items[LONGEST_FOOTPRINT_SIDE * LONGEST_FOOTPRINT_SIDE];
} Footprint;

bool size_is_valid(const Catalog *catalog, tw_name size);
/* "1x1" is kept as none, so that it costs nothing and hashes alike. */
tw_name size_simplified(const Catalog *catalog, tw_name size);
/* A name that is no size, as a damaged save may hold, is 1 by 1. */
tw_extent size_extent(const Catalog *catalog, tw_name size);

/* A radius around a footprint's top left cell that takes in all within `radius` of any of it. */
static inline int32_t size_reach(const Catalog *catalog, tw_name size, int32_t radius) {
    if (LIKELY(!size))
        return radius;
    const tw_extent extent = size_extent(catalog, size);
    return (int32_t)LESSER((int64_t)radius + extent.width + extent.height - 2, TW_FAR);
}

/* It is empty if `at` is on no level. */
Footprint footprint_at(const World *world, tw_name size, tw_cell at);
Footprint footprint_of(const World *world, tw_object object);
bool footprint_has(const Footprint *footprint, tw_cell cell);
/* How many of the cells that a size covers from `at` are off the grid. */
size_t footprint_overhang(const World *world, tw_name size, tw_cell at);

/* Between two sizes, each at its top left cell. */
tw_gap footprint_gap(const World *world, tw_name size, tw_cell at, tw_name other_size,
                     tw_cell other_at);

/* As tw_gap_between. */
tw_gap world_gap(const World *world, tw_object from, tw_object to);

/* As tw_nearest_cell, for an object whose top left cell is known to be `at`. */
static inline tw_cell world_nearest_from(const World *world, tw_object object, tw_cell at,
                                         tw_cell to) {
    const tw_name size = world_size(world, object);
    return UNLIKELY(size) ? footprint_gap(world, size, at, 0, to).from : at;
}

static inline tw_cell world_nearest(const World *world, tw_object object, tw_cell to) {
    return world_nearest_from(world, object, world_where(world, object), to);
}

/* The first cell in a direction from an object's top left one that the object does not cover. */
tw_cell world_beside(const World *world, tw_object object, tw_direction direction);

#endif
