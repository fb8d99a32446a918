/* Running a save's commands again with today's code, beside the changes that it recorded. */
#ifndef HOST_OPEN_GAME_REPLAY_H
#define HOST_OPEN_GAME_REPLAY_H

#include "open_game/game.h"

typedef enum ReplayOutcome { REPLAY_SAME, REPLAY_DIFFERS, REPLAY_UNREADABLE } ReplayOutcome;

typedef struct Replay {
    /* Called when a match starts and after each command; false stops the replay. May be null. */
    bool (*pause)(void *data);
    void *data;

    int64_t checked; /* commands */
    int64_t skipped; /* those from before a swap that changed layouts or kinds */
} Replay;

/* The game must be initialised, and is opened here. The report names the first difference. */
ReplayOutcome replay_run(Replay *replay, OpenGame *game, const char *path, Report *report);

#endif
