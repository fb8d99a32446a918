/* A command from start to finish: run, commit, save, and only then show and acknowledge. */
#include "match/lens.h"
#include "match/rehearse.h"
#include "world/dice.h"
#include "world/difference.h"

#include <stdio.h>

void match_abandon(Match *match) {
    engine_rollback(match_engine(match), &match->transaction);
    record_clear(&match->open);
    match->running = false;
    if (match->shown || (match->decided && match->lenses.count))
        match_reset_spectator(match);
    else
        lenses_end(match);
}

/* The true reason may name what the seat cannot see. */
static bool give_up(Match *match, Report *report) {
    const Text *reason = &match_engine(match)->reason;
    bool broke = match_engine(match)->failed;
    bool veiled = match->in_view && !(broke && match->state->catalog->content->debug);
    if (!veiled)
        report_add(report, NO_ORIGIN, "%s", reason->count ? text_string(reason) : "it was refused");
    match_abandon(match);
    if (veiled && broke)
        report_add(report, NO_ORIGIN,
                   "a rule failed, and the command was taken back; '[game] debug = on' says why");
    else if (veiled)
        rehearse_refusal(match, &match->seen_move, report);
    match->broke = broke;
    return false;
}

static bool begin(Match *match, const Deed *deed, Report *report) {
    Engine *engine = match_engine(match);
    lenses_begin(match);
    match->open.command = mem_string(deed->text);
    match->transaction = engine_begin(engine, &match->open);
    match->running = true;
    match->decided = deed->body != NULL;
    match->shown = 0;
    tw_status status = deed->body ? engine_perform(engine, deed->body, deed->data)
                                  : seat_submit(engine, &deed->move);
    if (status == TW_OK && deed->body)
        lenses_follow(match, &match->open, false);
    return status == TW_OK || give_up(match, report);
}

static bool advance(Match *match, bool all, Report *report) {
    Engine *engine = match_engine(match);
    for (bool first = true; (first || all) && engine_has_work(engine); first = false) {
        const size_t changes = match->open.changes.count;
        tw_status status = engine_step(engine);
        if (status == TW_FAILED || (status == TW_REFUSED && !match->decided))
            return give_up(match, report);
        match->decided = true;
        /* Many a step leaves nothing but its own note. */
        if (first || match->open.changes.count > changes + 1)
            lenses_follow(match, &match->open, false);
    }
    return true;
}

static void note_proven(const Catalog *catalog, const Record *record) {
    EACH (step, record->steps) {
        const Decl *decl =
            step->op == STEP_LISTENER ? catalog_get(catalog, SPACE_PLUGIN, step->ability)
            : step->op == ACT_PLAIN   ? catalog_get(catalog, TW_SPACE_ACTION, step->type)
            : step->op == ACT_USE     ? catalog_get(catalog, TW_SPACE_ABILITY, step->type)
            : step->op == ACT_PROCESS ? catalog_get(catalog, TW_SPACE_PROCESSOR, step->type)
                                      : NULL;
        if (decl && decl->plugin)
            decl->plugin->build->proven = true;
    }
}

static bool commit(Match *match, LogSort sort, Report *report) {
    State *state = match->state;
    engine_commit(&state->engine, &match->transaction);
    match->running = false;
    if (match->save &&
        !save_command(match->save, state, sort, match->open.command, &match->open, report)) {
        record_play(&state->engine, &match->open, true, NULL);
        record_clear(&match->open);
        match_reset_spectator(match);
        return false;
    }
    note_proven(state->catalog, &match->open);
    lenses_show(match, &match->open, match->shown);
    history_push(&state->history, state->catalog, &match->open);
    lenses_end(match);
    if (match->save)
        save_shorten(match->save, state);
    return true;
}

static bool pause_or_commit(Match *match, Report *report) {
    if (!engine_has_work(match_engine(match)))
        return commit(match, LOG_COMMAND, report);
    lenses_show(match, &match->open, match->shown);
    match->shown = match->open.changes.count;
    return true;
}

static bool carry_out(Match *match, const Deed *deed, Report *report) {
    if (!match_catch_up(match, report) || !begin(match, deed, report))
        return false;
    if (!match->stepping)
        return match_step(match, true, report);
    /* So that a use which is not legal is refused now, and not at the first step. */
    Use use = deed->move.use;
    if (use.ability && ability_check(match_engine(match), &use) != TW_OK)
        return give_up(match, report);
    return pause_or_commit(match, report);
}

/* The log gets a move by the true ids, which are all that a replay has. */
bool match_do(Match *match, const Deed *deed, Report *report) {
    if (!guest_may_move(match, report))
        return false;
    match->in_view = deed->in_view;
    match->seen_move = deed->move;
    if (!deed->in_view)
        return carry_out(match, deed, report);
    Deed real = {0};
    Text text = {0};
    if (!rehearse_admit(match, &deed->move, &real.move, report))
        return false;
    move_print(&text, match_engine(match), &real.move);
    real.text = text_string(&text);
    bool ok = carry_out(match, &real, report);
    VEC_FREE(text);
    return ok;
}

bool match_step(Match *match, bool all, Report *report) {
    return advance(match, all, report) && pause_or_commit(match, report);
}

static void move_through_history(Match *match, bool undo, size_t count, bool shown) {
    for (size_t i = 0; i < count; i++) {
        Record played = {0};
        if (shown)
            lenses_begin(match);
        history_move(&match->state->history, match_engine(match), undo, shown ? &played : NULL);
        if (shown) {
            lenses_follow(match, &played, true);
            lenses_show(match, &played, 0);
            lenses_end(match);
        }
        record_free(&played);
    }
}

/* What a command did that the game allows no undo after; else null. */
static const char *bar_to_undo(const Catalog *catalog, const Record *record) {
    const Rules *rules = catalog->rules;
    for (size_t i = 0;
         (rules->roll_bars_undo || rules->reveal_bars_undo) && i < record->changes.count; i++) {
        const Change *change = &record->changes.items[i];
        if (rules->roll_bars_undo && change_is_roll(catalog, change))
            return "dice were rolled";
        if (rules->reveal_bars_undo && change->op == CHANGE_FIELD &&
            field_path(catalog, change->id)->part->decl.id == rules->vision)
            return "something came into sight";
    }
    return NULL;
}

bool match_undo(Match *match, bool undo, size_t count, Report *report) {
    const History *history = &match->state->history;
    const char *verb = undo ? "undo" : "redo";
    size_t possible = undo ? history_undoable(history) : history_redoable(history);
    if (count > possible)
        return possible ? report_add(report, NO_ORIGIN, "there %s only %zu to %s",
                                     possible == 1 ? "is" : "are", possible, verb)
                        : report_add(report, NO_ORIGIN, "there is nothing to %s", verb);
    for (size_t i = 1; undo && i <= count; i++) {
        const char *bar =
            bar_to_undo(match->state->catalog, &history->records.items[history->done - i]);
        if (bar)
            return report_add(report, NO_ORIGIN, "this game allows no undo after %s", bar);
    }
    if (!guest_may_undo(match, undo, count, report) || !match_catch_up(match, report))
        return false;
    move_through_history(match, undo, count, count == 1);
    char text[32];
    snprintf(text, sizeof text, "%s %zu", verb, count);
    bool saved = !match->save || save_command(match->save, match->state, undo ? LOG_UNDO : LOG_REDO,
                                              text, NULL, report);
    if (!saved)
        move_through_history(match, !undo, count, false);
    if (!saved || count > 1)
        match_reset_spectator(match);
    return saved;
}

bool match_retry(Match *match, bool (*prepare)(void *data, const char *text, Deed *deed),
                 void *data, Changes *differences, Report *report) {
    History *history = &match->state->history;
    if (!history_undoable(history))
        return report_add(report, NO_ORIGIN, "there is no command to retry");
    if (!match_catch_up(match, report))
        return false;
    /* The log names objects by their true ids. */
    const tw_name watching = match->watching;
    match->watching = WATCH_EVERYTHING;
    match->in_view = false;
    lenses_drop(match);
    move_through_history(match, true, 1, false);
    const Record *old = &history->records.items[history->done];
    Deed deed = {0};
    bool ok = prepare(data, old->command, &deed) && begin(match, &deed, report) &&
              advance(match, true, report);
    if (ok) {
        *differences = changes_between(match->state->catalog, &old->changes, &match->open.changes);
        const Spectator spectator = match->spectator;
        match->spectator.changed = NULL;
        ok = commit(match, LOG_RETRY, report);
        match->spectator = spectator;
    }
    if (!ok)
        move_through_history(match, false, 1, false);
    match->watching = watching;
    match_reset_spectator(match);
    return ok;
}
