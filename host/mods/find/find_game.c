#include "mods/find/find_game.h"

#include "base/ini_syntax.h"
#include "mods/find/own_folders.h"
#include "os/file.h"

const char *bundled_game(Arena *arena, const char *name) {
    const char *file = arena_format(arena, "%s/%s/game.ini", own_folder(arena, OWN_GAMES), name);
    return is_identifier(name) && file_exists(file) ? file : NULL;
}

Words bundled_games(Arena *arena) {
    const Words folders = folder_list(arena, own_folder(arena, OWN_GAMES), "");
    Words names = {0};
    EACH (folder, folders)
        if (bundled_game(arena, path_name(*folder)))
            VEC_PUSH_IN(arena, names, path_name(*folder));
    return names;
}

const char *find_game(Arena *arena, const char *game, bool only_bundled, Report *report) {
    const char *given =
        ends_with(game, ".ini") && file_exists(game) ? game : path_join(arena, game, "game.ini");
    const char *file =
        !only_bundled && *game && file_exists(given) ? given : bundled_game(arena, game);
    if (file)
        return file;
    Nearest nearest = {.wrong = game};
    const Words names = bundled_games(arena);
    EACH (name, names)
        nearest_offer(&nearest, *name);
    const char *cure =
        arena_format(arena, "give %s, or one of: %s",
                     only_bundled ? "its folder with --game" : "a folder with a game.ini",
                     words_joined(arena, &names));
    report_add(report, (Origin){"turnwise", 0}, "there is no game '%s'; %s", game,
               nearest_hint(&nearest, arena, cure));
    return NULL;
}

const char *file_setting(Arena *arena, const char *file, const char *section, const char *key) {
    const char *value = NULL;
    const Text bytes = file_contents(arena, file, NULL); /* loading tells of any error */
    const IniBlocks blocks = ini_read(arena, text_string(&bytes), bytes.count, file, NULL);
    EACH (block, blocks)
        if (block->header.count == 1 && same(block->header.items[0], section))
            EACH (entry, block->entries)
                value = same(entry->key, key) && *entry->value ? entry->value : value;
    return value;
}
