/* Pointing at a unit by the part of its sprite that stands over the cell behind it. */
#ifndef HOST_UI_SPRITE_PICK_H
#define HOST_UI_SPRITE_PICK_H

#include "ui/player.h"

/* The cell that the player means by a pixel of `cell`. That is `cell` if it can be picked; else the
 * cell of the nearest unit or target whose sprite is there, if there is one. */
tw_cell sprite_pick(const Player *player, tw_cell cell, int x, int y);

#endif
