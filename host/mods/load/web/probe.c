/* A worker has no child to try plugins in, so `probe_ms` is 0 there, and a plugin that fails as it
 * loads is found by the page. */
#include "mods/load/probe.h"

#include "os/web/page.h"

#include <stdio.h>

void probe_entering(Probe *probe, const Build *build) {
    if (!probe)
        return;
    snprintf(probe->file, sizeof probe->file, "%s", build ? build->file : "");
    probe->digest = build ? build->digest : 0;
    page_send_note();
}

bool probe_is_running(ProbeChild *child, int32_t limit_ms) {
    (void)child, (void)limit_ms;
    return false;
}

void probe_cancel(ProbeChild *child) { (void)child; }
