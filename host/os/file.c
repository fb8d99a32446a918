/* Reading files, and making and asking about folders and files. */
#include "os/file.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 * 1024 * 1024 };

bool file_read(const char *path, Text *bytes, Report *report) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : 1;
    struct stat status;
    off_t size = fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    if (size && size <= LARGEST_FILE) {
        VEC_RESERVE(*bytes, bytes->count + (size_t)size + 1);
        text_add(bytes, "");
    }
    while (got > 0 && size <= LARGEST_FILE && bytes->count <= LARGEST_FILE) {
        char block[65536];
        got = read(fd, block, sizeof block);
        text_bytes(bytes, block, got > 0 ? (size_t)got : 0);
    }
    int cause = errno;
    if (fd >= 0)
        close(fd);
    if (got < 0)
        return report_add(report, (Origin){path, 0}, "cannot be read: %s; check the path",
                          strerror(cause));
    return got == 0 ||
           report_add(report, (Origin){path, 0}, "is over the limit of 256 MiB; split it");
}

bool file_read_text(const char *path, Text *text, Report *report) {
    Text bytes = {0};
    bool ok = file_read(path, &bytes, report) &&
              text_decode(text, bytes.items, bytes.count, path, report);
    VEC_FREE(bytes);
    return ok;
}

int64_t file_read_at(const char *path, int64_t offset, void *bytes, size_t size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t count = fd < 0 ? -1 : pread(fd, bytes, size, offset);
    if (fd >= 0)
        close(fd);
    return count;
}

bool file_read_start(const char *path, void *bytes, size_t size) {
    return file_exists(path) && file_read_at(path, 0, bytes, size) == (int64_t)size;
}

bool folder_make(const char *path) {
    char *own = mem_string(path);
    for (char *slash = own; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(own, 0700);
    }
    free(own);
    return mkdir(path, 0700) == 0 || folder_exists(path);
}

bool folder_create(const char *path, bool is_private) {
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

void file_remove(const char *path) { unlink(path); }

bool path_is_taken(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

bool file_written_at(const char *path, int64_t *seconds) {
    struct stat status = {0};
    const bool found = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    *seconds = status.st_mtime;
    return found;
}

uint64_t file_version(const char *path) {
    struct stat now;
    if (stat(path, &now) != 0 || !S_ISREG(now.st_mode) || !now.st_size)
        return 0;
    const int64_t facts[] = {now.st_size, (int64_t)now.st_ino, now.st_mtim.tv_sec,
                             now.st_mtim.tv_nsec};
    return hash_bytes(facts, sizeof facts) | 1;
}

bool file_is_locked(const char *path) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool locked = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return locked;
}

int file_overwrite(const char *path, const char *text) {
    FILE *file = UNLESS_EXHAUSTED(fopen(path, "w"));
    const bool written = file && fputs(text, file) >= 0;
    return file && fclose(file) == 0 && written ? 0 : errno;
}

int file_check_writable(Arena *arena, const char *path) {
    const char *folder = path_join(arena, path_folder(arena, path), ".");
    return folder_exists(path) ? EISDIR
           : access(file_exists(path) ? path : folder, W_OK) ? errno
                                                             : 0;
}

bool file_exists(const char *path) { return file_written_at(path, &(int64_t){0}); }

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words folder_list(Arena *arena, const char *folder, const char *suffix) {
    Words paths = {0};
    DIR *dir = UNLESS_EXHAUSTED(opendir(folder));
    if (!dir)
        return paths;
    for (const struct dirent *entry; (entry = readdir(dir));)
        if (entry->d_name[0] != '.' && ends_with(entry->d_name, suffix))
            VEC_PUSH_IN(arena, paths, path_join(arena, folder, entry->d_name));
    closedir(dir);
    VEC_SORT(paths, by_bytes);
    return paths;
}
