/* Telling from outside that a process has hung in a plugin, or is allocating without end.
 * Use it through process_watch. */
#ifndef HOST_OS_WATCHDOG_H
#define HOST_OS_WATCHDOG_H

#include "base/text.h"

enum { WATCHDOG_TICK_MS = 50 };

/* Watches one call into a plugin. Zero it when the next begins. */
typedef struct Watchdog {
    uint64_t progress; /* which call it is */
    double next_tick;
    bool started;
    int64_t stuck_ms;
    int64_t worked_ms;              /* the process's processor time at the last tick */
    int64_t mapped_kb, resident_kb; /* at the first */
} Watchdog;

/* Call it at least once a tick while the call lasts. If the process should be killed, it returns
 * true and says why in `verdict`. Only time spent computing or sleeping counts, so a busy or
 * suspended machine, a debugger and Ctrl-Z make no hang. */
bool watchdog_check(Watchdog *dog, int32_t pid, int32_t limit_ms, char *verdict, size_t size);

#endif
