/* Running a command only to see what would come of it. A seat's move is run on its view. */
#ifndef HOST_MATCH_REHEARSE_H
#define HOST_MATCH_REHEARSE_H

#include "match/match.h"
#include "visibility/lens_state.h"

/* False for a move in a lens's view that aims at a remembered landmark. */
bool rehearse_is_real(const Lens *lens, const Move *seen);
/* Whether a move in a lens's view is legal there. If so, gives the true move. */
tw_status rehearse_admit(Match *match, Lens *lens, const Move *seen, Move *move, Report *report);
/* For a move that was admitted and then refused: reports the view's reason, if it has one, and
 * returns whether it has. */
bool rehearse_refusal(Match *match, Engine *view, const Move *seen, Report *report);
/* Why an ability has no legal use. */
void rehearse_explain(Engine *engine, Use use, Text *reason);

#endif
