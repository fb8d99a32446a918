/* Running panels and gathering what they emit through the `panels` table. */
#ifndef HOST_VIEW_PANEL_ABI_H
#define HOST_VIEW_PANEL_ABI_H

#include "content/panel.h"
#include "turn/engine.h"

enum { LISTING_COUNT = TW_MODS + 1, MOST_SCROLLERS = 16 };

typedef VEC(tw_widget) Widgets;
typedef VEC(tw_tile) Tiles;
typedef VEC(tw_figure) ScreenFigures;

#define ADD_WIDGET(arena, widgets, ...) VEC_PUSH_IN(arena, widgets, (tw_widget){__VA_ARGS__})

static inline bool widget_holds_others(const tw_widget *widget) {
    return widget->sort >= TW_ROW && widget->sort < TW_END;
}

/* Makes the listings from TW_PLAYER_SETTINGS on, only when a panel asks. Zeroed makes none. */
typedef struct Lister {
    Widgets (*list)(void *data, tw_listing listing, Arena *arena);
    void *data;
} Lister;

/* One run of all the panels. What they emit is in the arena. */
typedef struct PanelOutput {
    Arena *arena;
    Widgets listings[LISTING_COUNT];
    Lister lister;
    tw_name opened; /* the panel that the player has opened, or none */
    tw_name opened_screen;
    tw_name screen;    /* the one that has emitted anything, or none */
    int32_t depth;     /* how many rows, columns and areas the running panel has yet to end */
    int32_t scrollers; /* how many columns scroll; each has its number as its `value` */
    int32_t screen_scrollers; /* how many of those are the screen's, which come first */
    tw_extent (*measure)(void *data, const char *image); /* may be null */
    void *data;
    Widgets places[PLACE_COUNT]; /* every mark is in TW_BOARD's */
    Tiles tiles;
    ScreenFigures figures;
    tw_tiling tiling; /* zeroed unless a panel has set it */
    tw_name music;    /* the level's, until a panel sets another; 0 for none */
    Report failures;
} PanelOutput;

/* Runs the panels of a place, in order. While one is opened, it is the only popup.
 * Over a screen there is no other, so screens are run before popups. */
void panels_run(Engine *shown, tw_panel_place place, tw_panel given, PanelOutput *panels);

const char *field_as_text(Arena *arena, const World *world, tw_object object,
                          const FieldPath *path);

extern const tw_panels_1 panels_table;

#endif
