/* Forsyth-Edwards Notation: a map format with a position on each line, and the command `fen`. */
#include "board.h"
#include "setup.h"

#include <stdlib.h>

enum { MOST_WORDS = 6, LONGEST_FEN = 128 };

static const char castling_letters[] = "KQkq";
static const char white_letters[] = "PNBRQK";

typedef struct {
    Position position;
    Colour to_move;
    int32_t quiet, number;
} Fen;

static tw_name squares[2]; /* dark, light */

static bool read_rank(tw_ctx *tw, Position *position, int32_t y, const char **text) {
    int32_t x = 0;
    for (const char *at; *(at = *text) && *at != '/' && x <= 8; ++*text) {
        const char *white = strchr(white_letters, *at);
        const char *black = strchr(role_letters, *at);
        if (*at >= '1' && *at <= '8') {
            x += *at - '0';
        } else if (!white && !black) {
            tw_fail(tw, "rank %d has a character that is none of PNBRQK, pnbrqk or 1 to 8", 8 - y);
            return false;
        } else if (x++ < 8) {
            const Squares square = bit_of(tw_block_index((tw_cell){x - 1, y, 0}));
            position->colours[white ? WHITE : BLACK] |= square;
            position->roles[white ? white - white_letters : black - role_letters] |= square;
        }
    }
    if (x != 8)
        tw_fail(tw, "rank %d has too %s squares; its men and digits must add up to 8", 8 - y,
                x < 8 ? "few" : "many");
    return x == 8;
}

static tw_status read_men(tw_ctx *tw, Position *position, const char *text) {
    for (int32_t y = 0; y < 8; y++) {
        if (y && *text++ != '/')
            return tw_fail(tw, "the board has only %d rank%s; give 8, with '/' between", y,
                           y == 1 ? "" : "s");
        if (!read_rank(tw, position, y, &text))
            return TW_FAILED;
    }
    if (*text)
        return tw_fail(tw, "the board goes on after its 8 ranks; put a space there");
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        if (count_of(men(position, colour, KING)) != 1)
            return tw_fail(tw, "%s has %d kings; give it one", colour_names[colour],
                           count_of(men(position, colour, KING)));
    if (position->roles[PAWN] & back_ranks())
        return tw_fail(tw, "there is a pawn on %s; none can stand on rank 1 or 8",
                       name_of(first_of(position->roles[PAWN] & back_ranks())).text);
    return TW_OK;
}

static tw_status read_side(tw_ctx *tw, Fen *fen, const char *word) {
    if (strcmp(word, "w") != 0 && strcmp(word, "b") != 0)
        return tw_fail(tw, "the side to move cannot be '%.20s'; give w or b", word);
    fen->to_move = *word == 'w' ? WHITE : BLACK;
    if (is_in_check(&fen->position, opponent(fen->to_move)))
        return tw_fail(tw, "%s is in check, so it cannot be %s's move",
                       colour_names[opponent(fen->to_move)], colour_names[fen->to_move]);
    return TW_OK;
}

static tw_status read_castling(tw_ctx *tw, Position *position, const char *word) {
    for (const char *at = strcmp(word, "-") == 0 ? "" : word; *at; at++) {
        const char *letter = strchr(castling_letters, *at);
        if (!letter || strchr(at + 1, *at))
            return tw_fail(tw, "castling cannot be '%.20s'; give some of KQkq, or -", word);
        const Square corner = castling_corner((size_t)(letter - castling_letters));
        const Colour colour = castling_colour((size_t)(letter - castling_letters));
        if (men(position, colour, KING) != bit_of(home_of_king(colour)) ||
            !(men(position, colour, ROOK) & bit_of(corner)))
            return tw_fail(tw, "castling '%c' needs the %s king on %s and its rook on %s", *at,
                           colour_names[colour], name_of(home_of_king(colour)).text,
                           name_of(corner).text);
        position->castling |= bit_of(corner);
    }
    return TW_OK;
}

static tw_status read_en_passant(tw_ctx *tw, Fen *fen, const char *word) {
    Position *position = &fen->position;
    const char rank = fen->to_move == WHITE ? '6' : '3';
    const Colour passer = opponent(fen->to_move);
    if (strcmp(word, "-") == 0)
        return TW_OK;
    if (word[0] < 'a' || word[0] > 'h' || word[1] != rank || word[2])
        return tw_fail(tw, "en passant cannot be '%.20s'; give a square from a%c to h%c, or -",
                       word, rank, rank);
    const Squares passed = bit_of(square_at(passer, word[0] - 'a', 3));
    if (!(men(position, passer, PAWN) & ahead(passed, passer)) ||
        occupied(position) & (passed | ahead(passed, fen->to_move)))
        return tw_fail(tw, "no %s pawn can have just passed over %s; give - for en passant",
                       colour_names[passer], word);
    position->en_passant = passed;
    drop_idle_en_passant(position);
    return TW_OK;
}

static tw_status read_count(tw_ctx *tw, const char *what, const char *word, int32_t *count) {
    const long value = strtol(word, NULL, 10);
    if (word[strspn(word, "0123456789")] || value > HIGHEST_COUNT)
        return tw_fail(tw, "%s cannot be '%.20s'; give a whole number up to %d", what, word,
                       HIGHEST_COUNT);
    *count = (int32_t)value;
    return TW_OK;
}

/* The two counts may be left out. */
static bool read_line(tw_ctx *tw, Fen *fen, const char *line) {
    const size_t length = strcspn(line, "\n");
    char *rest = memcpy(tw_scratch(tw, length + 1), line, length);
    const char *words[MOST_WORDS] = {[4] = "0", [5] = "1"};
    size_t count = 0;
    while (*(rest += strspn(rest, " \t")) && count < MOST_WORDS) {
        words[count++] = rest;
        rest += strcspn(rest, " \t");
        if (*rest)
            *rest++ = '\0';
    }
    if (count < 4 || *rest) {
        tw_fail(
            tw,
            "this position has too %s fields; give the board, the side to move, castling, en "
            "passant, the halfmove clock and the move number, as in '.../RNBQKBNR w KQkq - 0 1'",
            *rest ? "many" : "few");
        return false;
    }
    return read_men(tw, &fen->position, words[0]) == TW_OK &&
           read_side(tw, fen, words[1]) == TW_OK &&
           read_castling(tw, &fen->position, words[2]) == TW_OK &&
           read_en_passant(tw, fen, words[3]) == TW_OK &&
           read_count(tw, "the halfmove clock", words[4], &fen->quiet) == TW_OK &&
           read_count(tw, "the move number", words[5], &fen->number) == TW_OK;
}

static void lay_out(tw_ctx *tw, const Fen *fen) {
    const Position *position = &fen->position;
    tw_add_level(tw, TW_BLOCK_SIDE, TW_BLOCK_SIDE);
    EACH_SQUARE (square, UINT64_MAX)
        tw_set_terrain(tw, tw_block_cell(square), squares[light_squares() >> square & 1]);
    EACH_SQUARE (square, occupied(position))
        board_add_man(tw, colour_at(position, square), role_at(position, square), square);
    board_set_rights(tw, position);
    chess_edit(tw)->quiet = fen->quiet;
    chess_edit(tw)->number = fen->number ? fen->number : 1;
    tw_give_turn(tw, seat_of(fen->to_move), 0);
}

static bool is_fen(const tw_map *map) {
    const char *suffix = strrchr(map->path, '.');
    const char *start = map->text + strspn(map->text, " \t\n");
    return (suffix && (strcmp(suffix, ".fen") == 0 || strcmp(suffix, ".FEN") == 0)) ||
           (*start != '/' && start[strspn(start, "PNBRQKpnbrqk12345678")] == '/');
}

static tw_status load(tw_ctx *tw, const tw_map *map) {
    if (!is_fen(map))
        return tw_refuse(tw, "it is not a chess position in FEN");
    Fen fen = {0};
    int32_t count = 0;
    int32_t number = 1;
    for (const char *line = map->text; *line; number++) {
        line += strspn(line, " \t");
        if (!strchr("\n#;", *line) && ++count == map->number) {
            tw_at_line(tw, number);
            if (!read_line(tw, &fen, line))
                return TW_FAILED;
        }
        line += strcspn(line, "\n");
        line += *line != '\0';
    }
    if (map->number > count)
        return tw_fail(tw, "there is no position %d; the file has %d", map->number, count);
    lay_out(tw, &fen);
    return tw_write(tw, TW_GAME, TW_ID(field, "match.levels"), count);
}

static char *write_men(char *out, const Position *position) {
    EACH_SQUARE (square, UINT64_MAX) {
        const Role role = role_at(position, square);
        const tw_cell cell = tw_block_cell(square);
        if (cell.y && !cell.x)
            *out++ = '/';
        if (role != NO_ROLE)
            *out++ = (colour_at(position, square) == WHITE ? white_letters : role_letters)[role];
        else if (cell.x && out[-1] >= '1' && out[-1] <= '7')
            out[-1]++;
        else
            *out++ = '1';
    }
    return out;
}

static tw_status answer_fen(tw_ctx *tw, const tw_query *query) {
    if (query->count)
        return TW_REFUSED;
    const Position position = board_read(tw);
    const Chess *chess = chess_get(tw);
    const SquareName passed =
        position.en_passant ? name_of(first_of(position.en_passant)) : (SquareName){"-"};
    char castling[CASTLINGS + 1] = "-";
    for (size_t i = 0, count = 0; i < CASTLINGS; i++)
        if (chess->castling[i])
            castling[count++] = castling_letters[i];
    char text[LONGEST_FEN];
    char *end = write_men(text, &position);
    snprintf(end, sizeof text - (size_t)(end - text), " %c %s %s %d %d",
             *colour_names[board_to_move(tw)], castling, passed.text, chess->quiet, chess->number);
    return tw_answer(tw, text, NULL);
}

void fen_setup(tw_ctx *tw) {
    squares[0] = tw_need(tw, TW_SPACE_TERRAIN, "dark_square");
    squares[1] = tw_need(tw, TW_SPACE_TERRAIN, "light_square");
    TW_MAP_FORMAT(tw, .name = "fen", .load = load);
    TW_COMMAND(tw, .name = "fen", .usage = "",
               .summary = "the position in Forsyth-Edwards Notation", .run = answer_fen);
}
