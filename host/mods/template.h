/* Starting a plugin or a game as a copy of a folder of templates. */
#ifndef HOST_MODS_TEMPLATE_H
#define HOST_MODS_TEMPLATE_H

#include "base/report.h"

/* Copies a folder of templates into ./NAME/. In their text, @NAME@ stands for the name and @DATA@
 * for the program's data folder; in their file names, NAME for the name and DOT for a '.'. It
 * writes all or none, and replaces nothing. */
bool template_copy(Arena *arena, const char *sort, const char *name, Report *report);
const char *template_fill(Arena *arena, const char *text, const char *mark, const char *name);

#endif
