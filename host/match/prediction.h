/* Deciding whether a move told its seat anything. Before the move is made, it is run on its seat
 * view. It told nothing if that run asked for nothing hidden, and the seat then saw just what the
 * run gave. So the verdict itself depends only on what the seat has seen. */
#ifndef HOST_MATCH_PREDICTION_H
#define HOST_MATCH_PREDICTION_H

#include "match/match.h"

/* Between seat_views_begin and the command's first action, once `open` has its mover. */
void prediction_begin(Match *match);
/* After its last action: settles `revealed` and `rolled` in `open`. */
void prediction_conclude(Match *match);

#endif
