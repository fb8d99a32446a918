/* Chess. This file puts the plugin together, and marks the last move and a king in check. */
#include "board.h"
#include "setup.h"

TW_PLUGIN("chess", "1.0.0", "needs = phases");

typedef struct {
    uint32_t last_move;
} MarkColours;

static tw_status draw_marks(tw_ctx *tw, const tw_panel *panel) {
    const MarkColours *colours = panel->params;
    const Chess *chess = chess_get(tw);
    const Position position = board_read(tw);
    const Colour mover = board_to_move(tw);
    TW_SHOW(tw, .sort = TW_MARK, .cell = chess->from, .colour = colours->last_move);
    TW_SHOW(tw, .sort = TW_MARK, .cell = chess->to, .colour = colours->last_move);
    if (panel->flags & TW_PLAYING || !is_in_check(&position, mover))
        return TW_OK;
    const tw_cell king = tw_block_cell(first_of(men(&position, mover, KING)));
    TW_SHOW(tw, .sort = TW_MARK, .cell = king, .flags = TW_ALERT);
    TW_SHOW(tw, .sort = TW_MARK, .cell = king, .flags = TW_ALERT | TW_ACTIVE);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    board_setup(tw);
    moves_setup(tw);
    endings_setup(tw);
    fen_setup(tw);
    bot_setup(tw);
    TW_PANEL(tw, .name = "chess_marks", .place = TW_BOARD, .draw = draw_marks,
             .params =
                 TW_SCHEMA(MarkColours, TW_FIELD_AS(MarkColours, last_move, "colour = #20c040")));
}
