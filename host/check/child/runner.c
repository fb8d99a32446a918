/* What every part of a playtest's child needs: opening the game, giving commands, and stopping. */
#include "check/child/runner.h"
#include "base/hash.h"
#include "commands/command.h"
#include "commands/command_table.h"
#include "match/campaign.h"

#include <stdio.h>
#include <unistd.h>

enum { BUDGETS_TO_END_IN = 10 };

Runner *the_runner;

void runner_stop(Runner *runner, Trouble trouble, const char *format, ...) {
    PlaytestLog *log = runner->log;
    va_list args;
    va_start(args, format);
    vsnprintf(log->detail, sizeof log->detail, format, args);
    va_end(args);
    log->trouble = trouble;
    log->finished = true;
    _exit(0);
}

void runner_output(Runner *runner, const char *format, ...) {
    PlaytestLog *log = runner->log;
    size_t room = LONGEST_OUTPUT - log->output_size;
    va_list args;
    va_start(args, format);
    int length = vsnprintf(log->output + log->output_size, room, format, args);
    va_end(args);
    log->output_size += length > 0 && (size_t)length < room ? (uint32_t)length : 0;
}

uint32_t runner_draw(Runner *runner, size_t count) {
    return (uint32_t)(hash_pair(runner->wanted.seed, runner->draws++, 0) % count);
}

void runner_open(Runner *runner) {
    Match *match = &runner->game.match;
    Report report = {0};
    game_init(&runner->game, &runner->wanted, &runner->store);
    if (!game_open(&runner->game, &report))
        runner_stop(runner, UNLOADABLE, "%s", report_text(&report));
    match->audited = true;
    runner->log->levels = GREATER(engine_match(match_engine(match))->levels, 1);
    runner->log->is_campaign = campaign_state(match_engine(match));
    EACH (watched, runner->game.reloader.files)
        if ((*watched)->refusal)
            report_add(&report, NO_ORIGIN, "%s", (*watched)->refusal);
    if (runner->game.reloader.miscompiled) /* a notice names the mod */
        EACH (notice, match->notices)
            report_add(&report, NO_ORIGIN, "%s", notice->text);
    if (report.count)
        runner_stop(runner, UNLOADABLE, "%s", report_text(&report));
    notices_clear(&match->notices);
}

bool runner_has_next_level(const Runner *runner) {
    const Engine *engine = match_engine(&runner->game.match);
    const int64_t next = campaign_next_level(engine);
    return campaign_state(engine) && next > 0 && next <= engine_match(engine)->levels;
}

/* An edit from the console may well make no sense to a plugin; a legal move must. */
static bool is_failure(const Runner *runner, const Reply *reply, const char *line) {
    return same(line, "legal") || after_word(line, "expect") ||
           (same(line, "level next") ? runner_has_next_level(runner)
                                     : after_word(line, "level") != NULL) ||
           (reply->broke && command_is_move(line));
}

static bool ends_within(Runner *runner, int budgets) {
    Engine *engine = match_engine(&runner->game.match);
    const Transaction transaction = engine_begin(engine, NULL);
    engine->budget *= budgets;
    const bool ends = seat_play(engine, runner->move) == TW_OK;
    engine_rollback(engine, &transaction);
    return ends;
}

/* Guided play hands out abilities that the game may keep for a larger budget. One that goes over
 * the budget, and would end within a larger one, earns a note and is no failure. */
static bool is_excused(Runner *runner) {
    PlaytestLog *log = runner->log;
    const Ability *ability = runner->move ? runner->move->use.ability : NULL;
    uint32_t feature = playtest_log_find(log, ability);
    if (!runner->playtest->guided || !ability || feature == log->feature_count ||
        ends_within(runner, 1) || !ends_within(runner, BUDGETS_TO_END_IN))
        return false;
    log->over_budget[feature] = true;
    snprintf(log->note, sizeof log->note,
             "the ability '%s' can go over [game] budget; raise that if a player is to have it",
             ability->decl.name);
    return true;
}

bool runner_command(Runner *runner, const char *line, bool required) {
    Match *match = &runner->game.match;
    CLEANUP(reply_free) Reply reply = {0};
    command_run(match, NULL, line, NULL, &reply);
    bool ok = reply.ok;
    if (!ok && (required || is_failure(runner, &reply, line)) && !is_excused(runner))
        runner_stop(runner, FAILURE, "%s", report_text(&reply.error));
    text_cut(&match->said, 0);
    runner_check_notices(runner, "");
    return ok;
}

bool runner_undo(Runner *runner, bool undo) {
    runner->game.match.any_undo = true;
    bool done = runner_command(runner, undo ? "undo" : "redo", false);
    runner->game.match.any_undo = false;
    return done;
}

void runner_check_notices(Runner *runner, const char *cure) {
    EACH (notice, runner->game.match.notices)
        if (notice->bad)
            runner_stop(runner, FAILURE, "%s%s", notice->text, cure);
    notices_clear(&runner->game.match.notices);
}
