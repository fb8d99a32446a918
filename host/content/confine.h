/* Keeping the paths that a mod's content or a save names inside their own folders. */
#ifndef HOST_CONTENT_CONFINE_H
#define HOST_CONTENT_CONFINE_H

#include "content/content.h"

/* The folder of the mod that a line is in; null for the game's, the user's and --set. */
const char *mod_folder_at(const Catalog *catalog, Origin origin);
/* Whether the line at `catalog->origin` may name this path. If not, that is reported. */
bool confine_path(Catalog *catalog, const char *name, const char *path);
/* The key `map`, from the game's folder; a mod's may be in its own. Null if there is none. */
const char *section_map(Catalog *catalog, const Section *section);

/* Whether a map may name this tileset or image. A mod's map may name only those in its folder. */
bool map_may_name(const Catalog *catalog, const char *map, const char *path);
/* Whether a map may show an image. The map's path may come from an untrusted save, so unless the
 * player has `given` that path, the image must be in the folder of the game, a mod or the `save`.
 * `given` and `save` may be null. */
bool map_may_show(const Catalog *catalog, const char *map, const char *image, const char *given,
                  const char *save);

/* Whether a command would write to a file that it names, however it is quoted or nested. */
bool command_names_file(const char *command);

#endif
