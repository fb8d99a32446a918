/* Unpredictable bytes, for secrets and seeds. A game's dice never come from here. */
#ifndef HOST_OS_RANDOM_H
#define HOST_OS_RANDOM_H

#include "base/report.h"

#include <errno.h>
#include <sys/random.h>

/* At most 256 bytes. */
static inline bool random_bytes(void *bytes, size_t size, Report *report) {
    return getentropy(bytes, size) == 0 ||
           report_add(report, (Origin){"turnwise", 0}, "the system gives no random numbers: %s",
                      strerror(errno));
}

#endif
