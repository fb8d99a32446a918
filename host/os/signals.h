/* The signals that end a program, turned into errors and requests that it can act on. */
#ifndef HOST_OS_SIGNALS_H
#define HOST_OS_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Makes a closed pipe or a file size limit a failed write, like a full disk, and lets children be
 * waited for even if the program's parent ignored them. */
void signals_init(void);
/* From now on Ctrl-C and `kill` only store their signal's number in `*stop`. If `all`, so do Ctrl-\
 * and the closing of the terminal. */
void signals_catch_stop(volatile sig_atomic_t *stop, bool all);

#endif
