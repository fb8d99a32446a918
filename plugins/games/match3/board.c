/* Reading the board from the world, judging and shuffling that copy, and writing it back. */
#include "board.h"

enum { SHORTEST_MATCH = 3, SHUFFLE_TRIES = 500 };

Board board_read(tw_ctx *tw) {
    const tw_extent extent = tw_level_extent(tw, 0);
    Board board = {extent.width, extent.height, extent.width * extent.height, NULL,
                   tw_grid_lattice(tw)};
    board.squares = tw_scratch(tw, (size_t)board.count * sizeof(Square));
    for (int32_t i = 0; i < board.count; i++) {
        const tw_cell cell = {i % board.width, i / board.width, 0};
        const tw_object gem = tw_first_at(tw, cell, TW_ID(filter, "gem"), 0);
        const bool empty = tw_terrain(tw, cell) && !tw_first_at(tw, cell, (tw_filter){0}, 0);
        board.squares[i] = (Square){cell, gem, tw_read_name(tw, gem, TW_KIND), gem || empty};
    }
    return board;
}

Square *board_at(const Board *board, tw_cell cell) {
    bool inside = cell.level == 0 && cell.x >= 0 && cell.x < board->width && cell.y >= 0 &&
                  cell.y < board->height;
    return inside ? &board->squares[cell.y * board->width + cell.x] : NULL;
}

/* The square across one of a cell's sides, which are numbered clockwise from 0. */
static Square *board_beside(const Board *board, tw_cell cell, int32_t side) {
    const tw_lattice *lattice = board->lattice;
    return board_at(board, tw_ring_cell(lattice, cell, side * lattice->touching / lattice->sides));
}

/* How many of its kind follow a square, across one side after another. */
static int32_t run_length(const Board *board, const Square *square, int32_t side) {
    int32_t length = 0;
    for (const Square *next = board_beside(board, square->cell, side);
         next && next->kind == square->kind; next = board_beside(board, next->cell, side))
        length++;
    return length;
}

bool board_in_match(const Board *board, const Square *square) {
    const int32_t half = board->lattice->sides / 2;
    for (int32_t side = 0; square->kind && side < half; side++)
        if (1 + run_length(board, square, side) + run_length(board, square, side + half) >=
            SHORTEST_MATCH)
            return true;
    return false;
}

bool board_has_match(const Board *board) {
    for (int32_t i = 0; i < board->count; i++)
        if (board_in_match(board, &board->squares[i]))
            return true;
    return false;
}

static void exchange_kinds(Square *a, Square *b) {
    const tw_name kind = a->kind;
    a->kind = b->kind;
    b->kind = kind;
}

bool board_swap_matches(const Board *board, Square *a, Square *b) {
    if (!a || !b || !a->kind || !b->kind || a->kind == b->kind)
        return false;
    exchange_kinds(a, b);
    bool matches = board_in_match(board, a) || board_in_match(board, b);
    exchange_kinds(a, b);
    return matches;
}

bool board_can_move(const Board *board, Square *square) {
    for (int32_t side = 0; side < board->lattice->sides; side++)
        if (board_swap_matches(board, square, board_beside(board, square->cell, side)))
            return true;
    return false;
}

bool board_has_move(const Board *board) {
    for (int32_t i = 0; i < board->count; i++)
        if (board_can_move(board, &board->squares[i]))
            return true;
    return false;
}

/* Draws a gem from the bag for each square in turn, passing over those that would match there.
 * A plain shuffle of a large board with few kinds would hardly ever be free of matches. */
static bool deal_from(tw_ctx *tw, const Board *board, Square *bag, int32_t left) {
    for (int32_t i = 0; i < board->count; i++)
        board->squares[i].kind = 0;
    for (Square *square = board->squares; left; square++) {
        if (!square->gem)
            continue;
        const int32_t first = tw_roll(tw, TW_ID(dice, "shuffle"), 0, left - 1);
        Square *drawn = NULL;
        for (int32_t i = 0; !drawn && i < left; i++) {
            square->kind = bag[(first + i) % left].kind;
            drawn = board_in_match(board, square) ? NULL : &bag[(first + i) % left];
        }
        if (!drawn)
            return false;
        square->gem = drawn->gem;
        *drawn = bag[--left];
    }
    return true;
}

bool board_shuffle(tw_ctx *tw, const Board *board) {
    const size_t size = (size_t)board->count * sizeof(Square);
    const Square *before = memcpy(tw_scratch(tw, size), board->squares, size);
    Square *bag = tw_scratch(tw, size);
    for (int32_t tries = 0; tries < SHUFFLE_TRIES; tries++) {
        int32_t count = 0;
        for (int32_t i = 0; i < board->count; i++)
            if (before[i].gem)
                bag[count++] = before[i];
        if (deal_from(tw, board, bag, count) && board_has_move(board))
            return true;
    }
    memcpy(board->squares, before, size);
    return false;
}

void board_slide(tw_ctx *tw, tw_object gem, tw_cell from, tw_cell to) {
    TW_CUE(tw, .behaviour = TW_ID(behaviour, "slide"), .object = gem, .from = from, .to = to,
           .flags = TW_BESIDE);
    tw_move(tw, gem, to);
}

void board_write(tw_ctx *tw, const Board *board, bool animated) {
    for (const Square *square = board->squares; square < board->squares + board->count; square++) {
        const tw_cell from = tw_where(tw, square->gem);
        if (!square->gem || tw_same_cell(from, square->cell))
            continue;
        if (animated)
            board_slide(tw, square->gem, from, square->cell);
        else
            tw_move(tw, square->gem, square->cell);
    }
}
