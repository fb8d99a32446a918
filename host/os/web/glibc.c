/* Defines what Emscripten's C library lacks, and a watch on files that sees nothing: in a worker
 * they change only when the page adds a mod, and it then asks for a reload. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

void *reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    return realloc(block, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
}

/* For qsort's callback alone, which is given nothing of the caller's. */
static struct {
    int (*compare)(const void *, const void *, void *);
    void *data;
} sorting;

static int compare_with_data(const void *a, const void *b) {
    return sorting.compare(a, b, sorting.data);
}

void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *data) {
    sorting.compare = compare;
    sorting.data = data;
    qsort(items, count, size, compare_with_data);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    if (!(flags & RENAME_NOREPLACE) || faccessat(to_folder, to, F_OK, 0) != 0)
        return renameat(from_folder, from, to_folder, to);
    errno = EEXIST;
    return -1;
}

int inotify_init1(int flags) { return (void)flags, -1; }

int inotify_add_watch(int fd, const char *path, uint32_t events) {
    return (void)fd, (void)path, (void)events, 0;
}
