/* The parent's side of a trial: starting the child, and watching it. */
#include "check/runner.h"
#include "os/process.h"

#include <errno.h>
#include <stdio.h>

/* The host's own work is given longer: only a broken heap should make that hang. */
enum { HOST_PATIENCE_MS = 60000 };

#define TERMINATE(array) ((array)[sizeof(array) - 1] = '\0')

Logbook *logbook_new(void) { return shared_memory_new(sizeof(Logbook)); }

void logbook_free(Logbook *log) { shared_memory_free(log, sizeof *log); }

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

typedef struct Job {
    const Trial *trial;
    Logbook *log;
    Store store;
} Job;

static void do_job(void *data, Text *answer) {
    (void)answer;
    const Job *job = data;
    runner_main(job->trial, job->log, &job->store);
}

static bool run_child(Process *child, Job *job, Report *report) {
#if defined(TURNWISE_SANITIZED)
    const ProcessMode mode = PROCESS_QUIET; /* a sanitizer's report must be seen */
#else
    const ProcessMode mode = PROCESS_SILENT;
#endif
    if (!process_call(child, mode, do_job, job))
        return report_add(report, NO_ORIGIN, "cannot start a process to play in: %s",
                          strerror(errno));
    const Logbook *log = job->log;
    const int32_t limit_ms = job->trial->timeout_ms;
    while (process_wait(child, 1)) {
        const bool in_plugin = log->heartbeat.running || *log->loading.file;
        process_watch(child,
                      2 * (log->heartbeat.beats + log->reached + log->loading.digest) + in_plugin,
                      in_plugin ? limit_ms : GREATER(limit_ms, HOST_PATIENCE_MS));
    }
    return true;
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
    Job job = {.trial = trial, .log = log};
    Process child = {0};
    const bool started = build_store_open(&job.store, &report) && run_child(&child, &job, &report);
    make_safe(log);
    if (!log->finished) {
        log->trouble = started ? FAULT : NO_PROCESS;
        snprintf(log->detail, sizeof log->detail, "%s",
                 started ? child.ending.text : report_text(&report));
        logbook_note_site(log, log->heartbeat.running);
    }
    process_free(&child);
    build_store_close(&job.store);
    report_free(&report);
    return log->trouble;
}
