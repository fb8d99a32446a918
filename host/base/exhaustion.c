#include "base/memory.h"

#include <stdio.h>

/* A global, since an allocation has no context. It is set once, as a child process begins. */
static int exit_status = 2;

void out_of_memory_exits_with(int status) { exit_status = status; }

void out_of_memory(void) {
    fputs("turnwise: out of memory\n", stderr);
    exit(exit_status);
}

void *unless_exhausted(void *result) {
    if (!result && errno == ENOMEM)
        out_of_memory();
    return result;
}
