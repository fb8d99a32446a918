/* How chessmen move, on bitboards. It knows nothing of the host, and takes any position, even one
 * with no king. */
#ifndef PLUGINS_CHESS_POSITION_H
#define PLUGINS_CHESS_POSITION_H

#include <turnwise/block.h>

/* A square is the number of its bit in a set of squares, as in block.h. a8 is the cell 0,0. */
typedef int32_t Square;
typedef uint64_t Squares;

typedef enum Colour { WHITE, BLACK } Colour;
typedef enum Role { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, NO_ROLE } Role;

typedef struct Position {
    Squares colours[2];
    Squares roles[NO_ROLE];
    Squares castling;   /* the corners whose rooks may still castle */
    Squares en_passant; /* the square that a pawn has just passed over, if any */
} Position;

typedef struct Move {
    Square from, to;
    Role promotion; /* or NO_ROLE */
} Move;

static inline Squares bit_of(Square square) { return (Squares)1 << square; }
static inline Square first_of(Squares squares) { return __builtin_ctzll(squares); }
static inline int32_t count_of(Squares squares) { return __builtin_popcountll(squares); }
static inline Colour opponent(Colour colour) { return colour == WHITE ? BLACK : WHITE; }

/* Files count from 0 at a. A side counts ranks from 1 at its own end. */
enum { A_FILE, D_FILE = 3, E_FILE, F_FILE, H_FILE = 7 };
static inline int32_t row_of_rank(Colour colour, int32_t rank) {
    return colour == WHITE ? TW_BLOCK_SIDE - rank : rank - 1;
}
static inline Square square_at(Colour colour, int32_t file, int32_t rank) {
    return tw_block_index((tw_cell){file, row_of_rank(colour, rank), 0});
}
static inline Squares rank_of(Colour colour, int32_t rank) {
    return colour == WHITE ? tw_block_row(row_of_rank(WHITE, rank))
                           : tw_block_row(row_of_rank(BLACK, rank));
}
static inline Squares back_ranks(void) { return rank_of(WHITE, 1) | rank_of(BLACK, 1); }
static inline Square home_of_king(Colour colour) { return square_at(colour, E_FILE, 1); }

static inline Squares ahead(Squares from, Colour colour) {
    return colour == WHITE ? tw_block_step(from, TW_COMPASS_UP)
                           : tw_block_step(from, TW_COMPASS_DOWN);
}

#define EACH_SQUARE(square, squares)                                                               \
    for (Squares square##_left = (squares), square##_once = 1; square##_once; square##_once = 0)   \
        for (Square(square); square##_left && ((square) = first_of(square##_left), true);          \
             square##_left &= square##_left - 1)

static inline Squares occupied(const Position *position) {
    return position->colours[WHITE] | position->colours[BLACK];
}

static inline Squares men(const Position *position, Colour colour, Role role) {
    return position->colours[colour] & position->roles[role];
}

static inline Colour colour_at(const Position *position, Square square) {
    return position->colours[WHITE] & bit_of(square) ? WHITE : BLACK;
}

Squares light_squares(void);
Role role_at(const Position *position, Square square);
bool is_in_check(const Position *position, Colour colour);
/* Where the man on a square could go if its own king did not matter, and where it may go. */
Squares reach_of(const Position *position, Square from);
Squares legal_targets(const Position *position, Square from);
/* Whether the man on a square is a pawn with one step to go. */
bool is_about_to_promote(const Position *position, Square from);
/* The square of the man that a move takes, which en passant is not the move's target; or -1. */
Square square_taken(const Position *position, Move move);
/* If a move castles, gives the rook's part in it. */
bool castling_rook(const Position *position, Move move, Move *rook);
/* The new position has an `en_passant` only if a pawn may take there. */
Position position_after(const Position *position, Move move);
void drop_idle_en_passant(Position *position);
/* Whether what is left could give no mate: a lone knight, or bishops on squares of one colour. */
bool lacks_material(const Position *position);
/* The same for positions that count as a repetition. It has 53 bits, which JSON carries exactly. */
int64_t position_digest(const Position *position, Colour to_move);

#endif
