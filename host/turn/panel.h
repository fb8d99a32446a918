/* Panels: declaring them, and gathering what they emit. */
#ifndef HOST_TURN_PANEL_H
#define HOST_TURN_PANEL_H

#include "turn/engine.h"

enum { PLACE_COUNT = TW_BOARD + 1, LISTING_COUNT = TW_SAVES + 1 };

typedef struct Panel {
    Decl decl;
    Schema params; /* its initial values are the configured ones */
    tw_panel_place place;
    int32_t order;
    bool enabled;
    tw_status (*draw)(tw_ctx *tw, const tw_panel *panel);
    void *user;
} Panel;

typedef VEC(tw_widget) Widgets;
typedef VEC(tw_tile) Tiles;

/* One run of all the panels. What they emit is in the arena. */
typedef struct Showing {
    Arena *arena;
    Widgets listings[LISTING_COUNT];
    tw_name opened; /* the panel that the player has opened, or none */
    tw_extent (*measure)(void *data, const char *image); /* may be null */
    void *data;
    Widgets places[PLACE_COUNT]; /* every mark is in TW_BOARD's */
    Tiles tiles;
    Report failures;
} Showing;

/* Runs the panels of a place, in order. While one is opened, it is the only popup. */
void panels_run(Engine *picture, tw_panel_place place, tw_panel given, Showing *showing);

#endif
