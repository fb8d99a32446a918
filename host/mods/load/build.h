/* One build of a plugin: checked, read, and loaded from a copy that nobody will overwrite.
 * script.h has the builds of scripts. */
#ifndef HOST_MODS_LOAD_BUILD_H
#define HOST_MODS_LOAD_BUILD_H

#include "base/names.h"
#include "mods/load/elf_reader.h"
#include "mods/load/manifest.h"
#include "os/build_store.h"
#include "os/loader.h"

#include <turnwise/loader.h>

typedef struct LoadedCopy {
    LibraryFile file;
    const char *name; /* of a library, as it is needed */
} LoadedCopy;

typedef struct Script {
    const char *loader_name;
    VEC(tw_source) sources;
    Words files; /* where each source was found */
    bool states_version;
    /* For the catalog that is being built: */
    struct Build *loader;
    struct Probe *probe;
} Script;

typedef struct Build {
    Arena arena;
    const char *file; /* where it was found */
    uint64_t digest;
    Manifest manifest;
    Words content;            /* embedded INI texts */
    const char *content_file; /* what an error calls them */
    EmbeddedFiles files;
    Script *script;             /* null for a native plugin */
    VEC(SectionHeader) statics; /* the sections that hold its variables */

    bool proven;            /* its code has run in a command that finished */
    VEC(LoadedCopy) copies; /* the plugin's, and then one for each library of its own */
    bool exact;             /* the first has the bytes that were read, with no edit */
    void *module;           /* in place of those, on the web: what was compiled from the bytes */
    void *handle;
    struct Probe *probe; /* is told while its destructors run; may be null */
    void (*setup)(tw_ctx *tw);
    void (*setup_ids)(tw_ctx *tw); /* null unless it was built with turnwise/id.h */
    void *(*load_script)(tw_ctx *tw, const tw_script *script); /* these two are a loader's */
    void (*free_script)(void *state);
    size_t holds;
} Build;

typedef VEC(Build *) Builds;

/* Runs none of its code. Returns null if the bytes, to which its own libraries may have been
 * appended, are no plugin for this host. */
Build *build_read(const Store *store, const char *file, const Text *bytes, Report *report);
/* Loads a native one, unless it is loaded, which runs its constructors. */
bool build_load(Build *build, Report *report);
/* Of a loaded build, as names_mark does. */
void build_mark_statics(const Build *build, Names *names);
/* Returns the build, which now takes one more build_free to free. */
Build *build_hold(Build *build);
void build_free(Build *build);
/* What follows the name of one of its files at the start of a text, or null if none is there. */
const char *build_after_file(const Build *build, const char *text);

Build *builds_find(const Builds *builds, const char *name);

#endif
