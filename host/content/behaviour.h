/* A behaviour as the catalog holds it, so that INI can tune it. The view runs it. */
#ifndef HOST_CONTENT_BEHAVIOUR_H
#define HOST_CONTENT_BEHAVIOUR_H

#include "content/spaces.h"

#include <turnwise/view.h>

typedef struct Behaviour {
    Decl decl;
    Schema params; /* the plugin's, then those of Timing; its initial values are the configured */
    Schema state;
    bool per_cell;
    tw_status (*frame)(tw_ctx *tw, const tw_frame *frame);
    void *user;
} Behaviour;

/* The keys that every behaviour has. */
typedef struct Timing {
    float duration, delay;
    float (*ease)(float time);
    bool beside;
} Timing;

void easings_declare(Catalog *catalog);
/* Appends the keys of Timing to a behaviour's parameters. */
void behaviour_add_timing(Catalog *catalog, Schema *params, const tw_behaviour_desc *desc);
Timing behaviour_timing(const Catalog *catalog, const Behaviour *behaviour, const void *params);

#endif
