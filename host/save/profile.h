/* A player's profile: an SQLite file with the best that the parts of `[game] profile` have ever
 * been. Writing only improves a value, so neither the order of two games' writes nor an old save
 * can take anything away, and what a game no longer declares stays in the file. */
#ifndef HOST_SAVE_PROFILE_H
#define HOST_SAVE_PROFILE_H

#include "match/state.h"

typedef bool (*ProfileUse)(const char *path, Engine *engine, Report *report);

/* Improves the game's parts by the file, if there is one. */
bool profile_read(const char *path, Engine *engine, Report *report);
/* Improves the file by the game's parts, in one transaction that is on the disk on return. */
bool profile_write(const char *path, Engine *engine, Report *report);

#endif
