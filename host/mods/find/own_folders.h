/* The folders that come with the program, wherever that was built, installed or unpacked. */
#ifndef HOST_MODS_FIND_OWN_FOLDERS_H
#define HOST_MODS_FIND_OWN_FOLDERS_H

#include "base/text.h"

typedef enum OwnFolder {
    OWN_DATA,
    OWN_GAMES,
    OWN_PLUGINS,
    OWN_WEB, /* the engine in WebAssembly, if that has been built */
    OWN_TEMPLATES,
    OWN_HEADERS,
    OWN_PLUGIN_HEADERS
} OwnFolder;

const char *own_folder(Arena *arena, OwnFolder which);
Words header_folders(Arena *arena); /* that a plugin is compiled with */

#endif
