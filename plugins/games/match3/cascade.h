/* What the processors of the phase `cascade` share. Besides this they meet only in the labels
 * `matched` and `broken`, so any of them can be switched off and a mod can join them. */
#ifndef MATCH3_CASCADE_H
#define MATCH3_CASCADE_H

#include <turnwise/plugin.h>

/* On the game object, from a swap until the board is still. */
typedef struct Cascade {
    int32_t pass;     /* through the phase, from 1 */
    tw_cell from, to; /* the swap that was asked for */
    bool swapped;     /* it has been carried out */
    bool stirred;     /* this pass has changed the board, so another follows */
} Cascade;

/* Zeroed when no cascade is running. */
const Cascade *cascade_get(tw_ctx *tw);
Cascade *cascade_edit(tw_ctx *tw);

/* Yields the next pass. */
tw_status cascade_run(tw_ctx *tw);

/* Loses a game in which no swap is legal, which would otherwise wait for ever. */
void cascade_end_if_stuck(tw_ctx *tw);

/* In the order in which their processors run. */
void input_setup(tw_ctx *tw);
void matching_setup(tw_ctx *tw);
void score_setup(tw_ctx *tw);
void blockers_setup(tw_ctx *tw);
void clearing_setup(tw_ctx *tw);
void falling_setup(tw_ctx *tw);
void refill_setup(tw_ctx *tw);
void ending_setup(tw_ctx *tw);
void reshuffle_setup(tw_ctx *tw);

#endif
