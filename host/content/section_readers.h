/* The readers of the host's own INI sections. For this layer only. */
#ifndef HOST_CONTENT_SECTION_READERS_H
#define HOST_CONTENT_SECTION_READERS_H

#include "content/content.h"

/* game_sections.c */
void game_declare(Catalog *catalog, const Section *section);
void game_read(Catalog *catalog, const Section *section);
void level_read(Catalog *catalog, const Section *section);
void view_read(Catalog *catalog, const Section *section);

/* key_bindings.c */
void keys_read(Catalog *catalog, const Section *section);

/* type_sections.c */
void part_section_declare(Catalog *catalog, const Section *section);
void interface_section_declare(Catalog *catalog, const Section *section);
void event_section_declare(Catalog *catalog, const Section *section);
void phase_section_declare(Catalog *catalog, const Section *section);
void message_section_declare(Catalog *catalog, const Section *section);
void side_declare(Catalog *catalog, const Section *section);
void side_check(Catalog *catalog, const Section *section);

/* tuning_sections.c */
void ability_section_declare(Catalog *catalog, const Section *section);
void processor_read(Catalog *catalog, const Section *section);
void behaviour_tune(Catalog *catalog, const Section *section);
void panel_tune(Catalog *catalog, const Section *section);
void text_read(Catalog *catalog, const Section *section);

/* kind_sections.c */
void kind_declare(Catalog *catalog, const Section *section);
void kind_read(Catalog *catalog, const Section *section);
void terrain_declare(Catalog *catalog, const Section *section);
void terrain_read(Catalog *catalog, const Section *section);
/* The game's kind, with a level's `part.field` entries over it. */
Kind *kind_for_level(Catalog *catalog, const Section *level);
void kinds_check_carrying(Catalog *catalog);
/* A section with the entries of all that it extends before its own. Lists them nearest first. */
Section section_inherit(Catalog *catalog, tw_space space, const Section *section,
                        NameList *lineage);

/* visual_sections.c */
void visual_declare(Catalog *catalog, const Section *section);
void visual_read(Catalog *catalog, const Section *section);

/* visual_reactions.c. The section has all that the visual inherits. */
void reactions_read(Catalog *catalog, Visual *visual, const Section *section);

/* theme_section.c */
void theme_read(Catalog *catalog, const Section *section);

/* art_sections.c */
/* The file that the entry at `catalog->origin` names: from its INI file's folder, or in a plugin's
 * INI one that the plugin embeds. Zeroed after an error. */
Asset asset_named(Catalog *catalog, const char *name);
void sheet_declare(Catalog *catalog, const Section *section);
void sound_declare(Catalog *catalog, const Section *section);
void music_declare(Catalog *catalog, const Section *section);

#endif
