/* Asking what a path leads to, and following a file that is in use. */
#include "base/hash.h"
#include "os/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static uint64_t nanoseconds(struct timespec t) {
    return (uint64_t)t.tv_sec * 1000000000U + (uint64_t)t.tv_nsec;
}

static FileStatus status_from(const struct stat *s) {
    return (FileStatus){true,
                        S_ISREG(s->st_mode),
                        S_ISDIR(s->st_mode),
                        s->st_dev,
                        s->st_ino,
                        s->st_nlink,
                        s->st_size,
                        s->st_mtime,
                        .written_ns = nanoseconds(s->st_mtim),
                        .changed_ns = nanoseconds(s->st_ctim),
                        .recent = time(NULL) - s->st_ctime <= 2};
}

FileStatus file_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status_from(&status) : (FileStatus){0};
}

bool file_exists(const char *path) { return file_status(path).is_regular; }

bool folder_exists(const char *path) { return file_status(path).is_folder; }

bool file_require(const char *path, Origin named_at, Report *report) {
    return file_exists(path) ||
           report_add(report, named_at, "there is no file %s; put it there, or mend the path",
                      path);
}

uint64_t file_version(const char *path) {
    const FileStatus now = file_status(path);
    return now.is_regular && now.size ? hash_pair((uint64_t)now.size, now.inode, now.written_ns) | 1
                                      : 0;
}

bool is_same_file(FileStatus a, FileStatus b) {
    return a.exists && b.exists && a.device == b.device && a.inode == b.inode;
}

int file_check_writable_with_folder(const char *path) {
    CLEANUP(arena_free) Arena arena = {0};
    bool writable = eaccess(path_folder(&arena, path_followed(&arena, path)), W_OK | X_OK) == 0 &&
                    (eaccess(path, W_OK) == 0 || errno == ENOENT);
    return writable ? 0 : errno;
}

/* O_PATH, since closing any other sort of descriptor of a file drops the process's lock on it. */
bool tracked_file_open(TrackedFile *file, const char *path) {
    file->fd = open(path, O_PATH | O_CLOEXEC);
    file->known = file->fd < 0 ? (FileStatus){0} : tracked_file_status(file);
    return file->known.exists;
}

void tracked_file_close(TrackedFile *file) {
    if (file->known.exists)
        close(file->fd);
}

FileStatus tracked_file_status(const TrackedFile *file) {
    struct stat status;
    return fstat(file->fd, &status) == 0 ? status_from(&status) : file->known;
}

/* NFS and FUSE keep a file that is deleted while open under a hidden name. */
const char *tracked_file_path(const TrackedFile *file, Arena *arena) {
    const char *path = path_real(arena, arena_format(arena, "/proc/self/fd/%d", file->fd));
    bool gone = after_prefix(path, "/proc/self/") || after_prefix(path_name(path), ".nfs") ||
                after_prefix(path_name(path), ".fuse_hidden");
    return !gone && is_same_file(file_status(path), file->known) ? path : NULL;
}
