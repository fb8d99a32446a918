#include "search.h"

#include <stdlib.h>

/* No position of a real game has over 218 moves. DEEPEST_CAPTURES also ends a run of checks. */
enum { MOST_MOVES = 256, DEEPEST_CAPTURES = 8 };

static const int32_t worth[NO_ROLE + 1] = {100, 310, 325, 500, 920, 0, 0};

typedef struct {
    Move move;
    int32_t promise; /* the higher is tried first */
} Candidate;

static int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }

/* Of a file or a row: from 0 at the edge to 3. */
static int32_t inwardness(int32_t line) { return lesser(line, TW_BLOCK_SIDE - 1 - line); }

/* From 0 in a corner to 6 in the middle. */
static int32_t centrality(Square square) {
    return inwardness(tw_block_cell(square).x) + inwardness(tw_block_cell(square).y);
}

static int32_t worth_of_place(Role role, Square square, Colour colour, bool is_endgame) {
    const tw_cell cell = tw_block_cell(square);
    const int32_t rank = colour == WHITE ? TW_BLOCK_SIDE - 1 - cell.y : cell.y; /* 0 at home */
    const int32_t file = inwardness(cell.x);
    switch (role) {
    case PAWN: return is_endgame ? 3 * rank * rank : lesser(rank, 3) * (file == 3 ? 14 : file - 1);
    case KNIGHT: return 9 * centrality(square);
    case BISHOP: return 3 * centrality(square) + (rank ? 12 : 0);
    case ROOK: return 3 * file + (rank == 6 ? 20 : 0);
    case QUEEN: return is_endgame ? 2 * centrality(square) : 0;
    default:
        return is_endgame ? 10 * centrality(square)
                          : -25 * rank - (file == 3 || cell.x == F_FILE ? 35 : 0);
    }
}

static int32_t worth_of_side(const Position *position, Colour colour, bool is_endgame) {
    int32_t sum = 0;
    for (Role role = PAWN; role != NO_ROLE; role++)
        EACH_SQUARE (square, men(position, colour, role))
            sum += worth[role] + worth_of_place(role, square, colour, is_endgame);
    return sum;
}

static int32_t evaluate(const Position *position, Colour mover) {
    if (lacks_material(position))
        return 0;
    const Squares kings = position->roles[KING];
    const Squares officers = occupied(position) & ~position->roles[PAWN] & ~kings;
    const bool is_endgame = count_of(officers) + 2 * count_of(position->roles[QUEEN]) <= 6;
    const int32_t lead = worth_of_side(position, mover, is_endgame) -
                         worth_of_side(position, opponent(mover), is_endgame);
    if (!is_endgame || abs(lead) < worth[KNIGHT] || count_of(kings) != 2)
        return lead;
    /* To give mate, the side that is ahead needs its king close. */
    const Square a = first_of(kings), b = first_of(kings & (kings - 1));
    const int32_t closeness = 14 - tw_block_distance(a, b);
    return lead + (lead > 0 ? 8 : -8) * closeness;
}

/* The dearest victim comes first, taken by the cheapest man. A pawn becomes only a queen. */
static size_t list_moves(const Position *position, Colour mover, bool all,
                         Candidate moves[MOST_MOVES]) {
    size_t count = 0;
    EACH_SQUARE (from, position->colours[mover]) {
        const bool promotes = is_about_to_promote(position, from);
        const Squares wanted = all || promotes ? UINT64_MAX : position->colours[opponent(mover)];
        if (!all && !(reach_of(position, from) & wanted))
            continue;
        EACH_SQUARE (to, legal_targets(position, from) & wanted) {
            const int32_t gain = worth[role_at(position, to)] + (promotes ? worth[QUEEN] : 0);
            const int32_t promise =
                gain ? gain - (int32_t)role_at(position, from) : centrality(to) - centrality(from);
            if (count == MOST_MOVES)
                return count;
            size_t place = count++;
            for (; place && moves[place - 1].promise < promise; place--)
                moves[place] = moves[place - 1];
            moves[place] = (Candidate){{from, to, promotes ? QUEEN : NO_ROLE}, promise};
        }
    }
    return count;
}

int32_t search(const Position *position, Colour mover, int32_t depth, int32_t least, int32_t most,
               int32_t *nodes) {
    if (--*nodes < 0 || depth == -DEEPEST_CAPTURES)
        return evaluate(position, mover);
    const bool in_check = is_in_check(position, mover);
    const bool must_move = depth > 0 || in_check;
    const int32_t standing = must_move ? least : evaluate(position, mover);
    if (standing >= most)
        return most;
    least = standing > least ? standing : least;
    Candidate moves[MOST_MOVES];
    const size_t count = list_moves(position, mover, must_move, moves);
    if (must_move && !count)
        return in_check ? -MATE - depth : 0;
    for (size_t i = 0; i < count && least < most && *nodes >= 0; i++) {
        const Position next = position_after(position, moves[i].move);
        const int32_t value = -search(&next, opponent(mover), depth - 1, -most, -least, nodes);
        least = value > least ? value : least;
    }
    return least;
}
