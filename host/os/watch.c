#include "os/watch.h"

#include "os/clock.h"
#include "os/file.h"

#include <limits.h>
#include <poll.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

/* A writer that has closed its file is most likely done; one that has not may write more. */
enum { AFTER_CLOSE_MS = 15, AFTER_WRITE_MS = 900, LONGEST_WAIT_MS = 1000, POLLING_MS = 300 };
enum { MOST_LINKS = 40 }; /* on the way along one path, as the kernel has it */

enum {
    NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVE,
    WRITE_EVENTS = IN_CLOSE_WRITE | IN_MODIFY | IN_ATTRIB
};

void watch_open(Watch *watch, const char *const *suffixes) {
    *watch = (Watch){.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC), .suffixes = suffixes};
}

void watch_close(Watch *watch) {
    if (watch->fd >= 0)
        close(watch->fd);
    watch->fd = -1;
    watch_forget(watch);
}

void watch_forget(Watch *watch) {
    arena_free(&watch->arena);
    watch->unfinished = false;
    memset(&watch->names, 0, sizeof watch->names);
    memset(&watch->followed, 0, sizeof watch->followed);
}

static void add_name(Watch *watch, const char *folder, const char *name, uint32_t events) {
    const int number = inotify_add_watch(watch->fd, folder, events | IN_MASK_ADD);
    if (number >= 0)
        VEC_PUSH_IN(&watch->arena, watch->names, (WatchedName){number, name});
    else if (errno != EACCES || events & WRITE_EVENTS) /* one on the way need not be readable */
        watch_remind(watch, POLLING_MS);
}

/* Goes along a path from a folder, and watches for each name on the way. Returns where it leads,
 * with no links, or null if nothing is there. */
static const char *follow(Watch *watch, const char *from, const char *path, uint32_t last_events,
                          int *links) {
    Arena *arena = &watch->arena;
    char *rest = NULL;
    const char *name = strtok_r(arena_string(arena, path), "/", &rest);
    const char *at = *path == '/' ? "/" : from;
    for (const char *below; at && name; name = below) {
        below = strtok_r(NULL, "/", &rest);
        const uint32_t events = below ? NAME_EVENTS : last_events;
        const char *next = path_join(arena, at, name);
        char target[PATH_MAX];
        add_name(watch, at, name, events);
        const ssize_t length = readlink(next, target, sizeof target);
        if (length < 0)
            at = errno == EINVAL ? next : NULL;
        else if (++*links > MOST_LINKS)
            at = NULL;
        else
            at = follow(watch, at, arena_slice(arena, target, (size_t)length), events, links);
    }
    return at;
}

static const char *follow_folder(Watch *watch, const char *path) {
    EACH (known, watch->followed)
        if (same(known->path, path))
            return known->real;
    const char *real = follow(watch, ".", path, NAME_EVENTS, &(int){0});
    real = real && folder_exists(real) ? real : NULL;
    VEC_PUSH_IN(&watch->arena, watch->followed,
                (FollowedFolder){arena_string(&watch->arena, path), real});
    return real;
}

void watch_file(Watch *watch, const char *path) {
    const char *folder = follow_folder(watch, path_folder(&watch->arena, path));
    const char *real =
        folder ? follow(watch, folder, path_name(path), NAME_EVENTS | WRITE_EVENTS, &(int){0})
               : NULL;
    /* A write through another hard link is told to that link's folder, and to the file itself. */
    if (real && file_exists(real) && file_status(real).links > 1)
        add_name(watch, real, "", WRITE_EVENTS);
}

void watch_folder(Watch *watch, const char *path) {
    const char *real = follow_folder(watch, path);
    if (real)
        add_name(watch, real, NULL, NAME_EVENTS | WRITE_EVENTS);
}

bool watch_is_for(const Watch *watch, const char *name) {
    for (const char *const *suffix = watch->suffixes; *suffix; suffix++)
        if (ends_with(name, *suffix))
            return true;
    return false;
}

void watch_remind(Watch *watch, double milliseconds) {
    double due = clock_ms() + milliseconds;
    if (watch->due == 0 || due < watch->due)
        watch->due = due;
}

static bool matters(const Watch *watch, const struct inotify_event *event) {
    const char *name = event->len ? event->name : "";
    /* Only its name is told of a link that comes or goes, and it may be one to a mod's folder. */
    const bool may_be_folder =
        event->mask & IN_ISDIR || (event->mask & NAME_EVENTS && *name != '.');
    EACH (each, watch->names)
        if (each->folder == event->wd &&
            (each->name ? same(each->name, name) : may_be_folder || watch_is_for(watch, name)))
            return true;
    return event->mask & (IN_Q_OVERFLOW | IN_UNMOUNT);
}

static void drain(Watch *watch) {
    alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size; watch->fd >= 0 && (size = read(watch->fd, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            if (matters(watch, event)) {
                watch->due =
                    clock_ms() + (event->mask & IN_MODIFY ? AFTER_WRITE_MS : AFTER_CLOSE_MS);
                watch->written = true;
            }
            at += sizeof *event + event->len;
        }
    }
}

bool watch_due(Watch *watch, bool wait) {
    drain(watch);
    if (wait && watch->written) {
        for (double give_up = clock_ms() + LONGEST_WAIT_MS;
             watch_timeout(watch) > 0 && clock_ms() < give_up;) {
            poll(&(struct pollfd){watch->fd, POLLIN, 0}, 1, watch_timeout(watch));
            drain(watch);
        }
    }
    if (watch_timeout(watch) != 0 && !(wait && watch->unfinished))
        return false;
    watch->due = 0;
    watch->written = false;
    return true;
}

int watch_timeout(const Watch *watch) {
    if (watch->due == 0)
        return -1;
    double left = watch->due - clock_ms();
    return left > 0 ? (int)left + 1 : 0;
}
