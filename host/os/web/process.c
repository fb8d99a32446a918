/* A worker cannot start a process. */
#include "os/process.h"

bool process_call(Process *process, ProcessMode mode, ProcessWork work, void *data) {
    (void)mode, (void)work, (void)data;
    *process = (Process){0};
    errno = ENOSYS;
    return false;
}

void process_free(Process *process) { (void)process; }
