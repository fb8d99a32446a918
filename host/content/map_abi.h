/* Map formats: the `maps` table, and having them load a map. */
#ifndef HOST_CONTENT_MAP_ABI_H
#define HOST_CONTENT_MAP_ABI_H

#include "turn/engine.h"

/* Within a transaction: has the first map format that knows the text load it. `*files` is null, or
 * a string on the heap that holds the other files that the map was made of when it was last
 * loaded. Those are not read again; any other that the format asks for is added, if the map is
 * `on_disk`: one from a save may not make the host read files. */
tw_status map_read(Engine *engine, const char *path, const char *text, char **files, bool on_disk,
                   int32_t number);

extern const tw_maps_1 maps_table;

#endif
