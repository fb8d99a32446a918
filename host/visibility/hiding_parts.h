/* Which objects may stand unseen on a cell in sight. A hiding part makes one so: a visibility's
 * `hides`, or a part whose mask hides objects. The answers come from the game's files and never
 * from the world, since a seat must not learn whether there is such an object now. */
#ifndef HOST_VISIBILITY_HIDING_PARTS_H
#define HOST_VISIBILITY_HIDING_PARTS_H

#include "world/kind.h"

bool kind_has_hiding_part(const Catalog *catalog, const Kind *kind);
/* Whether a plugin, a script or the map names a hiding part, and so may give it to an object of any
 * kind. The plugin that made it a hiding part does not count. The map's texts may be null. */
bool any_object_may_hide(const Catalog *catalog, const char *map_text, const char *map_files);

#endif
