/* The state of the seat at the window, which its input and its overlay share. */
#ifndef HOST_SEATS_PLAYER_H
#define HOST_SEATS_PLAYER_H

#include "seats/aim.h"
#include "seats/session.h"

enum { FRAME_MS = 8, IDLE_MS = 30 };

typedef struct Player {
    Session *session;
    Playback playback;
    VEC(Input) inputs; /* given while playback was busy */
    Aim aim;
    Arena arena; /* of the overlay and of `actions` */
    Overlay overlay;
    Moves actions;       /* what each button does */
    const Catalog *seen; /* the catalog that `aim` and `actions` point into */
    tw_name digits[10];  /* the ability that each was last given to */
    bool wary;           /* a check has crashed the host, so none is run until the player asks */
    bool stale;          /* the overlay is out of date */
} Player;

/* The ability that a click aims, or null. */
const Ability *click_ability(const Player *player);
/* Works out the buttons, marks and words for the match as it stands. */
void make_overlay(Player *player);
void draw_if_dirty(Window *window, Playback *playback, const Overlay *overlay);

#endif
