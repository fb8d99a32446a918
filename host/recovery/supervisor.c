#include "recovery/supervisor.h"

#include "os/signals.h"

#include <errno.h>
#if defined(TURNWISE_SANITIZED)
#include <sanitizer/lsan_interface.h>
#include <time.h>
#endif

enum { EXIT_SANITIZER = 99 };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static int run_body(Host *host, HostBody body) {
    host_begin(host, output_claim());
    Report report = {0};
    const int status = report_print(&report, body(host, &report));
    thinker_free(&host->session.thinker);
    return output_close(host->session.out, status);
}

static void watch_host(const Host *host, Process *child, const sigset_t *signals) {
    Shared *shared = host->shared;
    const struct timespec tick = {0, WATCHDOG_TICK_MS * 1000000L};
    while (!process_has_ended(child)) {
        int number = sigtimedwait(signals, NULL, &tick);
        if (number > 0 && number != SIGCHLD) {
            shared->stop = number;
            kill(child->id, number);
        }
        bool in_plugin = shared->heartbeat.running || *shared->loading.file;
        process_watch(child, shared->heartbeat.beats + shared->tracker.progress,
                      in_plugin && !shared->sanitizer_finding ? host->options->timeout_ms : 0);
    }
    terminal_restore(&shared->screen.terminal);
}

typedef struct HostStart {
    Host *host;
    HostBody body;
    sigset_t blocked; /* as they were before the supervisor blocked its own */
} HostStart;

static void start_host(void *data, Text *answer) {
    (void)answer;
    const HostStart *start = data;
    Shared *shared = start->host->shared;
    sigprocmask(SIG_SETMASK, &start->blocked, NULL);
    fault_site_watch(shared);
    shared->status = run_body(start->host, start->body);
    shared->finished = true;
#if defined(TURNWISE_SANITIZED)
    const bool found = shared->sanitizer_finding;
    shared->sanitizer_finding = true; /* if there is a leak, the process ends in the next call */
    __lsan_do_leak_check();
    shared->sanitizer_finding = found;
#endif
    exit(shared->status);
}

static int run_hosts(Host *host, HostBody body, Report *report) {
    Shared *shared = host->shared;
    sigset_t signals;
    HostStart start = {.host = host, .body = body};
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        sigaddset(&signals, stop_signals[i]);
    sigprocmask(SIG_BLOCK, &signals, &start.blocked);
    Process child;
    do {
        if (!process_call(&child, PROCESS_FOREGROUND, start_host, &start))
            return program_error("cannot start the host: %s", strerror(errno));
        watch_host(host, &child, &signals);
        if (shared->sanitizer_finding) {
            program_error("a sanitizer found an error; if no report is shown, add --no-supervisor");
            return EXIT_SANITIZER;
        }
        if (shared->finished)
            return shared->status;
    } while (blame_fault(host, &child.ending, report));
    return EXIT_UNUSABLE;
}

int supervise(Options *options, const MatchOptions *wanted, HostBody body, void *data,
              Report *report) {
    Shared *shared = shared_memory_new(sizeof *shared);
    if (!build_store_open(&options->store, report))
        return EXIT_UNUSABLE;
    Host host = {.options = options, .wanted = *wanted, .shared = shared, .data = data};
    /* Hosts inherit the handlers, so that one which is only starting is not killed by a stop. */
    signals_catch_stop(&shared->stop, true);
    int status = options->unsupervised ? run_body(&host, body) : run_hosts(&host, body, report);
    int stop = shared->stop;
    return stop && stop != SIGPIPE && status != EXIT_SANITIZER ? 128 + stop : status;
}
