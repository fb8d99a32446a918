/* Asking the system to back a large array with huge pages. It may decline. */
#ifndef HOST_OS_HUGE_PAGES_H
#define HOST_OS_HUGE_PAGES_H

#include <stddef.h>

void prefer_huge_pages(void *array, size_t size);

#endif
