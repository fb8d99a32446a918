/* Preloaded, it sends SIGTERM to each child before that has run any code of the program's. */
#include <pthread.h>
#include <signal.h>
#include <stddef.h>

static void stop(void) { raise(SIGTERM); }

__attribute__((constructor)) static void begin(void) { pthread_atfork(NULL, NULL, stop); }
