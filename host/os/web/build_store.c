/* A page has one run, and hands this folder from each of its hosts to the next. */
#include "os/build_store.h"

#include <inttypes.h>

bool build_store_open(Store *store, Report *report) {
    (void)report;
    *store = (Store){.folder = mem_string("/tmp")};
    return true;
}

const char *build_store_path(const Store *store, Arena *arena, uint64_t key, const char *suffix) {
    return arena_format(arena, "%s/%016" PRIx64 ".%s", store->folder, key, suffix);
}
