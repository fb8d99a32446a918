/* Chess as the world holds it: the men are objects, and all else is the game's part `chess`. */
#ifndef PLUGINS_CHESS_BOARD_H
#define PLUGINS_CHESS_BOARD_H

#include "position.h"

#include <turnwise/plugin.h>

enum { CASTLINGS = 4 };
enum { HIGHEST_COUNT = 1000000 }; /* of `quiet` and `number` */

typedef struct Chess {
    bool castling[CASTLINGS]; /* in FEN's order: KQkq */
    tw_cell en_passant;
    int32_t quiet;    /* moves of either side since a capture or a pawn's move */
    int32_t number;   /* of the move, from 1, which goes up after Black's */
    tw_cell from, to; /* the last move */
    tw_list seen;     /* the digests of the positions that could still come again */
    tw_name ending;   /* why the game is over */
} Chess;

extern const char role_letters[]; /* by Role, in lower case */
extern const char *const role_names[NO_ROLE];
extern const char *const colour_names[2]; /* which name the seats and the sides too */

void board_setup(tw_ctx *tw);

static inline bool is_on_board(tw_cell cell) { return !cell.level && tw_block_has(cell); }

/* Whose each right to castle is, in FEN's order, and where its rook stands. */
static inline Colour castling_colour(size_t right) { return right < CASTLINGS / 2 ? WHITE : BLACK; }
static inline Square castling_corner(size_t right) {
    return square_at(castling_colour(right), right % 2 ? A_FILE : H_FILE, 1);
}

typedef struct SquareName {
    char text[sizeof "e4"];
} SquareName;
static inline SquareName name_of(Square square) {
    const tw_cell cell = tw_block_cell(square);
    return (SquareName){{(char)('a' + cell.x), (char)('8' - cell.y), '\0'}};
}

const Chess *chess_get(tw_ctx *tw); /* never null */
Chess *chess_edit(tw_ctx *tw);
Position board_read(tw_ctx *tw);
/* Writes what a position has besides its men. */
void board_set_rights(tw_ctx *tw, const Position *position);
tw_object board_man_at(tw_ctx *tw, Square square);
tw_object board_add_man(tw_ctx *tw, Colour colour, Role role, Square square);
Colour board_to_move(tw_ctx *tw);
/* How often the position has stood before with that side to move. */
int32_t board_times_seen(tw_ctx *tw, const Position *position, Colour to_move);
tw_name seat_of(Colour colour);
Role role_named(tw_name name); /* or NO_ROLE */

#endif
