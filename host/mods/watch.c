#include "mods/watch.h"

#include "base/clock.h"
#include "base/text.h"

#include <poll.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

/* A writer that has closed its file is most likely done; one that has not may be thinking. */
enum { AFTER_CLOSE_MS = 15, AFTER_WRITE_MS = 900, LONGEST_WAIT_MS = 1000, POLLING_MS = 300 };

void watch_open(Watch *watch) { *watch = (Watch){.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)}; }

void watch_close(Watch *watch) {
    if (watch->fd >= 0)
        close(watch->fd);
    watch->fd = -1;
}

void watch_folder(Watch *watch, const char *folder) {
    const uint32_t events = IN_CLOSE_WRITE | IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE |
                            IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF;
    if (watch->fd < 0 || inotify_add_watch(watch->fd, folder, events) < 0)
        watch_remind(watch, POLLING_MS);
}

void watch_remind(Watch *watch, double milliseconds) {
    double due = clock_ms() + milliseconds;
    if (watch->due == 0 || due < watch->due)
        watch->due = due;
}

static bool matters(const Watch *watch, const struct inotify_event *event) {
    return !event->len || event->mask & IN_ISDIR || ends_with(event->name, ".so") ||
           ends_with(event->name, ".ini") ||
           (watch->code && (ends_with(event->name, ".c") || ends_with(event->name, ".h")));
}

static void drain(Watch *watch) {
    alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size; watch->fd >= 0 && (size = read(watch->fd, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            if (matters(watch, event)) {
                watch->due =
                    clock_ms() + (event->mask & IN_MODIFY ? AFTER_WRITE_MS : AFTER_CLOSE_MS);
                watch->stirring = true;
            }
            at += sizeof *event + event->len;
        }
    }
}

bool watch_due(Watch *watch, bool wait) {
    drain(watch);
    if (wait && watch->stirring) {
        for (double give_up = clock_ms() + LONGEST_WAIT_MS;
             watch_timeout(watch) > 0 && clock_ms() < give_up;) {
            poll(&(struct pollfd){watch->fd, POLLIN, 0}, 1, watch_timeout(watch));
            drain(watch);
        }
    }
    if (watch_timeout(watch) != 0)
        return false;
    watch->due = 0;
    watch->stirring = false;
    return true;
}

int watch_timeout(const Watch *watch) {
    if (watch->due == 0)
        return -1;
    double left = watch->due - clock_ms();
    return left > 0 ? (int)left + 1 : 0;
}
