/* Waiting on several descriptors at once: sockets, pipes, standard input, a watch on files. */
#ifndef HOST_OS_WAIT_H
#define HOST_OS_WAIT_H

#include "base/memory.h"

typedef struct Awaited {
    int fd;           /* one that is negative is never ready */
    bool read, write; /* what the caller wants to do */
    bool ready;       /* the answer: that would not block, or the descriptor has closed or failed */
} Awaited;

/* Waits until one is ready, a signal comes or the time is up. Returns whether any is ready. */
bool wait_for_any(Awaited *all, size_t count, int timeout_ms);

#endif
