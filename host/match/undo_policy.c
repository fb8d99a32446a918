#include "match/undo_policy.h"

#include "match/seat_views.h"
#include "world/dice.h"

UndoBars undo_bars(const Match *match) {
    const Catalog *catalog = match->state->catalog;
    const Rules *rules = catalog_rules(catalog);
    if (match->any_undo)
        return (UndoBars){0};
    if (rules->undo_bars_given)
        return (UndoBars){rules->roll_bars_undo, rules->reveal_bars_undo};
    bool contested = match->served ||
                     (match_engine(match)->world.hides && catalog_nth(catalog, TW_SPACE_SEAT, 1));
    return (UndoBars){contested, contested};
}

bool choice_hides_nothing(const Match *match) {
    const History *history = state_history(match->state);
    const Record *last =
        history_undoable(history) ? &history->records.items[history->done - 1] : NULL;
    return last && last->mover == seat_to_move(match_engine(match)) && !last->revealed &&
           !last->rolled;
}

bool undo_note_refusal(Match *match, Report *report) {
    History *history = state_history(match->state);
    const tw_name seat = match->seen_by;
    size_t end = history->done;
    while (end > history->first && history->records.items[end - 1].mover != seat)
        end--;
    Record *last = end > history->first ? &history->records.items[end - 1] : NULL;
    if (!last || last->revealed || !undo_bars(match).reveal)
        return true;
    /* The log has no entry for a refusal, but a snapshot holds the history. */
    last->revealed = true;
    if (match->saver.rewrite && !match->saver.rewrite(match->saver.data, report))
        last->revealed = false;
    return last->revealed;
}

/* A save of format 1 does not say whose move a command was, nor what it showed. */
static bool is_unattributed_move(const Record *record) {
    return !record->mover && (!strncasecmp(record->command, "use", strlen("use")) ||
                              !strncasecmp(record->command, "choose", strlen("choose")));
}

static bool has_roll(const Catalog *catalog, const Record *record) {
    EACH (change, record->changes)
        if (change_is_roll(catalog, change))
            return true;
    return false;
}

/* What a command did that the game allows no undo after; else null. Where reveals bar undo too, a
 * roll out of sight counts only by what came of it in sight, so a refusal does not betray it. */
static const char *bar_to_undo(const Match *match, UndoBars bars, const Record *record) {
    if (bars.reveal && is_unattributed_move(record) && match_engine(match)->world.hides)
        return TW_WORDS("a move of which the save does not say what it showed");
    if (bars.roll && (record->rolled || ((!bars.reveal || !record->mover) &&
                                         has_roll(match->state->catalog, record))))
        return TW_WORDS("dice were rolled");
    return bars.reveal && record->revealed
               ? TW_WORDS("something came into sight, or a move depended on something hidden")
               : NULL;
}

/* Whether another seat's move could be undone would tell what that seat saw. Players who share a
 * screen with `debug` on can look at everything anyway. */
static bool is_others_move(Match *match, const Guest *guest, UndoBars bars, bool undo,
                           const Record *record) {
    if (guest)
        return record->mover != guest->seat;
    bool shared = match->watching == WATCH_MOVER && catalog_content(match->state->catalog)->debug;
    tw_name asker = undo && bars.reveal && !shared ? match_watcher(match) : 0;
    return asker && record->mover && record->mover != asker;
}

/* Where something is hidden, a guest is not told that another seat has taken moves back. */
static size_t redoable(const Match *match, const Guest *guest) {
    const History *history = state_history(match->state);
    if (!guest || !match_engine(match)->world.hides)
        return history_redoable(history);
    size_t own = 0;
    while (own < history_redoable(history) &&
           history->records.items[history->done + own].mover == guest->seat)
        own++;
    return own;
}

bool undo_is_allowed(Match *match, const Guest *guest, bool undo, size_t count, Report *report) {
    const History *history = state_history(match->state);
    const UndoBars bars = undo_bars(match);
    const size_t possible = undo ? history_undoable(history) : redoable(match, guest);
    const size_t reached = LESSER(count, possible);
    const size_t first = undo ? history->done - reached : history->done;
    for (size_t i = 0; i < reached; i++)
        if (is_others_move(match, guest, bars, undo, &history->records.items[first + i]))
            return report_add(report, NO_ORIGIN,
                              undo ? TW_WORDS("that would undo another seat's move")
                                   : TW_WORDS("that would redo another seat's move"));
    if (count > possible && !possible)
        return report_add(report, NO_ORIGIN,
                          undo ? TW_WORDS("there is nothing to undo")
                               : TW_WORDS("there is nothing to redo"));
    if (count > possible)
        return report_add(
            report, NO_ORIGIN,
            undo ? TW_PLURAL(possible, "there is only %zu to undo", "there are only %zu to undo")
                 : TW_PLURAL(possible, "there is only %zu to redo", "there are only %zu to redo"),
            possible);
    for (size_t i = 1; undo && i <= count; i++) {
        const char *bar = bar_to_undo(match, bars, &history->records.items[history->done - i]);
        if (bar)
            return report_add(report, NO_ORIGIN, TW_WORDS("this game allows no undo after %s"),
                              bar);
    }
    return true;
}
