/* Running a command only to see what would come of it. A seat's move is run on its seat view. */
#ifndef HOST_MATCH_PREVIEW_H
#define HOST_MATCH_PREVIEW_H

#include "match/match.h"
#include "visibility/seat_view_state.h"

/* Begins a transaction, to be rolled back, on the match's engine or on a seat view's. It rolls
 * other dice, which are the same for every preview of one position. */
Transaction preview_begin(const Match *match, Engine *engine, Record *record);
/* Gives the objects of a move on a seat view their true ids. One that is only remembered has none,
 * and becomes 0. Returns the first such, by its id in the seat view; or 0. */
tw_object move_to_true_ids(const SeatView *seat_view, Move *move);
/* False for a move on a seat view that aims at a remembered landmark. */
bool preview_is_real(const SeatView *seat_view, const Move *seen);
/* Whether a move on a seat view is legal there. If so, gives the true move. */
tw_status preview_admit(Match *match, SeatView *seat_view, const Move *seen, Move *move,
                        Report *report);
/* For a move that was admitted and then refused: reports the seat view's reason, if it has one, and
 * returns whether it has. */
bool preview_refusal(Match *match, Engine *seen_engine, const Move *seen, Report *report);

#endif
