#include "mods/load/probe.h"

#include <stdio.h>

void probe_entering(Probe *probe, const Build *build) {
    if (!probe)
        return;
    snprintf(probe->file, sizeof probe->file, "%s", build ? build->file : "");
    probe->digest = build ? build->digest : 0;
}

typedef struct Job {
    ProbeWork work;
    void *data;
    Probe *probe;
} Job;

static void do_job(void *data, Text *answer) {
    (void)answer;
    const Job *job = data;
    job->work(job->probe, job->data);
    job->probe->finished = true;
}

void probe_start(ProbeChild *child, ProbeWork work, void *data) {
    probe_cancel(child);
    child->probe = shared_memory_new(sizeof *child->probe);
    if (!process_call(&child->process, PROCESS_SILENT, do_job, &(Job){work, data, child->probe}))
        child->error = errno;
}

bool probe_is_running(ProbeChild *child, int32_t limit_ms) {
    if (process_has_ended(&child->process))
        return false;
    process_watch(&child->process, 0, limit_ms);
    return true;
}

bool probe_finish(ProbeChild *child, ProbeWork work, void *data, int32_t limit_ms, Report *report) {
    if (!process_finish_call(&child->process, PROCESS_SILENT, do_job,
                             &(Job){work, data, child->probe}, limit_ms))
        child->error = errno;
    const Probe *probe = child->probe;
    const bool finished = probe->finished;
    if (child->error)
        report_add(report, NO_ORIGIN, "cannot start a process to try the plugins in: %s",
                   strerror(child->error));
    else if (!finished)
        report_add(report, (Origin){*probe->file ? probe->file : NULL, 0},
                   "it ended in %s while loading; mend its constructors and tw_setup",
                   child->process.ending.text);
    probe_cancel(child);
    return finished;
}

void probe_cancel(ProbeChild *child) {
    process_free(&child->process);
    shared_memory_free(child->probe, sizeof *child->probe);
    *child = (ProbeChild){0};
}
