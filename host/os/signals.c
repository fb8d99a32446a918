#include "os/signals.h"

#include <stddef.h>

/* For the signal handler alone. */
static volatile sig_atomic_t *stop_request;

static void on_stop(int number) { *stop_request = number; }

void signals_init(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

void signals_catch_stop(volatile sig_atomic_t *stop, bool all) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    stop_request = stop;
    for (int i = 0; i < (all ? 4 : 2); i++)
        sigaction(numbers[i], &(const struct sigaction){.sa_handler = on_stop}, NULL);
}
