/* From a line, an aim or a click to a command, and telling the player how it went. */
#ifndef HOST_UI_SUBMIT_H
#define HOST_UI_SUBMIT_H

#include "ui/player.h"

/* Any line: one for the view, a `use` to be aimed, or a command. False if it was refused. */
bool player_give(Player *player, const char *line, bool typed);
/* Gives the move that has been aimed, if it is complete. */
void player_fire(Player *player);
/* Gives the first of a key's alternatives that is not refused. */
void player_press(Player *player, const char *key, const char *binding);
/* Gives the first of a binding's alternatives that makes sense at a cell. */
void player_click(Player *player, const char *binding, tw_cell cell);
/* Acts on what a server has sent: a change of the game, a preview, or the reply to a command. */
void player_poll_server(Player *player);

#endif
