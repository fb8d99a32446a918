/* Holding a guest to its own seat's moves. */
#include "match/match.h"

bool guest_may_move(const Match *match, Report *report) {
    return !match->guest || match->guest->plays ||
           report_add(report, NO_ORIGIN, "this token is for watching, not for playing");
}

/* While the state is that which the command was given in. */
static bool is_own_move(const Match *match, const Record *record) {
    return seat_to_move(match_engine(match)) == match->guest->seat &&
           (!strncasecmp(record->command, "use", strlen("use")) ||
            !strncasecmp(record->command, "choose", strlen("choose")));
}

/* A save does not say who gave a command, but the state before it does. */
bool guest_may_undo(Match *match, bool undo, size_t count, Report *report) {
    if (!match->guest || !guest_may_move(match, report))
        return !match->guest;
    History *history = &match->state->history;
    Engine *engine = match_engine(match);
    bool own = true;
    size_t moved = 0;
    for (; own && moved < count; moved++) {
        own = undo || is_own_move(match, &history->records.items[history->done]);
        history_move(history, engine, undo, NULL);
        own &= !undo || is_own_move(match, &history->records.items[history->done]);
    }
    while (moved--)
        history_move(history, engine, !undo, NULL);
    return own || report_add(report, NO_ORIGIN, "that would %s another seat's move",
                             undo ? "undo" : "redo");
}
