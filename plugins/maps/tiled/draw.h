/* Drawing a map's scenery on the board. */
#ifndef PLUGIN_TILED_DRAW_H
#define PLUGIN_TILED_DRAW_H

#include "layout.h"

/* Leaves out each cell whose terrain has changed or is not known, so that the game's own shows. */
void draw_scenery(tw_ctx *tw, const tw_panel *panel, const Layout *layout);

#endif
