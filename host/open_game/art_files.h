/* The files of a game's art. Loading reads none of them, so it misses none. */
#ifndef HOST_OPEN_GAME_ART_FILES_H
#define HOST_OPEN_GAME_ART_FILES_H

#include "content/content.h"

/* The paths of its sheets, sounds, music and fonts. Reports each that is not there. */
Words art_files(const Catalog *catalog, Arena *arena, Report *report);

#endif
