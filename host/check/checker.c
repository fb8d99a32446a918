/* Getting ready: reading the mod's manifest, and finding the plugins that it needs. */
#include "check/checker.h"

#include "os/file.h"

void checker_open(Checker *checker, const CheckOptions *options, Findings *findings) {
    *checker = (Checker){options, findings, &findings->arena,
                         .playtest = {.game = options->game, .timeout_ms = options->timeout_ms}};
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

static Build *read_build(Arena *arena, const char *path, const Store *store, Report *report) {
    const Text bytes = file_contents(arena, path, report);
    return bytes.items ? build_read(store, path, &bytes, report) : NULL;
}

static bool game_has(const Checker *checker, const char *plugin) {
    const PlaytestLog *log = checker->plain;
    for (uint32_t i = 0; i < log->feature_count; i++)
        if (log->features[i].sort == FEATURE_PLUGIN && same(log->features[i].plugin, plugin))
            return true;
    return false;
}

/* One that cannot be found or read is left for the loading to report. */
static void add_needs(Checker *checker, const Build *build, const Store *store) {
    Arena *arena = checker->arena;
    ReloaderOptions *game = &checker->playtest.game.reloader;
    EACH (need, build->manifest.needs) {
        const char *name = arena_format(arena, "%s.so", need->name);
        const char *path = path_join(arena, path_folder(arena, checker->options->mod), name);
        path = file_exists(path) ? path : path_join(arena, game->bundled_plugins, name);
        if (game_has(checker, need->name) || same(need->name, checker->playtest.plugin) ||
            !file_exists(path) || !words_add_new(arena, &game->mod_files, path))
            continue;
        Report ignored = {0};
        Build *needed = read_build(arena, path, store, &ignored);
        if (needed)
            add_needs(checker, needed, store);
        build_free(needed);
        report_free(&ignored);
    }
}

bool checker_add_mod(Checker *checker, Report *report) {
    Arena *arena = checker->arena;
    Store store;
    Build *build = build_store_open(&store, report)
                       ? read_build(arena, checker->options->mod, &store, report)
                       : NULL;
    if (build) {
        checker->findings->plugin = checker->playtest.plugin =
            arena_string(arena, build->manifest.name);
        VEC_PUSH_IN(arena, checker->playtest.game.reloader.mod_files, checker->options->mod);
        add_needs(checker, build, &store);
    }
    build_free(build);
    build_store_close(&store);
    return checker->playtest.plugin;
}

bool check_game_has_mod(const CheckOptions *options) {
    Findings findings = {0};
    Report ignored = {0};
    Checker checker;
    checker_open(&checker, options, &findings);
    bool has = !playtest_run(&checker.playtest, checker.plain) &&
               checker_add_mod(&checker, &ignored) && game_has(&checker, findings.plugin);
    checker_close(&checker);
    report_free(&ignored);
    arena_free(&findings.arena);
    return has;
}
