/* `view ...`: the commands of the screen itself, which never reach the game or its save. */
#ifndef HOST_UI_VIEW_COMMANDS_H
#define HOST_UI_VIEW_COMMANDS_H

#include "ui/player.h"

/* `line` is what follows "view". Some stand for a command of the game's, such as an undo: they
 * write it in `then` for the caller to give. */
bool view_command(Player *player, const char *line, Text *then, Report *report);

#endif
