/* The state of a player at a window or a terminal. screen_seat.c has the loop that drives it. */
#ifndef HOST_UI_PLAYER_H
#define HOST_UI_PLAYER_H

#include "ui/aim.h"
#include "ui/debugger/debugger.h"

/* A key or a click that waits for playback to catch up. A click keeps the cell or the command that
 * was under it at the time. */
typedef struct QueuedInput {
    Input input;
    tw_cell cell;
    char *command; /* or null */
    bool early;    /* it was made while the screen was behind the game */
} QueuedInput;

enum { CONFIRMATION_WIDGETS = 5 };

/* What the player is being asked before progress is lost. */
typedef struct Confirmation {
    char *command; /* which awaits a yes; null if nothing is asked */
    const char *text;
    tw_widget widgets[CONFIRMATION_WIDGETS];
    int pointer_x, pointer_y; /* where the mouse was when it came up */
    bool clicked;
} Confirmation;

typedef enum Leaving { STAYING, QUITTING, STARTING_NEW_GAME, LOADING_GAME } Leaving;

typedef struct Player {
    Session *session;
    View view;
    Debugger debugger;
    VEC(QueuedInput) queue;
    char *repeat;            /* the command to give again, or null */
    tw_name repeat_seat;     /* the seat that gave it */
    const char *wait_reason; /* the prompt while the move is a bot's or elsewhere, or null */
    char *asked;             /* the command that a server has yet to answer, or null */
    uint64_t news;           /* the client's, as of the last poll */
    Aim aim;
    tw_cell pointed; /* under the mouse: a cell or nowhere, and the box of a widget or none */
    Box pointed_box;
    tw_cell clicked; /* `pointed` at the last command: no preview until the mouse leaves it */
    Overlay overlay;
    Arena offers_arena, aim_arena;
    tw_name digits[10]; /* the ability that each was last given to */
    bool skips_checks;  /* a check has crashed the host, so none is run until the player asks */
    bool offers_stale, aim_stale;
    bool at_title; /* the menu on which the game opened is still up */
    Confirmation confirmation;
    Leaving leaving;
} Player;

static inline Match *player_match(const Player *player) { return player->session->match; }

static inline const Catalog *player_catalog(const Player *player) {
    return player_match(player)->state->catalog;
}

static inline const Content *player_content(const Player *player) {
    return catalog_content(player_catalog(player));
}

static inline const char *player_binding(const Player *player, const char *key) {
    return session_binding(player->session, key);
}

static inline void player_stop_aiming(Player *player) {
    aim_end(&player->aim);
    player->aim_stale = true;
}

#endif
