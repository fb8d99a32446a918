/* The abilities `move` and `promote`, whose actor is the man that moves. A king castles by moving
 * two squares. */
#include "board.h"
#include "setup.h"

static tw_message said[2];
static tw_name promotions[NO_ROLE];

static Move move_of(tw_ctx *tw, const tw_use *use) {
    return (Move){tw_block_index(tw_where(tw, use->actor)), tw_block_index(use->targets[0].cell),
                  use->target_count > 1 ? role_named((tw_name)tw_from_target(use->targets[1]))
                                        : NO_ROLE};
}

/* As in UCI: e2e4, e7e8q, and e1g1 to castle. */
static const char *write_move(tw_ctx *tw, const tw_use *use) {
    const Move move = move_of(tw, use);
    char *text = tw_scratch(tw, sizeof "e7e8q");
    memcpy(text, name_of(move.from).text, 2);
    memcpy(text + 2, name_of(move.to).text, 2);
    text[4] = role_letters[move.promotion];
    return text;
}

static tw_status offer_squares(tw_ctx *tw, tw_cell from, bool promoting) {
    const Position position = board_read(tw);
    if (!is_on_board(from) || is_about_to_promote(&position, tw_block_index(from)) != promoting)
        return TW_OK;
    EACH_SQUARE (to, legal_targets(&position, tw_block_index(from)))
        if (!tw_candidate(tw, (tw_target){.cell = tw_block_cell(to)}))
            break;
    return TW_OK;
}

static tw_status offer_moves(tw_ctx *tw, const tw_use *use) {
    return offer_squares(tw, tw_where(tw, use->actor), false);
}

static tw_status offer_promotions(tw_ctx *tw, const tw_use *use) {
    const tw_cell from = tw_where(tw, use->actor);
    const bool on_seventh = from.y == row_of_rank(WHITE, 7) || from.y == row_of_rank(BLACK, 7);
    if (!use->target_count)
        return on_seventh ? offer_squares(tw, from, true) : TW_OK;
    for (Role role = QUEEN; role != PAWN; role--)
        tw_candidate(tw, tw_to_target(promotions[role]));
    return TW_OK;
}

static tw_status check_move(tw_ctx *tw, const tw_use *use) {
    const Position position = board_read(tw);
    if (!is_on_board(tw_where(tw, use->actor)) || !is_on_board(use->targets[0].cell))
        return tw_refuse(tw, "that is off the board");
    const Move move = move_of(tw, use);
    const Role role = role_at(&position, move.from);
    if (role == NO_ROLE)
        return tw_refuse(tw, "only a chessman can move");
    if (!(reach_of(&position, move.from) & bit_of(move.to)))
        return tw_refuse(tw, "the %s on %s cannot go to %s", role_names[role],
                         name_of(move.from).text, name_of(move.to).text);
    if (!(legal_targets(&position, move.from) & bit_of(move.to)))
        return tw_refuse(tw, castling_rook(&position, move, &(Move){0})
                                 ? TW_WORDS("a king cannot castle out of, through or into check")
                                 : TW_WORDS("the king would be in check"));
    if (is_about_to_promote(&position, move.from))
        return move.promotion == NO_ROLE ? tw_refuse(tw, "the pawn must promote") : TW_OK;
    return use->target_count > 1 ? tw_refuse(tw, "only a pawn that reaches the last rank promotes")
                                 : TW_OK;
}

static void slide_man(tw_ctx *tw, tw_object man, Move move) {
    TW_CUE(tw, .behaviour = TW_ID(behaviour, "slide"), .object = man,
           .from = tw_block_cell(move.from), .to = tw_block_cell(move.to), .flags = TW_BESIDE);
    tw_move(tw, man, tw_block_cell(move.to));
}

static void move_men(tw_ctx *tw, const Position *before, tw_object man, Move move) {
    const Square victim = square_taken(before, move);
    Move rook;
    if (victim >= 0) {
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "taken"), .object = board_man_at(tw, victim),
               .flags = TW_BESIDE);
        tw_delete(tw, board_man_at(tw, victim));
    }
    if (move.promotion != NO_ROLE) {
        tw_delete(tw, man);
        man = board_add_man(tw, colour_at(before, move.from), move.promotion, move.from);
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "promoted"), .object = man, .flags = TW_BESIDE);
    }
    slide_man(tw, man, move);
    if (castling_rook(before, move, &rook))
        slide_man(tw, board_man_at(tw, rook.from), rook);
}

static tw_status make_move(tw_ctx *tw, const tw_use *use) {
    const Position before = board_read(tw);
    const Move move = move_of(tw, use);
    const Position after = position_after(&before, move);
    const Colour colour = colour_at(&before, move.from);
    TW_SAY(tw, 0, said[colour], {"number", chess_get(tw)->number},
           {"move", tw_intern(tw, write_move(tw, use))});
    move_men(tw, &before, use->actor, move);
    board_set_rights(tw, &after);
    Chess *chess = chess_edit(tw);
    chess->from = tw_block_cell(move.from);
    chess->to = tw_block_cell(move.to);
    chess->number += colour == BLACK && chess->number < HIGHEST_COUNT;
    chess->quiet += chess->quiet < HIGHEST_COUNT;
    if (square_taken(&before, move) >= 0 || role_at(&before, move.from) == PAWN) {
        chess->quiet = 0;
        chess->seen = (tw_list){0};
    }
    return TW_OK;
}

void moves_setup(tw_ctx *tw) {
    said[WHITE] = tw_declare_message(tw, "white_moves", "{number}. {move: text}");
    said[BLACK] = tw_declare_message(tw, "black_moves", "{number}... {move: text}");
    for (Role role = KNIGHT; role != KING; role++)
        promotions[role] = tw_intern(tw, role_names[role]);
    TW_ABILITY(tw, .name = "move", .flags = TW_EXACT, .targets = "cell", .candidates = offer_moves,
               .check = check_move, .use = make_move, .notation = write_move);
    TW_ABILITY(tw, .name = "promote", .flags = TW_EXACT, .actor = "pawn",
               .targets = "cell, one of queen rook bishop knight", .candidates = offer_promotions,
               .check = check_move, .use = make_move, .notation = write_move);
}
