/* The `visibility` table, through which plugins say what a seat sees; and reading a seat view's
 * fog. */
#ifndef HOST_VISIBILITY_VISIBILITY_H
#define HOST_VISIBILITY_VISIBILITY_H

#include "turn/vision.h"

extern const tw_visibility_1 visibility_table;

/* Once every part is declared: resolves the parts that visibilities, secrets and masks name. */
void visibility_link(Catalog *catalog);
/* Those that are declared, and those that have been lost. */
NameList visibilities_of_match(const Catalog *catalog, Arena *arena);

/* The seat whose view a world is, or a picture of; 0 for the true world. */
tw_name world_viewer(const World *world);
/* For drawing fog. In the true world every cell is in sight. */
tw_fog world_fog(const World *world, tw_cell cell);

#endif
