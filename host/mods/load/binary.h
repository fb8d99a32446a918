/* What a Build needs that depends on the format of compiled code: binary.c has it for ELF, and
 * web/binary.c for WebAssembly. */
#ifndef HOST_MODS_LOAD_BINARY_H
#define HOST_MODS_LOAD_BINARY_H

#include "mods/load/build.h"

/* Gives the build what is embedded in the bytes. Returns what is wrong with them, or null. */
const char *binary_read(Build *build, const Text *bytes, Words *manifests);
/* Makes the private copies that it is to be loaded from. */
bool binary_copy(Build *build, const Store *store, const Text *bytes, Report *report);
/* Sets its `handle`. */
bool binary_load(Build *build, Report *report);
/* Undoes the first two. */
void binary_free(Build *build);

#endif
