/* A match on a screen: its playback, in real time, with the game's panels around it and whatever a
 * seat wants shown over it. */
#ifndef HOST_VIEW_STAGE_H
#define HOST_VIEW_STAGE_H

#include "commands/view_syntax.h"
#include "view/board.h"

/* What the player has chosen, which outlives a host. Zeroed is as the game has it. */
typedef struct ViewState {
    WindowPlace place;
    int zoom;
    int speed; /* per cent */
    bool debugging;
} ViewState;

/* For Stage.opened: the popup is the overlay's, and has the keys as an opened panel does. */
enum { OPENED_BY_SEAT = INT32_MAX };

/* A seat's share of a frame. */
typedef struct Overlay {
    Widgets offers, options, keys, saves;
    Widgets marks;
    Widgets popup;          /* in place of the panels' */
    Widgets tools, console; /* the debugger: in place of the side panels, and under everything */
    bool tools_only;        /* or else the game's panels are there too */
    const char *prompt;     /* under the board, or null */
    tw_cell aim;            /* or nowhere */
    bool under_way, joined;
} Overlay;

typedef struct Toast {
    char *text;
    bool bad, brief;
    double until;
} Toast;

typedef struct Stage {
    ViewState *view;
    Playback playback;
    Scene scene;
    Camera camera;
    Showing showing; /* of the scene */
    Box side;
    VEC(Toast) toasts;
    Report told; /* the failures of panels, each of which is told once */
    tw_name opened;
    int focus;     /* among the popup's buttons */
    size_t scroll; /* how many of the side's widgets are above it */
    size_t popup_scroll;
    int focus_drawn; /* `focus` when a popup was last drawn */
    tw_object actor, followed;
    double clock, last; /* the playback's time, and the real one */
    double redraw_at;   /* the real time at which an animated tile changes; 0 if there is none */
} Stage;

/* A Stage must not move. */
void stage_open(Stage *stage, Screen *screen, Match *match, ViewState *view);
void stage_close(Stage *stage);
int stage_speed(const Stage *stage);
/* Plays on by the time that has passed, `hurry` times over. */
void stage_tick(Stage *stage, double hurry);
/* Tells the player something for a while. A brief one goes with the next command. */
void stage_toast(Stage *stage, const char *text, bool bad, bool brief);
void stage_drop_brief_toasts(Stage *stage);
/* Draws, if anything has changed, and waits for input: no longer than a frame while it plays,
 * or while the seat is `eager` to go on. */
Input stage_show(Stage *stage, const Overlay *overlay, bool eager);

/* compose.c: makes the scene. The overlay must last as long as the scene is used. */
void stage_compose(Stage *stage, const Overlay *overlay);

/* panels.c, for compose.c. The board's are run apart, once the camera is aimed. */
void panels_gather(Stage *stage, const Overlay *overlay);
void panels_gather_board(Stage *stage, const Overlay *overlay);
void panels_tell_failures(Stage *stage);

/* floating.c. `line` is the prompt's. */
void floating_draw(Stage *stage, const Overlay *overlay, Box line);
/* The popup's widget that has a command, from 0, or null. */
const tw_widget *stage_popup_button(const Stage *stage, int index);

#endif
