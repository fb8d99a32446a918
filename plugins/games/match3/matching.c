/* The processor `matching`: the label `matched` goes on just those gems that are in a match. */
#include "board.h"
#include "cascade.h"

static tw_status mark(tw_ctx *tw, const tw_process *process) {
    (void)process;
    const Board board = board_read(tw);
    for (const Square *square = board.squares; square < board.squares + board.count; square++) {
        if (board_in_match(&board, square))
            tw_add(tw, square->gem, TW_ID(part, "matched"));
        else
            tw_remove(tw, square->gem, TW_ID(part, "matched"));
    }
    return TW_OK;
}

void matching_setup(tw_ctx *tw) {
    TW_LABEL(tw, "matched");
    TW_PROCESSOR(tw, .name = "matching", .phase = "cascade", .after = "input", .each = mark);
}
