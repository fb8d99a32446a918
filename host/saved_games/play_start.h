/* How `play` begins, on the desktop and in a page: who is seated, and which match is opened. */
#ifndef HOST_SAVED_GAMES_PLAY_START_H
#define HOST_SAVED_GAMES_PLAY_START_H

#include "saved_games/saved_games.h"

/* As match_options, with the game's usual players and a fresh seed. */
bool play_options(Options *options, MatchOptions *wanted, Report *report);
/* Whether the player has asked for no match in particular. Ask before one is opened. */
bool play_starts_at_title(const Host *host);
/* Opens --save or the last host's save, or else does as saved_games_open. */
bool play_open(SavedGames *games, bool may_continue, Report *report);
/* The same in a save that the caller has chosen. */
bool play_open_at(Host *host, const char *save, Report *report);

#endif
