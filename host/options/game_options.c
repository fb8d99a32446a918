/* From the command line to a match's options, with the user's own mods and settings. */
#include "abi/host_abi.h"
#include "mods/find/find_game.h"
#include "mods/find/native_setting.h"
#include "mods/find/own_folders.h"
#include "open_game/overrides.h"
#include "options/options.h"
#include "os/environment.h"
#include "os/file.h"

/* Null if there is none, or if --mods names it too. */
static const char *user_mods(Options *options, const char *game, const Words *real_folders) {
    Arena *arena = &options->arena;
    const char *data = options->no_user ? NULL : path_xdg(arena, "XDG_DATA_HOME", ".local/share");
    const char *folder = data ? arena_format(arena, "%s/mods/%s", data, game) : NULL;
    /* Made empty, so that a player can find where mods go. */
    if (folder && same(options->subcommand, "play"))
        folder_make(folder);
    return folder && !words_have(real_folders, path_real(arena, folder)) ? folder : NULL;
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
    bool refuses_native;
    if (!native_setting_read(arena, name, &options->overrides, &refuses_native, report))
        return false;
    PlayerSettings *chosen = ARENA_NEW(arena, PlayerSettings);
    chosen->arena = arena;
    chosen->path = settings ? arena_format(arena, "%s/settings/%s.ini", settings, name) : NULL;
    *match = (MatchOptions){
        .game = name,
        .game_id = file_setting(arena, file, "game", "id"),
        .reloader = {.abi = &host_abi,
                     .game_file = file,
                     .bundled_plugins = own_folder(arena, OWN_PLUGINS),
                     .user_file = settings ? arena_format(arena, "%s/%s.ini", settings, name) : "",
                     .user_mods = user_mods(options, name, &real_folders),
                     .mod_folders = folders,
                     .bots = seating_bots(&options->seating, arena),
                     .dev = options->dev,
                     .refuses_native = refuses_native,
                     .includes = header_folders(arena),
                     .overrides = options->overrides,
                     .debug_off = exported_name() &&
                                  !overrides_value(arena, &options->overrides, "game.debug"),
                     .probe_ms = options->unsupervised ? 0 : options->timeout_ms},
        .map = options->map,
        .language = options->language,
        .settings = chosen,
        .level = (int32_t)GREATER(options->level, 1),
        .seed = options->seed,
        .save = options->save,
        .access = SAVE_OR_NEW,
    };
    return true;
}

bool match_options(Options *options, const char *game, MatchOptions *match, Report *report) {
    const char *file = find_game(&options->arena, game, false, report);
    return file && fill(options, file, match, report);
}

bool match_options_bundled(Options *options, const char *name, MatchOptions *match,
                           Report *report) {
    const char *file =
        find_game(&options->arena, options->game ? options->game : name, !options->game, report);
    return file && fill(options, file, match, report);
}

int with_match(Options *options, int (*body)(Options *options, Session *session), Report *report) {
    MatchOptions wanted;
    if (!match_options(options, options->arguments.items[0], &wanted, report) ||
        !build_store_open(&options->store, report))
        return EXIT_UNUSABLE;
    OpenGame opened;
    Session session = {
        .game = &opened, .match = &opened.match, .out = output_claim(), .json = options->json};
    game_init(&opened, &wanted, &options->store);
    int status = game_open(&opened, report) ? body(options, &session) : EXIT_UNUSABLE;
    print_notices(&session.match->notices);
    game_close(&opened);
    return output_close(session.out, status);
}
