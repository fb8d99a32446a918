/* A match on a screen: its playback, in real time, with the game's panels around it and whatever
 * the interface wants shown over it. */
#ifndef HOST_VIEW_VIEW_H
#define HOST_VIEW_VIEW_H

#include "commands/view_syntax.h"
#include "open_game/settings.h"
#include "view/board.h"
#include "view/figures.h"

/* What the player has chosen, kept through a crash of the host. Zeroed is the game's default. */
typedef struct ViewState {
    WindowPlace place;
    int zoom;
    bool debugging;
    bool turned; /* the board, from the way that it lies for their seat */
} ViewState;

/* For View.opened: the popup is the overlay's, and has the keys as an opened panel does. */
enum { OPENED_BY_OVERLAY = INT32_MAX };

/* What the interface adds to the game's own panels. */
typedef struct Overlay {
    Widgets offers, options, keys, saves, players;
    Lister lister;
    Widgets marks;
    Widgets popup;          /* in place of the panels' */
    Widgets tools, console; /* the debugger: in place of the side panels, and under everything */
    bool tools_only;        /* or else the game's panels are there too */
    const char *prompt;     /* under the board, or null */
    tw_cell aim;            /* or nowhere */
    Picks picks;
    Pictures pictures; /* that listed widgets name */
    tw_object unit;    /* that the panels and the camera are for; 0 for the first that is to move */
    tw_name seat;      /* of a client; 0 for whoever watches the match */
    bool under_way, joined;
    bool turned; /* the player's seat is on the board's far side */
} Overlay;

typedef struct Toast {
    char *text;
    bool bad, brief;
    double until;
} Toast;

typedef struct View {
    ViewState *state;
    const PlayerSettings *settings; /* null for the game's defaults */
    Playback playback;
    Canvas canvas;
    Camera camera;
    PanelOutput panels; /* of this frame */
    Box side;
    Glides glides;
    VEC(Toast) toasts;
    Notices told;          /* the failures of panels and checks, each told once */
    tw_name opened;        /* the panel that is up as a modal popup, or 0 */
    tw_name opened_screen; /* the screen that `view open` has put up, or 0 */
    tw_name screen_drawn;  /* the screen of the last frame, or 0 */
    int focus;             /* among the buttons in front */
    int screen_focus;      /* `focus` when a popup came over the screen; else -1 */
    bool on_panels;        /* the arrows go among the buttons around the board */
    Box panel_focus;       /* the one of those that they were last on */
    int page, opened_page; /* of the popup, and of the opened screen */
    tw_name game_screen;   /* the one that the game has put up, even under another; or 0 */
    int game_page;         /* of that */
    bool typing;           /* in the entry that has the focus */
    Text typed;
    size_t scroll; /* how many of the side's widgets are above it */
    size_t popup_scroll;
    int focus_drawn;    /* `focus` when a popup was last drawn */
    tw_object actor;    /* that the panels tell of */
    tw_object followed; /* by the camera, if `view follow` has chosen one */
    double clock, last; /* the playback's time, and the real one */
    double redraw_at;   /* the real time at which the picture next changes by itself, or 0 */
} View;

/* A View must not move. */
void view_open(View *view, Screen *screen, Match *match, ViewState *state);
void view_close(View *view);
int32_t view_setting(const View *view, SettingId id);
static inline int view_speed(const View *view) { return view_setting(view, SETTING_SPEED); }
/* Plays on by the time that has passed, `speed_up` times as fast. */
void view_tick(View *view, double speed_up);
/* Tells the player something for a while. A brief one ends with the next command. */
void view_toast(View *view, const char *text, bool bad, bool brief);
void view_drop_brief_toasts(View *view);
/* Draws, if anything has changed, and waits for input: no longer than a frame while it plays,
 * or while the caller is `eager` to go on. */
Input view_show(View *view, const Overlay *overlay, bool eager);
/* Shows it until playback ends, and for at least `linger_ms`. False if the viewer quits. */
bool view_play_through(View *view, double linger_ms, const char *prompt);

/* screen_layout.c: draws a frame on the canvas, which goes on pointing into the overlay. */
void view_lay_out(View *view, const Overlay *overlay);

/* panels.c, for screen_layout.c. The board's are run apart, once the camera is aimed. */
void panels_gather(View *view, const Overlay *overlay);
void panels_gather_board(View *view, const Overlay *overlay);
void panels_finish(View *view, const Overlay *overlay); /* chooses the music; tells of failures */
const char *view_game_title(const View *view);

/* Asks for a frame at a real time, unless that is 0 or an earlier one is asked for. */
static inline void view_redraw_at(View *view, double time) {
    if (time > 0 && (view->redraw_at <= 0 || time < view->redraw_at))
        view->redraw_at = time;
}

/* Whether a menu or a screen has the keys, so that the game waits. */
static inline bool view_is_covered(const View *view) { return view->opened || view->panels.screen; }

/* Whether a screen that the game has put up is in front, with nothing that the player has opened.
 */
static inline bool view_is_at_game_screen(const View *view) {
    return view->panels.screen && !view->opened && !view->opened_screen;
}

/* focus.c. What is in front is the popup, or else the screen. */
const Widgets *view_front(const View *view);
/* The widget in front that has a command, from 0, or null. */
const tw_widget *view_popup_button(const View *view, int index);
/* For what has just come in front. */
void focus_reset(View *view);
/* Puts up a popup, or with OPENED_BY_OVERLAY the overlay's. */
void view_open_popup(View *view, tw_name panel);
/* Before a frame is drawn: marks the widget that has the focus, and shows what is typed in it. */
void focus_mark(View *view);
/* To the nearest button that way, or else to the next or the last. */
void focus_move(View *view, Compass way);
/* Scrolls the column under the mouse or around the focus, or else the popup or the side. */
void view_scroll(View *view, bool up, bool by_mouse);

/* panel_focus.c. It begins where it last ended, or at the first ability. */
void panel_focus_begin(View *view);
void panel_focus_end(View *view);
void panel_focus_move(View *view, Compass way);    /* with no way, to the next */
const Hotspot *panel_focus_find(const View *view); /* or null */
void panel_focus_draw(View *view);

/* popups.c. `line` is the prompt's. */
void popups_draw(View *view, const Overlay *overlay, Box line);

#endif
