/* The main loop of a player at a window or a terminal: keys and clicks become commands, one at a
 * time as playback catches up. */
#ifndef HOST_UI_SCREEN_SEAT_H
#define HOST_UI_SCREEN_SEAT_H

#include "ui/player.h"

/* Plays until the player leaves. With `at_title`, it starts at the game's menu. */
Leaving seat_player(Session *session, Screen *screen, bool at_title);

#endif
