/* The processor `falling`: gems drop to the lowest free squares of their column, past any gap in
 * the board and anything that is not a gem. */
#include "board.h"
#include "cascade.h"

static void drop_column(tw_ctx *tw, const Board *board, int32_t x) {
    tw_cell to = {x, board->height - 1, 0};
    for (tw_cell from = to; from.y >= 0; from.y--) {
        const tw_object gem = board_at(board, from)->gem;
        if (!gem)
            continue;
        while (!board_at(board, to)->open)
            to.y--;
        if (to.y != from.y) {
            board_slide(tw, gem, from, to);
            cascade_edit(tw)->stirred = true;
        }
        to.y--;
    }
}

static tw_status fall(tw_ctx *tw, const tw_process *process) {
    (void)process;
    const Board board = board_read(tw);
    for (int32_t x = 0; x < board.width; x++)
        drop_column(tw, &board, x);
    return TW_OK;
}

void falling_setup(tw_ctx *tw) {
    TW_PROCESSOR(tw, .name = "falling", .phase = "cascade", .after = "clearing", .each = fall);
}
