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

static inline bool objects_have(const Objects *objects, tw_object object) {
    EACH (each, *objects)
        if (*each == object)
            return true;
    return false;
}

/* The object of the figure that a hotspot is for; 0 for any other, or for null. */
static inline tw_object hotspot_object(const Hotspot *hotspot) {
    return hotspot && hotspot->widget && hotspot->widget->sort == TW_MARK ? hotspot->widget->object
                                                                          : 0;
}

/* Draws figures in the area, each with a hotspot if it has an object. With a `now` below 0 nothing
 * glides. Returns whether any has yet to arrive. */
bool figures_draw(Canvas *canvas, Box area, const ScreenFigures *figures, const Picks *picks,
                  Glides *glides, double now);

#endif
