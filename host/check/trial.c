/* The parent's side of a trial: starting the child, and watching it. */
#include "check/runner.h"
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

/* The host's own work is given longer: only a broken heap should make that hang. */
enum { HOST_PATIENCE_MS = 60000 };

#define TERMINATE(array) ((array)[sizeof(array) - 1] = '\0')

Logbook *logbook_new(void) {
    Logbook *log = mmap(NULL, sizeof *log, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return log == MAP_FAILED ? NULL : log;
}

void logbook_free(Logbook *log) {
    if (log)
        munmap(log, sizeof *log);
}

void logbook_note_site(Logbook *log, const Decl *running) {
    if (*log->loading.file)
        snprintf(log->site, sizeof log->site, "the set-up or clean-up of %s", log->loading.file);
    for (uint32_t i = log->piece_count; running && i-- > 0;) {
        if (log->pieces[i].decl == running) {
            snprintf(log->site, sizeof log->site, "the %s of the plugin '%s'", log->pieces[i].what,
                     log->pieces[i].plugin);
            return;
        }
    }
}

static _Noreturn void be_child(const Trial *trial, Logbook *log, const Store *store) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(const struct rlimit){0, 0});
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
#if !defined(TURNWISE_SANITIZED)
    dup2(nothing, STDERR_FILENO);
#endif
    runner_main(trial, log, store);
}

/* Returns how the child ended. Its end of the pipe closes then. */
static const char *await_child(pid_t child, int pipe_end, const Logbook *log, int32_t limit_ms,
                               Arena *arena) {
    Watchdog dog = {0};
    uint64_t seen = 0;
    const char *stopped = NULL;
    int status = 0;
    while (poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, WATCHDOG_TICK_MS) <= 0) {
        bool in_plugin = log->heartbeat.running || *log->loading.file;
        uint64_t progress =
            2 * (log->heartbeat.beats + log->reached + log->loading.digest) + in_plugin;
        dog = progress == seen ? dog : (Watchdog){0};
        seen = progress;
        stopped = watchdog_tick(&dog, child,
                                in_plugin ? limit_ms : GREATER(limit_ms, HOST_PATIENCE_MS), arena);
        if (stopped)
            break;
    }
    /* One that has closed the pipe and lives on is ended too; to one that is exiting, it is late.
     */
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return stopped ? stopped : ending_text(arena, status);
}

/* A plugin may have written anywhere in it. */
static void make_safe(Logbook *log) {
    log->reached = LESSER(log->reached, LONGEST_SCRIPT);
    log->piece_count = LESSER(log->piece_count, MOST_PIECES);
    log->output[LESSER(log->output_size, LONGEST_OUTPUT - 1)] = '\0';
    TERMINATE(log->loading.file);
    TERMINATE(log->site);
    TERMINATE(log->detail);
    TERMINATE(log->statics);
    TERMINATE(log->note);
    for (uint32_t i = 0; i < log->piece_count; i++) {
        TERMINATE(log->pieces[i].plugin);
        TERMINATE(log->pieces[i].what);
    }
}

Trouble trial_run(const Trial *trial, Logbook *log) {
    memset(log, 0, offsetof(Logbook, hashes));
    Report report = {0};
    Arena arena = {0};
    Store store;
    int ends[2] = {-1, -1};
    fflush(NULL);
    pid_t child = build_store_open(&store, &report) && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        be_child(trial, log, &store);
    if (child < 0 && !report.count)
        report_add(&report, NO_ORIGIN, "cannot start a process to play in: %s", strerror(errno));
    close(ends[1]);
    const char *ending = child > 0 ? await_child(child, ends[0], log, trial->timeout_ms, &arena)
                                   : report_text(&report);
    make_safe(log);
    if (!log->finished) {
        log->trouble = child > 0 ? FAULT : NO_PROCESS;
        snprintf(log->detail, sizeof log->detail, "%s", ending);
        logbook_note_site(log, log->heartbeat.running);
    }
    close(ends[0]);
    build_store_close(&store);
    report_free(&report);
    arena_free(&arena);
    return log->trouble;
}
