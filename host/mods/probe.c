#include "mods/probe.h"

#include "base/clock.h"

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

enum { PROBE_MEGABYTES = 1024 };

void probe_entering(Probe *probe, const Build *build) {
    if (!probe)
        return;
    snprintf(probe->file, sizeof probe->file, "%s", build ? build->file : "");
    probe->digest = build ? build->digest : 0;
}

const char *ending_text(Arena *arena, int status) {
    if (!WIFSIGNALED(status))
        return arena_format(arena, "exit(%d)", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return arena_format(arena, "SIG%s (%s)", name ? name : "?", strsignal(WTERMSIG(status)));
}

/* So that endless allocation fails before the machine suffers. A sanitizer needs all it can map. */
static void limit_memory(int64_t megabytes) {
#if defined(TURNWISE_SANITIZED)
    (void)megabytes;
#else
    char sizes[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    bool known = file && fgets(sizes, sizeof sizes, file);
    if (file)
        fclose(file);
    struct rlimit limit;
    if (!known || getrlimit(RLIMIT_DATA, &limit) != 0)
        return;
    rlim_t in_use = (rlim_t)strtoull(sizes, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
    limit.rlim_cur = LESSER(limit.rlim_cur, in_use + ((rlim_t)megabytes << 20));
    setrlimit(RLIMIT_DATA, &limit);
#endif
}

static _Noreturn void be_child(Probe *probe, void (*work)(Probe *probe, void *data), void *data) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        signal(faults[i], SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(const struct rlimit){0, 0});
    limit_memory(PROBE_MEGABYTES);
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = 0; fd <= STDERR_FILENO && nothing >= 0; fd++)
        dup2(nothing, fd);
    work(probe, data);
    probe->finished = true;
    _exit(0);
}

/* The pipe closes when the child ends, which poll can wait for with a limit, as waitpid cannot. */
static bool wait_for_close(int pipe_end, int32_t limit_ms) {
    double deadline = clock_ms() + limit_ms;
    int ready;
    do {
        double left = deadline - clock_ms();
        ready = poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, left > 0 ? (int)left : 0);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

static void report_ending(const Probe *probe, bool in_time, int status, int32_t limit_ms,
                          Report *report) {
    Arena arena = {0};
    const Origin origin = {*probe->file ? probe->file : NULL, 0};
    if (in_time)
        report_add(report, origin,
                   "it ended in %s while loading; mend its constructors and tw_setup",
                   ending_text(&arena, status));
    else
        report_add(report, origin,
                   "it hung for %d ms while loading; look for an endless loop in its constructors "
                   "and tw_setup",
                   limit_ms);
    arena_free(&arena);
}

bool probe_run(void (*work)(Probe *probe, void *data), void *data, int32_t limit_ms,
               Report *report) {
    Probe *probe =
        mmap(NULL, sizeof *probe, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2] = {-1, -1};
    fflush(NULL);
    pid_t child = probe != MAP_FAILED && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        be_child(probe, work, data);
    if (child < 0)
        report_add(report, NO_ORIGIN, "cannot start a process to try the plugins in: %s",
                   strerror(errno));
    close(ends[1]);
    bool finished = false;
    if (child > 0) {
        bool in_time = wait_for_close(ends[0], limit_ms);
        if (!in_time)
            kill(child, SIGKILL);
        int status = 0;
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
        finished = probe->finished;
        if (!finished)
            report_ending(probe, in_time, status, limit_ms, report);
    }
    close(ends[0]);
    if (probe != MAP_FAILED)
        munmap(probe, sizeof *probe);
    return finished;
}
