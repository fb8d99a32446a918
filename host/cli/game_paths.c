/* From the command line to a match's options: where the game, the plugins and the user's file are.
 */
#include "base/ini_syntax.h"
#include "cli/cli.h"
#include "os/file.h"

const char *own_folder(Arena *arena, OwnFolder which) {
    /* From the program's folder: where it was built, and where it is installed. */
    static const char *const places[][2] = {
        [OWN_GAMES] = {"games", TURNWISE_TO_DATA "/games"},
        [OWN_PLUGINS] = {"plugins", TURNWISE_TO_PLUGINS},
        [OWN_TEMPLATES] = {"templates", TURNWISE_TO_DATA "/templates"},
        [OWN_HEADERS] = {"include", TURNWISE_TO_HEADERS},
        [OWN_PLUGIN_HEADERS] = {"public_headers", TURNWISE_TO_HEADERS "/turnwise/plugins"}};
    const char *home = path_folder(arena, path_real(arena, "/proc/self/exe"));
    bool installed = !file_exists(path_join(arena, home, "games/dungeon/game.ini"));
    return path_real(arena, path_join(arena, home, places[which][installed]));
}

Words header_folders(Arena *arena) {
    Words folders = {0};
    VEC_PUSH_IN(arena, folders, own_folder(arena, OWN_HEADERS));
    VEC_PUSH_IN(arena, folders, own_folder(arena, OWN_PLUGIN_HEADERS));
    return folders;
}

/* Null if there is none, or if --mods names it too. */
static const char *user_mods(Options *options, const char *game, const Words *real_folders) {
    Arena *arena = &options->arena;
    const char *data = options->no_user ? NULL : path_xdg(arena, "XDG_DATA_HOME", ".local/share");
    const char *folder = data ? arena_format(arena, "%s/mods/%s", data, game) : NULL;
    /* A player is to find it there. */
    if (folder && same(options->subcommand, "play"))
        folder_make(folder);
    return folder && !words_have(real_folders, path_real(arena, folder)) ? folder : NULL;
}

static const char *bundled_game(Arena *arena, const char *game) {
    const char *file = arena_format(arena, "%s/%s/game.ini", own_folder(arena, OWN_GAMES), game);
    return is_identifier(game) && file_exists(file) ? file : NULL;
}

static bool report_no_game(Arena *arena, const char *game, const char *cure, Report *report) {
    Nearest nearest = {.wrong = game};
    const char *all = "";
    Words folders = folder_list(arena, own_folder(arena, OWN_GAMES), "");
    EACH (folder, folders) {
        if (!bundled_game(arena, path_name(*folder)))
            continue;
        nearest_offer(&nearest, path_name(*folder));
        all = arena_format(arena, "%s%s%s", all, *all ? ", " : "", path_name(*folder));
    }
    return report_add(
        report, (Origin){"turnwise", 0}, "there is no game '%s'; %s", game,
        nearest_hint(&nearest, arena, arena_format(arena, "%s, or one of: %s", cure, all)));
}

const char *game_own_setting(Arena *arena, const char *game_file, const char *key) {
    Arena scratch = {0};
    Text bytes = {0};
    Report ignored = {0}; /* loading the game tells of them */
    const char *value = NULL;
    file_read(game_file, &bytes, &ignored);
    const IniBlocks blocks =
        ini_read(&scratch, text_string(&bytes), bytes.count, game_file, &ignored);
    EACH (block, blocks)
        if (block->header.count == 1 && same(block->header.items[0], "game"))
            EACH (entry, block->entries)
                value = same(entry->key, key) && *entry->value ? entry->value : value;
    value = arena_string(arena, value);
    VEC_FREE(bytes);
    report_free(&ignored);
    arena_free(&scratch);
    return value;
}

static bool fill(Options *options, const char *file, MatchOptions *match, Report *report) {
    Arena *arena = &options->arena;
    const char *name = path_name(path_real(arena, path_folder(arena, file)));
    const char *settings = options->no_user ? NULL : path_xdg(arena, "XDG_CONFIG_HOME", ".config");
    Words folders = {0};
    Words real_folders = {0};
    EACH (folder, options->mods) {
        if (!folder_exists(*folder))
            return report_add(report, (Origin){*folder, 0},
                              "there is no such folder; --mods takes a folder of plugins");
        if (!words_have(&real_folders, path_real(arena, *folder)))
            VEC_PUSH_IN(arena, folders, *folder);
        VEC_PUSH_IN(arena, real_folders, path_real(arena, *folder));
    }
    *match = (MatchOptions){
        .game = name,
        .game_id = game_own_setting(arena, file, "id"),
        .reloader = {.game_file = file,
                     .bundled_plugins = own_folder(arena, OWN_PLUGINS),
                     .user_file = settings ? arena_format(arena, "%s/%s.ini", settings, name) : "",
                     .user_mods = user_mods(options, name, &real_folders),
                     .mod_folders = folders,
                     .bots = seating_bots(&options->seating, arena),
                     .dev = options->dev,
                     .includes = header_folders(arena),
                     .overrides = options->overrides,
                     .probe_ms = options->unsupervised ? 0 : options->timeout_ms},
        .map = options->map,
        .level = (int32_t)GREATER(options->level, 1),
        .seed = options->seed,
        .save = options->save,
        .access = SAVE_OR_NEW,
    };
    return true;
}

bool match_options(Options *options, const char *game, MatchOptions *match, Report *report) {
    Arena *arena = &options->arena;
    const char *inside = path_join(arena, game, "game.ini");
    const char *file = ends_with(game, ".ini") && file_exists(game) ? game
                       : *game && file_exists(inside)               ? inside
                                                                    : bundled_game(arena, game);
    return file ? fill(options, file, match, report)
                : report_no_game(arena, game, "give a folder with a game.ini", report);
}

bool match_options_bundled(Options *options, const char *game, MatchOptions *match,
                           Report *report) {
    const char *file = bundled_game(&options->arena, game);
    return file ? fill(options, file, match, report)
                : report_no_game(&options->arena, game, "give its folder with --game", report);
}

int with_match(Options *options, const char *game,
               int (*body)(Options *options, Session *session)) {
    Report report = {0};
    MatchOptions wanted;
    Store store;
    if (!match_options(options, game, &wanted, &report) || !build_store_open(&store, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    OpenGame opened;
    Session session = {
        .game = &opened, .match = &opened.match, .out = output_claim(), .json = options->json};
    game_init(&opened, &wanted, &store);
    int status = game_open(&opened, &report) ? body(options, &session) : -1;
    print_notices(&session.match->notices);
    game_close(&opened);
    build_store_close(&store);
    return output_close(session.out, status < 0 ? fail_with(&report, EXIT_UNUSABLE) : status);
}
