/* The window: draws a playback with what a seat wants shown over it, and reports keys and clicks.
 * Built without SDL, it never opens. */
#ifndef HOST_VIEW_WINDOW_H
#define HOST_VIEW_WINDOW_H

#include "view/playback.h"

typedef struct Window Window;

/* Zeroed lets the window choose. */
typedef struct WindowPlace {
    int x, y, width, height;
} WindowPlace;

/* A line of the side panel that a key or a click picks: an ability or an option. */
typedef struct Button {
    const char *key, *label;
    bool enabled, active;
} Button;

typedef struct Overlay {
    VEC(Button) buttons;
    VEC(tw_cell) marks;               /* where a click would count */
    bool aiming;                      /* the marks are drawn boldly */
    tw_cell cursor, chosen;           /* or nowhere */
    const char *prompt;               /* the line under the map, or null */
    const char *banner, *banner_hint; /* over the map, or null */
} Overlay;

typedef enum InputSort { INPUT_NONE, INPUT_QUIT, INPUT_KEY, INPUT_CELL, INPUT_BUTTON } InputSort;

typedef struct Input {
    InputSort sort;
    char key[16]; /* as [keys] spells it */
    bool repeated;
    tw_cell cell;
    size_t button;
} Input;

/* Returns null, with the reason, if there is no display. */
Window *window_open(const char *title, WindowPlace place, Report *report);
void window_close(Window *window);
WindowPlace window_place(const Window *window);
/* Waits up to `timeout_ms` for something to happen. Sets `*stale` if the window needs drawing. */
Input window_wait(Window *window, int timeout_ms, bool *stale);
void window_draw(Window *window, const Playback *playback, const Overlay *overlay);

#endif
