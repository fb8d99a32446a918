/* Writing a file whole or not at all. */
#include "os/file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char draft_suffix[] = ".part";

void file_sweep_drafts(const char *path) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words drafts = folder_list(&arena, path_folder(&arena, path), draft_suffix);
    EACH (draft, drafts) {
        const char *name = path_name(*draft);
        char *stem = arena_slice(&arena, name, strlen(name) - strlen(draft_suffix));
        char *dot = strrchr(stem, '.');
        int64_t pid;
        if (!dot || !parse_integer(dot + 1, &pid) || pid < 1 || pid > INT32_MAX)
            continue;
        *dot = '\0';
        if ((same(stem, path_name(path)) || ends_with(stem, ".save")) &&
            (pid == getpid() || (kill((pid_t)pid, 0) != 0 && errno == ESRCH)))
            unlink(*draft);
    }
}

void folder_sync(const char *path) {
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return;
    fsync(fd);
    close(fd);
}

static bool write_all(int fd, const char *bytes, size_t size) {
    while (size) {
        ssize_t put = write(fd, bytes, size);
        if (put < 0 && errno != EINTR)
            return false;
        bytes += GREATER(put, 0);
        size -= (size_t)GREATER(put, 0);
    }
    return true;
}

bool file_create(const char *path, const void *bytes, size_t size, Report *report) {
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return report_add(report, (Origin){path, 0}, "cannot be made: %s", strerror(errno));
    const bool written = write_all(fd, bytes, size);
    if (close(fd) == 0 && written)
        return true;
    report_add(report, (Origin){path, 0}, "cannot be written: %s", strerror(errno));
    unlink(path);
    return false;
}

/* The draft gets its name only when it is whole, so that a kill while it is written leaves nothing.
 * FAT, NFS and a web page have no nameless files, and with no /proc one cannot be named. */
static bool write_draft(const char *draft, const char *path, const void *bytes, size_t size,
                        PutMode put_mode, Arena *arena) {
    struct stat old;
    bool replaces = put_mode == PUT_REPLACING && stat(path, &old) == 0;
    const mode_t mode = replaces ? old.st_mode & 0777 : put_mode == PUT_PRIVATE ? 0600 : 0666;
    bool named = !folder_exists("/proc/self/fd");
    int fd = named ? -1 : open(path_folder(arena, path), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    named |= fd < 0 && (errno == EOPNOTSUPP || errno == EISDIR);
    if (named)
        fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return false;
    if (replaces)
        fchmod(fd, mode); /* whatever the umask */
    bool ok = write_all(fd, bytes, size) && fsync(fd) == 0 &&
              (named || linkat(AT_FDCWD, arena_format(arena, "/proc/self/fd/%d", fd), AT_FDCWD,
                               draft, AT_SYMLINK_FOLLOW) == 0);
    int cause = errno;
    close(fd);
    errno = cause;
    return ok;
}

bool file_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool file_link(const char *path, const char *second) { return link(path, second) == 0; }

bool file_rename_new(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    /* NFS refuses the flag, though only once the kernel has found the name to be free. */
    return errno == EINVAL && rename(from, to) == 0;
}

int file_put(const char *path, const void *bytes, size_t size, PutMode put_mode) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *target = path_followed(&arena, path);
    const char *draft = arena_format(&arena, "%s.%d%s", target, getpid(), draft_suffix);
    file_sweep_drafts(target);
    bool ok = write_draft(draft, target, bytes, size, put_mode, &arena) &&
              (put_mode == PUT_NEW ? file_rename_new(draft, target) : rename(draft, target) == 0);
    int cause = ok ? 0 : errno;
    if (ok)
        folder_sync(path_folder(&arena, target));
    else
        unlink(draft);
    return cause;
}

int file_append_private(const char *path, const void *bytes, size_t size) {
    int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT ? file_put(path, bytes, size, PUT_PRIVATE) : errno;
    int cause = write_all(fd, bytes, size) && fsync(fd) == 0 ? 0 : errno;
    close(fd);
    return cause;
}
