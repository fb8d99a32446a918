/* What a match runs on, as a save notes it, so that opening one can say what has changed since. */
#ifndef HOST_OPEN_GAME_SAVE_MANIFEST_H
#define HOST_OPEN_GAME_SAVE_MANIFEST_H

#include "open_game/game.h"

SaveManifest save_manifest_of(const OpenGame *game, Arena *arena);
/* Leaves a notice for each plugin, file and --set that is not as the save had it. */
void save_manifest_compare(OpenGame *game, const SaveManifest *saved);
/* Of a save that is not open. */
bool save_manifest_read(const char *path, Arena *arena, SaveManifest *manifest, Report *report);
const char *save_manifest_game(const SaveManifest *manifest); /* or null */
/* Whether a save is this game's: by their ids if both have one, and else by their names. */
bool save_manifest_check_game(const MatchOptions *options, const SaveManifest *saved,
                              Report *report);

#endif
