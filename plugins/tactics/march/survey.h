/* The ground around a mover: what each place costs it, and what stands there. A place is a cell
 * for its top left corner, and has all that its footprint covers from there. */
#ifndef PLUGIN_MARCH_SURVEY_H
#define PLUGIN_MARCH_SURVEY_H

#include "costs.h"

enum {
    CLOSED = 1, /* it cannot be entered */
    TAKEN = 2,  /* by an ally, so it can be passed but not stopped at */
    ZONE = 4    /* a march ends there */
};

typedef struct Place {
    int32_t cost; /* of its dearest cell, or IMPASSABLE */
    uint8_t marks;
} Place;

enum { CACHED_TERRAINS = 16 };

typedef struct Survey {
    tw_ctx *tw;
    tw_object mover;
    tw_name size;
    tw_name seat; /* by whose knowledge it goes; none for the truth */
    tw_cells body;
    tw_cell start;
    int32_t radius;
    uint8_t *marks; /* for a square of that radius around the start, or null */
    struct {
        tw_name name;
        int32_t cost;
    } terrains[CACHED_TERRAINS];
} Survey;

/* Declares the question `zone` (mover, radius). */
void survey_declare(tw_ctx *tw);
/* Of the terrain alone. */
Survey survey_begin(tw_ctx *tw, tw_object mover, tw_name seat);
/* Adds the objects that bear on places up to so many steps away. */
void survey_objects(Survey *survey, int32_t steps, bool passes_allies);
Place survey_place(Survey *survey, tw_cell at);

#endif
