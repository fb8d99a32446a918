/* The table "space/1": what stands in the way, and stepping. Needs the plugin `space`. */
#ifndef PLUGIN_SPACE_H
#define PLUGIN_SPACE_H

#include <turnwise/plugin.h>

#define SPACE_TABLE "space/1"

typedef struct space_table {
    /* Whether the cell has terrain that is not `solid`. */
    bool (*is_open)(tw_ctx *tw, tw_cell cell);
    /* The first `solid` object at the cell, or 0. */
    tw_object (*blocker)(tw_ctx *tw, tw_cell cell);
    /* Whether the terrain allows a step that way. It may not cut a square's corner. */
    bool (*is_passable)(tw_ctx *tw, tw_cell from, tw_direction direction);
    /* Moves an object, whatever is there, and cues `slide`. */
    tw_status (*slide)(tw_ctx *tw, tw_object object, tw_cell to);
} space_table;

#endif
