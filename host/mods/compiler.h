/* Running the C compiler on a mod, in the background. It is $CC, or cc, with $CFLAGS; or for the
 * web, emcc. */
#ifndef HOST_MODS_COMPILER_H
#define HOST_MODS_COMPILER_H

#include "mods/find/mod_folder.h"
#include "os/build_store.h"
#include "os/process.h"

typedef struct Compilation {
    const Mod *mod;
    Words content;  /* files under the mod's folder, to embed */
    Words includes; /* folders */
    const char *output;
    bool for_web; /* as a WebAssembly side module */
} Compilation;

/* Zeroed is idle. */
typedef struct Compiler {
    Process process;
    double started;
    Arena arena;
    const char *output, *draft, *log;
    bool for_web;
} Compiler;

bool compiler_start(Compiler *compiler, const Store *store, const Compilation *job, Report *report);
/* Whether it has ended. One that takes minutes is ended here. */
bool compiler_done(Compiler *compiler, bool wait);
/* Once it is done: gives what it printed, and if it succeeded replaces the output in one step. */
bool compiler_finish(Compiler *compiler, Text *said, Report *report);
/* Ends it, if it runs, and leaves the output alone. */
void compiler_stop(Compiler *compiler);
/* All of the above in one call, which waits. False with no report if the compiler refused it. */
bool compile_mod(const Store *store, const Compilation *job, Text *said, Report *report);
/* Compiles one of a game's plugins into the store's folder, and returns its path there. A report
 * has what the compiler said, if it failed. */
const char *compile_into_store(const Store *store, const Mod *mod, bool for_web, Arena *arena,
                               Report *report);
/* Does so for each in a game's `plugins` folder whose build is missing or older than its source.
 * Returns how many those were. */
size_t compile_stale_plugins(const Store *store, const char *folder, Arena *arena, Report *report);

#endif
