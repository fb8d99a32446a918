/* Trying code in a child process first, so that a plugin which crashes or hangs while it loads
 * takes nothing with it. */
#ifndef HOST_MODS_LOAD_PROBE_H
#define HOST_MODS_LOAD_PROBE_H

#include "mods/load/build.h"

/* In memory shared with a parent process: whose constructors, set-up or destructors are running. */
typedef struct Probe {
    char file[1024]; /* "" for nobody's */
    uint64_t digest;
    bool finished;
} Probe;

/* False, with a report, unless `work` returns within the time. Its effects are lost either way. */
bool probe_run(void (*work)(Probe *probe, void *data), void *data, int32_t limit_ms,
               Report *report);
/* Names the build whose code is about to run, or none. Does nothing if `probe` is null. */
void probe_entering(Probe *probe, const Build *build);

#endif
