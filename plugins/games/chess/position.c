#include "position.h"

static Squares rook_attacks(Squares from, Squares empty) {
    return tw_block_ray(from, empty, TW_COMPASS_RIGHT) |
           tw_block_ray(from, empty, TW_COMPASS_LEFT) | tw_block_ray(from, empty, TW_COMPASS_DOWN) |
           tw_block_ray(from, empty, TW_COMPASS_UP);
}

static Squares bishop_attacks(Squares from, Squares empty) {
    return tw_block_ray(from, empty, TW_COMPASS_DOWN_RIGHT) |
           tw_block_ray(from, empty, TW_COMPASS_UP_RIGHT) |
           tw_block_ray(from, empty, TW_COMPASS_DOWN_LEFT) |
           tw_block_ray(from, empty, TW_COMPASS_UP_LEFT);
}

static Squares left_of(Squares from) { return tw_block_step(from, TW_COMPASS_LEFT); }
static Squares right_of(Squares from) { return tw_block_step(from, TW_COMPASS_RIGHT); }
static Squares beside(Squares from) { return left_of(from) | right_of(from); }

/* The squares so many ranks away on either hand. */
static inline Squares ranks_from(Squares from, int ranks) {
    return tw_block_shift(from, TW_COMPASS_UP, ranks) |
           tw_block_shift(from, TW_COMPASS_DOWN, ranks);
}

static Squares knight_attacks(Squares from) {
    return ranks_from(beside(from), 2) |
           ranks_from(left_of(left_of(from)) | right_of(right_of(from)), 1);
}

static Squares king_attacks(Squares from) {
    return beside(from) | ranks_from(from | beside(from), 1);
}

/* All that a side attacks, if sliding men pass over the `empty` squares. */
static Squares attacked_by(const Position *position, Colour colour, Squares empty) {
    const Squares queens = men(position, colour, QUEEN);
    return beside(ahead(men(position, colour, PAWN), colour)) |
           knight_attacks(men(position, colour, KNIGHT)) |
           king_attacks(men(position, colour, KING)) |
           bishop_attacks(men(position, colour, BISHOP) | queens, empty) |
           rook_attacks(men(position, colour, ROOK) | queens, empty);
}

/* Those that a bishop on h1 can reach in two moves. */
Squares light_squares(void) {
    const Squares corner = bit_of(square_at(WHITE, H_FILE, 1));
    const Squares diagonal = corner | tw_block_ray(corner, UINT64_MAX, TW_COMPASS_UP_LEFT);
    return diagonal | bishop_attacks(diagonal, UINT64_MAX);
}

Role role_at(const Position *position, Square square) {
    Role role = PAWN;
    while (role != NO_ROLE && !(position->roles[role] & bit_of(square)))
        role++;
    return role;
}

bool is_in_check(const Position *position, Colour colour) {
    return attacked_by(position, opponent(colour), ~occupied(position)) &
           men(position, colour, KING);
}

static Squares pawn_reach(const Position *position, Square from, Colour colour) {
    const Squares empty = ~occupied(position);
    const Squares next = ahead(bit_of(from), colour);
    const Squares leap = ahead(next & empty & rank_of(colour, 3), colour);
    const Squares passed = position->en_passant & empty &
                           ahead(men(position, opponent(colour), PAWN), colour) &
                           rank_of(colour, 6);
    return ((next | leap) & empty) |
           (beside(next) & (position->colours[opponent(colour)] | passed));
}

static Squares castling_reach(const Position *position, Square from, Colour colour) {
    const Squares rooks = position->castling & men(position, colour, ROOK);
    if (from != home_of_king(colour) || !rooks)
        return 0;
    const Squares king = bit_of(from);
    const Squares in_line = rooks & rook_attacks(king, ~occupied(position));
    const Squares short_way = tw_block_shift(king, TW_COMPASS_RIGHT, 2),
                  long_way = tw_block_shift(king, TW_COMPASS_LEFT, 2);
    return (in_line & right_of(short_way) ? short_way : 0) |
           (in_line & left_of(left_of(long_way)) ? long_way : 0);
}

Squares reach_of(const Position *position, Square from) {
    const Colour colour = colour_at(position, from);
    const Squares man = bit_of(from);
    const Squares empty = ~occupied(position);
    const Squares others = ~position->colours[colour];
    switch (role_at(position, from)) {
    case PAWN: return pawn_reach(position, from, colour);
    case KNIGHT: return knight_attacks(man) & others;
    case BISHOP: return bishop_attacks(man, empty) & others;
    case ROOK: return rook_attacks(man, empty) & others;
    case QUEEN: return (bishop_attacks(man, empty) | rook_attacks(man, empty)) & others;
    case KING: return (king_attacks(man) & others) | castling_reach(position, from, colour);
    default: return 0;
    }
}

bool is_about_to_promote(const Position *position, Square from) {
    return position->roles[PAWN] & bit_of(from) &&
           ahead(bit_of(from), colour_at(position, from)) & back_ranks();
}

Square square_taken(const Position *position, Move move) {
    if (occupied(position) & bit_of(move.to))
        return move.to;
    const Squares passed =
        beside(position->roles[PAWN] & bit_of(move.from)) & ranks_from(bit_of(move.to), 1);
    return passed ? first_of(passed) : -1;
}

bool castling_rook(const Position *position, Move move, Move *rook) {
    const Squares king = position->roles[KING] & bit_of(move.from), to = bit_of(move.to);
    const bool is_short = right_of(right_of(king)) == to;
    if (!is_short && left_of(left_of(king)) != to)
        return false;
    const Colour colour = colour_at(position, move.from);
    *rook = (Move){square_at(colour, is_short ? H_FILE : A_FILE, 1),
                   square_at(colour, is_short ? F_FILE : D_FILE, 1), NO_ROLE};
    return move.from == home_of_king(colour);
}

static void move_man(Position *position, Move move) {
    const Square taken = square_taken(position, move);
    const Squares cleared = bit_of(move.from) | (taken < 0 ? 0 : bit_of(taken));
    const Colour colour = colour_at(position, move.from);
    const Role role = move.promotion == NO_ROLE ? role_at(position, move.from) : move.promotion;
    for (Role each = PAWN; each != NO_ROLE; each++)
        position->roles[each] &= ~cleared;
    position->colours[WHITE] &= ~cleared;
    position->colours[BLACK] &= ~cleared;
    position->roles[role] |= bit_of(move.to);
    position->colours[colour] |= bit_of(move.to);
}

Squares legal_targets(const Position *position, Square from) {
    Squares targets = reach_of(position, from);
    if (!targets)
        return 0;
    const Colour colour = colour_at(position, from);
    const Squares man = bit_of(from);
    const Squares king = men(position, colour, KING);
    const Squares danger = attacked_by(position, opponent(colour), ~occupied(position) | man);
    if (king & man) {
        const Squares steps = targets & king_attacks(man) & ~danger;
        return steps | (man & danger ? 0 : targets & beside(steps & beside(man)) & ~danger);
    }
    /* If the king is safe with the man lifted off, only taking en passant can uncover it. */
    EACH_SQUARE (to, king & danger ? targets : targets & position->en_passant) {
        Position next = *position;
        move_man(&next, (Move){from, to, NO_ROLE});
        targets &= is_in_check(&next, colour) ? ~bit_of(to) : UINT64_MAX;
    }
    return targets;
}

void drop_idle_en_passant(Position *position) {
    const Squares row = beside(position->en_passant);
    Squares taken = 0;
    EACH_SQUARE (from, (ahead(row, BLACK) & men(position, WHITE, PAWN)) |
                           (ahead(row, WHITE) & men(position, BLACK, PAWN)))
        taken |= legal_targets(position, from);
    position->en_passant &= taken;
}

Position position_after(const Position *position, Move move) {
    const Squares from = bit_of(move.from);
    const Squares to = bit_of(move.to);
    Position next = *position;
    Move rook;
    move_man(&next, move);
    if (castling_rook(position, move, &rook))
        move_man(&next, rook);
    next.castling &= ~(from | to);
    if (position->roles[KING] & from)
        next.castling &= ~rank_of(colour_at(position, move.from), 1);
    next.en_passant = 0;
    if (position->roles[PAWN] & from & ranks_from(to, 2)) {
        next.en_passant = ahead(from, colour_at(position, move.from));
        drop_idle_en_passant(&next);
    }
    return next;
}

bool lacks_material(const Position *position) {
    const Squares rest = occupied(position) & ~position->roles[KING];
    if (rest == position->roles[KNIGHT])
        return count_of(rest) <= 1;
    return rest == position->roles[BISHOP] && !(rest & light_squares() && rest & ~light_squares());
}

static uint64_t mixed(uint64_t sum, Squares more) {
    sum = (sum ^ more) * 0x9e3779b97f4a7c15U;
    sum = (sum ^ sum >> 32) * 0x9e3779b97f4a7c15U;
    return sum ^ sum >> 29;
}

int64_t position_digest(const Position *position, Colour to_move) {
    uint64_t sum = mixed(mixed(1, to_move), position->colours[WHITE]);
    for (Role role = PAWN; role != NO_ROLE; role++)
        sum = mixed(sum, position->roles[role]);
    return (int64_t)(mixed(sum, position->castling | position->en_passant) >> 11);
}
