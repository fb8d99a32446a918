#include "commands/tracker.h"

#include <stdio.h>

bool tracker_begin(CommandTracker *tracker, const Match *match, const char *line,
                   const char **fault) {
    const int64_t saved = GREATER(match_saved_commands(match), 0);
    *fault = tracker->in_command && !tracker->runs_again ? tracker->fault : NULL;
    tracker->runs_again = false;
    if (tracker->in_command && saved > tracker->saved_before)
        return false;
    snprintf(tracker->command, sizeof tracker->command, "%s", line);
    if (!match->running)
        snprintf(tracker->opener, sizeof tracker->opener, "%s", line);
    tracker->saved_before = saved;
    tracker->in_command = true;
    return true;
}

void tracker_end(CommandTracker *tracker, const Match *match) {
    tracker->in_command = false;
    tracker->stepping = match->stepping;
    tracker->progress++;
}
