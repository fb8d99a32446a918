/* Which objects may stand unseen on a cell in sight. A hiding part makes one so: a visibility's
 * `hides`, or a part whose mask hides objects. The answers come from the game's files and never
 * from the world, since a seat must not learn whether there is such an object now. */
#ifndef HOST_VISIBILITY_HIDING_PARTS_H
#define HOST_VISIBILITY_HIDING_PARTS_H

#include "world/kind.h"

typedef struct Hiders {
    VEC(const Kind *) kinds; /* that have a hiding part */
    /* A plugin, a script or the map names a hiding part, and so may give it to an object of any
     * kind. The plugin that made it a hiding part does not count. */
    bool any_kind;
} Hiders;

/* The map's texts may be null. The caller frees `kinds`. */
Hiders hiders_find(const Catalog *catalog, const char *map_text, const char *map_files);

#endif
