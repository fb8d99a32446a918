#include "match/opening.h"

#include "match/seat_view.h"
#include "visibility/seat_view_state.h"

void opening_show(Match *match, void (*show)(void *data, const Record *record), void *data) {
    Record *opening = &match->state->opening;
    if (opening->changes.count && !match->state->history.records.count && !match->running) {
        seat_views_begin(match);
        seat_views_follow(match, opening, false);
        SeatView *seat_view = match_seat_view(match, NULL);
        show(data, seat_view ? &seat_view->record : opening);
        if (seat_view)
            seat_view->sent = seat_view->record.changes.count;
    }
    record_free(opening);
}
