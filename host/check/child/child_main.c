/* A playtest's child from its start to its end. */
#include "check/child/runner.h"

/* Called before any code of a new catalog runs, but after its set-up. */
static void on_catalog(void *data, const Catalog *catalog, bool replaces) {
    Runner *runner = data;
    coverage_list(runner, catalog, replaces);
    if (!replaces)
        return;
    EACH (watched, runner->game.reloader.files) {
        const Version *version = (*watched)->accepted;
        if (!version || !version->build || !version->build->handle)
            continue;
        if (!runner->clock_allowed)
            forbidden_calls_find(&runner->arena, version, true);
        if (!runner->playtest->disturbed)
            statics_copy(runner, version);
    }
    if (runner->playtest->task == TASK_RANDOM_PLAY)
        coverage_count_code(runner);
}

/* Only a game's own plugins are compiled for a check, so a mod's build may be out of date. */
static void builds_test(Runner *runner) {
    Report report = {0};
    EACH (build, runner->game.reloader.builds) {
        const char *source = plugin_newer_source(&runner->arena, (*build)->file);
        if (source)
            report_add(&report, NO_ORIGIN, "%s is older than %s; use turnwise build",
                       (*build)->file, source);
    }
    if (report.count)
        runner_stop(runner, UNLOADABLE, "%s", report_text(&report));
}

static void catalogs_test(Runner *runner) {
    Report report = {0};
    runner->log->catalogs = (uint32_t)game_check_catalogs(&runner->game, &report);
    if (report.count)
        runner_stop(runner, MISTRANSLATED, "%s", report_text(&report));
}

void child_main(void *data, Text *answer) {
    (void)answer;
    Runner *runner = the_runner = data;
    const Playtest *playtest = runner->playtest;
    PlaytestLog *log = runner->log;
    MatchOptions *wanted = &runner->wanted;
    wanted->save = NULL;
    wanted->heartbeat = &log->heartbeat;
    wanted->publish = on_catalog;
    wanted->publish_data = runner;
    wanted->reloader.loading = &log->loading;
    wanted->reloader.probe_ms = 0; /* this process is the probe */
    EACH (line, playtest->script)
        if (playtest->disturbed && after_prefix(*line, DIRECTIVE))
            directive_prepare(runner, after_prefix(*line, DIRECTIVE));
    runner_open(runner);
    follow_line_end(runner, !playtest->disturbed);
    if (playtest->task == TASK_INSPECT) {
        builds_test(runner);
        needs_test(runner);
        catalogs_test(runner);
    }
    if (playtest->task == TASK_NAMES)
        names_tell_unused(runner);
    if (playtest->task == TASK_RANDOM_PLAY)
        play_randomly(runner);
    EACH (line, playtest->script)
        follow_line(runner, *line);
    if (!playtest->disturbed && playtest->task != TASK_INSPECT) {
        follow_line_end(runner, true);
        statics_compare(runner);
    }
    if (playtest->thorough)
        audit_print_state(runner);
    runner_stop(runner, NO_TROUBLE, "%s", "");
}
