/* Which of a preview's changes hold whatever is hidden. A preview runs on the bare seat view, where
 * a rule takes a missing card for none. So in a game with samplers the move is also run on
 * guesses. If there are few, what comes out the same on every one is shown. Otherwise only what
 * happens before a rule asks for something guessed is, since a sample can miss a rare outcome. */
#ifndef HOST_MATCH_CERTAINTY_H
#define HOST_MATCH_CERTAINTY_H

#include "visibility/seat_view_state.h"

#define UNCERTAIN_TEXT TW_WORDS("the rest depends on what is hidden")

typedef VEC(uint64_t) Digests;

typedef struct Certainty {
    tw_name seat;   /* 0 if there were no guesses, and all counts as certain */
    Digests common; /* sorted: of the changes and messages that every guess gave */
    size_t most;    /* that any guess gave */
    bool cut_short; /* a rule asked for something guessed, and `common` ends before that */
} Certainty;

/* `submit` queues the move within a transaction. The seat view may be null. */
Certainty certainty_find(SeatView *seat_view, bool (*submit)(Engine *seen, const void *data),
                         const void *data);
/* Leaves the notes of a preview's messages and then its net changes, less what is not certain, and
 * frees `certainty`. Returns whether more or less than that may come of the move. */
bool certainty_apply(Certainty *certainty, const Catalog *catalog, Record *record);

#endif
