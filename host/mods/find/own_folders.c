#include "mods/find/own_folders.h"

#include "os/environment.h"
#include "os/file.h"

const char *own_folder(Arena *arena, OwnFolder which) {
    /* From the program's folder: where it was built or exported, and where it is installed. */
    static const char *const places[][2] = {
        [OWN_DATA] = {".", TURNWISE_TO_DATA},
        [OWN_GAMES] = {"games", TURNWISE_TO_DATA "/games"},
        [OWN_PLUGINS] = {"plugins", TURNWISE_TO_PLUGINS},
        [OWN_WEB] = {"web", TURNWISE_TO_DATA "/web"},
        [OWN_TEMPLATES] = {"templates", TURNWISE_TO_DATA "/templates"},
        [OWN_HEADERS] = {"include", TURNWISE_TO_HEADERS},
        [OWN_PLUGIN_HEADERS] = {"public_headers", TURNWISE_TO_HEADERS "/turnwise/plugins"}};
    const char *home = path_folder(arena, path_real(arena, PROGRAM_LINK));
    bool installed =
        !exported_name() && !file_exists(path_join(arena, home, "games/dungeon/game.ini"));
    return path_real(arena, path_join(arena, home, places[which][installed]));
}

Words header_folders(Arena *arena) {
    Words folders = {0};
    VEC_PUSH_IN(arena, folders, own_folder(arena, OWN_HEADERS));
    VEC_PUSH_IN(arena, folders, own_folder(arena, OWN_PLUGIN_HEADERS));
    return folders;
}
