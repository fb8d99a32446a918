/* Getting ready: reading the mod's manifest, and finding the plugins that it needs. */
#include "check/checker.h"

#include "mods/reload/steps.h"
#include "os/file.h"

void checker_open(Checker *checker, const CheckOptions *options, Findings *findings) {
    *checker = (Checker){options, findings, &findings->arena,
                         .playtest = {.game = options->game, .timeout_ms = options->timeout_ms}};
    checker->playtest.strict = options->script && options->script->strict;
    checker->plain = shared_memory_new(sizeof(PlaytestLog));
    checker->disturbed = shared_memory_new(sizeof(PlaytestLog));
    /* Guided play edits the world, and one test undoes. Neither setting is part of the state. */
    Words *overrides = &checker->playtest.game.reloader.overrides;
    *overrides = (Words){0};
    VEC_APPEND_IN(&findings->arena, *overrides, options->game.reloader.overrides);
    VEC_PUSH_IN(&findings->arena, *overrides, "game.debug=on");
    VEC_PUSH_IN(&findings->arena, *overrides, "game.history=100");
}

void checker_close(Checker *checker) {
    shared_memory_free(checker->plain, sizeof(PlaytestLog));
    shared_memory_free(checker->disturbed, sizeof(PlaytestLog));
}

static bool game_has(const Checker *checker, const char *plugin) {
    const PlaytestLog *log = checker->plain;
    for (uint32_t i = 0; i < log->feature_count; i++)
        if (log->features[i].sort == FEATURE_PLUGIN && same(log->features[i].plugin, plugin))
            return true;
    return false;
}

/* Beside the mod, or else bundled; null if it is in neither place. */
static const char *find_need(Checker *checker, Reloader *reader, const char *name) {
    Arena *arena = checker->arena;
    const ModFinder finder = reloader_finder(reader, arena);
    const char *folder = path_folder(arena, checker->options->mod);
    const char *file = arena_format(arena, "%s.so", name);
    const char *const places[] = {path_join(arena, folder, file),
                                  script_named(&finder, folder, name),
                                  path_join(arena, reader->options.bundled_plugins, file)};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (places[i] && file_exists(places[i]))
            return places[i];
    return NULL;
}

/* One that cannot be found or read is left for the loading to report. */
static void add_needs(Checker *checker, Reloader *reader, const Build *build) {
    EACH (need, build->manifest.needs) {
        const char *path = find_need(checker, reader, need->name);
        if (game_has(checker, need->name) || same(need->name, checker->playtest.plugin) || !path ||
            !words_add_new(checker->arena, &checker->playtest.game.reloader.mod_files, path))
            continue;
        const Build *needed = reloader_read_plugin(reader, path, NULL);
        if (needed)
            add_needs(checker, reader, needed);
    }
}

bool checker_add_mod(Checker *checker, Report *report) {
    Arena *arena = checker->arena;
    ReloaderOptions *game = &checker->playtest.game.reloader;
    Store store = {0};
    Notices notices = {0};
    Reloader reader;
    reloader_open(&reader, game, NULL, &store, &notices);
    const Build *build = NULL;
    if (build_store_open(&store, report)) {
        scan_read_files(&reader, false); /* the script's loader may be a mod */
        build = reloader_read_plugin(&reader, checker->options->mod, report);
    }
    if (build) {
        checker->findings->plugin = checker->playtest.plugin =
            arena_string(arena, build->manifest.name);
        VEC_PUSH_IN(arena, game->mod_files, checker->options->mod);
        add_needs(checker, &reader, build);
    }
    reloader_close(&reader);
    notices_clear(&notices);
    build_store_close(&store);
    return checker->playtest.plugin;
}

bool check_game_has_mod(const CheckOptions *options) {
    Findings findings = {0};
    CLEANUP(report_free) Report ignored = {0};
    Checker checker;
    checker_open(&checker, options, &findings);
    bool has = !playtest_run(&checker.playtest, checker.plain) &&
               checker_add_mod(&checker, &ignored) && game_has(&checker, findings.plugin);
    checker_close(&checker);
    arena_free(&findings.arena);
    return has;
}
