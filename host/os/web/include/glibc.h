/* What the host uses of glibc and Linux that Emscripten lacks. Every file is compiled with it. */
#ifndef HOST_OS_WEB_GLIBC_H
#define HOST_OS_WEB_GLIBC_H

#include <stddef.h>

#define eaccess access
#define RENAME_NOREPLACE 1

void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *data);
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);

#endif
