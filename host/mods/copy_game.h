/* Starting a new game from a copy of a bundled one. */
#ifndef HOST_MODS_COPY_GAME_H
#define HOST_MODS_COPY_GAME_H

#include "base/report.h"

/* Copies the folder of `game_file` to ./NAME/, which must not exist. The copy is titled NAME and
 * has no id, so that it shares no saves with the original. A failure leaves nothing behind. */
bool copy_game(Arena *arena, const char *game_file, const char *name, Report *report);

#endif
