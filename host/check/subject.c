#include "check/subject.h"

#include "os/file.h"

bool judge_open(Judge *judge, const CheckOptions *options, Findings *findings, Report *report) {
    *judge = (Judge){options,
                     findings,
                     {.game = options->game, .timeout_ms = options->timeout_ms},
                     logbook_new(),
                     logbook_new()};
    /* Steering edits the world, and one test undoes. Neither setting is part of the state. */
    Words *overrides = &judge->trial.game.reloader.overrides;
    *overrides = (Words){0};
    EACH (override, options->game.reloader.overrides)
        VEC_PUSH_IN(&findings->arena, *overrides, *override);
    VEC_PUSH_IN(&findings->arena, *overrides, "game.debug=on");
    VEC_PUSH_IN(&findings->arena, *overrides, "game.history=100");
    return (judge->plain && judge->disturbed) || report_add(report, NO_ORIGIN, "out of memory");
}

void judge_close(Judge *judge) {
    logbook_free(judge->plain);
    logbook_free(judge->disturbed);
}

static Build *read_build(const char *path, const Store *store, Report *report) {
    Text bytes = {0};
    Build *build = file_read(path, &bytes, report) ? build_read(store, path, &bytes, report) : NULL;
    VEC_FREE(bytes);
    return build;
}

static bool game_has(const Judge *judge, const char *plugin) {
    const Logbook *log = judge->plain;
    for (uint32_t i = 0; i < log->piece_count; i++)
        if (log->pieces[i].sort == PIECE_PLUGIN && same(log->pieces[i].plugin, plugin))
            return true;
    return false;
}

/* One that cannot be found or read is left for the loading to report. */
static void add_needs(Judge *judge, const Build *build, const Store *store) {
    Arena *arena = &judge->findings->arena;
    const char *const folders[] = {path_folder(arena, judge->options->mod),
                                   judge->options->game.reloader.bundled_plugins};
    EACH (need, build->manifest.needs) {
        const char *name = arena_format(arena, "%s.so", need->name);
        const char *path = path_join(arena, folders[0], name);
        path = file_exists(path) ? path : path_join(arena, folders[1], name);
        if (game_has(judge, need->name) || same(need->name, judge->trial.plugin) ||
            !file_exists(path) || words_have(&judge->trial.game.reloader.mod_files, path))
            continue;
        VEC_PUSH_IN(arena, judge->trial.game.reloader.mod_files, path);
        Report ignored = {0};
        Build *needed = read_build(path, store, &ignored);
        if (needed)
            add_needs(judge, needed, store);
        build_free(needed);
        report_free(&ignored);
    }
}

bool judge_add_mod(Judge *judge, Report *report) {
    Arena *arena = &judge->findings->arena;
    Store store;
    Build *build =
        build_store_open(&store, report) ? read_build(judge->options->mod, &store, report) : NULL;
    bool read = build;
    if (read) {
        judge->findings->plugin = judge->trial.plugin = arena_string(arena, build->manifest.name);
        VEC_PUSH_IN(arena, judge->trial.game.reloader.mod_files, judge->options->mod);
        add_needs(judge, build, &store);
    }
    build_free(build);
    build_store_close(&store);
    return read;
}

bool check_game_has_mod(const CheckOptions *options) {
    Findings findings = {0};
    Report ignored = {0};
    Judge judge;
    bool has = judge_open(&judge, options, &findings, &ignored) &&
               !trial_run(&judge.trial, judge.plain) && judge_add_mod(&judge, &ignored) &&
               game_has(&judge, findings.plugin);
    judge_close(&judge);
    report_free(&ignored);
    arena_free(&findings.arena);
    return has;
}
