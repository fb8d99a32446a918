/* Monotonic time, for the view, the watcher and the benchmarks. Rules never see it. */
#ifndef HOST_OS_CLOCK_H
#define HOST_OS_CLOCK_H

#include <time.h>

static inline double clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif
