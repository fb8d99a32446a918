/* Which folder holds a game's autosaves. A file in each says whose it is, since two games may have
 * one name, and one game may be moved. */
#include "os/file.h"
#include "save/autosave.h"

static const char owner_file[] = "owner.txt";

/* The path comes last, since it alone may hold a new line. */
static const char *owner_text(const AutosaveOwner *owner, Arena *arena) {
    return arena_format(arena, "%s\n%s\n%s\n", owner->id, owner->title, owner->game_file);
}

/* False if the folder has none. */
static bool read_owner(const char *folder, AutosaveOwner *owner, Arena *arena) {
    const Text text = file_contents(arena, path_join(arena, folder, owner_file), NULL);
    char *id = arena_slice(arena, text.items, text.count ? text.count - 1 : 0);
    char *title = strchr(id, '\n');
    char *game_file = title ? strchr(title + 1, '\n') : NULL;
    if (!game_file)
        return false;
    *title++ = *game_file++ = '\0';
    *owner = (AutosaveOwner){id, title, game_file};
    return true;
}

/* How sure it is that a folder is a game's, from weakest to strongest. */
typedef enum Claim {
    NO_CLAIM,
    UNOWNED,     /* it has the game's name, and no file that says whose it is */
    NOTHING_YET, /* it is this game's, but empty, so one that has saves comes first */
    MOVED,       /* a game of this title was at a place where there is none now */
    MOVED_WITH_NAME,
    SAME_PLACE,
    SAME_ID
} Claim;

static Claim claim_to(const char *folder, const AutosaveOwner *game, const char *name,
                      Arena *arena) {
    AutosaveOwner owner;
    if (!read_owner(folder, &owner, arena))
        return same(path_name(folder), name) && folder_exists(folder) ? UNOWNED : NO_CLAIM;
    if (*owner.id && *game->id)
        return same(owner.id, game->id) ? SAME_ID : NO_CLAIM;
    bool has_saves = folder_list(arena, folder, ".save").count;
    if (same(path_real(arena, owner.game_file), game->game_file))
        return has_saves ? SAME_PLACE : NOTHING_YET;
    if (*owner.id || !has_saves || file_exists(owner.game_file) ||
        !same(owner.title, game->title) ||
        !same(path_name(owner.game_file), path_name(game->game_file)))
        return NO_CLAIM;
    return same(path_name(path_folder(arena, owner.game_file)), name) ? MOVED_WITH_NAME : MOVED;
}

/* Null if it cannot be made. It is never hidden, or it would not be found again. */
static const char *new_folder(const char *saves, const char *name, Arena *arena) {
    const char *stem = arena_format(arena, "%s/%s%s", saves, *name == '.' ? "_" : "", name);
    const char *folder = stem;
    for (int number = 2; !folder_create(folder, true); number++) {
        if (!path_is_taken(folder))
            return NULL;
        folder = arena_format(arena, "%s-%d", stem, number);
    }
    folder_sync(saves);
    return folder;
}

const char *autosave_folder(const AutosaveOwner *game, const char *name, Arena *arena) {
    const char *data = path_xdg(arena, "XDG_DATA_HOME", ".local/share");
    const char *saves = data ? path_join(arena, data, "saves") : NULL;
    if (!saves || !folder_make(saves))
        return NULL;
    const Words folders = folder_list(arena, saves, "");
    const char *best = NULL;
    Claim strongest = NO_CLAIM;
    EACH (folder, folders) {
        Claim claim = claim_to(*folder, game, name, arena);
        best = claim > strongest ? *folder : best;
        strongest = GREATER(claim, strongest);
    }
    if (!best && !(best = new_folder(saves, name, arena)))
        return NULL;
    AutosaveOwner recorded;
    const char *text = owner_text(game, arena);
    if (!read_owner(best, &recorded, arena) || !same(owner_text(&recorded, arena), text))
        file_put(path_join(arena, best, owner_file), text, strlen(text), PUT_REPLACING);
    return best;
}
