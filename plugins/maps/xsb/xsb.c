/* The map format `sokoban`: collections as people write them (.xsb, .sok, .txt). The game must have
 * the terrains wall, floor and goal, and the kinds player and crate. */
#include "collection.h"

TW_PLUGIN("xsb", "1.0.0", "");

static int32_t count_of(const Board *board, const char *squares) {
    int32_t count = 0;
    for (int32_t i = 0; i < board->width * board->height; i++)
        count += strchr(squares, board->squares[i]) != NULL;
    return count;
}

static tw_status check_board(tw_ctx *tw, const Board *board) {
    if (!board->squares)
        return tw_fail(tw, "level %d is over the limit of %d squares a side", board->number,
                       LONGEST_BOARD_SIDE);
    int32_t players = count_of(board, "@+");
    int32_t crates = count_of(board, "$*");
    int32_t goals = count_of(board, ".*+");
    if (players != 1)
        return tw_fail(tw, "level %d has %d players; give it one '@' or '+'", board->number,
                       players);
    if (!crates || crates > goals)
        return tw_fail(tw,
                       "level %d has %d crate%s and %d goal%s; give it at least one crate, and a "
                       "goal for each",
                       board->number, crates, crates == 1 ? "" : "s", goals, goals == 1 ? "" : "s");
    return TW_OK;
}

static char square_at(const Board *board, tw_cell cell) {
    bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < board->width && cell.y < board->height;
    return (char)(inside ? board->squares[cell.y * board->width + cell.x] : '#');
}

/* Whether the player can walk into this row, crossing no wall and no crate on a goal. */
static bool can_reach_row(tw_ctx *tw, const Board *board, int32_t y) {
    int32_t size = board->width * board->height, count = 0;
    int32_t *stack = tw_scratch(tw, (size_t)size * sizeof *stack);
    bool *reached = tw_scratch(tw, (size_t)size * sizeof *reached);
    const tw_lattice *lattice = tw_grid_lattice(tw);
    while (!strchr("@+", board->squares[*stack]))
        ++*stack;
    for (reached[stack[count++]] = true; count;) {
        const int32_t top = stack[--count];
        const tw_cell here = {top % board->width, top / board->width, 0};
        if (here.y == y)
            return true;
        for (int32_t way = 0; way < lattice->touching; way += lattice->touching / lattice->sides) {
            const tw_cell next = tw_ring_cell(lattice, here, way);
            int32_t index = next.y * board->width + next.x;
            if (!strchr("#*", square_at(board, next)) && !reached[index]) {
                reached[index] = true;
                stack[count++] = index;
            }
        }
    }
    return false;
}

/* A mistyped row or an empty line cuts a board in two, and the part with the player may be
 * playable. */
static tw_status check_whole(tw_ctx *tw, const Board *board) {
    int32_t line = board->stray_above && can_reach_row(tw, board, 0) ? board->stray_above
                   : board->stray_below && can_reach_row(tw, board, board->height - 1)
                       ? board->stray_below
                       : 0;
    if (!line)
        return TW_OK;
    tw_at_line(tw, line);
    return tw_fail(tw,
                   "level %d is cut off from this row; use only # @ + $ * . and spaces in a board, "
                   "and no empty line",
                   board->number);
}

/* Only what the player can reach is floor; the spaces round the outside stay empty. */
static void lay_floor(tw_ctx *tw, const Board *board, tw_cell start) {
    tw_cell *stack = tw_scratch(tw, (size_t)board->width * (size_t)board->height * sizeof *stack);
    size_t count = 0;
    tw_set_terrain(tw, start, TW_ID(terrain, "floor"));
    for (stack[count++] = start; count;) {
        tw_cell here = stack[--count];
        for (tw_direction way = 1; way <= tw_directions(tw); way++) {
            tw_cell next = tw_neighbour(tw, here, way);
            if (square_at(board, next) != '#' && !tw_terrain(tw, next)) {
                tw_set_terrain(tw, next, TW_ID(terrain, "floor"));
                stack[count++] = next;
            }
        }
    }
}

static void build(tw_ctx *tw, const Board *board, int32_t level) {
    int32_t size = board->width * board->height;
    for (int32_t i = 0; i < size; i++)
        if (strchr("@+", board->squares[i]))
            lay_floor(tw, board, (tw_cell){i % board->width, i / board->width, level});
    for (int32_t i = 0; i < size; i++) {
        tw_cell cell = {i % board->width, i / board->width, level};
        char square = board->squares[i];
        if (square != ' ')
            tw_set_terrain(tw, cell,
                           square == '#'           ? TW_ID(terrain, "wall")
                           : strchr(".*+", square) ? TW_ID(terrain, "goal")
                                                   : TW_ID(terrain, "floor"));
        if (strchr("@+$*", square))
            tw_spawn(tw, strchr("@+", square) ? TW_ID(kind, "player") : TW_ID(kind, "crate"), cell);
    }
}

/* A file with no well-typed board may be of another format, such as a text map with monsters. */
static tw_status reject_mistyped(tw_ctx *tw, const tw_map *map, const Board *board) {
    tw_at_line(tw, board->mistyped_line);
    return (board->well_typed ? tw_fail : tw_refuse)(
        tw, "level %d has a stray '%.*s'; use only # @ + $ * . and spaces in a board", map->number,
        (int)board->mistake.length, board->mistake.start);
}

static tw_status load(tw_ctx *tw, const tw_map *map) {
    const Board board = find_board(tw, map->text, map->number);
    if (!board.count)
        return tw_refuse(tw,
                         "there is no Sokoban board in it; draw one with '#', '@', '$' and '.'");
    if (!board.line)
        return tw_fail(tw, "there is no level %d; the collection has %d", map->number, board.count);
    if (board.mistyped_line)
        return reject_mistyped(tw, map, &board);
    tw_at_line(tw, board.line);
    if (check_board(tw, &board) != TW_OK || check_whole(tw, &board) != TW_OK)
        return TW_FAILED;
    build(tw, &board, tw_add_level(tw, board.width, board.height));
    tw_write(tw, TW_GAME, TW_ID(field, "match.title"), tw_intern(tw, board.title));
    return tw_write(tw, TW_GAME, TW_ID(field, "match.levels"), board.count);
}

void tw_setup(tw_ctx *tw) { TW_MAP_FORMAT(tw, .name = "sokoban", .load = load); }
