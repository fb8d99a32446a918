/* Preloaded, it fails the allocations numbered STARVE_FROM to STARVE_TO, counted from 1 over a
 * program and all that it forks. Into STARVE_LOG it writes who made each, as a struct Entry. */
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* glibc's own allocator, under the names that it keeps for this. */
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

enum { OWN_FRAMES = 2, CALLERS = 4 };

typedef struct Entry {
    uint64_t number;
    void *callers[CALLERS];
} Entry;

static _Atomic uint64_t *made;
static uint64_t from, to;
static int log_file = -1;

static uint64_t setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtoull(value, NULL, 10) : 0;
}

__attribute__((constructor)) static void begin(void) {
    void *frame;
    backtrace(&frame, 1); /* which allocates the first time */
    from = setting("STARVE_FROM");
    to = setting("STARVE_TO");
    const char *log = getenv("STARVE_LOG");
    if (log)
        log_file = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    made = mmap(NULL, sizeof *made, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

__attribute__((noinline)) static bool fails(void) {
    if (!made)
        return false;
    Entry entry = {.number = ++*made};
    if (log_file >= 0) {
        void *frames[OWN_FRAMES + CALLERS] = {0};
        backtrace(frames, OWN_FRAMES + CALLERS);
        for (int i = 0; i < CALLERS; i++)
            entry.callers[i] = frames[OWN_FRAMES + i];
        if (write(log_file, &entry, sizeof entry) != sizeof entry)
            abort();
    }
    if (entry.number < from || entry.number > to)
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) { return fails() ? NULL : real_malloc(size); }

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void *calloc(size_t count, size_t size) { return fails() ? NULL : real_calloc(count, size); }

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void *realloc(void *block, size_t size) { return fails() ? NULL : real_realloc(block, size); }

void *aligned_alloc(size_t alignment, size_t size) {
    return fails() ? NULL : real_memalign(alignment, size);
}
