/* Merging INI layers into sections: definitions, patches, `with` and --set. */
#ifndef HOST_CONTENT_CONFIG_H
#define HOST_CONTENT_CONFIG_H

#include "content/section.h"

/* Adds a layer's blocks to the sections that they define or patch. False if that passes a limit. */
bool config_add(Catalog *catalog, const IniBlocks *blocks, Tier tier);
/* Reports the patches that found nothing to patch, and gives each single type its section. */
void config_finish(Catalog *catalog);
/* Turns "SECTION.KEY=VALUE" into a patch. With no catalog, no section takes a name. */
bool config_override(Arena *arena, const Catalog *catalog, const char *text, IniBlocks *blocks,
                     Report *report);
/* Whether `with = NAME` at a place is met by a mod's INI files. A mod does not count for
 * itself, so a file may be named after the plugin that it tunes. */
bool mod_counts_for(const ModLayers *layers, const char *name, Origin origin);
bool is_manifest_section(const IniBlock *block); /* [mod] */
bool is_game_section(const IniBlock *block);     /* [game] or [patch game] */

#endif
