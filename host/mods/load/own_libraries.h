/* The shared libraries that a plugin brings with it. They are appended to the plugin's bytes, so
 * that the whole is one version: to be compared, swapped, banned and fallen back on. */
#ifndef HOST_MODS_LOAD_OWN_LIBRARIES_H
#define HOST_MODS_LOAD_OWN_LIBRARIES_H

#include "base/report.h"
#include "mods/load/elf_reader.h"

enum { MOST_OWN_LIBRARIES = 64 };

/* Appends what the plugin at `path`, and each library in turn, needs and has at hand: where its run
 * path leads from $ORIGIN, beside it, or in a `lib` folder there. `places` gets each path that was
 * tried, in the arena. False if a library is still being written at `deadline`. */
bool own_libraries_append(Text *bytes, const char *path, double deadline, Arena *arena,
                          Words *places, Report *report);
/* What was appended, each under the name by which it is needed. They point into the bytes. */
EmbeddedFiles own_libraries_in(const Text *bytes, Arena *arena);
/* Whether the bytes are a shared object with nothing of a plugin about it. */
bool is_plain_library(const Text *bytes);

#endif
