/* The saves that `play` keeps for each game when it is given none. Each match has a file of its
 * own, named by its sort and a rising number, so that starting one replaces none. */
#ifndef HOST_SAVE_AUTOSAVE_H
#define HOST_SAVE_AUTOSAVE_H

#include "save/save.h"

enum { KEPT_AUTOSAVES = 10 }; /* of each of the first two sorts, besides the one just started */

typedef enum AutosaveSort {
    AUTOSAVE_MATCH,
    AUTOSAVE_TRIAL,    /* of a map, a level, a seed or a --set; "Continue" never opens one */
    AUTOSAVE_OF_1_0,   /* GAME.save, which any game of that name may have written */
    AUTOSAVE_UNMANAGED /* any other save, such as a slot; like the last, it is only ever played in a
                          copy */
} AutosaveSort;

typedef enum AutosaveState {
    AUTOSAVE_PLAYED,
    AUTOSAVE_UNPLAYED,
    AUTOSAVE_UNREADABLE,
    AUTOSAVE_OPEN_HERE,
    AUTOSAVE_OPEN_ELSEWHERE
} AutosaveState;

typedef struct Autosave {
    const char *path;
    AutosaveSort sort;
    AutosaveState state;
    int64_t number; /* 0 for the last two sorts */
    int64_t commands;
    int64_t written; /* in seconds since 1970 */
} Autosave;

typedef VEC(Autosave) AutosaveList;

/* What tells one game from another of the same name. */
typedef struct AutosaveOwner {
    const char *id; /* "" if the game has none */
    const char *title, *game_file;
} AutosaveOwner;

/* autosave_folder.c. Finds or makes a game's folder. Null if there can be none. */
const char *autosave_folder(const AutosaveOwner *game, const char *name, Arena *arena);

/* autosave_list.c: the files in a game's folder. */

/* `open` is this host's save, or null. Deletes those in which nothing was done. */
AutosaveList autosaves_in(const char *folder, const Save *open, Arena *arena);
/* The same with the game's saves of 1.0, newest first. */
AutosaveList autosaves_list(const char *folder, const char *game, const Save *open, Arena *arena);
const char *autosave_next_path(const char *folder, AutosaveSort sort, Arena *arena);
/* Those to delete when a new one of a sort starts, oldest last. The one that is open here is never
 * among them, but counts towards the limit if `open_is_played`. */
AutosaveList autosaves_surplus(const AutosaveList *all, AutosaveSort sort, bool open_is_played,
                               Arena *arena);
/* Deletes it and returns true, unless it turns out that it cannot be opened. */
bool autosave_discard(const Autosave *autosave, Arena *arena);
/* One that is marked as having failed to open is never surplus. */
void autosave_mark_unopened(const char *path, bool unopened, Arena *arena);
Autosave autosave_by_its_name(const char *path, Arena *arena); /* its path, sort and number */
/* Where the picture of a NAME.save is, if it has one. */
const char *autosave_picture(const char *path, Arena *arena);
/* Such as "2026-03-01 18:04, 42 moves". */
const char *autosave_detail(const Autosave *autosave, Arena *arena);

#endif
