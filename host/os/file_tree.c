/* Making, walking, locking and deleting whole folders. */
#include "os/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool folder_make_public(const char *path, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *above = path_folder(&arena, path);
    if (folder_exists(path))
        return true;
    if (!path_is_taken(above) && !same(above, path) && !folder_make_public(above, report))
        return false;
    return folder_create(path, false) || (errno == EEXIST && folder_exists(path)) ||
           report_add(report, (Origin){path, 0}, "cannot be made: %s", strerror(errno));
}

Words folder_walk(Arena *arena, const char *folder, bool (*enters)(const char *path)) {
    const Words entries = folder_list_all(arena, folder);
    Words names = {0};
    EACH (entry, entries) {
        if (file_exists(*entry)) {
            VEC_PUSH_IN(arena, names, path_name(*entry));
        } else if (!path_is_link(*entry) && (!enters || enters(*entry))) {
            const Words inner = folder_walk(arena, *entry, enters);
            EACH (name, inner)
                words_format(arena, &names, "%s/%s", path_name(*entry), *name);
        }
    }
    return names;
}

void tree_remove(const char *path) {
    if (file_remove(path) || path_is_link(path))
        return;
    CLEANUP(arena_free) Arena arena = {0};
    const Words entries = folder_list_all(&arena, path);
    EACH (entry, entries)
        tree_remove(*entry);
    folder_remove(path);
}

int folder_try_lock(const char *folder) {
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    const int cause = errno;
    close(lock);
    errno = cause;
    return -1;
}

int folder_lock(const char *path) {
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        flock(fd, LOCK_EX);
    return fd;
}

void folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}
