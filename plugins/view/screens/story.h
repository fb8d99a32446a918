/* Where the player is in the script: which screen is up, and which options are open. */
#ifndef SCREENS_STORY_H
#define SCREENS_STORY_H

#include "script.h"

/* The part `screens`, of the game. */
typedef struct {
    tw_name start, won, lost; /* the screens that come up by themselves */
    tw_name showing, seat;
} Screens;

typedef enum {
    HIDDEN,  /* by its `if` or `unless` */
    LOCKED,  /* by its `after` */
    USED_UP, /* by its `once` */
    TOO_DEAR,
    OPEN
} Availability;

const Screens *story_screens(tw_ctx *tw);
bool story_has(tw_ctx *tw, const Option *option); /* it has been chosen, or as a mission won */
tw_value story_purse(tw_ctx *tw, const Screen *screen);
Availability story_offers(tw_ctx *tw, const Screen *screen, const Option *option);
/* Whether `choose continue` leaves the screen. */
bool story_may_continue(tw_ctx *tw, const Screen *screen);
/* Whether the screen is where the level ends, so that it asks for no move. */
bool story_ends_at(tw_ctx *tw, const Screen *screen);
bool story_has_next_level(tw_ctx *tw);

#endif
