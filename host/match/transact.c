/* A command from start to finish: run, commit, save, and only then show and acknowledge. */
#include "match/preview.h"
#include "match/seat_views.h"
#include "match/undo_policy.h"
#include "turn/refusal.h"
#include "turn/sealed.h"
#include "visibility/seat_view_state.h"
#include "world/difference.h"

#include <stdio.h>

enum { BACKLOG_SHARE = 4 };

bool guest_may_move(const Guest *guest, Report *report) {
    return !guest || guest->plays ||
           report_add(report, NO_ORIGIN, "this token is for watching, not for playing");
}

static const char *hidden_failure(const Match *match) {
    return match->served
               ? "a rule failed, and the command was taken back; whoever runs the server is told "
                 "why"
               : "a rule failed, and the command was taken back; '[game] debug = on' says why";
}

/* Takes the command back and says why. The true reason may name what the seat cannot see, so a
 * move that was given on a seat view gets only the reason that the seat view has. A server's
 * notices go only to its log, so the true reason for a failure can go there. */
static tw_status refuse_or_fail(Match *match, Report *report) {
    bool failed = match_engine(match)->failed;
    bool reason_hidden =
        match->seen_by && !(failed && catalog_content(match->state->catalog)->debug);
    if (!reason_hidden)
        refusal_report(match_engine(match), report);
    else if (failed && match->served)
        notices_add(&match->notices, true, "%s", text_string(&match_engine(match)->reason));
    match_abandon(match);
    if (reason_hidden &&
        (failed || !preview_refusal(match, &match_seat_view_of(match, match->seen_by)->engine,
                                    &match->seen_move, report)) &&
        undo_note_refusal(match, report))
        report_add(report, NO_ORIGIN, "%s",
                   failed ? hidden_failure(match) : "something unseen prevents it");
    return failed ? TW_FAILED : TW_REFUSED;
}

/* Whether each action's changes must be in the record before the next one runs. */
static bool follows_each_action(const Match *match) {
    return match->seat_views.count || match->stepping || match->audited;
}

/* Only a seat's move is deferred, since host code might ask for the hash or the history. */
static bool can_defer(const Match *match, const CommandRequest *request) {
    return !request->body && !follows_each_action(match) && match_saved_commands(match) < 0 &&
           !match->spectator.changed && !match_engine(match)->holds;
}

static tw_status begin(Match *match, const CommandRequest *request, Report *report) {
    Engine *engine = match_engine(match);
    seat_views_begin(match);
    match->open.command = mem_string(request->text);
    match->open.mover = request->body ? 0 : seat_of_move(engine, &request->move);
    match->sealing = !request->body && seat_seals(engine);
    prediction_begin(match);
    match->transaction = can_defer(match, request) ? engine_begin_deferred(engine, &match->open)
                                                   : engine_begin(engine, &match->open);
    match->running = true;
    match->decided = false;
    match->shown = 0;
    tw_status status = request->body ? engine_perform(engine, request->body, request->data)
                                     : seat_submit(engine, &request->move);
    match->decided = status == TW_OK && (request->body || match->sealing);
    if (match->decided)
        seat_views_follow(match, &match->open, false);
    return status == TW_OK ? TW_OK : refuse_or_fail(match, report);
}

static tw_status advance(Match *match, bool all, Report *report) {
    Engine *engine = match_engine(match);
    for (bool first = true; (first || all) && engine_has_work(engine); first = false) {
        const size_t changes = match->open.changes.count;
        tw_status status = engine_step(engine);
        if (status == TW_FAILED || (status == TW_REFUSED && !match->decided))
            return refuse_or_fail(match, report);
        match->decided = true;
        if (all && !follows_each_action(match))
            return engine_run(engine) == TW_OK ? TW_OK : refuse_or_fail(match, report);
        /* Many steps add only their own note, which no seat view needs at once. */
        if (first || match->open.changes.count > changes + 1)
            seat_views_follow(match, &match->open, false);
    }
    return TW_OK;
}

static void note_plugins_that_ran(const Catalog *catalog, const Record *record) {
    const Action *last = NULL;
    EACH (step, record->steps) {
        if (last && step->type == last->type && step->op == last->op && step->op != STEP_LISTENER)
            continue;
        last = step;
        const Decl *decl =
            step->op == STEP_LISTENER ? catalog_get(catalog, SPACE_PLUGIN, step->ability)
            : step->op == ACT_PLAIN   ? catalog_get(catalog, TW_SPACE_ACTION, step->type)
            : step->op == ACT_USE     ? catalog_get(catalog, TW_SPACE_ABILITY, step->type)
            : step->op == ACT_PROCESS ? catalog_get(catalog, TW_SPACE_PROCESSOR, step->type)
                                      : NULL;
        if (decl && decl->plugin)
            *plugin_loaded(decl->plugin)->proven = true;
    }
}

static bool log_command(const Match *match, LogSort sort, const char *text, Record *record,
                        Report *report) {
    return !match->saver.log || match->saver.log(match->saver.data, sort, text, record, report);
}

/* The history's limits need each record's changes, so the backlog has limits within those. */
static void commit_deferred(Match *match) {
    Engine *engine = match_engine(match);
    const World *world = &engine->world;
    const Content *content = catalog_content(world->catalog);
    match->running = false;
    prediction_conclude(match);
    note_plugins_that_ran(world->catalog, &match->open);
    match_note_said(match, &match->open, &world->journal, match->transaction.journal);
    engine_commit(engine, &match->transaction);
    const size_t bytes = world->journal.count * sizeof(Change) + world->old_rows.count;
    if (engine->backlog.count > (size_t)content->history ||
        bytes > ((size_t)content->history_mb << 20) / BACKLOG_SHARE)
        state_history(match->state);
}

static bool commit(Match *match, LogSort sort, Report *report) {
    State *state = match->state;
    Engine *engine = &state->engine;
    if (engine->deferred) {
        commit_deferred(match);
        return true;
    }
    const Hold hold = engine_hold(engine, &match->transaction);
    engine_commit(engine, &match->transaction);
    match->running = false;
    prediction_conclude(match);
    if (!log_command(match, sort, match->open.command, &match->open, report)) {
        queue_apply(&engine->queue, state->catalog, &match->open.queue, true);
        engine_revert(engine, &hold);
        record_clear(&match->open);
        match_reset_spectator(match);
        return false;
    }
    engine_keep(engine);
    note_plugins_that_ran(state->catalog, &match->open);
    seat_views_show(match, &match->open, match->shown);
    history_push(state_history(state), state->catalog, &match->open);
    seat_views_end(match);
    if (match->saver.settle)
        match->saver.settle(match->saver.data);
    return true;
}

static bool pause_or_commit(Match *match, Report *report) {
    if (!engine_has_work(match_engine(match)))
        return commit(match, LOG_COMMAND, report);
    seat_views_show(match, &match->open, match->shown);
    match->shown = match->open.changes.count;
    return true;
}

static tw_status run_command(Match *match, const CommandRequest *request, Report *report) {
    tw_status status = match_catch_up(match, report) ? begin(match, request, report) : TW_REFUSED;
    if (status == TW_OK && !match->stepping)
        status = advance(match, true, report);
    if (status != TW_OK)
        return status;
    /* So that a use which is not legal is refused now, and not at the first step. */
    Use use = request->move.use;
    if (match->stepping && !match->decided && use.ability &&
        ability_check(match_engine(match), &use) != TW_OK)
        return refuse_or_fail(match, report);
    return pause_or_commit(match, report) ? TW_OK : TW_REFUSED;
}

/* The log gets a move by the true ids, which are all that a replay has. */
static tw_status run_request(Match *match, const CommandRequest *request, Report *report) {
    SeatView *seat_view = request->in_seat_view ? match_seat_view(match, request->guest) : NULL;
    match->seen_by = seat_view ? seat_view->seat : 0;
    match->seen_move = request->move;
    if (!seat_view)
        return run_command(match, request, report);
    CommandRequest real = {0};
    Text text = {0};
    tw_status status = preview_admit(match, seat_view, &request->move, &real.move, report);
    if (status != TW_OK)
        return status;
    move_print(&text, match_engine(match), &real.move);
    real.text = text_string(&text);
    status = run_command(match, &real, report);
    VEC_FREE(text);
    return status;
}

void match_reopen_failed_round(Match *match, Report *report) {
    const Engine *engine = match_engine(match);
    const SealedRound *round = seat_seals(engine) ? sealed_round(engine) : NULL;
    if (round && round->waiting.count == 1 && round->seats.count > 1)
        run_request(match, &(const CommandRequest){"reopen_round", .body = sealed_reopen}, report);
}

tw_status match_do(Match *match, const CommandRequest *request, Report *report) {
    if (!guest_may_move(request->guest, report))
        return TW_REFUSED;
    match->decided = false;
    const tw_status status = run_request(match, request, report);
    if (status == TW_FAILED && match->decided && match->sealing)
        match_reopen_failed_round(match, report);
    return status;
}

bool match_step(Match *match, bool all, Report *report) {
    return advance(match, all, report) == TW_OK && pause_or_commit(match, report);
}

/* Ends a hold within which the history has moved from `done`, and leaves all as it was. */
static void revert_history(State *state, const Hold *hold, size_t done) {
    History *history = state_history(state);
    while (history->done != done) {
        bool undo = history->done > done;
        const Record *record = &history->records.items[undo ? --history->done : history->done++];
        queue_apply(&state->engine.queue, state->catalog, &record->queue, undo);
    }
    engine_revert(&state->engine, hold);
}

/* Brings the seat views and the spectator along with a move of the history. Unless it is
 * `animated`, they get only its changes. */
static void show_played(Match *match, Record *played, bool animated) {
    if (!animated)
        VEC_KEEP(change, played->changes, change->op < NOTE_STEP);
    seat_views_follow(match, played, true);
    seat_views_show(match, played, 0);
    seat_views_end(match);
}

bool match_undo(Match *match, const Guest *guest, bool undo, size_t count, Report *report) {
    if (!guest_may_move(guest, report) || !undo_is_allowed(match, guest, undo, count, report) ||
        !match_catch_up(match, report))
        return false;
    State *state = match->state;
    const size_t done = state_history(state)->done;
    CLEANUP(record_free) Record played = {0};
    seat_views_begin(match);
    const Hold hold = engine_hold(&state->engine, NULL);
    for (size_t i = 0; i < count; i++)
        history_move(state_history(state), &state->engine, undo, &played);
    char text[32];
    snprintf(text, sizeof text, "%s %zu", undo ? "undo" : "redo", count);
    bool saved = log_command(match, undo ? LOG_UNDO : LOG_REDO, text, NULL, report);
    if (saved) {
        engine_keep(&state->engine);
        show_played(match, &played, count == 1);
    } else {
        revert_history(state, &hold, done);
    }
    return saved;
}

/* A seat view could not tell a level that was taken away and added again from one that stayed. */
static bool changes_levels(const Record *record) {
    EACH (change, record->changes)
        if (change->op == CHANGE_LEVEL)
            return true;
    return false;
}

bool match_retry(Match *match,
                 bool (*prepare)(void *data, const char *text, CommandRequest *request), void *data,
                 Changes *differences, Report *report) {
    State *state = match->state;
    History *history = state_history(state);
    if (!history_undoable(history))
        return report_add(report, NO_ORIGIN, "there is no command to retry");
    if (!match_catch_up(match, report))
        return false;
    /* The log names objects by their true ids, so nobody watches until it is all done. */
    seat_views_begin(match);
    const Match before = *match;
    match->watching = WATCH_EVERYTHING;
    match->watcher = match->seen_by = 0;
    match->seat_views = (SeatViews){0};
    match->spectator = (Spectator){0};
    CLEANUP(record_free) Record played = {0};
    const size_t done = history->done;
    const Hold hold = engine_hold(&state->engine, NULL);
    history_move(history, &state->engine, true, &played);
    const Record *old = &history->records.items[history->done];
    CommandRequest request = {0};
    bool ok = prepare(data, old->command, &request) && begin(match, &request, report) == TW_OK &&
              advance(match, true, report) == TW_OK;
    if (ok) {
        *differences = changes_between(state->catalog, &old->changes, &match->open.changes);
        match->open.revealed |= old->revealed;
        ok = commit(match, LOG_RETRY, report);
    }
    if (ok) {
        VEC_APPEND_IN(NULL, played.changes, history->records.items[history->done - 1].changes);
        engine_keep(&state->engine);
    } else {
        revert_history(state, &hold, done);
    }
    match->watching = before.watching;
    match->watcher = before.watcher;
    match->seat_views = before.seat_views;
    match->spectator = before.spectator;
    if (ok && changes_levels(&played))
        match_reset_spectator(match);
    else if (ok)
        show_played(match, &played, false);
    return ok;
}
