/* What the program has been given to run with. */
#ifndef HOST_OS_ENVIRONMENT_H
#define HOST_OS_ENVIRONMENT_H

#include <sched.h>
#include <stdlib.h>

#define PROGRAM_LINK "/proc/self/exe" /* a link to the program's own file */

/* Null if the variable is not set. */
static inline const char *environment_value(const char *name) { return getenv(name); }

static inline int usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

#endif
