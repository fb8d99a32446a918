/* Taking the terminal over, and giving it back as it was. */
#include "view/terminal/terminal.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

/* For the handlers alone. */
static TerminalModes *guarded;
static pid_t guardian;

void terminal_restore(TerminalModes *modes) {
    if (!modes->changed)
        return;
    modes->changed = false;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes->modes);
    int terminal = open("/proc/self/fd/0", O_WRONLY | O_NOCTTY | O_CLOEXEC);
    ssize_t written = write(terminal < 0 ? STDIN_FILENO : terminal, modes->reset,
                            strnlen(modes->reset, sizeof modes->reset));
    (void)written; /* a terminal that has gone needs nothing put back */
    if (terminal >= 0)
        close(terminal);
}

/* A probe is a fork of the host, and the terminal is not its to put back. */
static void on_exit_call(void) {
    if (getpid() == guardian)
        terminal_restore(guarded);
}

static void on_fatal(int number) {
    signal(SIGTTOU, SIG_IGN);
    on_exit_call();
    raise(number);
}

void terminal_guard(TerminalModes *modes) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGUSR2};
    if (!guarded)
        atexit(on_exit_call);
    guarded = modes;
    guardian = getpid();
    modes->changed = true;
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction old;
        if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(
                fatal[i],
                &(const struct sigaction){.sa_handler = on_fatal, .sa_flags = (int)SA_RESETHAND},
                NULL);
    }
    int parting = 0;
    if (prctl(PR_GET_PDEATHSIG, &parting) == 0 && parting)
        prctl(PR_SET_PDEATHSIG, SIGUSR2);
}
