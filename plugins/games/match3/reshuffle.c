/* The processor `reshuffle`: rearranges the gems of a still board on which no swap is legal. */
#include "board.h"
#include "cascade.h"

static tw_status reshuffle(tw_ctx *tw, const tw_process *process) {
    (void)process;
    if (cascade_get(tw)->stirred || tw_read(tw, TW_GAME, TW_ID(field, "turn.over")))
        return TW_OK;
    const Board board = board_read(tw);
    if (board_has_move(&board) || !board_shuffle(tw, &board))
        return TW_OK;
    tw_say(tw, 0, TW_ID(message, "reshuffled"), NULL, 0);
    board_write(tw, &board, true);
    return TW_OK;
}

void reshuffle_setup(tw_ctx *tw) {
    tw_declare_message(tw, "reshuffled", "no swap is left: reshuffling");
    TW_PROCESSOR(tw, .name = "reshuffle", .phase = "cascade", .after = "move_limit",
                 .each = reshuffle);
}
