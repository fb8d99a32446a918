/* Reading a file only once its writer has finished with it, so that half of one is never taken for
 * the whole. A file is unfinished while any program has it open for writing. One that is empty, or
 * of which the system will not say (another user's, or one on a network), is also unfinished for a
 * moment after each change. */
#ifndef HOST_OS_FINISHED_FILE_H
#define HOST_OS_FINISHED_FILE_H

#include "os/file.h"

enum {
    WRITER_PATIENCE_MS = 5000, /* how long to wait for a file that is needed now */
    WRITER_RECHECK_MS = 250    /* how soon to try again for one that is not */
};

/* Does as file_read, unless the file is unfinished: then it adds nothing to `bytes` or `report`,
 * and returns false. It waits for the writer until clock_ms() reaches `deadline`. */
bool file_read_if_finished(const char *path, double deadline, Text *bytes, Report *report);
/* Reports that the file is still being written, and returns false. */
static inline bool report_unfinished(Report *report, const char *path) {
    return report_add(report, (Origin){path, 0},
                      "is still being written; let the program that has it open finish");
}
/* As file_read_text, but waits for a writer. `beats`, if not null, counts up meanwhile, so that
 * a watchdog does not take the wait for a hang. */
bool file_await_text(const char *path, Text *text, volatile uint64_t *beats, Report *report);

#endif
