/* Asking the player before a command that would throw a game's progress away. */
#ifndef HOST_UI_CONFIRMATION_H
#define HOST_UI_CONFIRMATION_H

#include "ui/player.h"

/* If a line would lose progress, asks the player about it and returns true. */
bool confirmation_ask(Player *player, const char *line);
/* Whether a click is only the second of a double click that brought the question up. */
bool confirmation_absorbs(Player *player, const Input *click);
/* Adds the question to the overlay, or forgets it if its popup has been closed. */
void confirmation_show(Player *player, Overlay *overlay);

#endif
