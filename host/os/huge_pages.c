#include "os/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

void prefer_huge_pages(void *array, size_t size) {
    const size_t lead = (uintptr_t)array % (size_t)getpagesize();
    if (size >= HUGE_PAGE)
        madvise((char *)array - lead, lead + size, MADV_HUGEPAGE);
}
