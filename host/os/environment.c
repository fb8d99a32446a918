#include "os/environment.h"

#include <sched.h>
#include <stdlib.h>

const char *environment_value(const char *name) { return getenv(name); }

int usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
