/* A panel as the catalog holds it, so that INI can tune it. The view runs it. */
#ifndef HOST_CONTENT_PANEL_H
#define HOST_CONTENT_PANEL_H

#include "content/spaces.h"

#include <turnwise/panel.h>

enum { PLACE_COUNT = TW_MUSIC + 1 };

typedef struct Panel {
    Decl decl;
    Schema params; /* its initial values are the configured ones */
    tw_panel_place place;
    int32_t order;
    bool enabled;
    tw_status (*draw)(tw_ctx *tw, const tw_panel *panel);
    void *user;
} Panel;

#endif
