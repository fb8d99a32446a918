/* Noting which command is being run, so that after a crash the next host can answer it without
 * running it again. */
#ifndef HOST_COMMANDS_TRACKER_H
#define HOST_COMMANDS_TRACKER_H

#include "match/match.h"

enum { LONGEST_COMMAND = 4096 }; /* that a server takes, and that is noted here whole */

/* In memory that outlives the host. Zeroed is a fresh start. */
typedef struct CommandTracker {
    uint64_t progress; /* inputs taken, by which restarts are bounded */
    bool in_command;   /* if a host starts with this set, the last one died in `command` */
    bool stepping;
    bool runs_again;      /* `command` is to be run once more, to find which plugin was at fault */
    int64_t saved_before; /* how many commands the save had when this one began */
    char command[LONGEST_COMMAND + 1];
    char opener[LONGEST_COMMAND + 1]; /* the same, or in step mode the one being stepped through */
    char fault[2048];                 /* why the last host died */
} CommandTracker;

/* False if the last host saved this command and died before answering, so it must not be run.
 * `*fault` is set if the command killed that host, and is otherwise null. */
bool tracker_begin(CommandTracker *tracker, const Match *match, const char *line,
                   const char **fault);
void tracker_end(CommandTracker *tracker, const Match *match);

#endif
