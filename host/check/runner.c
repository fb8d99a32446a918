#include "check/runner.h"
#include "commands/command.h"

#include <stdio.h>
#include <unistd.h>

/* An audit costs as much as the world is large. */
enum { LINES_BETWEEN_AUDITS = 16 };

Runner *the_runner;

void runner_stop(Runner *runner, Trouble trouble, const char *format, ...) {
    Logbook *log = runner->log;
    va_list args;
    va_start(args, format);
    vsnprintf(log->detail, sizeof log->detail, format, args);
    va_end(args);
    log->trouble = trouble;
    log->finished = true;
    _exit(0);
}

void runner_output(Runner *runner, const char *format, ...) {
    Logbook *log = runner->log;
    size_t room = LONGEST_OUTPUT - log->output_size;
    va_list args;
    va_start(args, format);
    int length = vsnprintf(log->output + log->output_size, room, format, args);
    va_end(args);
    log->output_size += length > 0 && (size_t)length < room ? (uint32_t)length : 0;
}

/* Called before any code of a new catalog runs, but after its set-up. */
static void take_in_catalog(void *data, const Catalog *catalog, bool replaces) {
    Runner *runner = data;
    pieces_list(runner, catalog, replaces);
    if (!replaces)
        return;
    EACH (source, runner->game.reloader.sources) {
        const Version *version = (*source)->accepted;
        if (!version || !version->build || !version->build->handle)
            continue;
        if (!runner->untrapped)
            traps_set(version);
        if (!runner->trial->disturbed)
            statics_copy(runner, version);
    }
    if (runner->trial->task == TASK_WANDER)
        pieces_count_code(runner);
}

void runner_open(Runner *runner) {
    Match *match = &runner->game.match;
    Report report = {0};
    game_init(&runner->game, &runner->wanted, runner->store);
    if (!game_open(&runner->game, &report))
        runner_stop(runner, UNLOADABLE, "%s", report_text(&report));
    runner->log->levels = GREATER(engine_match(match_engine(match))->levels, 1);
    EACH (source, runner->game.reloader.sources)
        if ((*source)->refusal)
            report_add(&report, NO_ORIGIN, "%s", (*source)->refusal);
    if (report.count)
        runner_stop(runner, UNLOADABLE, "%s", report_text(&report));
    notices_clear(&match->notices);
}

/* An edit from the console may well make no sense to a plugin; a legal move must. */
static bool is_failure(const Reply *reply, const char *line) {
    return same(line, "legal") ||
           (reply->broke && (after_prefix(line, "use ") || after_prefix(line, "choose ")));
}

bool runner_command(Runner *runner, const char *line) {
    const char *directive = after_prefix(line, DIRECTIVE);
    if (directive)
        return directive_obey(runner, directive);
    Match *match = &runner->game.match;
    Reply reply = {0};
    command_run(match, NULL, line, NULL, &reply);
    bool ok = reply.ok;
    if (!ok && is_failure(&reply, line) && !wander_excuses(runner, report_text(&reply.error)))
        runner_stop(runner, FAILURE, "%s", report_text(&reply.error));
    reply_free(&reply);
    text_cut(&match->said, 0);
    runner_heed_notices(runner, "");
    return ok;
}

bool runner_undo(Runner *runner, bool undo) {
    runner->game.match.any_undo = true;
    bool done = runner_command(runner, undo ? "undo" : "redo");
    runner->game.match.any_undo = false;
    return done;
}

void runner_heed_notices(Runner *runner, const char *cure) {
    EACH (notice, runner->game.match.notices)
        if (notice->bad)
            runner_stop(runner, FAILURE, "%s%s", notice->text, cure);
    notices_clear(&runner->game.match.notices);
}

static void take_line(Runner *runner, const char *line) {
    const char *directive = after_prefix(line, DIRECTIVE);
    if (directive && !directive_is_command(directive)) {
        runner->log->obeyed += runner->trial->disturbed && directive_obey(runner, directive);
        runner->last = NULL;
        return;
    }
    runner->hash_before = engine_hash(match_engine(&runner->game.match));
    runner->last =
        runner_command(runner, line) && command_is_logged(directive ? "set" : line) ? line : NULL;
}

static void close_line(Runner *runner, bool audit) {
    Logbook *log = runner->log;
    log->hashes[log->reached] =
        engine_hash(match_engine(&runner->game.match)) + runner->declarations;
    if (audit && !audit_passes(runner))
        runner_stop(runner, STRAY_WRITE, "the world");
}

void runner_line(Runner *runner, const char *line) {
    runner->log->reached++;
    if (runner->trial->thorough && !runner->trial->disturbed)
        audit_line(runner, line, take_line);
    else
        take_line(runner, line);
    if (runner->show)
        show_catch_up(runner);
    close_line(runner,
               !runner->trial->disturbed && runner->log->reached % LINES_BETWEEN_AUDITS == 0);
}

void runner_main(const Trial *trial, Logbook *log, const Store *store) {
    Runner *runner = the_runner = mem_zeroed(1, sizeof *runner);
    *runner = (Runner){.trial = trial, .log = log, .store = store, .wanted = trial->game};
    MatchOptions *wanted = &runner->wanted;
    wanted->save = NULL;
    wanted->heartbeat = &log->heartbeat;
    wanted->publish = take_in_catalog;
    wanted->publish_data = runner;
    wanted->reloader.loading = &log->loading;
    wanted->reloader.probe_ms = 0; /* this process is the probe */
    EACH (line, trial->script)
        if (trial->disturbed && after_prefix(*line, DIRECTIVE))
            directive_prepare(runner, after_prefix(*line, DIRECTIVE));
    runner_open(runner);
    close_line(runner, !trial->disturbed);
    if (trial->task == TASK_NEEDS)
        needs_test(runner);
    if (trial->task == TASK_WANDER)
        wander(runner);
    EACH (line, trial->script)
        runner_line(runner, *line);
    if (!trial->disturbed && trial->task != TASK_NEEDS) {
        close_line(runner, true);
        statics_compare(runner);
    }
    if (trial->thorough)
        audit_print_state(runner);
    runner_stop(runner, NO_TROUBLE, "%s", "");
}
