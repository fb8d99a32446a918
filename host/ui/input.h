/* What a key or a click means just now: to the console, a popup, the aim, a button or a binding. */
#ifndef HOST_UI_INPUT_H
#define HOST_UI_INPUT_H

#include "ui/player.h"

/* Acts on an input at once, or queues it until playback has caught up. */
void player_receive(Player *player, const Input *input);
void player_take_queued(Player *player); /* acts on the oldest that is queued */

#endif
