/* A private folder for one run: the copies from which plugins are loaded, and whatever must outlive
 * a crash of the host. It is removed at the end, or else by the next run. */
#ifndef HOST_OS_BUILD_STORE_H
#define HOST_OS_BUILD_STORE_H

#include "base/report.h"

typedef struct Store {
    char *folder;
    int lock; /* held while any process of the run lives */
} Store;

bool build_store_open(Store *store, Report *report);
void build_store_close(Store *store);
/* The path in the store of "<key in hex>.<suffix>". */
const char *build_store_path(const Store *store, Arena *arena, uint64_t key, const char *suffix);

#endif
