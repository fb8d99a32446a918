/* One build of a plugin: checked, read, and loaded from a copy that nobody will overwrite. */
#ifndef HOST_MODS_BUILD_H
#define HOST_MODS_BUILD_H

#include "mods/build_store.h"
#include "mods/elf_file.h"
#include "mods/manifest.h"

#include <turnwise/types.h>

typedef struct Build {
    Arena arena;
    const char *file; /* where it was found */
    uint64_t digest;
    Manifest manifest;
    Words content;            /* embedded INI texts */
    const char *content_file; /* what an error calls them */
    EmbeddedFiles files;

    bool proven; /* its code has run in a command that finished */
    const char *copy;
    int memory_file; /* stands in for the copy where the store forbids running code; else -1 */
    void *handle;
    struct Probe *watcher; /* is told while its destructors run; may be null */
    void (*setup)(tw_ctx *tw);
} Build;

typedef VEC(Build *) Builds;

/* Runs none of its code. Returns null if the bytes are no plugin for this host. */
Build *build_read(const Store *store, const char *file, const Text *bytes, Report *report);
/* Loads it, unless it is loaded, which runs its constructors. */
bool build_load(Build *build, Report *report);
void build_free(Build *build);

/* load_order.c. Sorts for set-up: each after those that it builds on, and otherwise by name. */
bool builds_order(Builds *builds, Report *report);
Build *builds_find(const Builds *builds, const char *name);

#endif
