/* What each file of the plugin declares. */
#ifndef PLUGINS_CHESS_SETUP_H
#define PLUGINS_CHESS_SETUP_H

#include <turnwise/plugin.h>

void moves_setup(tw_ctx *tw);
void endings_setup(tw_ctx *tw);
void fen_setup(tw_ctx *tw);
void bot_setup(tw_ctx *tw);

#endif
