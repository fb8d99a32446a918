/* In a worker's memory, no file has another writer. */
#include "os/finished_file.h"

bool file_read_if_finished(const char *path, double deadline, Text *bytes, Report *report) {
    (void)deadline;
    file_read(path, bytes, report);
    return true;
}

bool file_await_text(const char *path, Text *text, volatile uint64_t *beats, Report *report) {
    (void)beats;
    return file_read_text(path, text, report);
}
