/* Telling from outside that a process has hung in a plugin, or is allocating without end. */
#ifndef HOST_MODS_WATCHDOG_H
#define HOST_MODS_WATCHDOG_H

#include "base/text.h"

#include <sys/types.h>

enum { WATCHDOG_TICK_MS = 50 };

/* Watches one call into a plugin. Zero it when the next begins. */
typedef struct Watchdog {
    bool started;
    int64_t stuck_ms;
    int64_t worked_ms;              /* the process's processor time at the last tick */
    int64_t mapped_kb, resident_kb; /* at the first */
} Watchdog;

/* Call it once a tick while the call lasts. Returns why the process should be killed, or null.
 * Only time spent computing or sleeping counts, so a busy or suspended machine, a debugger and
 * Ctrl-Z make no hang. */
const char *watchdog_tick(Watchdog *dog, pid_t pid, int32_t limit_ms, Arena *arena);

/* How a process ended, from waitpid: "SIGSEGV (Segmentation fault)", "exit(3)". */
const char *ending_text(Arena *arena, int status);

#endif
