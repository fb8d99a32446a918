/* The figures that panels draw off the grid, such as cards, and their gliding from place to place.
 */
#ifndef HOST_VIEW_FIGURES_H
#define HOST_VIEW_FIGURES_H

#include "view/canvas.h"

/* The way of the figure with an id, from the top left of the board's area. */
typedef struct Glide {
    uint64_t id;
    float from_x, from_y;
    int32_t to_x, to_y;
    double start; /* by the playback's clock */
} Glide;

typedef VEC(Glide) Glides;

/* How far the player is with picking the objects of a move. */
typedef struct Picks {
    Objects picked;
    Objects open;      /* those that could be picked next */
    tw_object pointed; /* by the mouse or the arrows, or 0 */
} Picks;

/* Draws figures in the area, each with a hotspot if it has an object. With a `now` below 0 nothing
 * glides. Returns whether any has yet to arrive. */
bool figures_draw(Canvas *canvas, Box area, const ScreenFigures *figures, const Picks *picks,
                  Glides *glides, double now);

#endif
