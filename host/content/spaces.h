/* The spaces of a whole catalog: those of the earlier layers, and then these. */
#ifndef HOST_CONTENT_SPACES_H
#define HOST_CONTENT_SPACES_H

#include "visibility/mask.h"

enum {
    SPACE_SHEET = VISIBILITY_SPACES,
    SPACE_SOUND,
    SPACE_EASING,
    SPACE_PANEL,
    SPACE_COMMAND,
    SPACE_BOT,
    SPACE_MAP_FORMAT,
    SPACE_SECTION,
    SPACE_PLUGIN,
    SPACE_MUSIC,
    SPACE_COUNT
};

#endif
