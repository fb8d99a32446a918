/* Starting a plugin or a game as a copy of a folder of templates. */
#ifndef HOST_MODS_TEMPLATE_H
#define HOST_MODS_TEMPLATE_H

#include "base/report.h"

/* Copies the templates of a sort, "plugin" or "game", into ./NAME/, with the name in place of each
 * @NAME@ in their text and NAME in their file names. It writes all or none, and replaces nothing.
 */
bool template_copy(Arena *arena, const char *sort, const char *name, Report *report);
const char *template_fill(Arena *arena, const char *text, const char *mark, const char *name);

#endif
