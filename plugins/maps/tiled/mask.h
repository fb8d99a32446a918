#ifndef PLUGIN_TILED_MASK_H
#define PLUGIN_TILED_MASK_H

#include "layout.h"

/* Cuts a seat's copy of the scenery down to what lies on the cells that the seat has seen. */
tw_status mask_scenery(tw_ctx *tw, const tw_masking *masking, const Tiling *tiling);

#endif
