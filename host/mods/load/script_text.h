/* A script as one run of bytes, so that it and its modules are one version: to be compared,
 * swapped, banned and fallen back on. The bytes are strings, each ended by a zero: the script's
 * INI, and then the name and the text of each source, the script's own first. */
#ifndef HOST_MODS_LOAD_SCRIPT_TEXT_H
#define HOST_MODS_LOAD_SCRIPT_TEXT_H

#include "mods/load/manifest.h"

enum { MOST_SOURCES = 256, LARGEST_SCRIPT_MB = 4, DEEPEST_MODULE = 8 };

typedef struct ScriptReading {
    const char *path;
    bool has_modules; /* its folder is its own */
    IniMarks marks;
    double deadline; /* until when, by clock_ms, to wait for a writer */
    Arena *arena;
    Words *places; /* gets each module and each folder that was looked in, in the arena */
} ScriptReading;

/* Appends a script and its modules. False if one of them is still being written. */
bool script_text_read(const ScriptReading *reading, Text *bytes, Report *report);
/* Appends the lines that are between the marks, with an empty line for each other one before them,
 * so that they keep their numbers. */
bool script_text_ini(const char *text, IniMarks marks, const char *file, Text *ini, Report *report);

#endif
