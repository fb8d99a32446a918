#include "os/random.h"

#include <sys/random.h>

bool random_bytes(void *bytes, size_t size, Report *report) {
    return getentropy(bytes, size) == 0 ||
           report_add(report, (Origin){"turnwise", 0}, "the system gives no random numbers: %s",
                      strerror(errno));
}
