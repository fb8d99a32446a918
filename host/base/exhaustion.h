/* The one way in which a process ends when an allocation fails, be it the host's or a library's.
 * Whatever was committed is in the save by then, as it is after a kill. */
#ifndef HOST_BASE_EXHAUSTION_H
#define HOST_BASE_EXHAUSTION_H

#include <errno.h>

_Noreturn void out_of_memory(void);
/* Lets a child process choose a status by which its parent can tell this ending from others. */
void out_of_memory_exits_with(int status);

void *unless_exhausted(void *result);
/* A library call that gives null for many causes. It returns only if memory is not the cause. */
#define UNLESS_EXHAUSTED(call) (errno = 0, unless_exhausted(call))

#endif
