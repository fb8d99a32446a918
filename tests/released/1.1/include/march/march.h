/* The table "march/1": where an object with the part `march` can go. Needs the plugin `march`.
 * Both functions are [read], and go by what the mover's seat knows. What they return lasts until
 * the caller's callback does. */
#ifndef PLUGIN_MARCH_H
#define PLUGIN_MARCH_H

#include <paths/paths.h>

#define MARCH_TABLE "march/1"

typedef struct march_table {
    /* The top left cells at which a march could end now, row by row. */
    tw_cells (*reach)(tw_ctx *tw, tw_object mover);
    /* The way to the nearest of some goals over the terrain, at the mover's costs, with no regard
     * to its budget or to objects. Ways that cost more than `limit` points are left out. */
    paths_map (*distances)(tw_ctx *tw, tw_object mover, tw_cells goals, int32_t limit);
} march_table;

#endif
