/* The parent's side of a playtest: starting the child, and watching it. */
#include "check/child/runner.h"
#include "os/process.h"

#include <stdio.h>

/* The host's own work is given longer: only a broken heap should make that hang. */
enum { HOST_TIME_LIMIT_MS = 60000 };

static bool run_child(Process *child, Runner *runner, Report *report) {
#if defined(TURNWISE_SANITIZED)
    const ProcessMode mode = PROCESS_QUIET; /* a sanitizer's report must be seen */
#else
    const ProcessMode mode = PROCESS_SILENT;
#endif
    if (!process_call(child, mode, child_main, runner))
        return report_add(report, NO_ORIGIN, "cannot start a process to play in: %s",
                          strerror(errno));
    const PlaytestLog *log = runner->log;
    const int32_t limit_ms = runner->playtest->timeout_ms;
    while (process_wait(child, 1)) {
        const bool in_plugin = log->heartbeat.running || *log->loading.file;
        process_watch(child,
                      2 * (log->heartbeat.beats + log->reached + log->loading.digest) + in_plugin,
                      in_plugin ? limit_ms : GREATER(limit_ms, HOST_TIME_LIMIT_MS));
    }
    return true;
}

Trouble playtest_run(const Playtest *playtest, PlaytestLog *log) {
    memset(log, 0, offsetof(PlaytestLog, hashes));
    CLEANUP(report_free) Report report = {0};
    Runner runner = {.playtest = playtest, .log = log, .wanted = playtest->game};
    CLEANUP(process_free) Process child = {0};
    const bool started =
        build_store_open(&runner.store, &report) && run_child(&child, &runner, &report);
    playtest_log_make_safe(log);
    if (!log->finished) {
        log->trouble = started ? FAULT : NO_PROCESS;
        snprintf(log->detail, sizeof log->detail, "%s",
                 started ? child.ending.text : report_text(&report));
        playtest_log_note_site(log, log->heartbeat.running);
    }
    build_store_close(&runner.store);
    return log->trouble;
}
