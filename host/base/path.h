/* Joining and splitting paths as strings. Nothing here asks the file system. */
#ifndef HOST_BASE_PATH_H
#define HOST_BASE_PATH_H

#include "base/memory.h"

const char *path_join(Arena *arena, const char *folder, const char *name); /* unless absolute */
const char *path_folder(Arena *arena, const char *path);                   /* "." for none */
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path); /* its name, up to the last '.' */

#endif
