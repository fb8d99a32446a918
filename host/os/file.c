/* Reading files, and making and listing folders. */
#include "os/file.h"

#include <dirent.h>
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

Text file_contents(Arena *arena, const char *path, Report *report) {
    Text bytes = {0};
    const bool ok = file_read(path, &bytes, report);
    const size_t size = bytes.count;
    char *copy = arena_take_text(arena, &bytes);
    return ok ? (Text){copy, size, 0} : (Text){0};
}

bool file_read_text(const char *path, Text *text, Report *report) {
    CLEANUP(vec_free) Text bytes = {0};
    return file_read(path, &bytes, report) &&
           text_decode(text, bytes.items, bytes.count, path, report);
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

bool file_remove(const char *path) { return unlink(path) == 0; }

bool folder_remove(const char *path) { return rmdir(path) == 0; }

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

Words folder_list_all(Arena *arena, const char *folder) {
    Words paths = {0};
    DIR *dir = UNLESS_EXHAUSTED(opendir(folder));
    if (!dir)
        return paths;
    for (const struct dirent *entry; (entry = readdir(dir));)
        if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
            VEC_PUSH_IN(arena, paths, path_join(arena, folder, entry->d_name));
    closedir(dir);
    VEC_SORT(paths, compare_words);
    return paths;
}

Words folder_list(Arena *arena, const char *folder, const char *suffix) {
    Words paths = folder_list_all(arena, folder);
    VEC_KEEP(path, paths, *path_name(*path) != '.' && ends_with(path_name(*path), suffix));
    return paths;
}
