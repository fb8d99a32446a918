#include "os/terminal.h"

#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

/* For the handlers alone. */
static TerminalModes *guarded;
static pid_t owner;

/* Only the encoding is taken from the user's locale: letter case must mean the same everywhere. */
bool terminal_prepare(TerminalModes *modes) {
    bool unicode = setlocale(LC_CTYPE, "") && same(nl_langinfo(CODESET), "UTF-8");
    if (!unicode || !setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "C");
    return tcgetattr(STDIN_FILENO, &modes->modes) == 0;
}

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
    if (getpid() == owner)
        terminal_restore(guarded);
}

static void on_fatal(int number) {
    signal(SIGTTOU, SIG_IGN);
    on_exit_call();
    raise(number);
}

void terminal_take(TerminalModes *modes) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGUSR2};
    const struct sigaction action = {.sa_handler = on_fatal, .sa_flags = (int)SA_RESETHAND};
    if (!guarded)
        atexit(on_exit_call);
    guarded = modes;
    owner = getpid();
    modes->changed = true;
    struct sigaction old;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(fatal[i], &action, NULL);
    /* The supervisor's death would bring SIGKILL, which leaves no time to put anything back. */
    int on_parents_death = 0;
    if (prctl(PR_GET_PDEATHSIG, &on_parents_death) == 0 && on_parents_death)
        prctl(PR_SET_PDEATHSIG, SIGUSR2);
    struct termios now;
    if (tcgetattr(STDIN_FILENO, &now) != 0)
        return;
    now.c_iflag &= ~(tcflag_t)IXON;
    now.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &now);
}

void terminal_suspend(void) {
    struct sigaction handler;
    sigaction(SIGTSTP, &(const struct sigaction){.sa_handler = SIG_DFL}, &handler);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &handler, NULL);
}

bool capture_begin(Capture *capture) {
    const int file = memfd_create("captured", MFD_CLOEXEC);
    if (file < 0)
        return false;
    *capture = (Capture){file, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0),
                         fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), 0};
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    return true;
}

void capture_take(Capture *capture, Notices *notices) {
    char text[1024];
    ssize_t size = capture->file ? pread(capture->file, text, sizeof text - 1, capture->taken) : 0;
    if (size <= 0)
        return;
    capture->taken += size;
    text[size - (text[size - 1] == '\n')] = '\0';
    notices_add(notices, false, "%s", text);
}

void capture_end(Capture *capture) {
    if (!capture->file)
        return;
    dup2(capture->real_out, STDOUT_FILENO);
    dup2(capture->real_error, STDERR_FILENO);
    close(capture->real_out);
    close(capture->real_error);
    close(capture->file);
}
