/* The geometry of sight, for this plugin only. */
#ifndef PLUGIN_SIGHT_SHADOWS_H
#define PLUGIN_SIGHT_SHADOWS_H

#include "sight.h"

/* What blocks sight: the label, and a filter for the objects that have it. */
typedef struct Opacity {
    tw_part label;
    tw_filter things;
} Opacity;

/* The half cell added to the radius rounds off the four points of the circle. */
static inline bool is_in_circle(const tw_lattice *lattice, tw_axial offset, int64_t radius) {
    return tw_length_squared(lattice, offset) <= radius * radius + radius;
}

static inline bool is_on_grid(tw_cell cell, tw_extent level) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < level.width && cell.y < level.height;
}

sight_field cast_shadows(tw_ctx *tw, Opacity opacity, tw_cell centre, int32_t radius);

#endif
