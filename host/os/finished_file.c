#include "os/finished_file.h"

#include "os/clock.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <signal.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

enum { QUIET_MS = 1500, RETRY_MS = 10 };

typedef enum Writers { WRITERS_NONE, WRITERS_SOME, WRITERS_UNKNOWN } Writers;

/* These refuse a lease that their server has not delegated, just as if there were a writer. */
static bool is_on_network(int fd) {
    struct statfs system;
    const uint32_t type = fstatfs(fd, &system) == 0 ? (uint32_t)system.f_type : 0;
    return type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
}

/* A read lease is granted only while nobody has the file open for writing, and a writer that comes
 * later waits until `fd` is closed. That writer raises a signal here, so we ask for SIGURG, which
 * is ignored by default. */
static Writers keep_writers_out(int fd) {
    if (fcntl(fd, F_SETSIG, SIGURG) == 0 && fcntl(fd, F_SETLEASE, F_RDLCK) == 0)
        return WRITERS_NONE;
    return errno == EAGAIN && !is_on_network(fd) ? WRITERS_SOME : WRITERS_UNKNOWN;
}

static bool has_just_changed(FileStatus status) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const int64_t age_ms =
        now.tv_sec * 1000 + now.tv_nsec / 1000000 - (int64_t)(status.changed_ns / 1000000);
    return age_ms > -QUIET_MS && age_ms < QUIET_MS; /* a server's clock may be ahead */
}

static bool is_unchanged(FileStatus now, FileStatus before) {
    return now.exists && now.inode == before.inode && now.size == before.size &&
           now.written_ns == before.written_ns;
}

static bool try_read(const char *path, Text *bytes, Report *report) {
    const int fd = file_exists(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0) { /* a pipe ends when its writer does, and the rest are file_read's to report */
        file_read(path, bytes, report);
        return true;
    }
    const Writers writers = keep_writers_out(fd);
    const size_t start = bytes->count;
    const FileStatus status = tracked_file_status(&(const TrackedFile){.fd = fd});
    /* A linker makes its output empty and closes it before it writes it, as `: >FILE` does. */
    bool finished = writers != WRITERS_SOME &&
                    ((writers == WRITERS_NONE && status.size) || !has_just_changed(status));
    if (finished && file_read(path, bytes, report) && !is_unchanged(file_status(path), status)) {
        text_cut(bytes, start);
        finished = false;
    }
    close(fd);
    return finished;
}

bool file_read_if_finished(const char *path, double deadline, Text *bytes, Report *report) {
    while (!try_read(path, bytes, report)) {
        if (clock_ms() >= deadline)
            return false;
        poll(NULL, 0, RETRY_MS);
    }
    return true;
}

bool file_await_text(const char *path, Text *text, volatile uint64_t *beats, Report *report) {
    const double deadline = clock_ms() + WRITER_PATIENCE_MS;
    const size_t errors = report->count;
    CLEANUP(vec_free) Text bytes = {0};
    bool finished;
    while (!(finished = file_read_if_finished(path, clock_ms() + RETRY_MS, &bytes, report)) &&
           clock_ms() < deadline)
        if (beats)
            ++*beats;
    return finished ? report->count == errors &&
                          text_decode(text, bytes.items, bytes.count, path, report)
                    : report_unfinished(report, path);
}
