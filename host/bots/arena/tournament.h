/* Playing an arena's matches, each in a process of its own. */
#ifndef HOST_BOTS_ARENA_TOURNAMENT_H
#define HOST_BOTS_ARENA_TOURNAMENT_H

#include "bots/arena/results.h"
#include "bots/bot.h"
#include "open_game/game.h"

#include <signal.h>

typedef struct Tournament {
    MatchOptions wanted; /* its seed is that of the whole run */
    const Store *store;
    Seating seating;
    int64_t matches;    /* at each point, which is one value of the sweep */
    int64_t only;       /* the one match to play, or 0 */
    int64_t most_moves; /* after which a match is unfinished */
    int64_t workers;
    int32_t timeout_ms;
    const char *saves; /* a folder, or null */
    const volatile sig_atomic_t *stop;
    void (*progress)(const struct Tournament *tournament, int64_t done);
    int64_t total; /* how many matches this process is to play */
    double start_ms;
    Results *results; /* with its points and its shard filled in */
} Tournament;

/* tournament.c. Matches are numbered from 1, through all the points. */

/* Loads the game at every point, and fills in the results' names and digest. */
bool tournament_prepare(Tournament *tournament, Notices *notices, Report *report);
/* Counts the matches to play, and makes sure that none will write over a save. */
bool tournament_count(Tournament *tournament, Report *report);
bool tournament_includes(const Tournament *tournament, int64_t match);
/* Gives a match its catalog and no world. It needs closing either way. */
bool tournament_load(const Tournament *tournament, const Tally *point, OpenGame *game,
                     Report *report);

/* workers.c. False only if it could not go on; a match that fails is a result. */
bool tournament_run(Tournament *tournament, Report *report);

/* arena_match.c */

const char *arena_match_save_path(const Tournament *tournament, Arena *arena, int64_t number);
/* The name that a controller's wins go under: its bot's, with the budget if that tells two apart.
 */
const char *controller_key(const Seating *seating, const Controller *controller);
/* Plays one, in a game that has a catalog and no world yet. Appends its tally as JSON, or else why
 * it failed. */
bool arena_match_play(const Tournament *tournament, OpenGame *game, int64_t number, Text *answer);

#endif
