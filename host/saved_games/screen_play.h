/* Playing on a screen, through one match after another as the player starts and loads them. It goes
 * in steps, since a page cannot wait for input. */
#ifndef HOST_SAVED_GAMES_SCREEN_PLAY_H
#define HOST_SAVED_GAMES_SCREEN_PLAY_H

#include "saved_games/saved_games.h"
#include "ui/player.h"

/* It must not move. */
typedef struct ScreenPlay {
    SavedGames *games;
    Screen *screen;
    Player player;
    bool failed; /* no match is open any more */
} ScreenPlay;

/* The seed on the command line, or else a random one. */
uint64_t fresh_seed(const Options *options);
/* A match must be open. */
void screen_play_begin(ScreenPlay *play, SavedGames *games, Screen *screen, bool at_title);
/* False once the player has quit or it has failed, and then nothing is left to free. */
bool screen_play_step(ScreenPlay *play, Report *report);

#endif
