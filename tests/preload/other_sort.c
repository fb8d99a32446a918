/* Preloaded, it makes qsort put equal items the other way round, as another C library may. */
#include <stdlib.h>

static int compare_plainly(const void *a, const void *b, void *compare) {
    return (*(int (**)(const void *, const void *))compare)(a, b);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    for (size_t i = 0; i < count / 2; i++) {
        char *early = (char *)items + i * size;
        char *late = (char *)items + (count - 1 - i) * size;
        for (size_t at = 0; at < size; at++) {
            char kept = early[at];
            early[at] = late[at];
            late[at] = kept;
        }
    }
    qsort_r(items, count, size, compare_plainly, &compare);
}
