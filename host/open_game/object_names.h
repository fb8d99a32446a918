/* Notices of the names of objects that content seems to have misspelt. */
#ifndef HOST_OPEN_GAME_OBJECT_NAMES_H
#define HOST_OPEN_GAME_OBJECT_NAMES_H

#include "content/content.h"

/* A map or a command may give an object any name, so these are remarks and not errors. */
void object_names_check(const Catalog *catalog, Report *remarks);

#endif
