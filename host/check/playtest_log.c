/* Reading the memory that a playtest shares with its parent. */
#include "check/playtest.h"

#include <stdio.h>

#define TERMINATE(array) ((array)[sizeof(array) - 1] = '\0')

uint32_t playtest_log_find(const PlaytestLog *log, const void *decl) {
    uint32_t i = 0;
    while (i < log->feature_count && log->features[i].decl != decl)
        i++;
    return i;
}

void playtest_log_note_site(PlaytestLog *log, const Decl *running) {
    if (*log->loading.file)
        snprintf(log->site, sizeof log->site, "the set-up or clean-up of %s", log->loading.file);
    for (uint32_t i = log->feature_count; running && i-- > 0;) {
        if (log->features[i].decl == running) {
            snprintf(log->site, sizeof log->site, "the %s of the plugin '%s'",
                     log->features[i].what, log->features[i].plugin);
            return;
        }
    }
}

void playtest_log_make_safe(PlaytestLog *log) {
    log->reached = LESSER(log->reached, LONGEST_SCRIPT);
    log->feature_count = LESSER(log->feature_count, MOST_FEATURES);
    log->output[LESSER(log->output_size, LONGEST_OUTPUT - 1)] = '\0';
    TERMINATE(log->loading.file);
    TERMINATE(log->site);
    TERMINATE(log->detail);
    TERMINATE(log->statics);
    TERMINATE(log->note);
    TERMINATE(log->object_names);
    TERMINATE(log->parts_met);
    for (uint32_t i = 0; i < log->feature_count; i++) {
        TERMINATE(log->features[i].plugin);
        TERMINATE(log->features[i].what);
    }
}
