#include "board.h"

const char role_letters[] = "pnbrqk";
const char *const role_names[NO_ROLE] = {TW_WORDS("pawn"), TW_WORDS("knight"), TW_WORDS("bishop"),
                                         TW_WORDS("rook"), TW_WORDS("queen"),  TW_WORDS("king")};
const char *const colour_names[2] = {"white", "black"};

static tw_name seats[2], roles[NO_ROLE], kinds[2][NO_ROLE];

const Chess *chess_get(tw_ctx *tw) {
    static const Chess none = {
        .en_passant.level = -1, .number = 1, .from.level = -1, .to.level = -1};
    const Chess *own = tw_get(tw, TW_GAME, TW_ID(part, "chess"));
    return own ? own : &none;
}

Chess *chess_edit(tw_ctx *tw) { return tw_add(tw, TW_GAME, TW_ID(part, "chess")); }

Position board_read(tw_ctx *tw) {
    const tw_cell corner = {0, 0, 0};
    if (!tw_block_directions(tw))
        tw_fail(tw, "chess is played on squares; set [game] neighbours to 4 or 8");
    const Chess *own = chess_get(tw);
    /* Each role is in its own mix of these three, so four bitboards tell all that stands where. */
    const Squares a = tw_match_block(tw, corner, TW_ID(filter, "knight|rook|queen"), 0);
    const Squares b = tw_match_block(tw, corner, TW_ID(filter, "bishop|queen|king"), 0);
    const Squares c = tw_match_block(tw, corner, TW_ID(filter, "pawn|knight|king"), 0);
    const Squares white = tw_match_block(tw, corner, TW_ID(filter, "side=white"), 0);
    Position position = {{(a | b | c) & white, (a | b | c) & ~white},
                         {[PAWN] = c & ~a & ~b,
                          [KNIGHT] = c & a & ~b,
                          [BISHOP] = b & ~a & ~c,
                          [ROOK] = a & ~b & ~c,
                          [QUEEN] = a & b & ~c,
                          [KING] = b & c},
                         0,
                         is_on_board(own->en_passant) ? bit_of(tw_block_index(own->en_passant))
                                                      : 0};
#pragma GCC unroll 4
    for (size_t i = 0; i < CASTLINGS; i++)
        position.castling |= (Squares)own->castling[i] << castling_corner(i);
    return position;
}

void board_set_rights(tw_ctx *tw, const Position *position) {
    Chess *own = chess_edit(tw);
#pragma GCC unroll 4
    for (size_t i = 0; i < CASTLINGS; i++)
        own->castling[i] = position->castling & bit_of(castling_corner(i));
    own->en_passant =
        position->en_passant ? tw_block_cell(first_of(position->en_passant)) : TW_NOWHERE;
}

tw_object board_man_at(tw_ctx *tw, Square square) {
    return tw_first_at(tw, tw_block_cell(square),
                       TW_ID(filter, "pawn|knight|bishop|rook|queen|king"), 0);
}

tw_object board_add_man(tw_ctx *tw, Colour colour, Role role, Square square) {
    return tw_spawn(tw, kinds[colour][role], tw_block_cell(square));
}

Colour board_to_move(tw_ctx *tw) {
    return tw_read_name(tw, TW_GAME, TW_ID(field, "turn.seat")) == seats[BLACK] ? BLACK : WHITE;
}

int32_t board_times_seen(tw_ctx *tw, const Position *position, Colour to_move) {
    const tw_list seen = chess_get(tw)->seen;
    const tw_value digest = position_digest(position, to_move);
    int32_t times = 0;
    for (uint32_t i = 0; i < seen.count; i++)
        times += tw_item(tw, seen, i) == digest;
    return times;
}

tw_name seat_of(Colour colour) { return seats[colour]; }

Role role_named(tw_name name) {
    Role role = PAWN;
    while (role != NO_ROLE && roles[role] != name)
        role++;
    return role;
}

void board_setup(tw_ctx *tw) {
    TW_PART(tw, "chess", Chess, TW_FIELD_AS(Chess, castling, "bool[4]"),
            TW_FIELD_AS(Chess, en_passant, "cell"), TW_FIELD_AS(Chess, quiet, "int 0..1000000"),
            TW_FIELD_AS(Chess, number, "int 1..1000000 = 1"), TW_FIELD_AS(Chess, from, "cell"),
            TW_FIELD_AS(Chess, to, "cell"), TW_FIELD_AS(Chess, seen, "list of int64"),
            TW_FIELD_AS(Chess, ending, "name"));
    for (Role role = PAWN; role != NO_ROLE; role++)
        roles[role] = TW_LABEL(tw, role_names[role]).id;
    for (Colour colour = WHITE; colour <= BLACK; colour++) {
        seats[colour] = tw_need(tw, TW_SPACE_SEAT, colour_names[colour]);
        for (Role role = PAWN; role != NO_ROLE; role++) {
            char kind[sizeof "white_knight"];
            snprintf(kind, sizeof kind, "%s_%s", colour_names[colour], role_names[role]);
            kinds[colour][role] = tw_need(tw, TW_SPACE_KIND, kind);
        }
    }
}
