/* Filling in the player's overlay. Both calls run plugins' checks. */
#ifndef HOST_UI_OVERLAY_H
#define HOST_UI_OVERLAY_H

#include "ui/player.h"

/* move_buttons.c: a button for each ability or option, and the list of keys. */
void move_buttons_make(Player *player);
/* aim_marks.c: the marks, the list and the prompt of aiming. */
void aim_marks_make(Player *player);

#endif
