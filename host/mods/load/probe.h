/* Trying code in a child process first, so that a plugin which crashes or hangs while it loads
 * takes nothing with it. */
#ifndef HOST_MODS_LOAD_PROBE_H
#define HOST_MODS_LOAD_PROBE_H

#include "mods/load/build.h"
#include "os/process.h"

/* In memory shared with a parent process: whose constructors, set-up or destructors are running. */
typedef struct Probe {
    char file[1024]; /* "" for nobody's */
    uint64_t digest;
    bool finished;
} Probe;

/* A child that is trying something, or has tried it. Zeroed is none. */
typedef struct ProbeChild {
    Process process;
    Probe *probe;
    int error; /* the errno, if it could not be started */
} ProbeChild;

typedef void (*ProbeWork)(Probe *probe, void *data);

/* Ends the last, and starts a child that calls `work`, whose effects are lost. */
void probe_start(ProbeChild *child, ProbeWork work, void *data);
/* Never waits, but ends a child that is over the time. */
bool probe_is_running(ProbeChild *child, int32_t limit_ms);
/* Waits for a child that was started with this work, and leaves none. False, with a report, unless
 * the work returned within the time. */
bool probe_finish(ProbeChild *child, ProbeWork work, void *data, int32_t limit_ms, Report *report);
void probe_cancel(ProbeChild *child);
/* Names the build whose code is about to run, or none. Does nothing if `probe` is null. */
void probe_entering(Probe *probe, const Build *build);

#endif
