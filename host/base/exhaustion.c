#include "base/exhaustion.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FORK_EXHAUSTED = 100 + ENOMEM };

/* The process whose exit status the user sees. It is set once, before anything is allocated. */
static pid_t first;

void exhaustion_begin(void) { first = getpid(); }

bool ended_exhausted(int status) {
    return WIFEXITED(status) && WEXITSTATUS(status) == FORK_EXHAUSTED;
}

void out_of_memory(void) {
    fputs("turnwise: out of memory\n", stderr);
    exit(first && first != getpid() ? FORK_EXHAUSTED : 2);
}

void *unless_exhausted(void *result) {
    if (!result && errno == ENOMEM)
        out_of_memory();
    return result;
}
