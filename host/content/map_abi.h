/* Map formats: their share of the `content` table, and having them load a map. */
#ifndef HOST_CONTENT_MAP_ABI_H
#define HOST_CONTENT_MAP_ABI_H

#include "turn/engine.h"

/* Within a transaction: has the first map format that knows the text load it. `*files` is null, or
 * a string on the heap that holds the other files that the map was made of when it was last
 * loaded. Those are not read again; any other that the format asks for is added, if the map is
 * `on_disk`: one from a save may not make the host read files. */
tw_status map_read(Engine *engine, const char *path, const char *text, char **files, bool on_disk,
                   int32_t number);

void map_declare_format(tw_ctx *tw, const tw_map_format_desc *given);
void map_at_line(tw_ctx *tw, int32_t line);
const char *map_file(tw_ctx *tw, const char *path);
tw_field map_parse_field(tw_ctx *tw, const char *name, const char *text, tw_value *value);

#endif
