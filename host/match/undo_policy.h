/* Which commands may be undone and redone, and by whom. */
#ifndef HOST_MATCH_UNDO_POLICY_H
#define HOST_MATCH_UNDO_POLICY_H

#include "match/match.h"

/* What a command cannot be undone after. */
typedef struct UndoBars {
    bool roll, reveal;
} UndoBars;

/* As `[game] no_undo_after` says. Without that, both in a served match, or in one of several seats
 * that hides something. */
UndoBars undo_bars(const Match *match);
/* Whether so many commands may be undone, or redone. The answer, and the report, depend only on
 * what the seat that asks has seen. */
bool undo_is_allowed(Match *match, const Guest *guest, bool undo, size_t count, Report *report);
/* Whether the seat that must choose could work out all that the waiting action holds. */
bool choice_hides_nothing(const Match *match);
/* Before the seat `seen_by` is told that something hidden has stopped its move: makes its last move
 * a reveal, in the save too. False with a report if that cannot be saved; then it must not hear. */
bool undo_note_refusal(Match *match, Report *report);

/* prediction.c */
/* Between seat_views_begin and the command's first action, once `open` has its mover. */
void prediction_begin(Match *match);
/* After its last action: settles `revealed` and `rolled` in `open`. */
void prediction_conclude(Match *match);

#endif
