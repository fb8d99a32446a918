/* Loading shared libraries, from files that this process writes for the purpose. */
#ifndef HOST_OS_LOADER_H
#define HOST_OS_LOADER_H

#include "base/report.h"

#if defined(__wasm__)
#define PLUGIN_SUFFIX ".wasm"
#else
#define PLUGIN_SUFFIX ".so"
#endif

typedef struct LibraryFile {
    const char *path;
    int memory_file; /* stands in for a file in a folder that forbids running code; else -1 */
} LibraryFile;

/* Chooses where a library is to be written: at `path` in `folder` if code may run from there. */
LibraryFile library_file_place(Arena *arena, const char *folder, const char *path);
bool library_file_write(const LibraryFile *file, const Text *bytes, Report *report);
void library_file_remove(const LibraryFile *file);

/* Runs its constructors. Null on failure, with the loader's words in `error`. */
void *library_open(const LibraryFile *file, const char **error);
void library_close(void *library);
void *library_symbol(void *library, const char *name); /* null if it has none */
/* Where an address in its file is in memory. */
uint8_t *library_address(void *library, uint64_t address);

#endif
