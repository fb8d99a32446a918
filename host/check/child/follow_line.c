/* Carrying out one line of a script, and noting the hash after it. */
#include "check/child/runner.h"
#include "commands/command.h"

/* An audit costs as much as the world is large. */
enum { LINES_BETWEEN_AUDITS = 16 };

static void take_line(Runner *runner, const char *line) {
    const char *directive = after_prefix(line, DIRECTIVE);
    if (is_disturbance(line)) {
        runner->log->obeyed += runner->playtest->disturbed && directive_obey(runner, directive);
        runner->last = NULL;
        return;
    }
    if (runner->playtest->strict) /* it is written as for `run`; random play gives `level next` */
        game_go_on(&runner->game);
    runner->hash_before = engine_hash(match_engine(&runner->game.match));
    runner->last =
        runner_give(runner, line) && command_is_logged(directive ? "set" : line) ? line : NULL;
}

void follow_line_end(Runner *runner, bool audit) {
    PlaytestLog *log = runner->log;
    log->hashes[log->reached] =
        engine_hash(match_engine(&runner->game.match)) + runner->declarations;
    if (audit && !audit_passes(runner))
        runner_stop(runner, STRAY_WRITE, "the world");
}

void follow_line(Runner *runner, const char *line) {
    runner->log->reached++;
    if (runner->playtest->thorough && !runner->playtest->disturbed)
        audit_line(runner, line, take_line);
    else
        take_line(runner, line);
    if (runner->view)
        headless_catch_up(runner);
    follow_line_end(runner, !runner->playtest->disturbed &&
                                runner->log->reached % LINES_BETWEEN_AUDITS == 0);
}
