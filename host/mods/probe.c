#include "mods/probe.h"

#include "base/exhaustion.h"
#include "mods/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void probe_entering(Probe *probe, const Build *build) {
    if (!probe)
        return;
    snprintf(probe->file, sizeof probe->file, "%s", build ? build->file : "");
    probe->digest = build ? build->digest : 0;
}

static _Noreturn void be_child(Probe *probe, void (*work)(Probe *probe, void *data), void *data) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        signal(faults[i], SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(const struct rlimit){0, 0});
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = 0; fd <= STDERR_FILENO && nothing >= 0; fd++)
        dup2(nothing, fd);
    work(probe, data);
    probe->finished = true;
    _exit(0);
}

/* Returns how the child ended. Its pipe closes then, which poll can wait for a tick at a time, as
 * waitpid cannot. */
static const char *watch_child(pid_t child, int pipe_end, int32_t limit_ms, int *status,
                               Arena *arena) {
    Watchdog dog = {0};
    const char *verdict = NULL;
    while (!verdict && poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, WATCHDOG_TICK_MS) <= 0)
        verdict = watchdog_tick(&dog, child, limit_ms, arena);
    if (verdict)
        kill(child, SIGKILL);
    while (waitpid(child, status, 0) < 0 && errno == EINTR)
        continue;
    return verdict ? verdict : ending_text(arena, *status);
}

/* Returns how it ended, or null if it could not be started, with errno set. */
static const char *run_child(Probe *probe, void (*work)(Probe *probe, void *data), void *data,
                             int32_t limit_ms, int *status, Arena *arena) {
    int ends[2];
    fflush(NULL);
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    pid_t child = fork();
    if (child == 0)
        be_child(probe, work, data);
    close(ends[1]);
    const char *ending = child > 0 ? watch_child(child, ends[0], limit_ms, status, arena) : NULL;
    close(ends[0]);
    return ending;
}

bool probe_run(void (*work)(Probe *probe, void *data), void *data, int32_t limit_ms,
               Report *report) {
    Probe *probe =
        mmap(NULL, sizeof *probe, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (probe == MAP_FAILED)
        out_of_memory();
    Arena arena = {0};
    int status = 0;
    const char *ending = run_child(probe, work, data, limit_ms, &status, &arena);
    /* Memory runs out for whoever happens to ask next, so that is a fault only if it recurs. */
    if (ended_exhausted(status)) {
        *probe = (Probe){0};
        ending = run_child(probe, work, data, limit_ms, &status, &arena);
    }
    const bool finished = probe->finished;
    if (!ending)
        report_add(report, NO_ORIGIN, "cannot start a process to try the plugins in: %s",
                   strerror(errno));
    else if (!finished)
        report_add(report, (Origin){*probe->file ? probe->file : NULL, 0},
                   "it ended in %s while loading; mend its constructors and tw_setup", ending);
    arena_free(&arena);
    munmap(probe, sizeof *probe);
    return finished;
}
