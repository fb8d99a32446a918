/* Match-three as a row of processors in the phase `cascade`, and the loop that runs that phase
 * again and again, from a swap until a pass leaves the board still. */
#include "cascade.h"

#include "board.h"

TW_PLUGIN("match3", "1.0.0", "");

const Cascade *cascade_get(tw_ctx *tw) {
    static const Cascade none;
    const Cascade *running = tw_get(tw, TW_GAME, TW_ID(part, "cascade"));
    return running ? running : &none;
}

Cascade *cascade_edit(tw_ctx *tw) { return tw_add(tw, TW_GAME, TW_ID(part, "cascade")); }

tw_status cascade_run(tw_ctx *tw) {
    Cascade *own = cascade_edit(tw);
    own->pass++;
    own->stirred = false;
    TW_RUN(tw, .phase = TW_ID(phase, "cascade"));
    return tw_yield(tw, TW_ID(action, "after_pass"), TW_GAME, NULL);
}

void cascade_end_if_stuck(tw_ctx *tw) {
    const Board board = board_read(tw);
    if (tw_read(tw, TW_GAME, TW_ID(field, "turn.over")) || board_has_move(&board))
        return;
    tw_say(tw, 0, TW_ID(message, "stuck"), NULL, 0);
    tw_end_game(tw, 0);
}

/* An action, not a processor, so that no level can switch the loop itself off. */
static tw_status repeat_or_rest(tw_ctx *tw, const tw_act *act) {
    (void)act;
    if (cascade_get(tw)->stirred)
        return cascade_run(tw);
    tw_remove(tw, TW_GAME, TW_ID(part, "cascade"));
    cascade_end_if_stuck(tw);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "cascade", Cascade, TW_FIELD(Cascade, pass, 0), TW_FIELD(Cascade, from, 0),
            TW_FIELD(Cascade, to, 0), TW_FIELD(Cascade, swapped, false),
            TW_FIELD(Cascade, stirred, false));
    tw_declare_phase(tw, "cascade");
    TW_ACTION(tw, .name = "after_pass", .run = repeat_or_rest);
    tw_declare_message(tw, "stuck", "no swap is left");
    TW_LABEL(tw, "gem");
    input_setup(tw);
    matching_setup(tw);
    score_setup(tw);
    blockers_setup(tw);
    clearing_setup(tw);
    falling_setup(tw);
    refill_setup(tw);
    ending_setup(tw);
    reshuffle_setup(tw);
}
