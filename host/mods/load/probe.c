#include "mods/load/probe.h"

#include "os/process.h"

#include <stdio.h>

void probe_entering(Probe *probe, const Build *build) {
    if (!probe)
        return;
    snprintf(probe->file, sizeof probe->file, "%s", build ? build->file : "");
    probe->digest = build ? build->digest : 0;
}

typedef struct Job {
    void (*work)(Probe *probe, void *data);
    void *data;
    Probe *probe;
} Job;

static void do_job(void *data, Text *answer) {
    (void)answer;
    const Job *job = data;
    job->work(job->probe, job->data);
    job->probe->finished = true;
}

static bool run_child(Process *child, Job *job, int32_t limit_ms) {
    *job->probe = (Probe){0};
    if (!process_call(child, PROCESS_SILENT, do_job, job))
        return false;
    while (process_wait(child, 1))
        process_watch(child, 0, limit_ms);
    return true;
}

bool probe_run(void (*work)(Probe *probe, void *data), void *data, int32_t limit_ms,
               Report *report) {
    Probe *probe = shared_memory_new(sizeof *probe);
    Job job = {work, data, probe};
    Process child = {0};
    bool started = run_child(&child, &job, limit_ms);
    /* Memory runs out for whoever happens to ask next, so that is a fault only if it recurs. */
    if (child.ending.exhausted)
        started = run_child(&child, &job, limit_ms);
    const bool finished = probe->finished;
    if (!started)
        report_add(report, NO_ORIGIN, "cannot start a process to try the plugins in: %s",
                   strerror(errno));
    else if (!finished)
        report_add(report, (Origin){*probe->file ? probe->file : NULL, 0},
                   "it ended in %s while loading; mend its constructors and tw_setup",
                   child.ending.text);
    process_free(&child);
    shared_memory_free(probe, sizeof *probe);
    return finished;
}
