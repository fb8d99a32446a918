/* Unpredictable bytes, for secrets and seeds. A game's dice never come from here. */
#ifndef HOST_OS_RANDOM_H
#define HOST_OS_RANDOM_H

#include "base/report.h"

/* At most 256 bytes. */
bool random_bytes(void *bytes, size_t size, Report *report);

#endif
