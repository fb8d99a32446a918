/* Bots and people taking turns in one match, whether the people are local or a server's clients. */
#ifndef HOST_BOTS_TURNS_H
#define HOST_BOTS_TURNS_H

#include "bots/bot.h"
#include "commands/command.h"
#include "commands/tracker.h"
#include "open_game/game.h"

/* Has the match shown as a local player sees it, and never as a bot does. */
void bots_watch_local(const Thinker *thinker, Match *match);
/* The seat that is played at this machine, if just one is; else 0. */
tw_name bots_only_local_seat(const Thinker *thinker, const Match *match);
/* The first such seat that is to move, as one may be beside bots in a sealed round; or 0. */
tw_name bots_local_seat_to_move(const Thinker *thinker, const Match *match);
/* "white (mcts)", or with debug off "white"; null if no bot is to move. */
const char *bots_mover_label(const Thinker *thinker, const Match *match, Arena *arena);
/* As bot_think, and a move counts as the tracker's progress. */
Thinking bots_take_turn(Thinker *thinker, OpenGame *game, CommandTracker *tracker, double ms);
/* Runs a person's command. It makes no move for a bot, and a bare undo or redo passes over bots'
 * moves. If it is the command that killed the last host, it is reported as failed instead. */
void bots_run_command(const Thinker *thinker, Match *match, CommandTracker *tracker,
                      const Guest *guest, const char *line, Reply *reply);

#endif
