/* Remarks on the names of objects that content seems to have misspelt. A map or play may give any
 * name, so none of them is an error. */
#ifndef HOST_OPEN_GAME_OBJECT_NAMES_H
#define HOST_OPEN_GAME_OBJECT_NAMES_H

#include "world/catalog.h"

/* `seen` has the names that objects had in play. Before any play it is null, and only what shows
 * on the screen is judged: texts, commands and `follow`. */
void object_names_check(const Catalog *catalog, const Words *seen, Report *remarks);

#endif
