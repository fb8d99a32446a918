/* One build of a plugin: checked, read, and loaded from a copy that nobody will overwrite. */
#ifndef HOST_MODS_LOAD_BUILD_H
#define HOST_MODS_LOAD_BUILD_H

#include "base/names.h"
#include "mods/load/elf_reader.h"
#include "mods/load/manifest.h"
#include "os/build_store.h"
#include "os/loader.h"

#include <turnwise/types.h>

typedef struct LoadedCopy {
    LibraryFile file;
    const char *name; /* of a library, as it is needed */
} LoadedCopy;

typedef struct Build {
    Arena arena;
    const char *file; /* where it was found */
    uint64_t digest;
    Manifest manifest;
    Words content;            /* embedded INI texts */
    const char *content_file; /* what an error calls them */
    EmbeddedFiles files;
    VEC(SectionHeader) statics; /* the sections that hold its variables */

    bool proven;            /* its code has run in a command that finished */
    VEC(LoadedCopy) copies; /* the plugin's, and then one for each library of its own */
    bool exact;             /* the first has the bytes that were read, with no edit */
    void *handle;
    struct Probe *probe; /* is told while its destructors run; may be null */
    void (*setup)(tw_ctx *tw);
} Build;

typedef VEC(Build *) Builds;

/* Runs none of its code. Returns null if the bytes, to which its own libraries may have been
 * appended, are no plugin for this host. */
Build *build_read(const Store *store, const char *file, const Text *bytes, Report *report);
/* Loads it, unless it is loaded, which runs its constructors. */
bool build_load(Build *build, Report *report);
/* Of a loaded build, as names_mark does. */
void build_mark_statics(const Build *build, Names *names);
void build_free(Build *build);

Build *builds_find(const Builds *builds, const char *name);

#endif
