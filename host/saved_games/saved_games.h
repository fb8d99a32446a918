/* The saved games of `play`: continuing the last, starting anew, loading another, and their menu.
 */
#ifndef HOST_SAVED_GAMES_SAVED_GAMES_H
#define HOST_SAVED_GAMES_SAVED_GAMES_H

#include "recovery/supervisor.h"
#include "save/autosave.h"

typedef struct SavedGames {
    Host *host;
    const char *folder;    /* of the autosaves; null with --save, or if there can be none */
    AutosaveSort sort;     /* of a new game, by the command line */
    Arena arena;           /* for the next two */
    AutosaveList loadable; /* in the order of the menu's buttons */
    SaveMenu menu;
} SavedGames;

/* switching.c. Those that return false leave no match open. */

SavedGames saved_games_find(Host *host);
/* Opens the match that "Continue" stands for if `may_continue`, or else a new game. */
bool saved_games_open(SavedGames *games, bool may_continue, Report *report);
/* These two go back to the match that is open, with a notice, if the other cannot be had. */
bool saved_games_start_new(SavedGames *games, Report *report);
bool saved_games_load(SavedGames *games, const Autosave *wanted, Report *report);

static inline bool saved_games_in_autosave(const SavedGames *games) {
    return games->folder && !games->host->shared->scratch;
}

/* Ask before opening any save, since that would drop this host's lock on its own. The player may
 * have renamed that one into a slot. */
static inline bool saved_games_is_open(const SavedGames *games, const Autosave *save) {
    return save_file_is_at(games->host->game.save->file, save->path);
}

/* Where a new game would put a copy of the --save that it replaces. */
const char *saved_games_kept_path(SavedGames *games);

/* slots.c: a slot is any save in the folder that has a name of the player's. The last three are
 * SaveMenu's callbacks. */

enum { LONGEST_SLOT_NAME = 40 }; /* in letters */

bool saved_games_is_slot(const SavedGames *games, const Autosave *save);
const char *slots_unused_name(SavedGames *games);
bool slots_has(void *games, const char *name);
bool slots_write(void *saved_games, const char *name, Report *report);
bool slots_delete(void *saved_games, size_t index, Report *report);

/* menu.c. Fills `loadable` and `menu`. */
void saved_games_make_menu(SavedGames *games);

#endif
