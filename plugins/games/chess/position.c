#include "position.h"

#define NOT_A_FILE 0xfefefefefefefefeU
#define NOT_H_FILE 0x7f7f7f7f7f7f7f7fU

static inline Squares shifted(Squares squares, int32_t step) {
    return step > 0 ? squares << step : squares >> -step;
}

/* Along a line up to and with the first man, in doubling strides (a Kogge-Stone fill). `allowed`
 * leaves out the file that a step would wrap round to. */
static inline Squares ray(Squares from, Squares empty, int32_t step, Squares allowed) {
    empty &= allowed;
    from |= empty & shifted(from, step);
    empty &= shifted(empty, step);
    from |= empty & shifted(from, 2 * step);
    empty &= shifted(empty, 2 * step);
    from |= empty & shifted(from, 4 * step);
    return shifted(from, step) & allowed;
}

static Squares rook_attacks(Squares from, Squares empty) {
    return ray(from, empty, 1, NOT_A_FILE) | ray(from, empty, -1, NOT_H_FILE) |
           ray(from, empty, 8, UINT64_MAX) | ray(from, empty, -8, UINT64_MAX);
}

static Squares bishop_attacks(Squares from, Squares empty) {
    return ray(from, empty, 9, NOT_A_FILE) | ray(from, empty, -7, NOT_A_FILE) |
           ray(from, empty, 7, NOT_H_FILE) | ray(from, empty, -9, NOT_H_FILE);
}

static Squares beside(Squares from) { return (from << 1 & NOT_A_FILE) | (from >> 1 & NOT_H_FILE); }

static Squares ahead(Squares from, Colour colour) {
    return colour == WHITE ? from >> 8 : from << 8;
}

static Squares knight_attacks(Squares from) {
    const Squares one = beside(from);
    const Squares two =
        ((from << 1 & NOT_A_FILE) << 1 & NOT_A_FILE) | ((from >> 1 & NOT_H_FILE) >> 1 & NOT_H_FILE);
    return one << 16 | one >> 16 | two << 8 | two >> 8;
}

static Squares king_attacks(Squares from) {
    const Squares row = from | beside(from);
    return beside(from) | row << 8 | row >> 8;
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
    const Squares leap = from / 8 == (colour == WHITE ? 6 : 1) ? ahead(next & empty, colour) : 0;
    const Squares passed = position->en_passant & empty &
                           ahead(men(position, opponent(colour), PAWN), colour) &
                           (colour == WHITE ? (Squares)0xff << 16 : (Squares)0xff << 40);
    return ((next | leap) & empty) |
           (beside(next) & (position->colours[opponent(colour)] | passed));
}

static Squares castling_reach(const Position *position, Square from, Colour colour) {
    const Squares rooks = position->castling & men(position, colour, ROOK);
    if (from != home_of_king(colour) || !rooks)
        return 0;
    const Squares king = bit_of(from);
    const Squares in_line = rooks & rook_attacks(king, ~occupied(position));
    return (in_line & king << 3 ? king << 2 : 0) | (in_line & king >> 4 ? king >> 2 : 0);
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
           ahead(bit_of(from), colour_at(position, from)) & BACK_RANKS;
}

Square square_taken(const Position *position, Move move) {
    if (occupied(position) & bit_of(move.to))
        return move.to;
    const bool is_pawn = position->roles[PAWN] & bit_of(move.from);
    return is_pawn && move.from % 8 != move.to % 8 ? move.from / 8 * 8 + move.to % 8 : -1;
}

bool castling_rook(const Position *position, Move move, Move *rook) {
    *rook = (Move){move.to > move.from ? move.from + 3 : move.from - 4, (move.from + move.to) / 2,
                   NO_ROLE};
    return position->roles[KING] & bit_of(move.from) &&
           (move.to == move.from + 2 || move.to == move.from - 2);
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
    EACH_SQUARE(to, king & danger ? targets : targets & position->en_passant) {
        Position next = *position;
        move_man(&next, (Move){from, to, NO_ROLE});
        targets &= is_in_check(&next, colour) ? ~bit_of(to) : UINT64_MAX;
    }
    return targets;
}

void drop_idle_en_passant(Position *position) {
    const Squares row = beside(position->en_passant);
    Squares taken = 0;
    EACH_SQUARE(from,
                (row << 8 & men(position, WHITE, PAWN)) | (row >> 8 & men(position, BLACK, PAWN)))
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
        next.castling &= colour_at(position, move.from) == WHITE ? 0xff : ~(Squares)0xff;
    next.en_passant = 0;
    if (position->roles[PAWN] & from & (to << 16 | to >> 16)) {
        next.en_passant = bit_of((move.from + move.to) / 2);
        drop_idle_en_passant(&next);
    }
    return next;
}

bool lacks_material(const Position *position) {
    const Squares rest = occupied(position) & ~position->roles[KING];
    if (rest == position->roles[KNIGHT])
        return count_of(rest) <= 1;
    return rest == position->roles[BISHOP] && !(rest & LIGHT_SQUARES && rest & ~LIGHT_SQUARES);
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
